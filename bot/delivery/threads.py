"""Calls to Discord about threads."""

from typing import Any

import discord

from bot.delivery.courier import Courier

THREAD_IDLE_MINUTES: Any = 4320


async def open_thread(courier: Courier, channel: discord.TextChannel, name: str) -> int:
    async with courier.calling():
        thread = await channel.create_thread(
            name=name[:100],
            type=discord.ChannelType.public_thread,
            auto_archive_duration=THREAD_IDLE_MINUTES,
        )
    return thread.id


async def archive_thread(courier: Courier, thread_id: int) -> None:
    if isinstance(thread := courier._client.get_channel(thread_id), discord.Thread):
        async with courier.calling():
            await thread.edit(archived=True)
