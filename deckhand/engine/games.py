"""The games on offer, by the name used in commands, records and the database."""

from typing import Any

from deckhand.engine.cardopia import CARDOPIA
from deckhand.engine.deckdecks import DECK_DECKS
from deckhand.engine.game import Game

GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (DECK_DECKS, CARDOPIA)}
