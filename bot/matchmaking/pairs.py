"""Starting the match of two seeks that have been paired: at a press, or on the tick after a kill."""

import asyncio
from collections.abc import Collection
from functools import partial
from weakref import WeakValueDictionary

from bot.app import App
from bot.matchmaking import waiting
from bot.matchmaking.convening import HasLeft, convene
from engine.games import GAMES
from engine.matches.match import Match
from engine.matches.plan import Plan
from engine.matches.terms import PAIRED
from engine.matches.venue import Stage, Venue
from engine.seeks.pairing import Pair
from engine.store import match_rows

_starting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
"""By pair, so that only one thread is opened for it."""


async def start(app: App, pair: Pair, present: Collection[int] = ()) -> Match | None:
    """`None` if one of the two turns out to be gone, in which case the other is waiting again."""
    first, second = pair
    settings, match_id = app.servers.settings(first.guild_id), pair.origin.match_id()
    async with _starting.setdefault(pair.key, asyncio.Lock()):
        has_begun = await match_rows.exists(app.database, match_id)
        if pair not in app.seeks.pairs(first.guild_id):
            return await app.matches.get(match_id) if has_begun else None
        if not has_begun and (barred := [seek for seek in pair if seek.player.id in settings.barred]):
            await app.seeks.let_go(*barred)
            return None
        plan = Plan(
            GAMES[pair.game],
            first.player,
            second.player,
            PAIRED,
            Venue(first.guild_id, second.channel_id, Stage.CONTROLLERS),
            pair.origin,
            settings.pace.turn_seconds(normal=app.turn_seconds),
        )
        called_in = {seek.player.id: seek.channel_id for seek in pair}
        try:
            match = await convene(app, plan, match_id, called_in, present=present)
        except HasLeft as gone:
            await app.seeks.let_go(*(seek for seek in pair if seek.player.id == gone.user_id))
            return None
        await app.seeks.let_go(*pair)
    for seek in pair:
        if seek.player.id not in present:
            waiting.end(app, match, seek.player.id)
    return match


def tend(app: App) -> None:
    for guild_id in app.seeks.untidy_servers():
        if app.matches.uptime.clocks_run(guild_id, app.clock()):
            app.tasks.once(f"tidying the seeks of server {guild_id}", partial(_tidy, app, guild_id))


async def _tidy(app: App, guild_id: int) -> None:
    await app.seeks.tidy(guild_id)
    guild = app.client.get_guild(guild_id)
    for pair in app.seeks.pairs(guild_id):
        if guild is None:
            await app.seeks.let_go(*pair)
        elif not guild.unavailable:
            await start(app, pair)
