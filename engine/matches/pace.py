"""How long a turn lasts."""

from enum import StrEnum

QUICK_SECONDS = 60
DAILY_SECONDS = 24 * 60 * 60


class Pace(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    DAILY = "daily"

    def turn_seconds(self, normal: int) -> int:
        return {Pace.QUICK: QUICK_SECONDS, Pace.NORMAL: normal, Pace.DAILY: DAILY_SECONDS}[self]


def pace_of(turn_seconds: int) -> Pace:
    return {QUICK_SECONDS: Pace.QUICK, DAILY_SECONDS: Pace.DAILY}.get(turn_seconds, Pace.NORMAL)
