"""The computer's choice of move in Cardopia. Each level has a module."""

from random import Random

from engine.cardopia.computer import easy, hard, judge, normal
from engine.cardopia.computer.showdown import winning_move
from engine.cardopia.view import View
from engine.game import FIRST_EDITION, Level


def choose(view: View, level: Level, random: Random) -> str:
    if move := winning_move(view):
        return move
    match level:
        case Level.EASY:
            return easy.choose(view, random)
        case Level.NORMAL:
            return normal.choose(view)
        case _ if view.edition == FIRST_EDITION:
            return hard.choose(view, random)
        case _:
            return judge.best_move(view)
