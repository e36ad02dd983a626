"""The computer's choice of move."""

from random import Random

from deckhand.engine.cardopia.view import View
from deckhand.engine.game import Level


def choose(view: View, level: Level, random: Random) -> str:
    return random.choice(view.legal)
