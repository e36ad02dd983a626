"""The bot's parts, put together."""

from collections.abc import Callable, Collection
from contextlib import suppress
from random import Random

import discord

from bot.delivery.courier import Courier
from bot.delivery.turnstile import Turnstile
from bot.tables.room import Room
from engine.limits import FloodGuard
from engine.matches.opponent import Opponent
from engine.matches.service import Matches
from engine.matches.timekeeper import Timekeeper
from engine.matches.uptime import Shard
from engine.servers import Servers
from engine.store.database import Database, StorageError
from engine.tasks import Tasks
from renderer.language import ENGLISH, nearest_language

ROLL_SECONDS = 10 * 60


class App:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        turn_seconds: int,
        clock: Callable[[], float],
        random: Random,
    ) -> None:
        self.database = database
        self.turn_seconds = turn_seconds
        self.clock = clock
        self.random = random
        self.tasks = Tasks()
        self.flood_guard = FloodGuard()
        self.servers = Servers(database)
        self.matches = Matches(database, clock)
        self.timekeeper = Timekeeper(self.matches, database, clock)
        self.turnstile = Turnstile(on_refusal=self.timekeeper.grant_grace)
        self.courier = Courier(client, clock, self.turnstile)
        self.opponent = Opponent(self.matches, self.tasks)
        self.room = Room(self.matches, self.courier, self.tasks, database, self.public_language)
        self.is_stopping = False
        self._client = client
        self._next_roll: dict[Shard, float] = {}

    def public_language(self, guild_id: int) -> str:
        if chosen := self.servers.settings(guild_id).language:
            return chosen
        guild = self._client.get_guild(guild_id)
        return nearest_language(guild.preferred_locale.value) if guild else ENGLISH

    async def tick(self, connected: Collection[Shard]) -> None:
        await self.timekeeper.tick(connected)
        self.opponent.tick()
        self.room.tick()
        for shard in connected:
            if self.clock() >= self._next_roll.get(shard, 0):
                self._next_roll[shard] = self.clock() + ROLL_SECONDS
                self.tasks.spawn(self._take_roll(shard), "taking the roll of servers")

    async def _take_roll(self, shard: Shard) -> None:
        """Compared with the whole list, so that a removal while the bot was down is noticed too."""
        with suppress(StorageError):
            await self.servers.take_roll(shard, {guild.id for guild in self._client.guilds}, self.clock())

    async def close(self) -> None:
        await self.tasks.cancel()
        self.opponent.workers.close()
