"""/challenge, and the buttons that start a match between people."""

from typing import Any

import discord
from discord import app_commands

from deckhand.bot.call import Call, Commands, answered, player_of
from deckhand.bot.commands import solo
from deckhand.bot.commands.options import GAME_CHOICES, game_named, user_id_in
from deckhand.bot.commands.seating import match_here, pressed_match, seat_caller
from deckhand.bot.delivery.failures import DeliveryError
from deckhand.bot.press import Action, Press
from deckhand.bot.screens import challenge as screens
from deckhand.bot.screens.games import SCREENS
from deckhand.bot.screens.refusals import Declined
from deckhand.engine import referee
from deckhand.engine.game import Game, Seat, other
from deckhand.engine.match import NOBODY, Match, Player
from deckhand.engine.matches import SlotTaken
from deckhand.engine.refusal import Reason, Refusal
from deckhand.language import N_, _, current_language


@app_commands.command(description=N_("Challenge someone to a match"))
@app_commands.describe(game=N_("The game to play"), opponent=N_("Leave it out, and anyone may accept"))
@app_commands.choices(game=GAME_CHOICES)
@answered
async def challenge(call: Call, game: str, opponent: discord.User | None = None) -> None:
    if opponent:
        _check_can_be_challenged(call, opponent)
    await _challenge(call, game_named(game), player_of(opponent) if opponent else NOBODY)


@app_commands.context_menu(name=N_("Challenge"))
@answered
async def challenge_member(call: Call, member: discord.User) -> None:
    _check_can_be_challenged(call, member)
    await call.reply.send(screens.which_game(member.id))


def _check_can_be_challenged(call: Call, user: discord.User) -> None:
    if user.id == call.player.id:
        raise Refusal(Reason.SELF_CHALLENGE)
    if user.bot and not _is_this_bot(call, user.id):
        raise Declined(_("Other bots cannot play. To play against me, use /solo."))


def _is_this_bot(call: Call, user_id: int) -> bool:
    me = call.interaction.client.user
    return me is not None and me.id == user_id


async def _challenge(call: Call, game: Game[Any, Any], opponent: Player, seat: Seat | None = None) -> None:
    if _is_this_bot(call, opponent.id):
        await solo.start(call, game, None)
        return
    call.require_bot_can(*call.posting_permissions)
    call.check_not_flooding()
    try:
        match = await _open(call, game, opponent, seat, call.channel_id)
    except SlotTaken as taken:
        board = call.app.room.table(taken.by).board
        in_a_thread = Press(Action.THREAD, game.name, detail=str(opponent.id) if opponent.is_person else "")
        await call.reply.send(screens.channel_is_busy(taken.by, board.message_id, in_a_thread))
    else:
        table = call.app.room.table(match)
        table.challengers_reply = call.reply
        table.controllers[match.challenger].language = current_language()
        await table.board.send(call.reply, public=True)


async def _open(
    call: Call, game: Game[Any, Any], opponent: Player, seat: Seat | None, channel_id: int
) -> Match:
    app = call.app
    return await app.matches.add(
        referee.challenge(
            game,
            call.player,
            opponent,
            guild_id=call.guild_id,
            channel_id=channel_id,
            turn_seconds=app.turn_seconds,
            seat=seat,
            random=app.random,
            now=app.clock(),
        )
    )


async def _game_picked(call: Call, press: Press) -> None:
    await _challenge(call, game_named(press.subject), Player(user_id_in(press.detail)))


async def _start_in_thread(call: Call, press: Press) -> None:
    game = game_named(press.subject)
    opponent = Player(user_id_in(press.detail)) if press.detail else NOBODY
    here = call.interaction.channel
    parent = here.parent if isinstance(here, discord.Thread) else here
    if not isinstance(parent, discord.TextChannel):
        raise Declined(_("I cannot start a thread here. Try a text channel."))
    call.require_bot_can("view_channel", "create_public_threads", "send_messages_in_threads")
    call.check_not_flooding()
    try:
        thread_id = await call.app.courier.open_thread(
            parent, f"{SCREENS[game.name].title} · {call.player.name}"
        )
    except DeliveryError:
        raise Declined(_("Discord would not open a thread. Try again, or use another channel.")) from None
    match = await _open(call, game, opponent, None, thread_id)
    call.app.room.table(match).board.refresh()
    await call.reply.update(screens.waits_in(thread_id))


async def _accept(call: Call, press: Press) -> None:
    await pressed_match(call, press.subject)
    await _begin(call, press.subject, on_the_board=True)


async def _begin(call: Call, match_id: str, *, on_the_board: bool) -> None:
    match = await call.app.matches.change(match_id, referee.accept, call.player)
    table, controller = call.app.room.table(match), seat_caller(call, match)
    challengers_reply, table.challengers_reply = table.challengers_reply, None
    if challengers_reply:
        opening = table.controllers[match.challenger].offer(challengers_reply)
        call.app.tasks.spawn(opening, f"match {match.id}: opening the challenger's controller")
    if on_the_board:
        await table.board.update(call.reply)
    await controller.send(call.reply)


async def _turn_down(call: Call, press: Press) -> None:
    await pressed_match(call, press.subject)
    rule = referee.decline if press.action is Action.DECLINE else referee.withdraw
    match = await call.app.matches.change(press.subject, rule, call.player.id)
    await call.app.room.table(match).board.update(call.reply)


async def _rematch(call: Call, press: Press) -> None:
    played = await pressed_match(call, press.subject)
    seat = played.seat_of(call.player.id)
    opponent = played.players[other(seat)]
    waiting = await match_here(call)
    if played.level:
        await solo.start(call, played.game, played.level)
    elif waiting and not waiting.has_started and _is_rematch_offer(waiting, played, by=opponent):
        await _begin(call, waiting.id, on_the_board=False)
    else:
        await _challenge(call, played.game, opponent, seat=other(seat))


def _is_rematch_offer(waiting: Match, played: Match, by: Player) -> bool:
    swapped = [player.id for player in waiting.players] == [player.id for player in reversed(played.players)]
    return swapped and waiting.game is played.game and waiting.players[waiting.challenger].id == by.id


COMMANDS: Commands = (challenge, challenge_member)
BUTTONS = {
    Action.CHALLENGE: _game_picked,
    Action.THREAD: _start_in_thread,
    Action.ACCEPT: _accept,
    Action.DECLINE: _turn_down,
    Action.WITHDRAW: _turn_down,
    Action.REMATCH: _rematch,
}
