"""The seasons' page of /settings."""

from dataclasses import replace

import discord

from bot import roles
from bot.call import Call
from bot.commands.settings.checks import required_guild, what_bot_lacks_in
from bot.screens.screen import Screen
from bot.screens.settings import seasons as screens
from bot.screens.settings.role_obstacles import bot_cannot_give, manager_cannot_give
from engine.choices import ServerSettings
from engine.standings.seasons import season_at
from renderer.language import _

_NEEDED = "view_channel", "send_messages", "attach_files"


def page(call: Call, news: str | None = None, refusal: str | None = None) -> Screen:
    settings, faults = call.settings, []
    if guild := call.app.client.get_guild(call.guild_id):
        if channel_id := settings.announcement_channel:
            faults.append(_why_not(guild, channel_id))
            if not guild.get_channel(channel_id):
                settings = replace(settings, announcement_channel=None)
        if (role_id := settings.champion_role) and (obstacle := roles.why_bot_cannot_give(guild, role_id)):
            faults.append(bot_cannot_give(obstacle))
            if not guild.get_role(role_id):
                settings = replace(settings, champion_role=None)
    return screens.seasons(settings, list(filter(None, faults)), call.app.clock(), news, refusal)


def _why_not(guild: discord.Guild, channel_id: int) -> str | None:
    if not (channel := guild.get_channel(channel_id)):
        return _("That channel no longer exists. Choose another.")
    return what_bot_lacks_in(channel, _NEEDED)


async def name_channel(call: Call, channel_id: int | None) -> Screen:
    if channel_id and (obstacle := _why_not(required_guild(call), channel_id)):
        return page(call, refusal=obstacle)
    return await _save(call, announcement_channel=channel_id)


async def name_role(call: Call, role_id: int | None) -> Screen:
    """What only the bot lacks is no reason to refuse: the page names it, and it can be granted later."""
    if role_id:
        role, manager = required_guild(call).get_role(role_id), call.interaction.user
        assert isinstance(manager, discord.Member)
        if obstacle := roles.unfit_as_prize(role) or (roles.out_of_reach(role, manager) if role else None):
            return page(call, refusal=manager_cannot_give(obstacle))
    return await _save(call, champion_role=role_id)


async def _save(call: Call, **chosen: int | None) -> Screen:
    def change(current: ServerSettings) -> ServerSettings:
        new = replace(current, **chosen)  # type: ignore[arg-type]
        if not (new.announcement_channel or new.champion_role):
            return replace(new, open_season=None, last_won_season=None)
        return replace(new, open_season=new.open_season or season_at(call.app.clock()))

    await call.app.servers.change(call.guild_id, change)
    call.app.champions.hurry()
    return page(call, _("Saved."))
