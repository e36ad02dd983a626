"""The games on offer, by the name used in commands, records and the database."""

from typing import Any

from engine.cardopia import CARDOPIA
from engine.deckdecks import DECK_DECKS
from engine.game import Game

GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (DECK_DECKS, CARDOPIA)}
