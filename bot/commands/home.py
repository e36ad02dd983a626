"""/play and /help, and choosing a match against the computer."""

from typing import Any, Protocol, cast

from discord import app_commands

from bot.call import Call, answered
from bot.feature import Feature
from bot.matchmaking import meeting, places
from bot.matchmaking.seating import unfinished_matches
from bot.matchmaking.visibility import caller_sees
from bot.press import IN_PLACE, Action, Press
from bot.registration import ANYWHERE, command_ids
from bot.screens.matchmaking import computer
from bot.screens.matchmaking import home as screens
from bot.screens.screen import Screen
from engine.matches.terms import SOLO
from engine.store import match_rows
from renderer.language import N_


class HasTree(Protocol):
    tree: app_commands.CommandTree[Any]


@app_commands.command(description=N_("See your matches, or start one"))
@answered
async def play(call: Call) -> None:
    await call.reply.send(await _home_screen(call))


@app_commands.command(name="help", description=N_("See how to start, and all the commands"))
@answered
async def help_(call: Call) -> None:
    has_all = call.is_in_server and not call.is_by_user_install
    usable = [
        (command.name, command.description)
        for command in cast("HasTree", call.interaction.client).tree.get_commands()
        if isinstance(command, app_commands.Command)
        and (has_all or command.name in ANYWHERE)
        and (not command.default_permissions or command.default_permissions <= call.interaction.permissions)
    ]
    ids = await command_ids(call.app.database)
    await call.reply.send(screens.with_commands(await _home_screen(call), usable, ids))


async def _home_screen(call: Call, page: int = 0) -> Screen:
    listed = [
        screens.Listed(match, caller_sees(call, match.venue))
        for match in await unfinished_matches(call)
        if match.has_started or meeting.is_own(call, match) or meeting.may_take_up(call, match)
    ]
    seek = call.app.seeks.of_member(call.guild_id, call.player.id)
    ids, can_seek = await command_ids(call.app.database), not places.seems_tokens_only(call)
    return screens.home(
        call.player.id, listed, ids, page, seek, can_seek=can_seek, is_in_server=call.is_in_server
    )


async def _home(call: Call, press: Press) -> None:
    await call.reply.show(await _home_screen(call, press.number), in_place=press.detail == IN_PLACE)


async def _computer(call: Call, press: Press) -> None:
    beaten = await match_rows.levels_beaten(call.app.database, call.guild_id, call.player.id)
    unfinished = {match.game.name for match in await unfinished_matches(call) if match.terms is SOLO}
    await call.reply.send(computer.which_level(beaten, unfinished))


FEATURE = Feature(commands=(play, help_), buttons={Action.HOME: _home, Action.COMPUTER: _computer})
