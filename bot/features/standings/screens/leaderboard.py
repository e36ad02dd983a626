"""/leaderboard: gold or rating, of all time or this season, and past seasons' winners and podiums."""

from datetime import date
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from babel.dates import format_skeleton

from bot.games import SCREENS
from bot.match.screens.board import leaderboard_button
from bot.match.screens.match_parts import flagged_name, names_to_draw, rating_figure
from bot.press import Action, Press
from bot.screens.doors import ways_to_play
from bot.screens.markup import MEDALS, small
from bot.screens.paging import pager
from bot.screens.screen import Menu, Option, Screen, flow, lines
from engine.matches.rewards import SOLO_GOLD_A_DAY_IN_A_SEASON
from engine.standings.places import ALL_GAMES, PODIUM_SIZE, Page, Standing, Winners
from engine.standings.ratings import PROVISIONAL_MATCHES
from renderer.language import N_, _, current_locale
from renderer.results.podium import Place, and_more, podium


class Measure(StrEnum):
    GOLD = "gold"
    RATING = "rating"


class Period(StrEnum):
    ALL_TIME = "all"
    SEASON = "season"
    PAST = "past"


_MEASURES = {Measure.GOLD: N_("Gold"), Measure.RATING: N_("Rating")}
_PERIODS = {Period.ALL_TIME: N_("All time"), Period.SEASON: N_("This month"), Period.PAST: N_("Winners")}


class Tabs(NamedTuple):
    game: str = ALL_GAMES
    measure: Measure = Measure.GOLD
    period: Period = Period.ALL_TIME

    @property
    def press(self) -> Press:
        return Press(Action.LEADERBOARD, self.game, detail=f"{self.measure},{self.period}")


def leaderboard(tabs: Tabs, page: Page) -> Screen:
    title = _title(tabs)
    listed = (
        f"`{each.place}.` {flagged_name(each.player)}: {_figures(tabs, each)}" for each in page.standings
    )
    own = _("You have no place here yet.")
    if page.own:
        own = _("Your place: **{place}**, with {figures}").format(
            place=page.own.place, figures=_figures(tabs, page.own)
        )
    legend = _("A ? marks a rating from fewer than {count} matches.").format(count=PROVISIONAL_MATCHES)
    solo = _("Solo matches and voyages count up to {gold} gold a day.").format(
        gold=SOLO_GOLD_A_DAY_IN_A_SEASON
    )
    text = lines(
        f"### {title}",
        lines(*listed, own) if page.standings else _("Nobody is here yet. Finish a match to be the first."),
        small(legend) if any(each.is_provisional for each in page.standings) else None,
        small(solo) if tabs.period is Period.SEASON and tabs.measure is Measure.GOLD else None,
    )
    places = [Place(names_to_draw(each.player), each.score) for each in page.standings[:PODIUM_SIZE]]
    picture = podium(title, places, "rating" if tabs.measure is Measure.RATING else "gold", page.crowded_out)
    rows = (_menu(tabs), *pager(tabs.press, page.number, page.last_number))
    return Screen(text, rows, None if page.number else picture)


def past_winners(tabs: Tabs, winners: Winners) -> Screen:
    listed = (
        f"🏆 {_month(season)}: {_joint_winners(best, winners.crowded_out[season])} · {_score(tabs, best[0])}"
        for season, best in winners.seasons.items()
        if best
    )
    text = lines(
        f"### {_title(tabs)}", lines(*listed) or _("No season has ended yet. Each lasts a month (UTC).")
    )
    return Screen(text, (_menu(tabs), *pager(tabs.press, winners.number, winners.last_number)))


def season_podium(season: str, page: Page) -> Screen:
    """Public, so it has no place of the reader's own."""
    best = [each for each in page.standings[:PODIUM_SIZE] if each.score]
    crowded_out = page.crowded_out if len(best) == PODIUM_SIZE else 0
    title = _("The champions of {month}").format(month=_month(season))
    text = lines(
        f"### {title}",
        *(f"{MEDALS[each.place]} {flagged_name(each.player)}: {_score(Tabs(), each)}" for each in best),
        and_more(crowded_out) if crowded_out else None,
        _("A new season has begun, and everyone starts level."),
    )
    places = [Place(names_to_draw(each.player), each.score) for each in best]
    rows = flow(*ways_to_play(), leaderboard_button())
    return Screen(text, rows, podium(title, places, "gold", crowded_out))


def _joint_winners(best: tuple[Standing, ...], crowded_out: int) -> str:
    named = ", ".join(flagged_name(each.player) for each in best[:PODIUM_SIZE])
    return f"{named} {and_more(crowded_out)}" if crowded_out else named


def _games() -> dict[str, str]:
    return {ALL_GAMES: _("All games")} | {game: screens.title for game, screens in SCREENS.items()}


def _title(tabs: Tabs) -> str:
    return " · ".join((_(_MEASURES[tabs.measure]), _games()[tabs.game], _(_PERIODS[tabs.period])))


def _month(season: str) -> str:
    return format_skeleton("yMMMM", date.fromisoformat(f"{season}-01"), locale=current_locale())


def _score(tabs: Tabs, standing: Standing) -> str:
    if tabs.measure is Measure.RATING:
        return rating_figure(standing.score, is_provisional=standing.is_provisional)
    return _("{gold} gold").format(gold=standing.score)


def _figures(tabs: Tabs, standing: Standing) -> str:
    return f"{_score(tabs, standing)} · " + _("{wins} won, {losses} lost").format(
        wins=standing.wins, losses=standing.losses
    )


def _menu(shown: Tabs) -> Menu:
    """Each game has a rating of its own, so there is none for all games."""
    offered = (Tabs(game, measure, period) for measure, game, period in product(Measure, _games(), Period))
    options = tuple(
        Option(_title(tabs), ",".join(tabs), selected=tabs == shown)
        for tabs in offered
        if tabs.measure is Measure.GOLD or tabs.game != ALL_GAMES
    )
    return Menu(_("Leaderboard"), shown.press, options)
