"""Where a player is in their controller."""

from dataclasses import dataclass
from enum import StrEnum


class Panel(StrEnum):
    GAME = ""
    MORE = "more"
    RESIGN = "resign"


@dataclass(frozen=True, slots=True)
class Focus:
    """What the player is in the middle of. None of it needs to survive a restart."""

    chosen: str | None = None
    panel: Panel = Panel.GAME
    hint: str | None = None
    """A move."""
    notice: str | None = None
