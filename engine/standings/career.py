"""One member's past in one server."""

from collections import Counter
from dataclasses import dataclass, field

from engine.game import Level
from engine.matches.match import Player
from engine.standings.places import Standing

WIN, LOSS, DRAW = "win", "loss", "draw"


@dataclass(frozen=True, slots=True)
class Profile:
    gold: Standing | None
    ratings: dict[str, Standing]
    """By game."""
    rating_history: dict[str, list[tuple[float, int]]]
    streak: list[str]
    """The latest outcome, as many times as it has come in a row."""
    against_levels: dict[Level, Counter[str]]
    against_caller: Counter[str]
    reset_at: float | None = None
    """All of the above counts from then."""
    trophies: Counter[int] = field(default_factory=Counter)
    """From tournaments: how many of each place."""


@dataclass(frozen=True, slots=True)
class PastMatch:
    id: str
    game: str
    variant: str
    opponent: Player
    level: Level | None
    outcome: str
    gold: int
    ended_at: float
    for_fun: bool = False


@dataclass(frozen=True, slots=True)
class History:
    number: int
    last_number: int
    matches: tuple[PastMatch, ...]
    has_sealed: bool = False
    """Which are left out."""
