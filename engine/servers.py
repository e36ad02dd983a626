"""Each server's settings, and deleting the data of servers and players that are long gone."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress

from engine.choices import ServerSettings
from engine.days import DAY_SECONDS
from engine.matches.uptime import Shard
from engine.refusal import StorageError
from engine.store import personal, server_rows
from engine.store.database import Database

SECONDS_KEPT_AFTER_REMOVAL = 30 * DAY_SECONDS
SECONDS_KEPT_OUTSIDE_SERVERS = 365 * DAY_SECONDS
"""From a player's last match there."""

log = logging.getLogger(__name__)


class Servers:
    """Settings are held in memory: only the process that serves a server ever changes them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._settings: dict[int, ServerSettings] = {}
        self._used_since_roll: set[int] = set()
        self._changing = asyncio.Lock()

    async def load(self) -> None:
        self._settings = await server_rows.all_settings(self._database)

    def settings(self, guild_id: int) -> ServerSettings:
        return self._settings.get(guild_id) or ServerSettings()

    def with_settings(self) -> list[int]:
        return list(self._settings)

    async def change(self, guild_id: int, change: Callable[[ServerSettings], ServerSettings]) -> None:
        async with self._changing:
            settings = change(self.settings(guild_id))
            await server_rows.save_settings(self._database, guild_id, settings)
            self._settings[guild_id] = settings

    async def note_use(self, guild_id: int, now: float) -> None:
        """A server can have the commands without the bot. Its 30 days then count from its last use."""
        if guild_id not in self._used_since_roll:
            self._used_since_roll.add(guild_id)
            # If this is lost, the next roll still counts the server as present.
            with suppress(StorageError):
                await server_rows.restart_absence(self._database, guild_id, now)

    async def take_roll(self, shard: Shard, present: Collection[int], now: float) -> None:
        """`present` has the shard's servers, those in an outage included. Other shards are not judged."""
        used = set(filter(shard.serves, self._used_since_roll))
        absent_since = await server_rows.mark_absent(self._database, shard, used.union(present), now)
        self._used_since_roll -= used
        for guild_id, removed_at in absent_since.items():
            if now - removed_at >= SECONDS_KEPT_AFTER_REMOVAL and guild_id not in self._used_since_roll:
                await server_rows.delete_server(self._database, guild_id)
                self._settings.pop(guild_id, None)
                log.info("deleted the data of server %d, 30 days without the bot or any use", guild_id)

    async def erase_idle_outside(self, now: float) -> None:
        since = now - SECONDS_KEPT_OUTSIDE_SERVERS
        if count := await personal.erase_the_idle_outside_servers(self._database, since):
            log.info("deleted what %d idle players had outside servers", count)
