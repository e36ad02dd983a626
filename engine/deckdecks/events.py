"""What happens in a game of Deck Decks. All of it is public. Lanes count from 1."""

from dataclasses import dataclass
from typing import TypeAlias

from engine.game import Seat


@dataclass(frozen=True, slots=True)
class Played:
    seat: Seat
    card: str
    lane: int


@dataclass(frozen=True, slots=True)
class Moved:
    seat: Seat
    card: str
    lane: int
    to_lane: int
    swapped_with: str | None


@dataclass(frozen=True, slots=True)
class Sank:
    seat: Seat
    card: str
    lane: int
    victim: str
    gold: int


@dataclass(frozen=True, slots=True)
class Plundered:
    seat: Seat
    card: str
    lane: int
    gold: int


@dataclass(frozen=True, slots=True)
class EndedTurn:
    seat: Seat


Event: TypeAlias = Played | Moved | Sank | Plundered | EndedTurn
