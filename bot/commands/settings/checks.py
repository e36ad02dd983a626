"""What the pages of /settings check before the bot is given work in a channel."""

from collections.abc import Iterable

import discord

from bot.call import Call
from bot.invite import invite_link
from bot.matchmaking.places import lacking_in
from bot.screens.markup import channel_mention
from bot.screens.matchmaking.challenge import bot_is_not_in_server
from bot.screens.refusals import Declined, bot_lacks


def required_guild(call: Call) -> discord.Guild:
    if guild := call.app.client.get_guild(call.guild_id):
        return guild
    raise Declined(bot_is_not_in_server(invite_link(call.interaction.application_id)))


def what_bot_lacks_in(channel: discord.abc.GuildChannel, needed: Iterable[str]) -> str | None:
    missing = lacking_in(channel, needed)
    return f"{channel_mention(channel.id)}: {bot_lacks(missing)}" if missing else None
