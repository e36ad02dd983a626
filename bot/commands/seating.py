"""Bringing a caller to their place at a table."""

from bot.call import Call
from bot.screens import refusals
from bot.screens.controller import Focus
from bot.tables.controller import Controller
from engine.matches.match import Match
from engine.refusal import Reason, Refusal
from engine.store.match_rows import channel_slot
from renderer.language import current_language


async def pressed_match(call: Call, match_id: str, moves_seen: int = 0) -> Match:
    match = await call.app.matches.get(match_id, moves_seen=moves_seen)
    if match.guild_id != call.guild_id:
        raise Refusal(Reason.UNKNOWN_MATCH)
    return match


async def match_here(call: Call) -> Match | None:
    return await call.app.matches.in_slot(channel_slot(call.channel_id))


def seat_caller(call: Call, match: Match, focus: Focus | None = None) -> Controller:
    """The caller's own controller, which is the only way to a hand."""
    seat = match.seat_of(call.player.id)
    if not match.has_started:
        raise Refusal(Reason.NOT_STARTED)
    table = call.app.room.table(match)
    table.pings.pressed(seat)
    for message in table.messages:
        message.can_attach = call.interaction.app_permissions.attach_files
    controller = table.controllers[seat]
    controller.language = current_language()
    missing = call.missing_permissions(*(() if match.is_solo else call.posting_permissions), "attach_files")
    controller.lasting_notice = refusals.bot_lacks(missing) if missing else None
    if focus:
        controller.focus = focus
    return controller


async def show(call: Call, controller: Controller) -> None:
    """In place of the message that was pressed, but never of a public one."""
    await (controller.send if call.reply.pressed_is_public else controller.update)(call.reply)
