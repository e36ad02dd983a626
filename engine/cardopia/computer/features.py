"""What the network is told about a seat that has just laid a card, fused or used a white card.

Training compiles these very functions, so they use only numbers and indexing, and write into a list of zeros.
"""

from collections.abc import MutableSequence, Sequence
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from engine.cardopia.cards import JOKER, QUESTIONS, SUIT_OF, SUITS, VALUE_OF, WHITE

CODE_OF = {
    WHITE: 0,
    **{card: code for code, card in enumerate(QUESTIONS, start=1)},
    **{card: 4 * VALUE_OF[card] + SUITS.index(suit) for card, suit in SUIT_OF.items()},
    JOKER: 4 * VALUE_OF[JOKER],
}
"""A code is four times the value, plus the suit. So red cards are even, and `code ^ 2` is its partner."""
WHITE_CODE, EITHER_QUESTION, FIRST_SUITED, JOKER_CODE = (CODE_OF[card] for card in (WHITE, "?W", "AH", JOKER))
CODES = JOKER_CODE + 1
FUSING, CHOOSING = -1, -2
"""In place of a laid card's code: the seat is about to draw for a fusion, or to see a white card's choice."""

_VALUES = 15
_USUAL_CARD, _USUAL_KEPT = 8.5, 4.5
_LIFE, _RIVAL_LIFE, _LEAD, _DECK, _RIVAL_HOLDS, _RIVAL_SHOWED, _TABLE_AMOUNTS, TABLE_SIZE = accumulate(
    (0, 21, 21, 21, 23, 6, _VALUES, 20)
)
_LAID, _LAID_SUIT, _REACH, _EXPOSURE, _AHEAD_OF, _HOLDS, _KEPT, _BLANKS, _BEST, _PAIRS = accumulate(
    (TABLE_SIZE, _VALUES + 2, 4, _VALUES, _VALUES + 1, 20, 5, _VALUES, 4, _VALUES)
)
_STEPS, _RAISABLE, _RAISES_TO_PAIR, _PARTNER_ODDS, _CHAIN_ODDS, _NEIGHBOUR_ODDS, _HAND_AMOUNTS, SIZE = (
    accumulate((_PAIRS + _VALUES, *[_VALUES] * 6, 16))
)


class Table(NamedTuple):
    """What is public, from one seat's side."""

    lead: int
    life: int
    spades: int
    clubs: int
    rival_life: int
    rival_spades: int
    rival_clubs: int
    full_life: int
    deck_size: int
    rival_holds: int
    rival_has_laid: int
    rival_fusions: int
    """In this round."""
    rival_showed: int
    """The value of its last card, which the cards that it kept are seldom above."""
    rival_showed_before: int


def describe_table(table: Table, odds: Sequence[float], out: MutableSequence[float]) -> None:
    """Fills `out` up to `TABLE_SIZE`. `odds` has each code's chance of being the next card drawn."""
    out[_LIFE + min(table.life // 2, 20)] = 1
    out[_RIVAL_LIFE + min(table.rival_life // 2, 20)] = 1
    out[_LEAD + min(max((table.lead + 31) // 3, 0), 20)] = 1
    out[_DECK + min(table.deck_size, 10 + table.deck_size // 4)] = 1
    out[_RIVAL_HOLDS + table.rival_holds] = 1
    out[_RIVAL_SHOWED + table.rival_showed] = 1
    draw = high = low = 0.0
    for code in range(FIRST_SUITED, CODES):
        draw += odds[code] * (code // 4 - 7)
        high += odds[code] * (code // 4 > 10)
        low += odds[code] * (code // 4 < 5)
    amounts = (
        1.0,
        min(max(table.lead / 15, -4.0), 4.0),
        (table.life - 15) / 10,
        (table.rival_life - 15) / 10,
        min(table.spades, 6) / 3,
        min(table.clubs, 6) / 3,
        min(table.rival_spades, 6) / 3,
        min(table.rival_clubs, 6) / 3,
        (table.full_life - 25) / 15,
        (table.deck_size - 25) / 20,
        table.deck_size % 2 / (1 + table.deck_size / 8),
        float(table.rival_has_laid),
        min(table.rival_fusions, 3) / 2,
        (table.rival_showed - _USUAL_CARD) / 5,
        (table.rival_showed_before - _USUAL_CARD) / 5,
        draw / 3,
        2.0 * high,
        2.0 * low,
        2.0 * (odds[WHITE_CODE] + odds[JOKER_CODE]),
        2.0 * (odds[1] + odds[2] + odds[EITHER_QUESTION]),
    )
    for at, amount in enumerate(amounts):
        out[_TABLE_AMOUNTS + at] = amount


def describe_hand(
    table: Table, odds: Sequence[float], kept: Sequence[int], laid: int, out: MutableSequence[float]
) -> None:
    """Fills `out` from `TABLE_SIZE`, for the cards kept after laying one, `FUSING` or `CHOOSING`."""
    lead, value, healing = float(table.lead), 0, 0
    if laid < 0:
        out[_LAID + _VALUES - 1 - laid] = 1
    else:
        value = laid // 4
        points = value
        out[_LAID + value] = 1
        if FIRST_SUITED <= laid < JOKER_CODE:
            out[_LAID_SUIT + laid % 4] = 1
            points += laid % 4 == 2
            healing = min(value // 2, table.full_life - table.life + 3) * (laid % 4 == 0)
        lead += points - _USUAL_CARD
        # The rival's values at which it is knocked out, this seat is, and the lead changes hands.
        out[_REACH + min(max(value + table.spades - table.rival_clubs - table.rival_life + 1, 0), 14)] = 1
        out[_EXPOSURE + min(max(value + table.life + table.clubs - table.rival_spades, 0), _VALUES)] = 1
        out[_AHEAD_OF + min(max(table.lead + points + 2, 0), 19)] = 1

    held = best = second = hearts = spades = clubs = 0
    for code in kept:
        best, second = max(best, code // 4), max(second, min(best, code // 4))
        if code < FIRST_SUITED:
            out[_BLANKS + code] += 1
            held += 12 if code == WHITE_CODE else 8
            continue
        out[_KEPT + code // 4] += 1
        held += code // 4 + (code % 4 == 2)
        if code < JOKER_CODE:
            hearts += code // 8 * (code % 4 == 0)
            spades += code % 4 == 1
            clubs += code % 4 == 3
    out[_HOLDS + len(kept)] = 1
    out[_BEST + best] = 1
    gains = describe_fusions(odds, kept, out)

    in_hand = held - _USUAL_KEPT * len(kept)
    rounds = table.deck_size / 2.4 + min(len(kept) + 1, table.rival_holds)
    doubt = 5 * sqrt(min(rounds, 1 + min(table.life, table.rival_life) / 2))
    amounts = (
        min(max(lead / 15, -4.0), 4.0),
        min(max(lead / doubt, -4.0), 4.0),
        min(max((lead + in_hand) / (5 * sqrt(rounds)), -4.0), 4.0),
        min(max((lead + in_hand / 2) / doubt, -4.0), 4.0),
        in_hand / 10,
        in_hand / doubt,
        (value - _USUAL_CARD) / 5 * (laid >= 0),
        healing / 4,
        (best - 7) / 4,
        (second - 5) / 4,
        hearts / 5,
        spades / 2,
        clubs / 2,
        gains,
        gains * min(table.deck_size, 20) / 20,
        gains * 10 / doubt,
    )
    for at, amount in enumerate(amounts):
        out[_HAND_AMOUNTS + at] = amount


def describe_fusions(odds: Sequence[float], kept: Sequence[int], out: MutableSequence[float]) -> float:
    """Notes the fusions in the hand or one draw away, and gives a rough sum of what the latter may gain."""
    gains = 0.0
    for code in kept:
        if not FIRST_SUITED <= code < JOKER_CODE:
            continue
        value, kind, question = code // 4, code & ~2, 1 + code % 2
        alike = below = raisers = 0
        for beside in kept:
            if beside < FIRST_SUITED:
                raisers += beside in (question, EITHER_QUESTION)
            else:
                alike += beside & ~2 == kind
                below += beside & ~2 == kind - 4
        partner = sqrt(odds[kind] + odds[kind + 2])
        out[_PAIRS + value] += (alike > 1) / 2
        out[_PARTNER_ODDS + value] += 4 * partner / alike
        gains += partner * max(0, 10 - value) / alike / 4
        if below:
            out[_STEPS + value] += 1
            out[_CHAIN_ODDS + value] += 3 * sqrt(
                odds[kind - 4] + odds[kind - 2] + odds[question] + odds[EITHER_QUESTION]
            )
        if raisers:
            out[_RAISABLE + value] += 1
            out[_RAISES_TO_PAIR + value] += below > 0
            lower = odds[kind - 4] + odds[kind - 2] if value > 1 else 0.0
            higher = odds[kind + 4] + odds[kind + 6] if value < 13 else 0.0
            out[_NEIGHBOUR_ODDS + value] += 3 * sqrt(lower + higher)
    return gains
