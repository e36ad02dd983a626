"""A round in which no card is best: every pair of cards is judged, and the table of chances is solved."""

from collections.abc import Sequence
from dataclasses import replace
from operator import mul
from random import Random
from statistics import fmean

from engine.cardopia.cards import VALUE_OF, WHITE, low_to_high
from engine.cardopia.computer import standing
from engine.cardopia.computer.aftermath import confronted
from engine.cardopia.computer.counting import count, highest_laid, rival_of, seat_of
from engine.cardopia.computer.features import CODE_OF, worth
from engine.cardopia.computer.hands import fusions
from engine.cardopia.computer.matrix import solve
from engine.cardopia.computer.network import OPEN
from engine.cardopia.computer.standing import Side, Standing
from engine.cardopia.rules import WHITE_CARD_CHOICE, Player
from engine.cardopia.unseen import unseen
from engine.cardopia.view import PlayerView, View
from engine.game import without

Hand = tuple[str, ...]

MOST_ROTE = 0.9
GUESSED_HANDS = 4
DRAWS = (1 / 6, 3 / 6, 5 / 6)
"""A card yet to be drawn is tried at these places among the unseen ones, from the worst to the best."""


def is_a_guessing_game(view: View) -> bool:
    """With hidden hands and no limit, it matters little what the rival lays."""
    return view.set_up.open or view.set_up.has_limit


def choose(view: View, random: Random) -> str:
    """A card drawn from the mix, unless a fusion or a white card would make the round a better one."""
    best, found = solve(payoffs(view, view.hand)), _preparations(view)
    if any(each > best.value for each in found.values()):
        return max(found, key=found.__getitem__)
    return f"play {random.choices(view.hand, best.own)[0]}"


def share_of(view: View, card: str) -> float:
    """How often the mix lays this card."""
    shares = zip(view.hand, solve(payoffs(view, view.hand)).own, strict=True)
    return sum(share for each, share in shares if each == card)


def chances(view: View) -> dict[str, float]:
    """After each move, against the rival's best mix. Of the cards to lay, the most frequent comes first."""
    if view.choice:
        rest = replace(view, deck_size=view.deck_size + len(view.choice) - 1)
        return {f"take {card}": _value(rest, (*view.hand, card)) for card in low_to_high(view.choice)[::-1]}
    table = payoffs(view, view.hand)
    best = solve(table)
    # The cards of the mix are worth the same, but for the last digits.
    return {
        f"play {card}": round(sum(map(mul, row, best.rival)), 9)
        for _, card, row in sorted(zip(best.own, view.hand, table, strict=True), reverse=True)
    } | _preparations(view)


def _preparations(view: View) -> dict[str, float]:
    found = {
        made.move: _after_drawing(view, (*without(view.hand, made.first, made.second), made.result), 1)
        for made in fusions(view.hand)
    }
    if WHITE in view.hand and view.deck_size:
        found["white"] = _after_drawing(
            view, without(view.hand, WHITE), min(WHITE_CARD_CHOICE, view.deck_size)
        )
    return found


def payoffs(view: View, hand: Hand) -> list[list[float]]:
    """The chance after each of these cards meets each of the rival's, from their lowest up."""
    columns = list(zip(*([(each, theirs) for each in theirs] for theirs in _rival_hands(view)), strict=True))

    def after(card: str, against: str, theirs: Hand) -> float:
        own, rival = confronted(view, card, against)
        draws_first = (VALUE_OF[card], seat_of(view)) < (VALUE_OF[against], 1)
        return _judged(view, own, rival, without(hand, card), without(theirs, against), draws_first)

    table = [
        [sum(after(card, *each) for each in column) / len(column) for column in columns] for card in hand
    ]
    habit = rote(view)
    return [[(1 - habit) * payoff + habit * row[-1] for payoff in row] for row in table]


def rote(view: View) -> float:
    """The chance that the rival lays their highest card without a thought.

    A sound mix breaks even with any player, and gains little from a poor one unless it leans on their habit.
    """
    highest, rounds = highest_laid(view)
    return MOST_ROTE * max(0, 2 * (highest + 1) / (rounds + 2) - 1)


def _value(view: View, hand: Hand) -> float:
    return solve(payoffs(view, hand)).value


def _after_drawing(view: View, hand: Hand, best_of: int) -> float:
    if not view.deck_size:
        return _value(view, hand)
    drawn = (_unseen_at(view, place ** (1 / best_of)) for place in DRAWS)
    after = replace(view, deck_size=view.deck_size - 1)
    return fmean(_value(after, (*hand, card)) for card in drawn)


def _unseen_at(view: View, place: float) -> str:
    cards = sorted(unseen(view).elements(), key=_worth)
    return cards[int(place * len(cards))]


def _worth(card: str) -> int:
    return worth(CODE_OF[card])


def _rival_hands(view: View) -> list[Hand]:
    """The open one, or some that a hidden one may be."""
    rival = rival_of(view)
    if not view.set_up.open:
        counted, random = count(view), Random(0)
        return [low_to_high(counted.guess_hand(random)) for _ in range(GUESSED_HANDS)]
    taken = (_unseen_at(view, DRAWS[-1]),) if rival.is_choosing else ()
    return [low_to_high(rival.shown + taken)]


def _judged(
    view: View,
    own: Player | PlayerView,
    rival: Player | PlayerView,
    hand: Sequence[str],
    rival_hand: Sequence[str],
    draws_first: bool,
) -> float:
    ours, theirs = (Side(each.life, each.points, each.spades, each.clubs) for each in (own, rival))
    now = Standing(ours, theirs, view.set_up.life, view.set_up.limit, view.deck_size, draws_first)
    if (ended := standing.result(now, len(hand), len(rival_hand))) != standing.NOT_OVER:
        return ended
    inputs = [0.0] * standing.SIZE
    standing.describe(now, [CODE_OF[card] for card in hand], [CODE_OF[card] for card in rival_hand], inputs)
    return OPEN.chance(OPEN.weighted(inputs))
