"""Making a challenge in a place where it can be played, and taking one up."""

from dataclasses import dataclass
from typing import Any

import discord

from bot.call import Call
from bot.commands import admission, solo
from bot.delivery.failures import DeliveryError
from bot.delivery.threads import open_thread
from bot.press import Action, Press
from bot.screens import challenge as screens
from bot.screens.games import SCREENS
from bot.screens.refusals import Declined
from bot.tables.table import Table
from engine.game import Game, Seat
from engine.matches import referee
from engine.matches.match import NOBODY, Match, Player
from engine.matches.origin import ASKED_FOR, Origin
from engine.matches.pace import Pace
from engine.matches.plan import Plan
from engine.matches.service import SlotTaken
from engine.matches.terms import DUEL
from engine.matches.venue import Stage, Venue
from renderer.language import _


@dataclass(frozen=True, slots=True)
class Offer:
    game: Game[Any, Any]
    opponent_id: int | None
    pace: Pace
    seat: Seat | None = None
    """The challenger's; drawn at random if it is not given."""
    in_thread: bool = False
    origin: Origin = ASKED_FOR


async def make(call: Call, offer: Offer) -> None:
    if admission.is_this_bot(call, offer.opponent_id):
        await solo.start(call, offer.game, None)
        return
    admission.check_may_start(call)
    may_ping = bool(offer.opponent_id and (await admission.wishes_of_opponent(call, offer.opponent_id)).pings)
    here = call.interaction.channel
    parent = here.parent if isinstance(here, discord.Thread) else here
    wants_thread = offer.in_thread or offer.pace is Pace.DAILY or call.settings.own_threads
    if wants_thread and isinstance(parent, discord.TextChannel):
        await _in_new_thread(call, offer, parent, may_ping=may_ping)
    elif offer.in_thread:
        raise Declined(_("I cannot start a thread here. Try a text channel."))
    else:
        await _in_this_channel(call, offer, may_ping=may_ping)


async def _in_this_channel(call: Call, offer: Offer, *, may_ping: bool) -> None:
    call.require_bot_can(*call.posting_permissions)
    try:
        table = await _start(call, offer, Venue(call.guild_id, call.channel_id))
    except SlotTaken as taken:
        in_a_thread = Press(Action.THREAD, offer.game.name, detail=f"{offer.opponent_id or ''},{offer.pace}")
        board = call.app.tables.of(taken.by).board
        await board.locate()
        await call.reply.send(screens.channel_is_busy(taken.by, board.message_id, in_a_thread))
    else:
        await table.offer(call.reply, may_ping=may_ping)


async def _in_new_thread(call: Call, offer: Offer, parent: discord.TextChannel, *, may_ping: bool) -> None:
    call.require_bot_can("view_channel", "create_public_threads", "send_messages_in_threads")
    try:
        name = f"{SCREENS[offer.game.name].title} · {call.player.name}"
        thread_id = await open_thread(call.app.courier, parent, name)
    except DeliveryError:
        raise Declined(_("Discord would not open a thread. Try again, or use another channel.")) from None
    table = await _start(call, offer, Venue(call.guild_id, thread_id, Stage.THREAD, parent.id))
    await table.offer(None, may_ping=may_ping)
    await call.reply.show(screens.waits_in(thread_id), in_place=offer.seat is None)


async def _start(call: Call, offer: Offer, venue: Venue) -> Table:
    plan = Plan(
        offer.game,
        call.player,
        Player(offer.opponent_id) if offer.opponent_id else NOBODY,
        DUEL,
        venue,
        offer.origin,
        turn_seconds=offer.pace.turn_seconds(normal=call.app.turn_seconds),
        seat=offer.seat,
        is_offer=True,
    )
    return call.app.tables.of(await call.app.matches.start(plan))


async def take_up(call: Call, offered: Match) -> Match:
    admission.check_not_barred(call)
    if offered.players[offered.challenger].id in call.settings.barred:
        await call.app.matches.change(offered.id, referee.call_off)
    match = await call.app.matches.change(offered.id, referee.accept, call.player)
    call.app.tables.of(match).seat_challenger()
    return match
