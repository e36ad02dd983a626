"""A match's own thread. None of this needs an interaction."""

import logging
from typing import Any

import discord

from bot.app import App
from bot.delivery import threads
from bot.screens.games import SCREENS
from engine.game import Game
from engine.matches.match import Match
from engine.matches.venue import Stage, Venue

WORDLESS_TITLE = "🃏"
LONG_TURN_SECONDS = 60 * 60

log = logging.getLogger(__name__)


async def open_for(
    app: App, parent: discord.TextChannel, game: Game[Any, Any], names: str, turn_seconds: int
) -> Venue:
    """Raises `DeliveryError` if Discord will not open one."""
    if not app.opens_threads:
        return Venue(parent.guild.id, parent.id, Stage.SHARED)
    title = SCREENS[game.name].title
    titles = f"{title} · {names}", title, WORDLESS_TITLE
    # Discord must not archive it in mid-turn, but a server can have only 1,000 that are not archived.
    is_slow = turn_seconds > LONG_TURN_SECONDS
    thread_id = await threads.open_thread(app.courier, parent, titles, 4320 if is_slow else 1440)
    return Venue(parent.guild.id, thread_id, Stage.THREAD, parent.id)


async def add_players(app: App, match: Match) -> None:
    """Once Discord has archived the thread, only its members' presses are sure to arrive."""
    if match.venue.stage is Stage.THREAD:
        people = [player.id for player in match.players if player.is_person]
        await threads.add_members(app.courier, app.client, match.channel_id, people)


def is_muted_in(app: App, channel_id: int) -> bool:
    channel = app.client.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return False
    return not channel.permissions_for(channel.guild.me).send_messages


def place_of_result_line(app: App, match: Match, parent_id: int) -> int:
    if not is_muted_in(app, parent_id):
        return parent_id
    log.warning("match %s: no Send Messages in %d, so its result stays in the thread", match.id, parent_id)
    return match.channel_id
