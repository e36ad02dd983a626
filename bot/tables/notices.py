"""The notices of a match: owing its pings, and what a ping and a result line say when they are sent."""

from contextlib import suppress

from bot.app import App
from bot.screens.match import board
from bot.screens.matchmaking import seek
from bot.screens.screen import Screen
from bot.tables.pings import PING, SUMMONS, ping_name
from engine.matches.match import Match
from engine.refusal import Refusal
from engine.store.notice_rows import Notice
from engine.store.personal import preferences_of
from renderer.language import speaking

RESULT_LINE = "result"
PINGS_A_TICK = 25
SECONDS_A_RESULT_IS_REMEMBERED = 60 * 60


def owe_pings(app: App) -> None:
    now = app.clock()
    tables = (table for table in app.tables if not table.match.terms.is_arranged)
    due = [ping for table in tables for ping in table.pings.due(now)]
    for ping in [ping for ping in due if app.matches.uptime.clocks_run(ping.guild_id, now)][:PINGS_A_TICK]:
        app.outbox.owe(ping)


def owe_result_line(app: App, match: Match, channel_id: int) -> None:
    name, kept_until = f"{RESULT_LINE}:{match.id}", app.clock() + SECONDS_A_RESULT_IS_REMEMBERED
    app.outbox.owe(Notice(name, RESULT_LINE, match.id, match.guild_id, channel_id, kept_until))


async def _ping(app: App, notice: Notice) -> Screen | None:
    assert notice.user_id
    with suppress(Refusal):
        is_willing = (await preferences_of(app.database, notice.user_id)).pings
        match = await app.matches.get(notice.subject)
        seat = match.seat_of(notice.user_id)
        if is_willing and seat in match.waiting_on and notice.name == ping_name(match, seat):
            with speaking(app.public_language(match.guild_id)):
                return board.ping(match, seat)
    return None


async def _summons(app: App, notice: Notice) -> Screen | None:
    assert notice.user_id
    with suppress(Refusal):
        is_willing = (await preferences_of(app.database, notice.user_id)).pings
        match = await app.matches.get(notice.subject)
        seat = match.seat_of(notice.user_id)
        if not (match.result or match.has_moved[seat]):
            with speaking(app.public_language(match.guild_id)):
                return seek.summons(match, seat, may_ping=is_willing)
    return None


async def _result_line(app: App, notice: Notice) -> Screen | None:
    with suppress(Refusal), speaking(app.public_language(notice.guild_id)):
        return board.result_line(await app.matches.get(notice.subject))
    return None


COMPOSERS = {PING: _ping, SUMMONS: _summons, RESULT_LINE: _result_line}
