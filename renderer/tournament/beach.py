"""What a tournament's pictures share: the beach, with as much sand as they need, and a title."""

from collections.abc import Iterable

from renderer.alt import alt_text
from renderer.deckdecks.colours import SAND
from renderer.language import _
from renderer.names import drawable, drawable_name
from renderer.picture import Picture
from renderer.stamps import Box, Layer, Sprite, pill

SWORDS = Sprite("deckdecks/swords", 48)
CROWN = "deckdecks/crown"
SHORE = 560
"""Where the backdrop ends."""
_STRIP = 60


def beach(title: str, height: int, layers: Iterable[Layer], sentences: Iterable[str]) -> Picture:
    sand = (
        Layer(Box(1020, _STRIP + 8, 0, SAND), 500, y, SAND)
        for y in range(SHORE + 26, height + _STRIP, _STRIP)
    )
    heading = (
        Layer(Sprite("deckdecks/bunting-red", 1000), 500, 62),
        Layer(pill(drawable(title) or _("Tournament"), 44, 760), 500, 44),
    )
    alt = alt_text([f"{title}.", *sentences])
    return Picture("deckdecks/beach", (0, max(height, SHORE)), (*sand, *heading, *layers), alt)


def name_of(names: tuple[str, ...]) -> str:
    return drawable_name(names) or _("A pirate")
