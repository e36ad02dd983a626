"""The controller's buttons, and the commands for a match under way."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from discord import app_commands

from bot.call import Call, Commands, answered
from bot.commands import solo
from bot.commands.options import one_of
from bot.commands.seating import match_here, pressed_match, seat_caller, show
from bot.press import Action, Press
from bot.screens.controller import Focus, Panel
from bot.screens.refusals import REFUSALS, Declined, explain
from bot.screens.screen import Screen
from bot.tables.controller import Controller
from engine.game import Move
from engine.games import GAMES
from engine.matches import referee
from engine.matches.match import Match
from renderer.language import N_, _


@app_commands.command(description=N_("Resign the match that you are playing"))
@answered
async def resign(call: Call) -> None:
    match = await match_here(call)
    if not match or match.find_seat(call.player.id) is None:
        solos = [each for game in GAMES if (each := await solo.unfinished(call, game))]
        match = max(solos, key=lambda each: each.updated_at, default=match)
    if not match:
        raise Declined(_("You have no match to resign here."))
    await seat_caller(call, match, Focus(panel=Panel.RESIGN)).send(call.reply)


@app_commands.command(description=N_("Bring this channel's board to the bottom of the chat"))
@answered
async def board(call: Call) -> None:
    match = await _required_match_here(call)
    call.check_not_flooding()
    public = call.app.room.table(match).board
    public.redraw_picture()
    await public.send(call.reply, public=True)


@app_commands.command(description=N_("Void a stuck match in this channel (moderators)"))
@app_commands.default_permissions(manage_messages=True)
@answered
async def abort(call: Call) -> None:
    call.require_user_can("manage_messages")
    match = await _required_match_here(call)
    await call.app.matches.change(match.id, referee.abort, call.player.id)
    await call.reply.send(Screen(_("The match is void, and the channel is free.")))


async def _required_match_here(call: Call) -> Match:
    if match := await match_here(call):
        return match
    raise Declined(_("There is no match in this channel. Start one with /challenge."))


async def _play(call: Call, press: Press) -> None:
    await seat_caller(call, await pressed_match(call, press.subject), Focus()).send(call.reply)


@asynccontextmanager
async def _on_controller(call: Call, press: Press) -> AsyncIterator[tuple[Match, Controller]]:
    """Answer with the controller as the block leaves it, or as it stands with the reason for a refusal."""
    match = await pressed_match(call, press.subject, press.number)
    controller = seat_caller(call, match)
    try:
        yield match, controller
    except REFUSALS as refusal:
        controller.focus = Focus(notice=explain(refusal))
    await show(call, controller)


async def _choose(call: Call, press: Press) -> None:
    async with _on_controller(call, press) as (match, controller):
        choice = call.selected[0] if call.selected else press.detail
        referee.check_may_move(match, Move(match.seat_of(call.player.id), choice), press.number)
        controller.focus = Focus(chosen=choice, hint=controller.focus.hint)


async def _move(call: Call, press: Press) -> None:
    async with _on_controller(call, press) as (match, controller):
        await call.app.matches.change(match.id, referee.act, call.player.id, press.detail, press.number)
        controller.focus = Focus()


async def _open_panel(call: Call, press: Press) -> None:
    async with _on_controller(call, press) as (match, controller):
        match.check_is_under_way()
        controller.focus = replace(controller.focus, panel=one_of(Panel, press.detail), notice=None)


async def _resign(call: Call, press: Press) -> None:
    async with _on_controller(call, press) as (match, controller):
        await call.app.matches.change(match.id, referee.resign, call.player.id)
        controller.focus = Focus()


COMMANDS: Commands = (resign, board, abort)
BUTTONS = {
    Action.PLAY: _play,
    Action.CHOOSE: _choose,
    Action.MOVE: _move,
    Action.PANEL: _open_panel,
    Action.RESIGN: _resign,
}
