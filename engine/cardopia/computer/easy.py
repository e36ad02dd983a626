"""Plays like a beginner: likes high cards, and seldom thinks of fusing."""

from random import Random

from engine.cardopia.computer.hands import fusions, highest
from engine.cardopia.view import View

THINKS_OF_WHITE = 0.4
THINKS_OF_FUSING = 0.1
LAYS_ON_A_WHIM = 0.25
WHIMS_IN = {1: LAYS_ON_A_WHIM, 2: 0.6}
"""By edition. The second's are enough to lose to a player who only lays their highest card."""


def choose(view: View, random: Random) -> str:
    if view.choice:
        return f"take {highest(view.choice)}"
    if random.random() < THINKS_OF_WHITE and "white" in view.legal:
        return "white"
    if random.random() < THINKS_OF_FUSING and (options := list(fusions(view.hand))):
        return random.choice(options).move
    is_whim = random.random() < WHIMS_IN[view.edition]
    return f"play {random.choice(view.hand) if is_whim else highest(view.hand)}"
