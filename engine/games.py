"""The games on offer, by the name used in commands, records and the database."""

from typing import Any

from engine.cardopia import CARDOPIA, CARDOPIA_2
from engine.deckdecks import DECK_DECKS, DECK_DECKS_2
from engine.game import FIRST_EDITION, Game

EDITIONS_OF: dict[str, dict[int, Game[Any, Any]]] = {
    editions[0].name: {game.edition: game for game in editions}
    for editions in ([DECK_DECKS, DECK_DECKS_2], [CARDOPIA, CARDOPIA_2])
}

GAMES = {name: editions[FIRST_EDITION] for name, editions in EDITIONS_OF.items()}
"""In edition 1. `edition_of` gives the others."""


def edition_of(name: str, edition: int | None = None) -> Game[Any, Any]:
    """By default the newest that this game has."""
    editions = EDITIONS_OF[name]
    return editions[max(editions) if edition is None else edition]
