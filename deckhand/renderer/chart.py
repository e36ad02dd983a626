"""A player's ratings over time."""

from collections.abc import Sequence
from typing import NamedTuple

from deckhand.renderer.picture import Picture


class Line(NamedTuple):
    label: str
    points: tuple[tuple[float, int], ...]


def rating_chart(lines: Sequence[Line]) -> Picture:
    return Picture(tuple(map(ascii, lines)), ", ".join(line.label for line in lines))
