"""Pictures of Deck Decks: two gangs on a ship's deck."""
