"""Plays like a beginner: likes high cards, and seldom thinks of fusing."""

from random import Random

from engine.cardopia.computer.hands import fusions, highest
from engine.cardopia.view import View

THINKS_OF_WHITE = 0.4
THINKS_OF_FUSING = 0.1
LAYS_ON_A_WHIM = 0.25


def choose(view: View, random: Random) -> str:
    if view.choice:
        return f"take {highest(view.choice)}"
    if random.random() < THINKS_OF_WHITE and "white" in view.legal:
        return "white"
    if random.random() < THINKS_OF_FUSING and (options := list(fusions(view.hand))):
        return random.choice(options).move
    return f"play {random.choice(view.hand) if random.random() < LAYS_ON_A_WHIM else highest(view.hand)}"
