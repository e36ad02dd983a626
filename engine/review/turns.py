"""A record cut into turns, and each turn into the steps between which its player learned something."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.game import Seat
from engine.record import Record


class Step(NamedTuple):
    at: int
    """The index of its first move."""
    view: Any
    """Its player's, before it."""
    moves: tuple[str, ...]


def turns_of(record: Record, positions: Sequence[Any]) -> list[list[int]]:
    """The indexes of one seat's moves in each turn, in the order in which the turns began."""
    turns: dict[tuple[int, Seat], list[int]] = {}
    for at, move in enumerate(record.moves):
        turns.setdefault((positions[at].turn, move.seat), []).append(at)
    return list(turns.values())


def steps_of(record: Record, positions: Sequence[Any], turn: Sequence[int]) -> Iterator[Step]:
    game, step, foreseen = record.game, None, None
    for at in turn:
        seat, text = record.moves[at]
        if step is None:
            foreseen = game.view(positions[at], seat)
            step = Step(at, foreseen, ())
        step = step._replace(moves=(*step.moves, text))
        foreseen = game.foresee(foreseen, text)
        if foreseen is None or at == turn[-1]:
            yield step
            step = None


def turn_starts(positions: Sequence[Any]) -> list[int]:
    """How many moves had been made when each turn began, and then in all."""
    changes = (at for at in range(1, len(positions)) if positions[at].turn != positions[at - 1].turn)
    return sorted({0, *changes, len(positions) - 1})
