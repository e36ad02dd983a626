"""The end of a season: its podium is owed to the channel for announcements, and the role passes on."""

from dataclasses import replace
from functools import partial

import discord

from bot.app import App
from bot.feature import Feature
from bot.screens.screen import Screen
from bot.screens.standings.leaderboard import season_podium
from engine.standings.places import Ranking
from engine.standings.seasons import season_at
from engine.store import holder_rows, leaderboard
from engine.store.notice_rows import Notice
from renderer.language import speaking

PODIUM = "podium"
SECONDS_FOR_LAST_RESULTS = 60
"""A match that ends on the stroke of midnight is committed a little after it."""
SECONDS_A_PODIUM_IS_REMEMBERED = 31 * 24 * 60 * 60


def _tend(app: App) -> None:
    if app.client.is_ready() and app.champions.take_due_round():
        app.tasks.once("looking for seasons that have ended", partial(_make_round, app))


async def _make_round(app: App) -> None:
    with_holders = await holder_rows.servers(app.database)
    # These are the servers of this process's shards alone.
    for guild in app.client.guilds:
        settings = app.servers.settings(guild.id)
        has_role = (settings.champion_role and settings.last_won_season) or guild.id in with_holders
        if (has_role or _has_ended(app, settings.open_season)) and not guild.unavailable:
            app.tasks.once(f"the season of server {guild.id}", partial(_attend_to, app, guild))


def _has_ended(app: App, season: str | None) -> bool:
    return season is not None and season < season_at(app.clock() - SECONDS_FOR_LAST_RESULTS)


async def _attend_to(app: App, guild: discord.Guild) -> None:
    if (season := app.servers.settings(guild.id).open_season) and _has_ended(app, season):
        await _close_seasons(app, guild.id, season)
    await app.champions.pass_role(guild)


async def _close_seasons(app: App, guild_id: int, first: str) -> None:
    """Harmless to repeat, since a notice is owed once by its name."""
    present = season_at(app.clock() - SECONDS_FOR_LAST_RESULTS)
    past = await leaderboard.winners(app.database, Ranking(guild_id, season=present), 0)
    won = sorted(season for season, best in past.seasons.items() if best and season >= first)
    if channel_id := app.servers.settings(guild_id).announcement_channel:
        kept_until = app.clock() + SECONDS_A_PODIUM_IS_REMEMBERED
        for season in won:
            name = f"{PODIUM}:{guild_id}:{season}"
            app.outbox.owe(Notice(name, PODIUM, season, guild_id, channel_id, kept_until))
        await app.outbox.save()
    await app.servers.change(
        guild_id,
        lambda current: (
            replace(current, open_season=present, last_won_season=won[-1] if won else current.last_won_season)
            if current.open_season == first
            else current
        ),
    )


async def _podium(app: App, notice: Notice) -> Screen | None:
    page = await leaderboard.page(app.database, Ranking(notice.guild_id, season=notice.subject), 0, 0)
    with speaking(app.public_language(notice.guild_id)):
        return season_podium(notice.subject, page) if page.standings else None


FEATURE = Feature(ticks=(_tend,), notices={PODIUM: _podium})
