"""Pictures of Deck Decks: two gangs on a ship's deck."""

from deckhand.renderer.artist import Artist
from deckhand.renderer.deckdecks import board, rules_card

ARTIST = Artist(board.board, rules_card.rules_card)
