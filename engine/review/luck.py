"""The draw of the cards: what each draw was worth to its player, beside what it might have been."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any

from engine.game import Game, Judge
from engine.record import Record

OTHER_DRAWS = 12


def luck(record: Record, positions: Sequence[Any], judge: Judge[Any], effort: float) -> float:
    """How much the deal and the draws added to seat 0's chance, less what they added to seat 1's."""
    game, random, others = record.game, Random(0), range(max(2, round(OTHER_DRAWS * effort)))
    total = _edge(game, judge, positions[0], [game.start(game.shuffle(random)) for _ in others])
    for move, before, after in zip(record.moves, positions, positions[1:], strict=False):
        if game.foresee(game.view(before, move.seat), move.text) is None:
            might_be = [game.apply(game.reshuffle(before, random), *move) for _ in others]
            total += _edge(game, judge, after, might_be)
    return total


def _edge(game: Game[Any, Any], judge: Judge[Any], actual: Any, might_be: Sequence[Any]) -> float:
    def gain(seat: int) -> float:
        seen, others = game.view(actual, seat), [game.view(each, seat) for each in might_be]
        if all(each == seen for each in others):
            return 0
        return judge.chance(seen) - fmean(map(judge.chance, others))

    return gain(0) - gain(1)
