"""The network ranks the turns, and the best are tried against the enemy's reply."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from random import Random

from engine.deckdecks.computer.appraiser import Appraiser
from engine.deckdecks.computer.board import NOBODY, Board, board_of, handed_over, playable, verdict
from engine.deckdecks.computer.features import OURS, THEIRS
from engine.deckdecks.computer.network import chance_of, log_odds
from engine.deckdecks.computer.planning import WIDE_BEAM, Plan, best_by_card, varied
from engine.deckdecks.computer.reading import enemy_hands
from engine.deckdecks.unseen import unplayed
from engine.deckdecks.view import View
from engine.game import other, without

PLANS_TRIED = 6
PLANS_FOR_A_CARD = 3
MARGIN = 0.8
"""A plan that is this far behind the best, in log-odds, is not worth trying."""
HANDS_SAMPLED = 32
REPLY_BEAM = 2
MOST_BOARDS = 5000
"""No further plan is tried once the replies have come to this many, which bounds the time of a move."""
IMPATIENCE = 0.005
"""The share of its chance that it gives up for each quiet turn, since sitting on a lead makes a dull game."""


def choose(view: View, random: Random) -> str:
    outlook = Outlook(view, random)
    ranked = outlook.ranked(board_of(view))
    plans = shortlist(sorted(ranked, key=lambda plan: -_appeal(chance_of(plan.score), plan)))
    if len({plan.first_move for plan in plans}) == 1:
        return plans[0].first_move
    return max(outlook.tried(plans), key=lambda tried: _appeal(*tried))[1].first_move


def _appeal(chance: float, plan: Plan) -> float:
    return chance * (1 - IMPATIENCE * plan.board.quiet_turns)


def shortlist(ranked: list[Plan]) -> list[Plan]:
    best = varied(ranked, PLANS_TRIED, PLANS_FOR_A_CARD)
    return [plan for plan in best if plan.score >= best[0].score - MARGIN]


class Outlook:
    """The turn before the seat that is to move. Every way to end it meets the same sampled cards."""

    def __init__(self, view: View, random: Random) -> None:
        self._view, self._random = view, random
        self._appraiser, self._replier = Appraiser(view, view.to_move), Appraiser(view, other(view.to_move))
        self._ours, self._theirs = unplayed(view, view.to_move), unplayed(view, other(view.to_move))
        self._boards_searched = 0

    def ranked(self, board: Board, width: int = WIDE_BEAM) -> list[Plan]:
        """Ways to finish the turn from this board, best first, by the network alone."""
        plans = self._appraiser.plans(board, playable(self._view), self._kept, width)
        return sorted(plans, key=itemgetter(0), reverse=True)

    def tried(self, plans: list[Plan], effort: float = 1) -> Iterator[tuple[float, Plan]]:
        """The first plans with their prospects: one, and as many more as the effort allows."""
        for plan in plans:
            yield self.prospects(plan.board), plan
            if self._boards_searched > effort * MOST_BOARDS:
                return

    def glance(self, end: Board) -> float:
        """The chance of winning if the turn ends on this board and the game goes on, by the network alone."""
        return chance_of(log_odds(self._appraiser.table(end) + self._kept[end.played]))

    def prospects(self, end: Board) -> float:
        """The chance of winning if the turn ends on this board."""
        if (result := verdict(end)) is not None:
            return (1 + result) / 2
        appraiser, hand = self._replier, _less(self._view.hand, end.played)
        our_cards = appraiser.unplayed(THEIRS, self._ours, end.played)
        unheld = {card: signal + our_cards for card, signal in self._their_cards.items()}
        # A reply plays one card at most, so one search with every card serves all of the hands.
        found = appraiser.plans(handed_over(end), [card for card in unheld if card], unheld, REPLY_BEAM)
        self._boards_searched += len(found)
        replies = best_by_card(found)
        signals = {
            card: appraiser.table(reply.board) + unheld[card]
            for card, reply in replies.items()
            if verdict(reply.board) is None
        }

        def score(card: str, hands: int) -> float:
            return log_odds(signals[card] + hands) if card in signals else replies[card].score

        draws = dict.fromkeys(draw for _, draw in self._samples)
        our_hands = {draw: appraiser.hand(THEIRS, hand + draw) for draw in draws}
        total = 0.0
        for kept, draw in self._samples:
            # The enemy chooses without knowing our hand, which then has its say in the result.
            _, card = max((score(card, signal), card) for card, signal in kept.items() if card in replies)
            total += chance_of(-score(card, kept[card] + our_hands[draw]))
        return total / len(self._samples)

    @cached_property
    def _kept(self) -> dict[str, int]:
        """All that we know of the cards, by the one that we play."""
        appraiser, hand = self._appraiser, self._view.hand
        theirs = appraiser.unplayed(THEIRS, self._theirs)
        return {
            card: theirs
            + appraiser.unplayed(OURS, self._ours, card)
            + appraiser.hand(OURS, _less(hand, card))
            for card in (NOBODY, *playable(self._view))
        }

    @cached_property
    def _samples(self) -> list[tuple[dict[str, int], tuple[str, ...]]]:
        """Hands that the enemy may hold, as signals by the card that it plays, each with our next draw."""
        view = self._view
        hands = enemy_hands(view, HANDS_SAMPLED, self._random)
        deck = list((self._ours - Counter(view.hand)).elements())
        self._random.shuffle(deck)
        return [
            (
                {card: self._replier.hand(OURS, _less(hand, card)) for card in (NOBODY, *hand)},
                (deck[at % len(deck)],) if deck else (),
            )
            for at, hand in enumerate(hands)
        ]

    @cached_property
    def _their_cards(self) -> dict[str, int]:
        """The enemy's unplayed cards, by the one that it plays in some sample."""
        cards = dict.fromkeys(card for kept, _ in self._samples for card in kept)
        return {card: self._replier.unplayed(OURS, self._theirs, card) for card in cards}


def _less(hand: tuple[str, ...], played: str) -> tuple[str, ...]:
    return without(hand, played) if played else hand
