"""`deckhand demo`: the real bot in simcord's browser preview, with a throwaway database."""

import asyncio
import contextvars
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.gateway.client import Deckhand
from deckhand.demo.preview import make_it_a_chat, never_drop_a_click, show_pictures_at_once, tell_menus_apart
from deckhand.demo.tomorrow import Clock, tomorrow_command
from deckhand.opening import for_serving
from deckhand.serve import TICK_SECONDS, cancel_on_signals
from deckhand.settings import Settings, SetupError
from engine.matches.match import Match
from engine.review.review import Review
from engine.review.service import Reviews
from renderer.boards import warm_up

SECONDS_TO_SETTLE = 20
PLAYERS = [f"Player {number}" for number in ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight")]


async def demo(settings: Settings, port: int, *, open_browser: bool) -> None:
    cancel_on_signals()
    warm_up()
    one_shard = settings.model_copy(update={"shard_count": 1, "shard_ids": None})
    with suppress(asyncio.CancelledError), tempfile.TemporaryDirectory(prefix="deckhand-demo-") as folder:
        async with for_serving(str(Path(folder) / "demo.sqlite3")) as database:
            bot = Deckhand(one_shard, database, clock := Clock())
            bot.tree.add_command(tomorrow_command(clock))
            async with simcord.run(bot, settle_timeout=SECONDS_TO_SETTLE, check_errors=False) as env:
                try:
                    await _show(env, bot, port, open_browser)
                finally:
                    await bot.features.close()


async def _show(env: simcord.Env, bot: Deckhand, port: int, open_browser: bool) -> None:
    _set_clock(env, bot)
    env.backend.bot_user.name = "Deckhand"
    guild = env.create_guild("Deckhand demo")
    # The page shows one channel, so nobody could go to a thread.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = guild.create_text_channel("card-table", overwrites={guild.default_role: no_threads})
    hosts = guild.create_role(
        "Hosts", permissions=discord.Permissions(manage_guild=True, manage_messages=True, manage_roles=True)
    )
    guild.create_role("Champion")
    players = [
        guild.add_member(env.create_user(name.lower().replace(" ", "_"), global_name=name), roles=[hosts])
        for name in PLAYERS
    ]
    await env.settle()
    await bot.tick()
    bot.features.joined(bot.guilds[0])
    await bot.app.tasks.finished()
    preview = env.preview(channel, viewers=players, layout="channel", port=port)
    turns = asyncio.Lock()
    never_drop_a_click(preview, turns, lambda: _set_clock(env, bot))
    make_it_a_chat(preview)
    show_pictures_at_once(preview)
    tell_menus_apart()
    is_behind = _review_after_the_click(env, bot)
    try:
        await preview.__aenter__()
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"cannot open the demo on port {port}: {error}") from None
    print(f"The demo is at {preview.url}", flush=True)
    if open_browser:
        webbrowser.open(preview.url)
    closed = asyncio.create_task(preview.wait_closed())
    while not closed.done():
        async with turns:
            await _pass_time(env, bot, preview, is_behind)
        await asyncio.wait([closed], timeout=TICK_SECONDS)


def _review_after_the_click(env: simcord.Env, bot: Deckhand) -> asyncio.Event:
    """The page shows a click only when all its work is done, which would hide that a review is under way."""
    work_out, is_behind = bot.app.shared(Reviews).of, asyncio.Event()

    async def outside_the_click(match: Match) -> Review:
        is_behind.set()
        # simcord tells a click's work by its context.
        task = contextvars.Context().run(asyncio.create_task, work_out(match))
        review: Review = await env.external_wait(task, reason="a review")
        return review

    bot.app.shared(Reviews).of = outside_the_click  # type: ignore[method-assign]
    return is_behind


async def _pass_time(env: simcord.Env, bot: Deckhand, preview: Preview, is_behind: asyncio.Event) -> None:
    """The page shows what a click did, but has to be told of what the bot did by itself."""
    _set_clock(env, bot)
    calls = len(env.http_requests)
    await bot.tick()
    await bot.app.tasks.finished()
    if len(env.http_requests) != calls or is_behind.is_set():
        is_behind.clear()
        with suppress(simcord.SetupError):
            await preview.refresh()


def _set_clock(env: simcord.Env, bot: Deckhand) -> None:
    """simcord's clock stands still unless it is moved."""
    env.backend.clock.advance(max(0.0, bot.app.clock() - env.now().timestamp()))
