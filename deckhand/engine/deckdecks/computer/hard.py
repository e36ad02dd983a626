"""Plans its turn, then tries the best plans against the enemy's reply."""

from collections import Counter
from math import tanh
from random import Random

from deckhand.engine.deckdecks.cards import CARDS, DECK
from deckhand.engine.deckdecks.computer.board import Board, board_of, handed_over, playable, verdict
from deckhand.engine.deckdecks.computer.judge import Judge
from deckhand.engine.deckdecks.computer.planning import WON, Plan, hands_kept, plans, ranked_plans
from deckhand.engine.deckdecks.computer.weights import TUNED
from deckhand.engine.deckdecks.events import Played
from deckhand.engine.deckdecks.view import View
from deckhand.engine.game import other, without

PLANS_TRIED = 8
PLANS_FOR_A_CARD = 3
HANDS_SAMPLED = 24
REPLY_WIDTH = 2
ANSWER_WIDTH = 2

_JUDGE = Judge(TUNED)


def choose(view: View, random: Random) -> str:
    shortlist = _shortlist(ranked_plans(board_of(view), view.hand, playable(view), _JUDGE))
    if len({plan.first_move for plan in shortlist}) == 1:
        return shortlist[0].first_move
    theirs = [hands_kept(hand, _JUDGE) for hand in enemy_hands(view, random)]
    return max(shortlist, key=lambda plan: _prospects(plan, view.hand, theirs)).first_move


def enemy_hands(view: View, random: Random) -> list[tuple[str, ...]]:
    """Hands that the enemy may hold after its next draw, dealt from the cards it has yet to play."""
    enemy = other(view.to_move)
    played = Counter(event.card for event in view.log if isinstance(event, Played) and event.seat == enemy)
    unseen = list((Counter(DECK) - played).elements())
    size = min(view.gangs[enemy].hand_size + 1, len(unseen))
    return [tuple(random.sample(unseen, size)) for _ in range(HANDS_SAMPLED)]


def _shortlist(ranked: list[Plan]) -> list[Plan]:
    """The best plans that differ in more than the order of their moves, over a choice of cards."""
    shortlist: dict[object, Plan] = {}
    for_card: Counter[str] = Counter()
    allowance = max(PLANS_FOR_A_CARD, PLANS_TRIED // len({plan.board.played for plan in ranked}))
    for plan in ranked:
        ending = plan.board._replace(ready=0)
        if ending not in shortlist and for_card[ending.played] < allowance:
            shortlist[ending] = plan
            for_card[ending.played] += 1
            if len(shortlist) == PLANS_TRIED:
                break
    return list(shortlist.values())


def _prospects(plan: Plan, hand: tuple[str, ...], their_hands: list[dict[str, float]]) -> float:
    """From -1 to 1: the result to expect after the enemy's best reply, averaged over its hands."""
    if (result := verdict(plan.board)) is not None:
        return result
    # A reply plays one card at most, so one search with every card serves all of the hands.
    cards = [card for card in CARDS if any(card in their_hand for their_hand in their_hands)]
    replies: dict[str, Plan] = {}
    for reply in plans(handed_over(plan.board), cards, _JUDGE, REPLY_WIDTH):
        if reply.board.played not in replies or reply.score > replies[reply.board.played].score:
            replies[reply.board.played] = reply

    kept = without(hand, plan.board.played) if plan.board.played else hand
    answers: dict[str, float] = {}
    total = 0.0
    for their_hand in their_hands:
        _, card = max(
            (replies[card].score + worth, card) for card, worth in their_hand.items() if card in replies
        )
        if card not in answers:
            answers[card] = _answer(replies[card].board, kept)
        total += tanh((answers[card] - their_hand[card]) / 2)
    return total / len(their_hands)


def _answer(reply: Board, hand: tuple[str, ...]) -> float:
    """The score of our best turn after a reply, which the enemy chose without knowing this hand."""
    if (result := verdict(reply)) is not None:
        return -result * WON
    kept = hands_kept(hand, _JUDGE)
    found = plans(handed_over(reply), tuple(dict.fromkeys(hand)), _JUDGE, ANSWER_WIDTH)
    return max(score + kept[end.played] for score, _, end in found)
