"""The cards, written rank then suit (`AH`, `10S`), and how they fuse."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
HEARTS, SPADES, DIAMONDS, CLUBS = SUITS = ("H", "S", "D", "C")
RED, BLACK = frozenset((HEARTS, DIAMONDS)), frozenset((SPADES, CLUBS))
JOKER, WHITE = "JOKER", "WHITE"

QUESTIONS = {"?R": RED, "?B": BLACK, "?W": RED | BLACK}
"""Each question card, with the suits that it fuses with."""

SUIT_OF = {rank + suit: suit for rank in RANKS for suit in SUITS}
VALUE_OF = {
    **dict.fromkeys((WHITE, *QUESTIONS), 0),
    **{rank + suit: value for value, rank in enumerate(RANKS, start=1) for suit in SUITS},
    JOKER: 14,
}

DECK = (*SUIT_OF, JOKER, JOKER, WHITE, WHITE, "?R", "?B", "?W", "?W")


def fusion(first: str, second: str) -> str | None:
    """The card that these two become, or `None` if they do not fuse."""
    if first in QUESTIONS:
        first, second = second, first
    if first not in SUIT_OF:
        return None
    suit, value = SUIT_OF[first], VALUE_OF[first]
    if second in QUESTIONS:
        fuses = suit in QUESTIONS[second]
    else:
        fuses = VALUE_OF[second] == value and (SUIT_OF[second] in RED) == (suit in RED)
    if not fuses:
        return None
    return RANKS[value] + suit if value < len(RANKS) else JOKER


def low_to_high(cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=lambda card: (VALUE_OF[card], card)))
