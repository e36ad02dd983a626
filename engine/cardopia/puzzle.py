"""Puzzles: with the top of the deck shown, fuse your way to the highest card that can be made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from engine.cardopia.cards import DECK, JOKER, QUESTIONS, SUIT_OF, VALUE_OF, fusion, low_to_high
from engine.cardopia.rules import HAND_SIZE, Position
from engine.game import without
from engine.puzzles.dice import Dice
from engine.puzzles.kind import SEAT, Find, Kind

EDITION = 2
SHOWN = 7
"""Cards of the deck. No line in a puzzle draws more."""
RANKS_IN_PLAY = 7
MOST_DEALS, CHANGES_A_DEAL = 8, 150


class Grade(NamedTuple):
    fusions: int
    """The fewest that reach the goal."""
    one_line_in: int
    """At most one line in so many reaches it."""


_GRADES = (Grade(3, 2), Grade(3, 4), Grade(4, 4), Grade(4, 8), Grade(5, 8), Grade(5, 16), Grade(6, 20))


class Line(NamedTuple):
    made: tuple[int, ...] = ()
    """The value that each step makes."""
    steps: tuple[str, ...] = ()

    @property
    def highest(self) -> int:
        return max(self.made, default=0)


def _lines(hand: tuple[str, ...], deck: Sequence[str], so_far: Line) -> Iterator[Line]:
    """Every way to fuse until nothing fuses. The order within a pair picks a suit, but never a colour."""
    pairs = dict.fromkeys(combinations(low_to_high(hand), 2))
    fusions = [(first, second, made) for first, second in pairs if (made := fusion(first, second))]
    if not fusions or len(so_far.steps) > SHOWN:
        yield so_far
        return
    for first, second, made in fusions:
        line = Line((*so_far.made, VALUE_OF[made]), (*so_far.steps, f"fuse {first} {second}"))
        yield from _lines((*without(hand, first, second), made, *deck[:1]), deck[1:], line)


def prospect(dice: Dice, grade: int) -> Iterator[Find]:
    """Long chains are too rare to wait for, so a deal is changed a card at a time while it gets no worse."""
    for _ in range(MOST_DEALS):
        ceiling = VALUE_OF[JOKER] - dice.below(7)
        suited = [card for card in SUIT_OF if ceiling - RANKS_IN_PLAY <= VALUE_OF[card] < ceiling]
        cards, nearest = dice.shuffled([*suited, *QUESTIONS]), None
        for _ in range(CHANGES_A_DEAL):
            changed, here, there = cards.copy(), dice.below(HAND_SIZE + SHOWN), dice.below(len(cards))
            changed[here], changed[there] = changed[there], changed[here]
            find = _judged(changed[: HAND_SIZE + SHOWN], _GRADES[grade])
            if nearest is None or (find and find.miss <= nearest.miss):
                cards, nearest = changed, find
                if find:
                    yield find


def _judged(cards: list[str], wanted: Grade) -> Find | None:
    hand, deck = cards[:HAND_SIZE], cards[HAND_SIZE:]
    lines = list(_lines(tuple(hand), deck, Line()))
    goal, deepest = max(line.highest for line in lines), max(len(line.steps) for line in lines)
    # The goal must be made, not drawn.
    if deepest > SHOWN or goal <= max(VALUE_OF[card] for card in cards[: HAND_SIZE + deepest]):
        return None
    good = [line.steps[: line.made.index(goal) + 1] for line in lines if line.highest == goal]
    solution = min(good, key=len)
    # Two habits that need no thought: always making the highest card, and saving the question cards.
    greedy = max(lines, key=lambda line: line.made)
    thrifty = max(
        lines,
        key=lambda line: [("?" not in step, made) for step, made in zip(line.steps, line.made, strict=True)],
    )
    miss = (
        10 * abs(len(solution) - wanted.fusions)
        + max(0, wanted.one_line_in - len(lines) // len(good))
        + 5 * (greedy.highest == goal)
        + 15 * (thrifty.highest == goal and wanted is not _GRADES[0])
        + sum(VALUE_OF[card] >= goal for card in deck)
    )
    rest = sorted((Counter(DECK) - Counter(cards)).elements())
    return Find({"deck": [*hand, *rest[:HAND_SIZE], *deck, *rest[HAND_SIZE:]]}, (), goal, solution, miss)


def highest_value(start: Position, position: Position) -> int:
    return max(VALUE_OF[card] for card in position.players[SEAT].hand)


def cards_to_come(start: Position, position: Position) -> tuple[str, ...]:
    return position.deck[: SHOWN - (len(start.deck) - len(position.deck))]


FUSING = Kind(EDITION, prospect, ("fuse",), highest_value)
