"""What a hand is worth, in points of lead, while there is still a deck to draw from."""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from engine.cardopia.cards import QUESTIONS, RED, SUIT_OF, VALUE_OF, WHITE
from engine.cardopia.computer.hands import POINTS, UNDRAWN, lines
from engine.game import without

_DRAWN_WORTH = POINTS | dict.fromkeys(QUESTIONS, 9) | {WHITE: 12}
"""For reckoning the average draw: a question card is a draw and a point, a white card the best of five."""

_PLENTY_OF_DECK = 20
# Two cards of one kind fuse. A kind is a value, and whether the card is red.
_KINDS = {card: (VALUE_OF[card], suit in RED) for card, suit in SUIT_OF.items()}
_COLOURS = {question: {suit in RED for suit in suits} for question, suits in QUESTIONS.items()}


class Weights(NamedTuple):
    draw: float
    """Points added to the expected value of a draw."""
    haste: float
    """The premium on a point laid now over a point kept in the hand."""
    patience: float
    """Points for keeping a question card while the deck is deep, rather than fusing it now."""

    # Each of these is the share of a future fusion's gain that a card is credited with.
    low: float
    """For any card, since a fusion may yet make its partner."""
    pair: float
    """If its partner is in the deck."""
    chain: float
    """If a card one lower is in the hand and that card's partner is in the deck."""
    ladder: float
    """If a card one lower is in the hand and a question card, to raise it, is in the deck."""
    neighbour: float
    """If a question card is in the hand and the next draw is one value away."""


# Fitted by `python -m tests.benchmarks.tune_cardopia`.
TUNED = Weights(
    draw=0.8, haste=0.3, patience=1.92, low=-0.09, pair=0.29, chain=0.14, ladder=0.13, neighbour=2.35
)


class Prices:
    def __init__(self, chances: Sequence[tuple[str, float]], weights: Weights) -> None:
        """`chances` are the cards that may be drawn, each with its chance of being in the deck."""
        self._weights = weights
        self._in_deck: defaultdict[tuple[int, bool], float] = defaultdict(float)
        self._questions_in_deck: defaultdict[bool, float] = defaultdict(float)
        for card, chance in chances:
            if card in _KINDS:
                self._in_deck[_KINDS[card]] += chance
            for is_red in _COLOURS.get(card, ()):
                self._questions_in_deck[is_red] += chance
        self._depth = sum(chance for _, chance in chances) or 1
        self._draw = sum(_DRAWN_WORTH[card] * chance for card, chance in chances) / self._depth + weights.draw
        question = self._draw + 1 + weights.patience * (2 * min(1, self._depth / _PLENTY_OF_DECK) - 1)
        self._worth = {**_DRAWN_WORTH, **dict.fromkeys(QUESTIONS, question), UNDRAWN: self._draw}

    def best_line(self, hand: tuple[str, ...], deck_size: int) -> tuple[float, str]:
        """The worth and the first move of the best way to fuse and lay."""
        options = (
            (self._laid(card) + self.kept(without(fused, card)), first_move or f"play {card}")
            for first_move, fused in lines(hand, deck_size)
            for card in reversed(fused)
        )
        return max(options, key=itemgetter(0))

    def best_choice(self, hand: tuple[str, ...], choice: tuple[str, ...], deck_size: int) -> str:
        """The card to take from those that a white card offers."""
        return max(choice, key=lambda card: self.best_line((*hand, card), deck_size + len(choice) - 1)[0])

    def _laid(self, card: str) -> float:
        return (self._draw if card == UNDRAWN else POINTS[card]) * (1 + self._weights.haste)

    def kept(self, hand: tuple[str, ...]) -> float:
        """The points that the cards will score, and a share of what fusing them later may gain."""
        weights, in_deck = self._weights, self._in_deck
        worth = sum(map(self._worth.__getitem__, hand))
        kinds = dict.fromkeys(_KINDS[card] for card in hand if card in _KINDS)
        raisable = {is_red for card in hand for is_red in _COLOURS.get(card, ())}
        for value, is_red in kinds:
            below, above = (value - 1, is_red), (value + 1, is_red)
            share = weights.low + weights.pair * in_deck[value, is_red]
            if below in kinds:
                share += weights.chain * in_deck[below] + weights.ladder * self._questions_in_deck[is_red]
            worth += share * self._gain(value)
            if is_red in raisable:
                gains = in_deck[below] * self._gain(value) + in_deck[above] * self._gain(value + 1)
                worth += weights.neighbour * gains / max(self._depth, _PLENTY_OF_DECK)
        return worth

    def _gain(self, value: int) -> float:
        """What fusing a pair gains: two cards of this value become one of the next value, and a draw."""
        return max(0, self._draw + 1 - value)
