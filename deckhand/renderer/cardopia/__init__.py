"""Pictures of Cardopia: a dim table, with the Stranger across it."""

from deckhand.renderer.artist import Artist
from deckhand.renderer.cardopia import board, rules_card

ARTIST = Artist(board.board, rules_card.rules_card)
