"""A tournament's pictures, from plain values. A player is the names to try, in order, as on a board."""

from renderer.tournament.knockout import Bout, Entrant, bracket, round_name
from renderer.tournament.table import Standing, standings
from renderer.tournament.winners import Finisher, final_podium

__all__ = ["Bout", "Entrant", "Finisher", "Standing", "bracket", "final_podium", "round_name", "standings"]
