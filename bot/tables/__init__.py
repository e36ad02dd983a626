"""A table is the messages of one match: its public board, its controllers and its pings."""
