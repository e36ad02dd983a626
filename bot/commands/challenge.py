"""/challenge, and the buttons that start a match between people."""

from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import app_commands

from bot.call import Call, Commands, answered
from bot.commands import admission, solo
from bot.commands.options import GAME_CHOICES, game_named, one_of, user_id_in
from bot.commands.seating import pressed_match, seat_caller
from bot.delivery.failures import DeliveryError
from bot.press import Action, Press
from bot.screens import challenge as screens
from bot.screens.games import SCREENS
from bot.screens.refusals import Declined
from bot.tables.table import Table
from engine.game import Game, Seat, other
from engine.matches import referee
from engine.matches.match import NOBODY, Match, Player
from engine.matches.pace import Pace
from engine.matches.service import SlotTaken
from renderer.language import N_, _, current_language


@dataclass(frozen=True, slots=True)
class Terms:
    game: Game[Any, Any]
    opponent_id: int | None
    pace: Pace
    seat: Seat | None = None
    """The challenger's; drawn at random if it is not given."""
    in_thread: bool = False


@app_commands.command(description=N_("Challenge someone to a match"))
@app_commands.describe(
    game=N_("The game to play"),
    opponent=N_("Leave it out, and anyone may accept"),
    pace=N_("How long a turn may take"),
)
@app_commands.choices(
    game=GAME_CHOICES,
    pace=[app_commands.Choice(name=name, value=pace.value) for pace, name in screens.PACE_NAMES.items()],
)
@answered
async def challenge(
    call: Call, game: str, opponent: discord.User | None = None, pace: str | None = None
) -> None:
    if opponent:
        admission.check_is_a_rival(call, opponent)
    await _challenge(
        call, Terms(game_named(game), opponent.id if opponent else None, Pace(pace or call.settings.pace))
    )


@app_commands.context_menu(name=N_("Challenge"))
@answered
async def challenge_member(call: Call, member: discord.User) -> None:
    admission.check_is_a_rival(call, member)
    await call.reply.send(screens.which_game(member.id))


async def _challenge_by_button(call: Call, press: Press) -> None:
    opponent, _comma, pace = press.detail.partition(",")
    opponent_id = user_id_in(opponent) if opponent else None
    terms = Terms(game_named(press.subject), opponent_id, one_of(Pace, pace or call.settings.pace))
    await _challenge(call, replace(terms, in_thread=press.action is Action.THREAD))


async def _challenge(call: Call, terms: Terms) -> None:
    if admission.is_this_bot(call, terms.opponent_id):
        await solo.start(call, terms.game, None)
        return
    admission.check_may_start(call)
    may_ping = bool(terms.opponent_id and (await admission.wishes_of_opponent(call, terms.opponent_id)).pings)
    here = call.interaction.channel
    parent = here.parent if isinstance(here, discord.Thread) else here
    wants_thread = terms.in_thread or terms.pace is Pace.DAILY or call.settings.own_threads
    if wants_thread and isinstance(parent, discord.TextChannel):
        await _in_new_thread(call, terms, parent, may_ping=may_ping)
    elif terms.in_thread:
        raise Declined(_("I cannot start a thread here. Try a text channel."))
    else:
        await _in_this_channel(call, terms, may_ping=may_ping)


async def _in_this_channel(call: Call, terms: Terms, *, may_ping: bool) -> None:
    call.require_bot_can(*call.posting_permissions)
    try:
        table = await _open(call, terms, call.channel_id, None)
    except SlotTaken as taken:
        in_a_thread = Press(Action.THREAD, terms.game.name, detail=f"{terms.opponent_id or ''},{terms.pace}")
        board_id = call.app.room.table(taken.by).board.message_id
        await call.reply.send(screens.channel_is_busy(taken.by, board_id, in_a_thread))
    else:
        table.challengers_reply = call.reply
        table.controllers[table.match.challenger].language = current_language()
        table.board.may_ping = may_ping
        await table.board.send(call.reply, public=True)


async def _in_new_thread(call: Call, terms: Terms, parent: discord.TextChannel, *, may_ping: bool) -> None:
    call.require_bot_can("view_channel", "create_public_threads", "send_messages_in_threads")
    try:
        name = f"{SCREENS[terms.game.name].title} · {call.player.name}"
        thread_id = await call.app.courier.open_thread(parent, name)
    except DeliveryError:
        raise Declined(_("Discord would not open a thread. Try again, or use another channel.")) from None
    table = await _open(call, terms, thread_id, parent.id)
    table.board.may_ping = may_ping
    table.board.refresh()
    await call.reply.show(screens.waits_in(thread_id), in_place=terms.seat is None)


async def _open(call: Call, terms: Terms, channel_id: int, parent_id: int | None) -> Table:
    app = call.app
    match = referee.challenge(
        terms.game,
        call.player,
        Player(terms.opponent_id) if terms.opponent_id else NOBODY,
        guild_id=call.guild_id,
        channel_id=channel_id,
        parent_id=parent_id,
        turn_seconds=terms.pace.turn_seconds(normal=app.turn_seconds),
        seat=terms.seat,
        random=app.random,
        now=app.clock(),
    )
    return app.room.table(await app.matches.add(match))


async def _accept(call: Call, press: Press) -> None:
    match = await _begin(call, await pressed_match(call, press.subject))
    controller = seat_caller(call, match)
    await call.app.room.table(match).board.update(call.reply)
    await controller.send(call.reply)


async def _begin(call: Call, offer: Match) -> Match:
    admission.check_not_barred(call)
    match = await call.app.matches.change(offer.id, referee.accept, call.player)
    table = call.app.room.table(match)
    challengers_reply, table.challengers_reply = table.challengers_reply, None
    if challengers_reply:
        opening = table.controllers[match.challenger].offer(challengers_reply)
        call.app.tasks.spawn(opening, f"match {match.id}: opening the challenger's controller")
    return match


async def _turn_down(call: Call, press: Press) -> None:
    await pressed_match(call, press.subject)
    rule = referee.decline if press.action is Action.DECLINE else referee.withdraw
    match = await call.app.matches.change(press.subject, rule, call.player.id)
    await call.app.room.table(match).board.update(call.reply)


async def _rematch(call: Call, press: Press) -> None:
    played = await pressed_match(call, press.subject)
    seat = played.seat_of(call.player.id)
    opponent = played.players[other(seat)]
    if played.level:
        await solo.start(call, played.game, played.level)
    elif not opponent.is_person:
        raise Declined(_("That member is not taking challenges."))
    elif rematch := _rematch_of(call, played):
        if not rematch.has_started and rematch.players[rematch.challenger].id != call.player.id:
            rematch = await _begin(call, rematch)
        if rematch.has_started and rematch.channel_id == call.channel_id:
            await seat_caller(call, rematch).send(call.reply)
        else:
            await call.reply.send(screens.waits_in(rematch.channel_id))
    else:
        terms = Terms(played.game, opponent.id, played.pace, other(seat), in_thread=bool(played.parent_id))
        await _challenge(call, terms)


def _rematch_of(call: Call, played: Match) -> Match | None:
    """One that is already offered, or under way."""

    def key(match: Match, players: tuple[Player, ...]) -> object:
        return match.parent_id or match.channel_id, match.game.name, [player.id for player in players]

    wanted = key(played, played.players[::-1])
    unfinished = (match for match in call.app.matches.in_memory.values() if not match.result)
    return next((match for match in unfinished if key(match, match.players) == wanted), None)


COMMANDS: Commands = (challenge, challenge_member)
BUTTONS = {
    Action.CHALLENGE: _challenge_by_button,
    Action.THREAD: _challenge_by_button,
    Action.ACCEPT: _accept,
    Action.DECLINE: _turn_down,
    Action.WITHDRAW: _turn_down,
    Action.REMATCH: _rematch,
}
