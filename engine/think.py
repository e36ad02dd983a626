"""The computer's move in any game, as a function that a worker process can run."""

from random import Random
from typing import Protocol

from engine.game import Level
from engine.games import GAMES


class SeatView(Protocol):
    """The little that thinking needs to know about every game's view."""

    @property
    def turn(self) -> int: ...

    @property
    def legal(self) -> tuple[str, ...]: ...


def think(game: str, view: SeatView, level: Level, seed: int) -> str:
    """The next move for the view's seat. The same arguments always give the same move."""
    if not view.legal:
        raise ValueError("this seat has no move to make")
    # One seed can serve a whole match: the dice change with each turn, but hold within it, so
    # that the moves of a turn belong to one plan even when different processes choose them.
    return GAMES[game].choose(view, level, Random(f"{seed} {view.turn}"))
