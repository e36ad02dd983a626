"""Lessons and puzzles, which are both the real controller under a guide."""
