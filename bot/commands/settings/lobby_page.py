"""The lobby's page of /settings."""

from dataclasses import replace

import discord

from bot.call import Call
from bot.commands import lobby
from bot.commands.settings.checks import required_guild, what_bot_lacks_in
from bot.matchmaking.places import TO_KEEP_A_BOARD, TO_OPEN_A_THREAD
from bot.screens import refusals
from bot.screens import settings as screens
from bot.screens.refusals import Declined
from bot.screens.screen import Screen
from renderer.language import _


def page(call: Call, news: str | None = None) -> Screen:
    settings, guild = call.settings, call.app.client.get_guild(call.guild_id)
    channel = guild.get_channel(settings.lobby_channel or 0) if guild else None
    faults = [channel and _why_not(call, channel)]
    if guild and settings.lobby_role:
        mine = channel.permissions_for(guild.me) if channel else guild.me.guild_permissions
        if not (role := guild.get_role(settings.lobby_role)):
            settings = replace(settings, lobby_role=None)
        elif not (role.mentionable or mine.mention_everyone):
            faults.append(screens.role_cannot_be_called())
    return screens.lobby(
        settings,
        [fault for fault in faults if isinstance(fault, str)],
        news,
        has_threads=call.app.opens_threads,
    )


def _why_not(call: Call, channel: discord.abc.GuildChannel) -> str | None:
    for_threads = TO_OPEN_A_THREAD if call.app.opens_threads else ()
    needed = dict.fromkeys((*TO_KEEP_A_BOARD, *for_threads))
    return what_bot_lacks_in(channel, needed) or screens.lobby_is_off_limits(call.settings, channel.id)


async def post(call: Call, channel_id: int) -> Screen:
    if not isinstance(channel := required_guild(call).get_channel(channel_id), discord.TextChannel):
        raise refusals.unknown_button()
    if obstacle := _why_not(call, channel):
        raise Declined(obstacle)
    call.check_not_flooding()
    await lobby.post(call.app, call.guild_id, channel_id)
    return page(call, _("Saved."))


async def remove(call: Call) -> Screen:
    await lobby.remove(call.app, call.guild_id)
    return page(call, _("Saved."))


async def name_role(call: Call, role_id: int | None) -> Screen:
    if role_id == call.guild_id:
        raise Declined(_("Choose a role that members ask for, not @everyone."))
    await call.app.servers.change(call.guild_id, lambda current: replace(current, lobby_role=role_id))
    return page(call, _("Saved."))
