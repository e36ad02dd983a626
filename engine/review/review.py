"""The review of a record. Each turn is judged from its player's view at the time, so never with hindsight."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.game import Judge, Seat
from engine.record import Record, RecordError, parse_record
from engine.review.turns import Step, steps_of, turns_of

STEPS_AT_FULL_EFFORT = 36
"""A longer game shares out the same search, so that its review takes no longer."""
SLIGHT_LOSS = 0.02
"""Less than this is within the judge's own error, and is not worth a player's attention."""
DIGITS = 3


class Turn(NamedTuple):
    at: int
    """The index of its first move."""
    seat: Seat
    number: int
    chance: float
    """Its player's, after it."""
    loss: float
    better: tuple[str, ...]
    """From the turn's first move to its end, or to a move that draws. With no loss, the turn as played."""
    slip_at: int
    """The index of the first move of its costliest step, which is the one that `loss` is about."""
    played: tuple[str, ...]
    """That step."""
    instead: tuple[str, ...]
    """The end of `better` that takes its place."""


class Review(NamedTuple):
    turns: tuple[Turn, ...]

    def turns_by(self, seat: Seat) -> list[Turn]:
        return [turn for turn in self.turns if turn.seat == seat]

    def costliest(self, seat: Seat, count: int = 3) -> list[Turn]:
        costly = (turn for turn in self.turns_by(seat) if turn.loss >= SLIGHT_LOSS)
        return sorted(costly, key=lambda turn: -turn.loss)[:count]


def review(record: Record) -> Review:
    """The game need not be over. The same record always gives the same review."""
    positions = list(record.positions())
    if (judge := record.game.judge) is None:
        raise RecordError(f"{record.game.name} has no review")
    turns = [list(steps_of(record, positions, turn)) for turn in turns_of(record, positions)]
    effort = STEPS_AT_FULL_EFFORT / max(STEPS_AT_FULL_EFFORT, sum(map(len, turns)))
    return Review(tuple(_judged(steps, judge, effort) for steps in turns))


def review_json(record: str) -> Review:
    """For a worker process, which cannot be sent a `Game`."""
    return review(parse_record(record.encode()))


def _judged(steps: Sequence[Step], judge: Judge[Any], effort: float) -> Turn:
    verdicts = [judge(step.view, step.moves, effort) for step in steps]
    losses = [round(max(0.0, verdict.best - verdict.played), DIGITS) for verdict in verdicts]
    loss = max(losses)
    worst = losses.index(loss) if loss else len(steps) - 1
    slip, first = steps[worst], steps[0]
    instead = verdicts[worst].best_moves if loss else slip.moves
    better = (*(move for step in steps[:worst] for move in step.moves), *instead)
    chance = verdicts[-1].played
    # A lucky draw after a slip does not excuse it, and must not leave the two adding up to more than a win.
    if chance < 1:
        chance = min(chance, 1 - loss)
    seat, number = first.view.seat, first.view.turn
    return Turn(first.at, seat, number, round(chance, DIGITS), loss, better, slip.at, slip.moves, instead)
