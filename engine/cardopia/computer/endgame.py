"""The end of the deck, where it matters who draws the last card and whose hand runs out first."""

from functools import cache, partial
from math import tanh
from operator import itemgetter
from random import Random
from statistics import fmean

from engine.cardopia.cards import VALUE_OF
from engine.cardopia.computer.counting import Count, World, seat_of
from engine.cardopia.computer.hands import POINTS, UNDRAWN, highest, lines
from engine.cardopia.computer.showdown import aftermath, knockout_is_near
from engine.cardopia.rules import HAND_SIZE
from engine.cardopia.view import View
from engine.game import Seat, without

WORLDS_SAMPLED = 32
DOUBT = 4
"""Roughly how many points a played-out lead is off by, since nobody fuses in it."""
SURPRISE = 0.1
"""The chance that the rival lays some other card than its highest."""


def choose(view: View, count: Count, random: Random) -> str:
    worlds = [count.sample(random) for _ in range(WORLDS_SAMPLED)]
    confront = cache(partial(aftermath, view))

    def result(hand: tuple[str, ...], at: int, world: World) -> float:
        deck = list(world.deck)
        ours = [deck.pop(0) if card == UNDRAWN else card for card in hand]
        card, against = ours.pop(at), highest(world.rival_hand)
        after = confront(card, against)
        theirs = list(without(world.rival_hand, against))
        if after.is_knockout or not (deck or (ours and theirs)):
            return after.result
        return tanh((after.lead + play_out(seat_of(view), (card, against), ours, theirs, deck)) / DOUBT)

    def surprise_knockouts(card: str) -> float:
        if card == UNDRAWN or not knockout_is_near(view):
            return 0
        outcomes = [confront(card, against) for against in count.unplaced]
        return fmean([after.result if after.is_knockout else 0 for after in outcomes])

    def prospects(hand: tuple[str, ...], at: int) -> float:
        return fmean([result(hand, at, world) for world in worlds]) + SURPRISE * surprise_knockouts(hand[at])

    # The card to lay is chosen once for all of the worlds, or it would act on what it cannot know.
    options = [
        (prospects(hand, at), first_move or f"play {hand[at]}")
        for first_move, hand in lines(view.hand, view.deck_size)
        for at in reversed(range(len(hand)))
    ]
    return max(options, key=itemgetter(0))[1]


def play_out(seat: Seat, shown: tuple[str, str], ours: list[str], theirs: list[str], deck: list[str]) -> int:
    """The lead that `seat` gains after the cards shown, if both lay their best until a hand runs out.

    Life and Jokers' effects are left out. The lists are used up.
    """
    gained = 0
    while True:
        margin = VALUE_OF[shown[0]] - VALUE_OF[shown[1]]
        draws_first = margin < 0 or (margin == 0 and seat == 0)
        for hand in (ours, theirs) if draws_first else (theirs, ours):
            while deck and len(hand) < HAND_SIZE:
                hand.append(deck.pop(0))
            hand.sort(key=POINTS.__getitem__)
        if not (ours and theirs):
            return gained
        shown = ours.pop(), theirs.pop()
        gained += POINTS[shown[0]] - POINTS[shown[1]]
