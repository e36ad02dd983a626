"""Puzzles: mining one from a seed, and a player's tries at it."""
