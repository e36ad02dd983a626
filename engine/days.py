"""A server's days, which turn at midnight in its time zone, or in UTC if it has none."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

MORNING = time(9)
A_DAY = timedelta(1)
DAY_SECONDS = 24 * 60 * 60
"""For the limits that go by UTC days, and for how long things are kept."""
LAST_ZONE = "Etc/GMT+12"
"""Where a day ends last."""


def _clocks(zone: str | None) -> tzinfo:
    return ZoneInfo(zone) if zone else UTC


def day_at(now: float, zone: str | None) -> date:
    return datetime.fromtimestamp(now, _clocks(zone)).date()


def start_of(day: date, zone: str | None) -> float:
    return datetime.combine(day, time(), _clocks(zone)).timestamp()


def end_of(day: date, zone: str | None) -> float:
    return start_of(day + A_DAY, zone)


def morning_of(day: date, zone: str | None) -> float:
    """Without a zone there is no telling when people wake, so it is as the day begins."""
    return datetime.combine(day, MORNING, _clocks(zone)).timestamp() if zone else start_of(day, zone)
