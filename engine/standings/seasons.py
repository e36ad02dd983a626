"""A season is a calendar month in UTC, written `2026-07`, so that seasons sort by time."""

from datetime import UTC, datetime

ALL_TIME = ""


def season_at(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m}"
