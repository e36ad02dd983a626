"""Members who wait for an opponent, anywhere in their server."""
