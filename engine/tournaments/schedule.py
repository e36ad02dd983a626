"""When a tournament starts, read from English or Spanish, and when it comes round again."""

import re
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from zoneinfo import ZoneInfo

from engine.time_zones import UTC, plain

LONGEST_TEXT = 60
MOST_DAYS_AHEAD = 60


class Fault(Enum):
    UNCLEAR = auto()
    AM_OR_PM = auto()
    NO_ZONE = auto()
    """A time of day means nothing until the server has a time zone."""
    CLOCKS_CHANGE = auto()
    """That day skips the time, or has it twice."""
    PAST = auto()
    TOO_FAR = auto()
    TOO_LONG = auto()


class BadStart(ValueError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


def _meanings(*rows: tuple[int, str]) -> dict[str, int]:
    return {word: meaning for meaning, words in rows for word in words.split()}


_DAY = 24 * 3600
_SECONDS = _meanings(
    (60, "m min mins minute minutes minuto minutos"),
    (3600, "h hr hrs hour hours hora horas"),
    (_DAY, "d day days dia dias"),
    (7 * _DAY, "week weeks semana semanas"),
)
_WEEKDAYS = _meanings(
    (0, "mon monday lun lunes"),
    (1, "tue tues tuesday mar martes"),
    (2, "wed weds wednesday mie miercoles"),
    (3, "thu thur thurs thursday jue jueves"),
    (4, "fri friday vie viernes"),
    (5, "sat saturday sab sabado"),
    (6, "sun sunday dom domingo"),
)
_DAYS_AHEAD = {"today": 0, "hoy": 0, "tonight": 0, "tomorrow": 1, "manana": 1, "pasado manana": 2}
_REWORDINGS = (
    (r"\b([ap])\. ?m\b\.?", r"\1m"),
    (r",|\.$", " "),
    (r"\b(half an hour|media hora)\b", "30 min"),
    (r"\b(an?|one|una?) (?=hour|hora|minut|day|dia|week|semana)", "1 "),
    (r"\b(de la manana|de la madrugada|in the morning)\b", "am"),
    (r"\b(de la tarde|in the afternoon|in the evening)\b", "pm"),
    (r"\bde la noche\b", "night"),
    (r"\besta noche\b", "tonight"),
    (r"\b(noon|midday|(al )?mediodia)\b", "12:00"),
    (r"\ba las?\b", "at"),
    (r"\b(on|this|el|este)\b", ""),
)
_TIMESTAMP = re.compile(r"<t:(-?[0-9]+)(?::[a-z])?>")
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[t ][0-9]{2}:[0-9]{2}[0-9:.]* ?(z|[+-][0-9:]+)?")
_AMOUNT = rf"([0-9]+(?:\.[0-9]+)?) ?({'|'.join(_SECONDS)})(?![a-z])"
_DELAY = re.compile(rf"(?P<in>in |en |dentro de )?(?:{_AMOUNT} ?(?:and |y )?)+")
_DAY_NAME = re.compile(rf"\b({'|'.join([*_WEEKDAYS, *_DAYS_AHEAD])}|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})\b")
_CLOCK = re.compile(r"(at )?([0-9]{1,2})(?:[:.]([0-9]{2}))? ?(am|pm|night|h|hs)?")


def read_start(text: str, now: float, zone: str | None) -> float:
    """The Unix time that `text` names. Raises `BadStart` rather than guess."""
    if len(text) > LONGEST_TEXT:
        raise BadStart(Fault.TOO_LONG)
    try:
        start = _moment(plain(text), now, zone)
    except BadStart:
        raise
    except (ValueError, OverflowError):
        raise BadStart(Fault.UNCLEAR) from None
    if start <= now:
        raise BadStart(Fault.PAST)
    if start > now + MOST_DAYS_AHEAD * _DAY:
        raise BadStart(Fault.TOO_FAR)
    return start


def next_week(first: float, zone: str | None, after: float) -> float:
    """The first weekly repeat of `first` that is later than `after`, at the same local time.

    `first` is the start of the series, not of its latest tournament: in a week that skips the time,
    the start is that much later, and the weeks after it must not follow suit.
    """
    local = datetime.fromtimestamp(first, ZoneInfo(zone or UTC))
    weeks = max(1, int((after - first) // (7 * _DAY)))
    while (start := (local + timedelta(weeks=weeks)).timestamp()) <= after:
        weeks += 1
    return start


def _moment(text: str, now: float, zone: str | None) -> float:
    if stamp := _TIMESTAMP.fullmatch(text):
        return float(stamp[1])
    if _ISO.fullmatch(text):
        written = datetime.fromisoformat(text.upper())
        return written.timestamp() if written.tzinfo else _only_moment(written.replace(tzinfo=_known(zone)))
    for pattern, wording in _REWORDINGS:
        text = re.sub(pattern, wording, text)
    text = plain(text)
    # In Spanish, "20h" alone may well be a time of day.
    if (delay := _DELAY.fullmatch(text)) and (delay["in"] or not re.fullmatch("[0-9.]+ ?h(oras)?", text)):
        return now + sum(float(count) * _SECONDS[unit] for count, unit in re.findall(_AMOUNT, text))
    day = found[0] if (found := _DAY_NAME.search(text)) else ""
    clock = _time_of_day(plain(text.replace(day, "", 1)), day)
    return _only_moment(_on_day(day, clock, datetime.fromtimestamp(now, _known(zone))))


def _known(zone: str | None) -> ZoneInfo:
    if zone is None:
        raise BadStart(Fault.NO_ZONE)
    return ZoneInfo(zone)


def _time_of_day(text: str, day: str) -> time:
    if not (found := _CLOCK.fullmatch(text)):
        raise BadStart(Fault.UNCLEAR)
    at, digits, minutes, half = found.groups()
    hour = int(digits)
    if not (at or minutes or half in ("am", "pm", "night") or (day and half)):
        raise BadStart(Fault.UNCLEAR)
    if half == "night" or (day == "tonight" and half != "pm"):
        # The small hours of a night belong to the next date.
        if not (5 <= hour < 12 or hour >= 17) or half == "am":
            raise BadStart(Fault.UNCLEAR)
        hour = hour % 12 + 12
    elif half in ("am", "pm"):
        if not hour or (half == "am" and hour > 12) or hour > 23:
            raise BadStart(Fault.UNCLEAR)
        hour = hour % 12 + 12 * (half == "pm")
    elif not half and hour < 12 and not digits.startswith("0"):
        raise BadStart(Fault.AM_OR_PM)
    return time(hour, int(minutes or 0))


def _on_day(day: str, clock: time, now: datetime) -> datetime:
    today = datetime.combine(now.date(), clock, now.tzinfo)
    if day in _DAYS_AHEAD:
        return today + timedelta(days=_DAYS_AHEAD[day])
    if day in _WEEKDAYS:
        coming = today + timedelta(days=(_WEEKDAYS[day] - now.weekday()) % 7)
        return coming if coming > now else coming + timedelta(weeks=1)
    if day:
        return datetime.combine(date.fromisoformat(day), clock, now.tzinfo)
    # At 23:00, "00:30" is still to come. At 20:05, "20:00" is a slip.
    return today + timedelta(days=1) if now - today > timedelta(hours=12) else today


def _only_moment(local: datetime) -> float:
    if local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset():
        raise BadStart(Fault.CLOCKS_CHANGE)
    return local.timestamp()
