"""Leaderboards."""

from dataclasses import dataclass

from engine.matches.match import Player
from engine.standings.seasons import ALL_TIME

ALL_GAMES = "all"
PAGE_SIZE = 10
PODIUM_SIZE = 3


@dataclass(frozen=True, slots=True)
class Ranking:
    """Which leaderboard is meant. Ratings exist for single games only."""

    guild_id: int
    game: str = ALL_GAMES
    season: str = ALL_TIME
    by_rating: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Equal scores share a place."""
    player: Player
    score: int
    wins: int
    losses: int
    is_provisional: bool


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    last_number: int
    standings: tuple[Standing, ...]
    own: Standing | None
    crowded_out: int = 0
    """How many share a place on the podium, and find no room there."""


@dataclass(frozen=True, slots=True)
class Winners:
    """One page of past seasons, newest first, each with those who shared its first place."""

    number: int
    last_number: int
    seasons: dict[str, tuple[Standing, ...]]
    crowded_out: dict[str, int]
    """By season: how many winners there are beyond a podium's worth."""


def nearest_page(number: int, entries: int) -> tuple[int, int]:
    """This page's number and the last one's. Pages count from 0, and one past the end gives the last."""
    last_number = max(0, entries - 1) // PAGE_SIZE
    return min(number, last_number), last_number
