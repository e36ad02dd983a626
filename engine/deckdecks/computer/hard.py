"""`hard` in edition 1: tries its best plans against the enemy's reply, and its own answer to that."""

from functools import cache
from math import tanh
from random import Random

from engine.deckdecks.computer.board import Board, board_of, handed_over, playable, verdict
from engine.deckdecks.computer.judge import Judge
from engine.deckdecks.computer.planning import (
    WON,
    best_for_each_card,
    hands_kept,
    ranked_plans,
    varied,
)
from engine.deckdecks.computer.reading import enemy_hands
from engine.deckdecks.computer.weights import TUNED
from engine.deckdecks.view import View
from engine.game import EDITIONS, without

PLANS_TRIED = 16
PLANS_FOR_A_CARD = 4
HANDS_SAMPLED = 64

_JUDGE_IN = {edition: Judge(TUNED, edition) for edition in EDITIONS}


def choose(view: View, random: Random) -> str:
    judge = _JUDGE_IN[view.edition]
    ranked = ranked_plans(board_of(view), view.hand, playable(view), judge)
    shortlist = varied(ranked, PLANS_TRIED, PLANS_FOR_A_CARD)
    if len({plan.first_move for plan in shortlist}) == 1:
        return shortlist[0].first_move
    their_hands = [hands_kept(hand, judge) for hand in enemy_hands(view, judge, HANDS_SAMPLED, random)]
    return max(shortlist, key=lambda plan: _prospects(plan.board, view.hand, their_hands)).first_move


def _prospects(end: Board, hand: tuple[str, ...], their_hands: list[dict[str, float]]) -> float:
    """From -1 to 1: the result to expect from ending the turn on this board."""
    if (result := verdict(end)) is not None:
        return result
    # A reply plays one card at most, so one search with every card serves all of the hands.
    cards = [card for card in end.cards if any(card in kept for kept in their_hands)]
    replies = best_for_each_card(handed_over(end), cards, _JUDGE_IN[end.edition])
    hand = without(hand, end.played) if end.played else hand

    @cache
    def answer_to(card: str) -> float:
        return _answer(replies[card].board, hand)

    total = 0.0
    for kept in their_hands:
        _, card = max((replies[card].score + worth, card) for card, worth in kept.items() if card in replies)
        total += tanh((answer_to(card) - kept[card]) / 2)
    return total / len(their_hands)


def _answer(reply: Board, hand: tuple[str, ...]) -> float:
    """The score of our best turn after a reply, which the enemy chose without knowing this hand."""
    if (result := verdict(reply)) is not None:
        return -result * WON
    judge = _JUDGE_IN[reply.edition]
    kept = hands_kept(hand, judge)
    answers = best_for_each_card(handed_over(reply), tuple(dict.fromkeys(hand)), judge)
    return max(plan.score + kept[card] for card, plan in answers.items())
