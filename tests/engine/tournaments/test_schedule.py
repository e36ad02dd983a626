"""Reading a start, repeating it weekly, and finding a time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.time_zones import zones_called
from engine.tournaments.schedule import MOST_DAYS_AHEAD, BadStart, Fault, next_week, read_start

MADRID = "Europe/Madrid"


def moment(text, zone=MADRID):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


NOW = moment("2027-03-24 15:00")
"""A Wednesday. The clocks go forward that Sunday."""
READINGS = {
    "03-24 15:20": ["in 20 minutes", "20m", "En 20 minutos.", "dentro de 20 min", f"<t:{int(NOW) + 1200}:R>"],
    "03-24 15:30": ["in half an hour", "en media hora"],
    "03-24 16:30": ["in 1h30m", "in an hour and 30 minutes", "in 1.5 hours"],
    "03-24 17:00": ["en 2 horas", "in 2h", "2 hours"],
    "03-24 20:00": ["20:00", "8pm", "8 P.M.", "tonight at 8", "a las 20", "hoy 20h", "20.00", "wed 8pm"],
    "03-25 00:30": ["00:30", "12:30am"],
    "03-25 08:00": ["mañana a las 8 de la mañana", "tomorrow 08:00", "8am tomorrow"],
    "03-25 12:00": ["tomorrow at noon", "thu 12pm"],
    "03-25 18:30": ["tomorrow 18:30"],
    "03-25 20:00": ["mañana a las 20:00", "manana a las 8 de la noche"],
    "03-26 20:00": [
        "fri 8pm",
        "viernes 20:00",
        "el viernes a las 20:00",
        "8pm on Friday",
        "pasado mañana 20:00",
    ],
    "03-28 20:00": [
        "sun, 8pm",
        "2027-03-28 20:00",
        "2027-03-28T20:00",
        "2027-03-28T18:00:00Z",
        "2027-03-28 8pm",
    ],
    "03-31 14:00": ["miércoles 14:00"],
}
REFUSALS = {
    Fault.UNCLEAR: [
        *(
            "",
            "8",
            "20",
            "2h",
            "01/02",
            "01/02 20:00",
            "fri",
            "fri 20",
            "next fri 8pm",
            "soon",
            "25:00",
            "20:61",
        ),
        *(
            "13am",
            "0pm",
            "2027-02-30 20:00",
            "2027-03-28",
            "8pm EST",
            "fri sat 8pm",
            "tonight at 1",
            "in -5 min",
        ),
        *("in 1,5 hours", "12 de la noche"),
    ],
    Fault.AM_OR_PM: ["8:30", "tomorrow at 8", "viernes a las 10:00"],
    Fault.CLOCKS_CHANGE: ["sun 02:30", "2027-10-31 02:30"],
    Fault.PAST: ["14:55", "today 9am", "in 0 minutes", "2020-01-01 20:00", "<t:5>"],
    Fault.TOO_FAR: ["in 61 days", "9999-12-31 23:59", f"<t:{'9' * 50}>"],
    Fault.TOO_LONG: ["8pm" + " " * 60],
}


def outcome(text, zone=MADRID):
    try:
        return read_start(text, NOW, zone)
    except BadStart as error:
        return error.fault


def test_a_start_is_read_as_people_type_it():
    expected = {text: moment(f"2027-{local}") for local, texts in READINGS.items() for text in texts}
    assert {text: outcome(text) for text in expected} == expected


def test_a_refusal_names_its_cause():
    expected = {text: fault for fault, texts in REFUSALS.items() for text in texts}
    assert {text: outcome(text) for text in expected} == expected


def test_only_a_time_of_day_needs_a_zone():
    assert outcome("20:00", None) is outcome("2027-03-28 20:00", None) is Fault.NO_ZONE
    assert outcome("in 1 min", None) == outcome("2027-03-24T15:01+01:00", None) == NOW + 60


PIECES = [
    "in",
    "fri",
    "mañana",
    "at",
    "8",
    "20",
    ":",
    "30",
    "pm",
    "h",
    " ",
    "0001-01-01",
    "T",
    "٣",
    "<t:",
    ">",
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text())
def test_any_text_is_refused_or_in_range(text):
    start = outcome(text)
    assert isinstance(start, Fault) or NOW < start <= NOW + MOST_DAYS_AHEAD * 86400


@pytest.mark.parametrize("zone", [MADRID, "America/New_York", "Australia/Lord_Howe", "Asia/Tokyo"])
@pytest.mark.parametrize("clock", ["20:00", "02:15", "01:45"])
def test_a_weekly_start_keeps_its_local_time_except_in_a_week_that_skips_it(zone, clock):
    first = start = moment(f"2027-01-03 {clock}", zone)
    shown = []
    for _week in range(52):
        start = next_week(first, zone, start)
        shown.append(datetime.fromtimestamp(start, ZoneInfo(zone)).strftime("%a %H:%M"))
    assert start == moment(f"2028-01-02 {clock}", zone)
    assert shown.count(f"Sun {clock}") == (51 if clock == "02:15" and zone != "Asia/Tokyo" else 52)


def test_weeks_that_were_missed_are_skipped():
    assert next_week(NOW, MADRID, moment("2027-05-05 14:59")) == moment("2027-05-05 15:00")
    assert next_week(NOW, MADRID, NOW - 60) == moment("2027-03-31 15:00")


def test_a_zone_is_found_by_what_people_call_it():
    for zone, names in {
        MADRID: ["madrid", " Europe/Madrid "],
        "America/New_York": ["New York", "nueva york", "EST", "america/new_york"],
        "America/Bogota": ["Bogotá", "colombia"],
        "America/Mexico_City": ["Ciudad de México"],
        "UTC": ["utc"],
    }.items():
        assert [zones_called(name) for name in names] == [([zone], True)] * len(names)


def test_a_doubtful_zone_is_offered_and_not_chosen():
    assert zones_called("madird") == ([MADRID], False)
    assert {MADRID, "Atlantic/Canary"} <= set(zones_called("Spain")[0])
    assert {"America/New_York", "America/Los_Angeles"} <= set(zones_called("United States")[0])
    for nonsense in ("", "UTC+2", "../../x", "qqqqqq"):
        assert zones_called(nonsense) == ([], False)
