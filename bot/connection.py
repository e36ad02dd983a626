"""Keeping the gateway open. discord.py gives up on any error that it did not expect."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress

import discord
from discord.gateway import ReconnectWebSocket
from discord.shard import EventItem, EventType

from bot.delivery.failures import NETWORK_ERRORS

FINAL_CLOSE_CODES = (4004, 4010, 4011)
"""A rejected token, an invalid shard, and too few shards."""
TRIES_TO_RESUME = 3
"""After these, the session's own address may be what is gone."""
LONGEST_PAUSE_SECONDS = 5
DOUBLINGS_OF_A_PAUSE = 5
"""discord.py's own pause then grows to 32 s, and not to 17 minutes."""

log = logging.getLogger(__name__)


class SteadyClient(discord.AutoShardedClient):
    async def connect(self, *, reconnect: bool = True) -> None:
        """Ends when the client is closed, or with an error that only the operator can mend."""
        self._reconnect = reconnect
        await self.launch_shards()
        drops: asyncio.Queue[EventItem] = self._AutoShardedClient__queue  # type: ignore[attr-defined]
        failures: Counter[int] = Counter()
        while (shard := (drop := await drops.get()).shard) and not self.is_closed():
            if isinstance(drop.error, discord.ConnectionClosed) and drop.error.code in FINAL_CLOSE_CODES:
                raise drop.error
            if drop.type in (EventType.close, EventType.terminate):
                log.warning("shard %d lost the gateway, and connects again: %r", shard.id, drop.error)
            # Before an event of this type, discord.py has paused by itself.
            if drop.type != EventType.reconnect:
                await asyncio.sleep(min(failures[shard.id], LONGEST_PAUSE_SECONDS))
            shard._backoff._max = DOUBLINGS_OF_A_PAUSE
            lost = shard.ws
            with suppress(*NETWORK_ERRORS):
                await lost.close()
            # Resuming brings the events that were missed, and uses none of the day's 1,000 identifies.
            has_session = bool(lost.session_id) and drop.type != EventType.identify
            resume = has_session and failures[shard.id] < TRIES_TO_RESUME
            await shard.reidentify(ReconnectWebSocket(shard.id, resume=resume))
            failures[shard.id] = failures[shard.id] + 1 if shard.ws is lost else 0
