"""The verdict on a turn, as `engine.game.Judge` describes it."""

from collections.abc import Sequence
from operator import itemgetter
from random import Random

from engine.deckdecks.computer.board import Board, board_of, playable, steps, verdict
from engine.deckdecks.computer.hard import Outlook, shortlist
from engine.deckdecks.computer.planning import NARROW_BEAM, WIDE_BEAM, Plan, winning_move
from engine.deckdecks.rules import GOLD_TO_WIN
from engine.deckdecks.view import View
from engine.game import RuleError, Verdict


def weigh(view: View, moves: tuple[str, ...], effort: float) -> Verdict:
    board, cards = board_of(view), playable(view)
    outlook = Outlook(view, Random(view.turn))
    reached = _after(board, cards, [move for move in moves if move != "end"])
    if reached.gold >= GOLD_TO_WIN:
        return Verdict(1.0, moves, 1.0)
    if moves[-1:] == ("end",):
        played = _worth(outlook, reached, outlook.prospects(reached))
    elif winning_move(reached, cards):
        played = 1.0
    else:
        played, _plan = _best_plan(outlook, reached, effort)

    if win := _winning_line(board, cards):
        best, best_moves = 1.0, win
    else:
        best, plan = _best_plan(outlook, board, effort)
        best_moves = (*plan.moves, "end")
    return Verdict(played, best_moves, best) if best > played else Verdict(played, moves, played)


def _best_plan(outlook: Outlook, board: Board, effort: float) -> tuple[float, Plan]:
    """It is picked as `hard` picks it, so that a review does not fault a hint."""
    plans = shortlist(outlook.ranked(board, max(NARROW_BEAM, round(WIDE_BEAM * effort))))
    prospects, plan = max(outlook.tried(plans, effort), key=itemgetter(0))
    return _worth(outlook, plan.board, prospects), plan


def _worth(outlook: Outlook, end: Board, prospects: float) -> float:
    """Prospects alone run high, since they trust a guess at the enemy's hand. A first glance runs low."""
    return prospects if verdict(end) is not None else (prospects + outlook.glance(end)) / 2


def _winning_line(board: Board, cards: Sequence[str]) -> tuple[str, ...]:
    line: list[str] = []
    while board.gold < GOLD_TO_WIN and (move := winning_move(board, cards)):
        line.append(move)
        if move == "end":
            break
        board = _after(board, cards, [move])
    return tuple(line)


def _after(board: Board, cards: Sequence[str], moves: Sequence[str]) -> Board:
    for move in moves:
        if (reached := dict(steps(board, cards)).get(move)) is None:
            raise RuleError("the rules do not allow it here")
        board = reached
    return board
