"""The games on offer, by the name used in commands, records and the database."""

from typing import Any

from engine.cardopia import CARDOPIA, CARDOPIA_2
from engine.deckdecks import DECK_DECKS, DECK_DECKS_2
from engine.game import NEWEST_EDITION, Game

GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (DECK_DECKS, CARDOPIA)}
"""In edition 1. `edition_of` gives the others."""

_EDITIONS: dict[tuple[str, int], Game[Any, Any]] = {
    (game.name, game.edition): game for game in (DECK_DECKS, DECK_DECKS_2, CARDOPIA, CARDOPIA_2)
}


def edition_of(name: str, edition: int = NEWEST_EDITION) -> Game[Any, Any]:
    return _EDITIONS[name, edition]
