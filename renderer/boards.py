"""The pictures of each game, by the game's name."""

from random import Random
from typing import Any

from engine.game import FIRST_EDITION, SEATS
from engine.games import edition_of
from renderer import cardopia, deckdecks
from renderer.artist import Artist
from renderer.picture import Picture
from renderer.scene import Scene

_ARTISTS: dict[str, Artist[Any]] = {
    "deckdecks": deckdecks.ARTIST,
    "cardopia": cardopia.ARTIST,
}


def board(game: str, scene: Scene[Any]) -> Picture:
    """The public board for a spectator's view; for a player's, their side at the bottom and their hand."""
    return _ARTISTS[game].board(scene)


def rules_card(game: str, edition: int = FIRST_EDITION) -> Picture:
    return _ARTISTS[game].rules_card(edition)


def warm_up() -> None:
    """Draw each game's opening, so that no player waits for a backdrop or the font to load.

    Everything else is cached when it is first drawn, at a few milliseconds a card.
    """
    for name in _ARTISTS:
        game = edition_of(name)
        position = game.start(game.shuffle(Random(0)))
        for seat in (None, *SEATS):
            board(name, Scene(game.view(position, seat))).png()
