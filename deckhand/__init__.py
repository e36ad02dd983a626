"""Deckhand: a Discord bot that serves Deck Decks and Cardopia."""
