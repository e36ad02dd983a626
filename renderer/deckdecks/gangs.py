"""How the two gangs differ: in colour, and in pattern and emblem for those who cannot tell the colours."""

from typing import NamedTuple

from renderer.deckdecks.colours import BLUE, DEEP_BLUE, DEEP_RED, PALE_BLUE, PALE_RED, RED


class Livery(NamedTuple):
    variant: str
    """The suffix of the sprites that are drawn in this gang's colour."""
    bright: str
    deep: str
    pale: str
    pattern: str
    emblem: str


LIVERIES = (
    Livery("red", RED, DEEP_RED, PALE_RED, "deckdecks/sunburst", "deckdecks/skull"),
    Livery("blue", BLUE, DEEP_BLUE, PALE_BLUE, "deckdecks/waves", "deckdecks/anchor"),
)
