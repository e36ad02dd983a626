"""What a finished match pays."""

from engine.game import Seat
from engine.matches.result import Result

MOST_SCORE_BANKED = 50
WINNERS_BONUS = 25
FLAT_GOLD = 20
PAID_MATCHES_A_DAY = 5
"""For one pair of players in one server, so that friends cannot feed each other wins."""
MOST_SOLO_GOLD = (MOST_SCORE_BANKED + WINNERS_BONUS) // 2
SOLO_GOLD_A_DAY_IN_A_SEASON = MOST_SOLO_GOLD
"""From solo matches and voyages together. The computer never tires, so more would give the month to hours."""


def gold_banked(seat: Seat, score: int, result: Result, *, solo: bool) -> int:
    won = result.winner == seat
    if result.is_void or (result.is_forfeit and not won):
        return 0
    bonus = min(WINNERS_BONUS, score) if result.is_forfeit else WINNERS_BONUS
    gold = min(score, MOST_SCORE_BANKED) + (bonus if won else 0)
    return gold // 2 if solo else gold
