"""Bringing a caller to their place at a table."""

from bot.call import Call
from bot.screens import refusals
from bot.tables.controller import Controller
from engine.matches.match import Match
from engine.matches.slots import channel_slot
from engine.refusal import Reason, Refusal


async def pressed_match(call: Call, match_id: str, moves_seen: int = 0) -> Match:
    match = await call.app.matches.get(match_id, moves_seen=moves_seen)
    if match.guild_id != call.guild_id:
        raise Refusal(Reason.UNKNOWN_MATCH)
    return match


async def match_here(call: Call) -> Match | None:
    """Where several share the channel, the caller's own comes first."""
    sole = await call.app.matches.in_slot(channel_slot(call.channel_id))
    if call.app.opens_threads:
        return sole
    shown = (table.match for table in call.app.tables if table.match.venue.has_board)
    here = [match for match in shown if match.channel_id == call.channel_id and not match.result]
    return min(here, key=lambda match: match.find_seat(call.player.id) is None, default=sole)


def seat_caller(call: Call, match: Match) -> Controller:
    """The caller's own controller, which is the only way to a hand."""
    seat = match.seat_of(call.player.id)
    if not match.has_started:
        raise Refusal(Reason.NOT_STARTED)
    missing = (
        call.missing_permissions(*call.posting_permissions, "attach_files") if match.venue.has_board else []
    )
    return call.app.tables.of(match).seat(
        seat,
        can_attach=call.interaction.app_permissions.attach_files,
        lasting_notice=refusals.bot_lacks(missing) if missing else None,
    )
