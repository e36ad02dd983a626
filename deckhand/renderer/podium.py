"""The top three of a leaderboard."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from deckhand.renderer.picture import Picture


class Place(NamedTuple):
    names: tuple[str, ...]
    score: int


def podium(title: str, places: Sequence[Place], unit: Literal["gold", "rating"]) -> Picture:
    return Picture((ascii(title), unit, *map(ascii, places)), title)
