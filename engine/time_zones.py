"""Find a time zone from what someone calls it."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

UTC = "UTC"
MOST_FOUND = 25
"""As many as a menu holds."""
_LANGUAGES = "en", "es"
_AREAS = (
    "Africa",
    "America",
    "Antarctica",
    "Arctic",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
)
# People who say "EST" in July mean New York's clocks, not the fixed offset of that name.
_NICKNAMES = {
    UTC: "utc gmt",
    "America/New_York": "et est edt eastern nyc",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific la",
    "Europe/London": "uk bst england scotland wales",
    "Europe/Paris": "cet cest",
}


def plain(text: str) -> str:
    """In lower case, without accents, and with single spaces."""
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join("".join(letters).casefold().split())


def zones_called(text: str) -> tuple[list[str], bool]:
    """The zones of a city, a country or an IANA name, and whether it is their name and not just near it."""
    names, key = _names(), _key(text)
    if key in names:
        return _shortlist(names[key]), True
    # "UTC+2" is near "UTC" only in its spelling.
    if len(key) < 3 or any(map(str.isdigit, key)):
        return [], False
    near = [name for name in names if f" {key}" in f" {name}"] or get_close_matches(key, names, cutoff=0.8)
    return _shortlist({zone for name in near for zone in names[name]}), False


def _shortlist(zones: set[str]) -> list[str]:
    """Names in three parts are those of small places, so they are the first to go."""
    return sorted(zones, key=lambda zone: (zone.count("/"), zone))[:MOST_FOUND]


def _key(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(text)))


@cache
def _names() -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    locales = [Locale(language) for language in _LANGUAGES]
    known = {zone for zone in available_timezones() if zone.partition("/")[0] in _AREAS}
    aliases, countries = get_global("zone_aliases"), get_global("zone_territories")
    for zone in sorted(known):
        # Many zones have an older name too. Either finds the zone, which is then offered once.
        usual = aliases.get(zone, zone) if aliases.get(zone) in known else zone
        names.setdefault(_key(zone), set()).add(zone)
        called = [zone.rpartition("/")[2]]
        for locale in locales:
            called += (
                locale.time_zones.get(usual, {}).get("city", ""),
                locale.territories.get(countries.get(usual), ""),
            )
        for name in filter(None, called):
            names.setdefault(_key(name), set()).add(usual)
    return names | {name: {zone} for zone, nicknames in _NICKNAMES.items() for name in nicknames.split()}
