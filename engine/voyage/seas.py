"""The eight seas, and what they pay. Each keeps the hardships of those before it, and adds one."""

from typing import NamedTuple

from engine.marking import N_
from engine.matches.rewards import MOST_SOLO_GOLD, PAID_MATCHES_A_DAY
from engine.voyage.ship import Ship, in_every_lane

MOST_GOLD_A_DAY = PAID_MATCHES_A_DAY * MOST_SOLO_GOLD
"""As much as solo play can bank."""


class Sea(NamedTuple):
    name: str
    rivals_get: Ship | None = None
    planners: int = 0
    """So many of the last rivals play at `normal`, and the rest at `easy`."""
    takes_the_spare_life: bool = False


SEAS = {
    1: Sea(N_("The Shallows")),
    2: Sea(N_("The Gold Coast"), Ship(gold=3)),
    3: Sea(N_("The Cunning Deep"), planners=1),
    4: Sea(N_("Smugglers' Reach"), Ship(chests=in_every_lane(1))),
    5: Sea(N_("The Crooked Strait"), planners=3),
    6: Sea(N_("The Iron Sound"), Ship(walls={3: 2})),
    7: Sea(N_("Thunder Bay"), planners=5),
    8: Sea(N_("World's End"), takes_the_spare_life=True),
}
FIRST_SEA, LAST_SEA = min(SEAS), max(SEAS)


def _up_to(sea: int) -> list[Sea]:
    return [each for number, each in SEAS.items() if number <= sea]


def as_met_on(sea: int, rival: Ship) -> Ship:
    return sum((each.rivals_get for each in _up_to(sea) if each.rivals_get), rival)


def planners_on(sea: int) -> int:
    return max(each.planners for each in _up_to(sea))


def spare_lives_on(sea: int) -> int:
    return 0 if any(each.takes_the_spare_life for each in _up_to(sea)) else 1


def gold_for_a_stop(sea: int) -> int:
    return 7 + sea


def gold_for_coming_home(sea: int) -> int:
    return 20 + 5 * sea
