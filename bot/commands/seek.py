"""Find opponent."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.app import App
from bot.call import Call
from bot.commands.options import game_named, one_of
from bot.delivery.address import Address
from bot.delivery.failures import DeliveryError
from bot.feature import Feature
from bot.matchmaking import admission, meeting, offering, places
from bot.matchmaking.convening import HasLeft, convene
from bot.matchmaking.seating import pressed_match, seat_caller
from bot.press import Action, Press
from bot.screens.matchmaking import seek as screens
from bot.screens.matchmaking.seek import Step
from bot.screens.refusals import Declined
from bot.screens.screen import Screen
from engine.games import GAMES
from engine.matches.match import NOBODY, Match
from engine.matches.plan import Plan
from engine.matches.terms import PAIRED
from engine.matches.venue import Stage, Venue
from engine.refusal import Reason, Refusal
from engine.seeks.pairing import SOURCE, Pair, Seek
from engine.seeks.service import Standing
from engine.store import match_rows
from engine.store.personal import preferences_of
from renderer.language import _, current_language, speaking

_starting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
"""By pair, so that only one thread is opened for it."""
_waiting_screens: LRUCache[tuple[int, int], dict[int, tuple[Address, str]]] = LRUCache(1000)
"""By server and member, then by message: each private screen that says they wait, and its language."""


async def _pressed(call: Call, press: Press) -> None:
    match one_of(Step, press.subject):
        case Step.OPEN:
            admission.check_not_barred(call)
            standing = call.app.seeks.standing(call.guild_id, call.player.id)
            await _show(call, standing, in_place=False)
        case Step.WANT | Step.WAIT as step:
            await _want(call, _game_in(press.detail), looks_for_challenges=step is Step.WANT)
        case Step.TAKE:
            seek_id, _comma, game = press.detail.partition(",")
            standing = await _enter(call, _game_in(game), to_meet=seek_id)
            await _show(call, standing, _("That player is no longer waiting."))
        case Step.ACCEPT:
            match = await pressed_match(call, press.detail)
            admission.check_not_barred(call)
            if not meeting.may_take_up(call, match):
                raise Refusal(Reason.CHALLENGE_CLOSED)
            if not match.has_started or match.find_seat(call.player.id) is None:
                match = await offering.take_up(call, match)
            await _seat(call, match)
        case Step.CANCEL:
            was_waiting = call.app.seeks.of_member(call.guild_id, call.player.id)
            await call.app.seeks.cancel(call.guild_id, call.player.id)
            standing = call.app.seeks.standing(call.guild_id, call.player.id)
            if not (was_waiting or any(standing)):
                standing = Standing(match=_found_match(call))
            await (_show(call, standing) if any(standing) else _put(call, screens.cancelled(), in_place=True))


def _found_match(call: Call) -> Match | None:
    """What a screen that a restart has left behind was waiting for."""
    theirs = (
        match
        for match in call.app.matches.in_memory.values()
        if match.guild_id == call.guild_id and match.origin.source == SOURCE and not match.result
        if match.find_seat(call.player.id) is not None
    )
    return max(theirs, key=lambda match: match.started_at or 0, default=None)


def _game_in(text: str) -> str | None:
    return game_named(text).name if text else None


def _challenges(call: Call, game: str | None = None) -> list[Match]:
    return [
        match
        for match in open_challenges(call.app.matches.in_memory.values(), call.guild_id)
        if game in (None, match.game.name)
        and match.find_seat(call.player.id) is None
        and meeting.may_take_up(call, match)
    ]


def open_challenges(matches: Collection[Match], guild_id: int) -> list[Match]:
    return [
        match
        for match in matches
        if match.guild_id == guild_id and not (match.has_started or match.result) and NOBODY in match.players
    ]


async def _want(call: Call, game: str | None, *, looks_for_challenges: bool) -> None:
    admission.check_not_barred(call)
    can_meet = any(seek.would_play(game) for seek in _others(call))
    if looks_for_challenges and not can_meet and (challenges := _challenges(call, game)):
        await _put(call, screens.challenges_first(challenges, game), in_place=True)
    else:
        await _show(call, await _enter(call, game))


async def _enter(call: Call, game: str | None, to_meet: str | None = None) -> Standing:
    admission.check_may_start(call)
    # This is where they would be called.
    if obstacle := await places.why_no_board(call):
        raise Declined(obstacle)
    seek_id = f"{call.interaction.id:x}"
    seek = Seek(seek_id, call.guild_id, call.channel_id, call.player, game, call.app.clock())
    return await call.app.seeks.enter(seek, to_meet=to_meet)


async def _show(
    call: Call, standing: Standing, if_nothing: str | None = None, *, in_place: bool = True
) -> None:
    app = call.app
    if standing.pair:
        # What is left waits for Discord, and must not keep other presses out.
        call.reply.ready()
        match = await _start(app, standing.pair, present=[call.player.id])
        if match:
            await _seat(call, match)
        else:
            await _show(call, app.seeks.standing(call.guild_id, call.player.id), in_place=in_place)
    elif standing.match:
        await _seat(call, standing.match)
    elif seek := standing.waiting:
        pings = (await preferences_of(app.database, call.player.id)).pings
        screen = screens.waiting(seek, _others(call), _challenges(call), may_ping=pings)
        address = await _put(call, screen, in_place=in_place)
        earlier = _waiting_screens.get((call.guild_id, call.player.id), {})
        alive = {key: each for key, each in earlier.items() if app.courier.is_alive(each[0].token)}
        alive[address.message_id] = address, current_language()
        _waiting_screens[call.guild_id, call.player.id] = alive
        # They may have been paired while it was on its way.
        if match := app.seeks.standing(call.guild_id, call.player.id).match:
            _end_wait(app, match, call.player.id)
    else:
        screen = screens.which_game(_others(call), _challenges(call), call.settings.pace, if_nothing)
        await _put(call, screen, in_place=in_place)


def _others(call: Call) -> list[Seek]:
    return [seek for seek in call.app.seeks.waiting(call.guild_id) if seek.player.id != call.player.id]


def _is_on_own_screen(call: Call) -> bool:
    return bool(call.reply.pressed_id) and not call.reply.pressed_is_public


def _forget_pressed(call: Call) -> None:
    """It is about to show something else."""
    _waiting_screens.get((call.guild_id, call.player.id), {}).pop(call.reply.pressed_id or 0, None)


async def _put(call: Call, screen: Screen, *, in_place: bool) -> Address:
    _forget_pressed(call)
    show = call.reply.update if in_place and _is_on_own_screen(call) else call.reply.send
    return (await show(screen)).address


async def _seat(call: Call, match: Match) -> None:
    controller = seat_caller(call, match)
    # The home stays as it is, but a screen of this search has had its day.
    is_spent = _is_on_own_screen(call) and not call.custom_id.startswith(f"{Action.SEEK}::")
    is_above_the_board = match.venue.has_board and match.channel_id == call.channel_id
    if is_spent and not is_above_the_board:
        _forget_pressed(call)
        await controller.show(call.reply, controller.focus)
    else:
        await controller.open(call.reply)
    _end_wait(call.app, match, call.player.id)


async def _start(app: App, pair: Pair, present: Collection[int] = ()) -> Match | None:
    """`None` if one of the two turns out to be gone, in which case the other is waiting again."""
    first, second = pair
    settings, match_id = app.servers.settings(first.guild_id), pair.origin.match_id()
    async with _starting.setdefault(pair.key, asyncio.Lock()):
        has_begun = await match_rows.exists(app.database, match_id)
        if pair not in app.seeks.pairs(first.guild_id):
            return await app.matches.get(match_id) if has_begun else None
        if not has_begun and (barred := [seek for seek in pair if seek.player.id in settings.barred]):
            await app.seeks.let_go(*barred)
            return None
        plan = Plan(
            GAMES[pair.game],
            first.player,
            second.player,
            PAIRED,
            Venue(first.guild_id, second.channel_id, Stage.CONTROLLERS),
            pair.origin,
            settings.pace.turn_seconds(normal=app.turn_seconds),
        )
        called_in = {seek.player.id: seek.channel_id for seek in pair}
        try:
            match = await convene(app, plan, match_id, called_in, present=present)
        except HasLeft as gone:
            await app.seeks.let_go(*(seek for seek in pair if seek.player.id == gone.user_id))
            return None
        await app.seeks.let_go(*pair)
    for seek in pair:
        if seek.player.id not in present:
            _end_wait(app, match, seek.player.id)
    return match


def _end_wait(app: App, match: Match, user_id: int) -> None:
    if app.seeks.of_member(match.guild_id, user_id):
        return
    for shown in _waiting_screens.pop((match.guild_id, user_id), {}).values():
        app.tasks.spawn(_say_found(app, match, user_id, *shown), f"match {match.id}: ending a wait")


async def _say_found(app: App, match: Match, user_id: int, address: Address, language: str) -> None:
    """Only a courtesy, since the call is what counts."""
    if app.courier.is_alive(address.token):
        with speaking(language), suppress(DeliveryError):
            await app.courier.edit(address, screens.found(match, match.seat_of(user_id)))


def _tend(app: App) -> None:
    for guild_id in app.seeks.untidy_servers():
        if app.matches.uptime.clocks_run(guild_id, app.clock()):
            app.tasks.once(f"tidying the seeks of server {guild_id}", partial(_tidy, app, guild_id))


async def _tidy(app: App, guild_id: int) -> None:
    await app.seeks.tidy(guild_id)
    guild = app.client.get_guild(guild_id)
    for pair in app.seeks.pairs(guild_id):
        if guild is None:
            await app.seeks.let_go(*pair)
        elif not guild.unavailable:
            await _start(app, pair)


FEATURE = Feature(buttons={Action.SEEK: _pressed}, ticks=(_tend,))
