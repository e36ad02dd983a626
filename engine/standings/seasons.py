"""A season is a calendar month in UTC, written `2026-07`, so that seasons sort by time."""

from datetime import UTC, datetime, timedelta

ALL_TIME = ""


def season_at(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m}"


def season_end(moment: float) -> float:
    first_day = datetime.fromisoformat(f"{season_at(moment)}-01").replace(tzinfo=UTC)
    return (first_day + timedelta(days=31)).replace(day=1).timestamp()
