"""Players of Cardopia who lay by a habit. Most first fuse as `normal` does."""

from random import Random

from engine.cardopia.computer import normal
from engine.cardopia.computer.hands import highest
from engine.cardopia.computer.mixing import payoffs


def never_fuses(view, seed):
    return f"play {highest(view.hand)}"


def lays_its_highest(view, seed):
    move = normal.choose(view, Random(seed))
    return f"play {highest(view.hand)}" if move.startswith("play") else move


def expects_the_highest(view, seed):
    """The best answer to that card, by `hard`'s own judgement."""
    move = normal.choose(view, Random(seed))
    if not move.startswith("play"):
        return move
    _, card = max((row[-1], card) for row, card in zip(payoffs(view, view.hand), view.hand, strict=True))
    return f"play {card}"


HABITS = {"unfused": never_fuses, "highest": lays_its_highest, "expecting": expects_the_highest}
