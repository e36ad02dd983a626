"""/settings. The permission is checked on every press, since it can be lost while the screen is open."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from discord import app_commands

from bot.app import App
from bot.call import Call, answered
from bot.feature import Feature
from bot.features import seeks, tournaments
from bot.features.settings import screens
from bot.features.settings.screens import LARGEST_CORRECTION, Step
from bot.options import game_named, one_of, user_id_in
from bot.press import Action, Press
from bot.screens.refusals import Declined
from bot.screens.screen import Screen
from bot.screens.settings_page import SettingsPage
from engine.choices import ServerSettings
from engine.matches import referee
from engine.matches.pace import Pace
from engine.refusal import Refusal
from engine.store import careers, corrections, match_rows
from engine.time_zones import zones_called
from renderer.language import LANGUAGES, N_, _


@app_commands.command(description=N_("Set up the bot for this server (managers)"))
@app_commands.default_permissions(manage_guild=True)
@answered
async def settings(call: Call) -> None:
    call.require_user_can("manage_guild")
    await call.reply.send(screens.settings(_pages(call), call.settings))


async def _pressed(call: Call, press: Press) -> None:
    call.require_user_can("manage_guild")
    step, choice = one_of(Step, press.subject), next(iter(call.selected), "")
    user, _comma, game = press.detail.partition(",")
    matches_page = partial(_matches_page, call)
    match step:
        case Step.ASK_GOLD:
            await call.reply.ask(screens.ask_gold(user_id_in(user), game_named(game).name))
            return
        case Step.ASK_ZONE:
            await call.reply.ask(screens.ask_zone())
            return
        case Step.ASK_TIME:
            await call.reply.ask(screens.ask_time())
            return
        case Step.ZONE:
            screen = await _set_zone(call, choice or call.typed)
        case Step.HOME:
            screen = screens.settings(_pages(call), call.settings)
        case Step.MATCHES:
            screen = matches_page(call.settings)
        case Step.PLAYERS:
            screen = screens.players(call.settings)
        case Step.CHANNELS:
            screen = await _change(call, matches_page, channels=tuple(map(int, call.selected)))
        case Step.THREADS:
            screen = await _change(call, matches_page, own_threads=press.detail == "on")
        case Step.PACE:
            screen = await _change(call, matches_page, pace=one_of(Pace, choice))
        case Step.LANGUAGE:
            screen = await _change(
                call,
                partial(screens.settings, _pages(call)),
                language=choice if choice in LANGUAGES else None,
            )
            call.app.tables.redraw_boards(call.guild_id)
        case Step.MEMBER:
            screen = await _member(call, user_id_in(choice))
        case Step.BAR:
            # The button names what was agreed to, in case a tournament has moved on since.
            effects = tournaments.what_a_bar_does(call, user_id_in(user))
            if effects and game != screens.gist(effects):
                screen = screens.ask_bar(user_id_in(user), effects)
            else:
                screen = await _bar(call, user_id_in(user), is_barred=True)
        case Step.UNBAR:
            screen = await _bar(call, user_id_in(user), is_barred=False)
        case Step.GOLD:
            screen = await _correct_gold(call, user_id_in(user), game_named(game).name)
        case Step.ASK_RESET:
            screen = screens.ask_reset()
        case Step.RESET:
            await corrections.reset(call.app.database, call.guild_id, call.app.clock())
            screen = screens.players(call.settings, _("The leaderboard is reset."))
    await call.reply.show(screen, in_place=True)


def _pages(call: Call) -> list[SettingsPage]:
    return call.app.all_shared(SettingsPage)


def _matches_page(call: Call, current: ServerSettings, news: str | None = None) -> Screen:
    objections = (*(page.objection(current) for page in _pages(call)), *tournaments.objections(call))
    return screens.matches(objections, current, news)


async def _change(call: Call, page: Callable[[ServerSettings, str], Screen], **changes: Any) -> Screen:
    await call.app.servers.change(call.guild_id, lambda current: replace(current, **changes))
    return page(call.settings, _("Saved."))


async def _set_zone(call: Call, typed: str) -> Screen:
    zones, is_exact = await call.app.opponent.workers.run(partial(zones_called, typed, call.app.clock()))
    if not is_exact or len(zones) > 1:
        return screens.which_zone(zones, call.app.clock())
    await call.app.servers.change(call.guild_id, lambda current: replace(current, time_zone=zones[0]))
    return screens.settings(_pages(call), call.settings, screens.zone_saved(zones[0], call.app.clock()))


async def _member(call: Call, user_id: int, news: str | None = None) -> Screen:
    gold = await careers.gold_by_game(call.app.database, call.guild_id, user_id)
    return screens.member(user_id, gold, is_barred=user_id in call.settings.barred, news=news)


async def _bar(call: Call, user_id: int, *, is_barred: bool) -> Screen:
    def change(current: ServerSettings) -> ServerSettings:
        others = tuple(each for each in current.barred if each != user_id)
        return replace(current, barred=(*others, user_id) if is_barred else others)

    await call.app.servers.change(call.guild_id, change)
    await tournaments.follow_bar(call, user_id, is_barred=is_barred)
    if is_barred:
        await seeks.cancel(call.app, call.guild_id, user_id)
        for match_id in await match_rows.unfinished_of_member(call.app.database, call.guild_id, user_id):
            with suppress(Refusal):
                await call.app.matches.change(match_id, referee.call_off)
    return await _member(call, user_id, _("Saved."))


async def _correct_gold(call: Call, user_id: int, game: str) -> Screen:
    # Phones turn a typed hyphen into a dash or a minus sign.
    typed = re.sub("[−–—]", "-", call.typed).replace(" ", "")
    if not re.fullmatch(r"[+-]?[0-9]{1,7}", typed) or not 0 < abs(int(typed)) <= LARGEST_CORRECTION:
        text = _("Type a whole number other than 0, such as 40 or -25, of at most {limit}.")
        raise Declined(text.format(limit=LARGEST_CORRECTION))
    if await careers.name_of(call.app.database, call.guild_id, user_id) is None:
        raise Declined(_("That member has never played here, so they have no gold to correct."))
    await corrections.correct_gold(
        call.app.database, call.guild_id, user_id, game, int(typed), call.app.clock()
    )
    return await _member(call, user_id, _("Corrected by {gold}.").format(gold=f"{int(typed):+}"))


def feature(app: App) -> Feature:
    return Feature(commands=(settings,), buttons={Action.SETTINGS: _pressed})
