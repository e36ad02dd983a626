"""Follows a recipe: use white cards, fuse low pairs and question cards, then lay the highest card."""

from engine.cardopia.cards import QUESTIONS, VALUE_OF
from engine.cardopia.computer.hands import fusions, highest
from engine.cardopia.view import View

HIGHEST_LOW_PAIR = 7


def choose(view: View) -> str:
    if view.choice:
        return f"take {highest(view.choice)}"
    if "white" in view.legal:
        return "white"
    options = sorted(fusions(view.hand), key=lambda made: (made.second in QUESTIONS, VALUE_OF[made.first]))
    for made in options:
        # A pair is worth fusing only for the card that it draws.
        if made.second in QUESTIONS or (view.deck_size and VALUE_OF[made.first] <= HIGHEST_LOW_PAIR):
            return made.move
    return f"play {highest(view.hand)}"
