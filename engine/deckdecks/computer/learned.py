"""`hard` from edition 2 on: the network ranks the turns, and the best are tried against the enemy's reply."""

from collections import Counter
from functools import cache
from operator import itemgetter
from random import Random

from engine.deckdecks.computer.appraiser import Appraiser
from engine.deckdecks.computer.board import NOBODY, Board, board_of, handed_over, playable, verdict
from engine.deckdecks.computer.features import OURS, THEIRS
from engine.deckdecks.computer.judge import Judge
from engine.deckdecks.computer.network import chance_of, log_odds
from engine.deckdecks.computer.planning import WIDE_BEAM, Plan, best_by_card
from engine.deckdecks.computer.reading import enemy_hands
from engine.deckdecks.computer.weights import TUNED
from engine.deckdecks.unseen import unplayed
from engine.deckdecks.view import View
from engine.game import EDITIONS, other, without

PLANS_TRIED = 6
PLANS_FOR_A_CARD = 3
MARGIN = 0.8
"""A plan that is this far behind the best, in log-odds, is not worth trying."""
HANDS_SAMPLED = 32
REPLY_BEAM = 2
MOST_BOARDS = 5000
"""No further plan is tried once the replies have come to this many, which bounds the time of a move."""

_READER_IN = {edition: Judge(TUNED, edition) for edition in EDITIONS}


def ranked(view: View, appraiser: Appraiser) -> list[Plan]:
    """Ways to finish the turn, best first, by the network alone."""
    ours, cards = unplayed(view, view.to_move), playable(view)
    theirs = appraiser.unplayed(THEIRS, unplayed(view, other(view.to_move)))
    kept = {
        card: theirs + appraiser.unplayed(OURS, ours, card) + appraiser.hand(OURS, _less(view.hand, card))
        for card in (NOBODY, *cards)
    }
    return sorted(appraiser.plans(board_of(view), cards, kept, WIDE_BEAM), key=itemgetter(0), reverse=True)


def choose(view: View, random: Random) -> str:
    appraiser = Appraiser(view.edition)
    shortlist = _shortlist(ranked(view, appraiser))
    if len({plan.first_move for plan in shortlist}) == 1:
        return shortlist[0].first_move

    ours, theirs = unplayed(view, view.to_move), unplayed(view, other(view.to_move))
    hands = enemy_hands(view, _READER_IN[view.edition], HANDS_SAMPLED, random)
    deck = list((ours - Counter(view.hand)).elements())
    random.shuffle(deck)
    draws = [(deck[at % len(deck)],) if deck else () for at in range(len(hands))]
    # A reply plays one card at most, so one search with every card serves all of the hands.
    cards = [card for card in view.cards if any(card in hand for hand in hands)]
    left = {card: appraiser.unplayed(OURS, theirs, card) for card in (NOBODY, *cards)}
    kept = [{card: appraiser.hand(OURS, _less(hand, card)) for card in (NOBODY, *hand)} for hand in hands]

    @cache
    def our_hand(played: str, draw: tuple[str, ...]) -> int:
        return appraiser.hand(THEIRS, _less(view.hand, played) + draw)

    def prospects(end: Board) -> tuple[float, int]:
        """The chance of winning if the turn ends on this board, and the boards searched to learn it."""
        if (result := verdict(end)) is not None:
            return (1 + result) / 2, 0
        our_cards = appraiser.unplayed(THEIRS, ours, end.played)
        unheld = {card: signal + our_cards for card, signal in left.items()}
        found = appraiser.plans(handed_over(end), cards, unheld, REPLY_BEAM)
        replies = best_by_card(found)
        signals = {
            card: appraiser.table(reply.board) + unheld[card]
            for card, reply in replies.items()
            if verdict(reply.board) is None
        }

        def score(card: str, hands: int) -> float:
            return log_odds(signals[card] + hands) if card in signals else replies[card].score

        total = 0.0
        for held, draw in zip(kept, draws, strict=True):
            # The enemy chooses without knowing our hand, which then has its say in the result.
            _, card = max((score(card, signal), card) for card, signal in held.items() if card in replies)
            total += chance_of(-score(card, held[card] + our_hand(end.played, draw)))
        return total / len(kept), len(found)

    tried, searched = [], 0
    for plan in shortlist:
        chance, boards = prospects(plan.board)
        tried.append((chance, plan.first_move))
        if (searched := searched + boards) > MOST_BOARDS:
            break
    return max(tried, key=itemgetter(0))[1]


def _shortlist(plans: list[Plan]) -> list[Plan]:
    """The best plans that differ in more than the order of their moves, over a choice of cards."""
    shortlist: dict[Board, Plan] = {}
    for_card: Counter[str] = Counter()
    allowance = max(PLANS_FOR_A_CARD, PLANS_TRIED // len({plan.board.played for plan in plans}))
    for plan in plans:
        if len(shortlist) == PLANS_TRIED or plan.score < plans[0].score - MARGIN:
            break
        ending = plan.board._replace(ready=0)
        if ending not in shortlist and for_card[ending.played] < allowance:
            shortlist[ending] = plan
            for_card[ending.played] += 1
    return list(shortlist.values())


def _less(hand: tuple[str, ...], played: str) -> tuple[str, ...]:
    return without(hand, played) if played else hand
