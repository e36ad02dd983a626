"""Running tournaments on the tick: advancing each, keeping its card true, and clearing it away."""

from contextlib import suppress
from functools import partial

from bot.app import App
from bot.feature import Feature
from bot.screens.screen import Screen
from bot.screens.tournament import card as screens
from bot.tables import calls
from bot.tables.card import card_name
from bot.tables.hall import Hall
from bot.tables.notices import SECONDS_A_RESULT_IS_REMEMBERED
from engine.refusal import Refusal
from engine.store.notice_rows import Notice
from renderer.language import speaking

CROWNING = "crowning"


def _tend(app: App) -> None:
    for tournament_id in app.halls.by_tournament.keys() - app.tournaments.in_memory.keys():
        del app.halls.by_tournament[tournament_id]
    for tournament in list(app.tournaments.in_memory.values()):
        guild = app.client.get_guild(tournament.guild_id)
        # Until its shard has resumed, a server's matches are not in memory.
        if not app.matches.uptime.clocks_run(tournament.guild_id, app.clock()) or (
            guild and guild.unavailable
        ):
            continue
        hall, name = app.halls.of(tournament), f"{tournament.origin}: advancing"
        if guild is None:
            hall.card.close_channel()
        hall.follow(tournament)
        if app.tournaments.is_due(tournament) or (tournament.has_ended and hall.card.is_current):
            app.tasks.once(name, partial(_advance, app, hall))
        elif not app.tasks.is_under_way(name):
            calls.call_players(app, hall)


async def _advance(app: App, hall: Hall) -> None:
    if hall.card.channel_is_closed:
        await app.tournaments.lose_place(hall.tournament)
    tournament = await app.tournaments.advance(hall.tournament)
    hall.follow(tournament)
    calls.call_players(app, hall)
    if tournament.has_ended and hall.card.is_current:
        if screens.champion(tournament) and not hall.card.channel_is_closed:
            place, kept_until = (tournament.guild_id, tournament.channel_id), SECONDS_A_RESULT_IS_REMEMBERED
            name = f"{CROWNING}:{tournament.id}"
            app.outbox.owe(Notice(name, CROWNING, tournament.id, *place, app.clock() + kept_until))
        await app.outbox.save()
        await app.tournaments.close(tournament)
        app.registry.forget(card_name(tournament.id))


async def _crowning(app: App, notice: Notice) -> Screen | None:
    with suppress(Refusal), speaking(app.public_language(notice.guild_id)):
        tournament = await app.tournaments.get(notice.subject)
        if winner := screens.champion(tournament):
            return screens.crowning(tournament, winner)
    return None


FEATURE = Feature(ticks=(_tend,), notices={calls.CALL: calls.compose, CROWNING: _crowning})
