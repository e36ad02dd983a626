"""Keeping each server's lobby true, and calling its role. The settings say which lobbies there are."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import discord

from bot.app import App
from bot.feature import Feature
from bot.matchmaking.visibility import is_seen_by_all_in
from bot.screens.matchmaking import lobby as screens
from bot.screens.screen import Screen
from bot.tables.lobby import Lobby
from engine.matches.match import Match
from engine.seeks.pairing import SEEK_SECONDS
from engine.store.notice_rows import Notice
from renderer.language import speaking

ROLE_CALL = "role"
SECONDS_BEFORE_A_CALL = 60
SECONDS_BETWEEN_CALLS = 15 * 60
SECONDS_TO_SEND_A_CALL = 30
"""A later one is dropped, or it could come too close to the next."""


async def post(app: App, guild_id: int, channel_id: int) -> None:
    """In place of any other, even in the same channel, where it may have been deleted unnoticed."""
    await remove(app, guild_id)
    await app.servers.change(
        guild_id,
        lambda now: (
            now
            if now.lobby_channel
            else replace(now, lobby_channel=channel_id, lobbies_posted=now.lobbies_posted + 1)
        ),
    )
    if (lobby := _lobby_of(app, guild_id)) and not lobby.is_open:
        lobby.mark_new()
        lobby.refresh()


async def remove(app: App, guild_id: int) -> None:
    """The message goes first. After a kill in between, it is found deleted, which removes the lobby too."""
    if lobby := _lobby_of(app, guild_id):
        await lobby.take_down()
        for call in list(app.outbox.about(_calls_of(guild_id)).values()):
            app.outbox.withdraw(call)
        await app.servers.change(
            guild_id,
            lambda now: replace(now, lobby_channel=None) if now.lobbies_posted == lobby.number else now,
        )
        if app.lobbies.get(guild_id) is lobby:
            del app.lobbies[guild_id]


def _lobby_of(app: App, guild_id: int) -> Lobby | None:
    settings = app.servers.settings(guild_id)
    if settings.lobby_channel is None:
        return None
    if guild_id not in app.lobbies or app.lobbies[guild_id].number != settings.lobbies_posted:
        draw = partial(_draw, app, guild_id, app.matches.in_memory.values())
        app.lobbies[guild_id] = Lobby(
            app.registry, guild_id, settings.lobby_channel, settings.lobbies_posted, draw
        )
    return app.lobbies[guild_id]


def _draw(app: App, guild_id: int, matches: Iterable[Match]) -> Screen:
    settings = app.servers.settings(guild_id)
    channel = app.client.get_channel(settings.lobby_channel or 0)
    shown = [
        match
        for match in matches
        if match.guild_id == guild_id
        and match.venue.has_board
        and not match.result
        and isinstance(channel, discord.TextChannel)
        and is_seen_by_all_in(channel, match.venue.parent_id or match.channel_id)
    ]
    challenges = [match for match in shown if match.is_open_challenge]
    live = sorted((match for match in shown if match.has_started), key=lambda match: -(match.started_at or 0))
    with speaking(app.public_language(guild_id)):
        return screens.lobby(app.seeks.waiting(guild_id), challenges, live, settings.pace)


def _tend(app: App) -> None:
    due: dict[int, Lobby] = {}
    for guild in app.client.guilds:
        if guild.unavailable or not (lobby := _lobby_of(app, guild.id)):
            continue
        if lobby.channel_is_closed:
            app.tasks.once(f"removing the lobby of server {guild.id}", partial(remove, app, guild.id))
        elif lobby.is_due:
            due[guild.id] = lobby
    by_guild = defaultdict(list)
    for match in app.matches.in_memory.values() if due else ():
        by_guild[match.guild_id].append(match)
    for guild_id, lobby in due.items():
        # Until its shard has resumed, a server's matches are not in memory.
        if app.matches.uptime.clocks_run(guild_id, app.clock()):
            lobby.show(_draw(app, guild_id, by_guild[guild_id]))


def _call_roles(app: App) -> None:
    for guild_id in app.lobbies:
        _call_role(app, guild_id)


def _call_role(app: App, guild_id: int) -> None:
    """Calls are remembered for as long as a seek lasts, so each seek has at most one."""
    now, settings, subject = app.clock(), app.servers.settings(guild_id), _calls_of(guild_id)
    waiting = {f"{subject}:{seek.id}": seek for seek in app.seeks.waiting(guild_id)}
    made = dict(app.outbox.about(subject))
    for name in made.keys() - waiting.keys():
        app.outbox.withdraw(made[name])
    rest = SECONDS_BETWEEN_CALLS + SECONDS_TO_SEND_A_CALL
    if (
        settings.lobby_role
        and settings.lobby_channel
        and all(now - _owed_at(n) >= rest for n in made.values())
    ):
        for name, seek in waiting.items():
            if name not in made and now - seek.since >= SECONDS_BEFORE_A_CALL:
                app.outbox.owe(
                    Notice(name, ROLE_CALL, subject, guild_id, settings.lobby_channel, now + SEEK_SECONDS)
                )
                return


def _calls_of(guild_id: int) -> str:
    return f"{ROLE_CALL}:{guild_id}"


def _owed_at(call: Notice) -> float:
    return call.kept_until - SEEK_SECONDS


async def _role_call(app: App, notice: Notice) -> Screen | None:
    # Stored before it is sent, or a kill would forget that the role has just been called.
    await app.outbox.save()
    settings, guild = app.servers.settings(notice.guild_id), app.client.get_guild(notice.guild_id)
    seek_id = notice.name.rpartition(":")[2]
    seek = next((each for each in app.seeks.waiting(notice.guild_id) if each.id == seek_id), None)
    role = guild.get_role(settings.lobby_role) if guild and settings.lobby_role else None
    is_late = app.clock() - _owed_at(notice) > SECONDS_TO_SEND_A_CALL
    if not seek or not role or is_late or settings.lobby_channel != notice.channel_id:
        return None
    with speaking(app.public_language(notice.guild_id)):
        return screens.role_call(role.id, seek)


FEATURE = Feature(ticks=(_tend, _call_roles), notices={ROLE_CALL: _role_call})
