"""A view goes in, PNG bytes come out. Knows the games' views, not the store or Discord."""
