"""Bringing players and a place together in a match: the steps that several features share."""
