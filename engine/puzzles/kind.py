"""What a game provides if it has puzzles. A puzzle is one turn of seat 0."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple

from engine.game import Deal, Move, P
from engine.puzzles.dice import Dice

SEAT = 0
GRADES = 7
"""From 0, which is Monday's, to Sunday's."""


class Find(NamedTuple):
    deal: Deal
    moves: tuple[Move, ...]
    goal: int
    """The most that any line reaches."""
    solution: tuple[str, ...]
    miss: int
    """How far it is from the grade that was asked for."""


@dataclass(frozen=True)
class Kind(Generic[P]):
    edition: int
    prospect: Callable[[Dice, int], Iterator[Find]]
    """Sound puzzles, in search of a grade. It stops after a fixed amount of work, never by a clock."""
    verbs: tuple[str, ...]
    """The first words of the moves that a line may hold."""
    reached: Callable[[P, P], int]
    """What is measured against the goal, given the puzzle's position and a later one."""
