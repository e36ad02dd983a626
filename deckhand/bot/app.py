"""The bot's parts, put together."""

from collections.abc import Callable, Collection
from random import Random

import discord

from deckhand.bot.delivery.courier import Courier
from deckhand.bot.tables.room import Room
from deckhand.engine.limits import FloodGuard
from deckhand.engine.matches import Matches
from deckhand.engine.opponent import Opponent
from deckhand.engine.store.database import Database
from deckhand.engine.tasks import Tasks
from deckhand.engine.timekeeper import Timekeeper
from deckhand.engine.uptime import Shard
from deckhand.language import ENGLISH, nearest_language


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
        self.courier = Courier(client, clock)
        self.matches = Matches(database, clock)
        self.timekeeper = Timekeeper(self.matches, database, clock)
        self.opponent = Opponent(self.matches, self.tasks)
        self.room = Room(self.matches, self.courier, self.tasks, database, self.public_language)
        self.calls_in_flight = 0
        self.is_stopping = False
        self._client = client

    def public_language(self, guild_id: int) -> str:
        guild = self._client.get_guild(guild_id)
        return nearest_language(guild.preferred_locale.value) if guild else ENGLISH

    async def tick(self, connected: Collection[Shard]) -> None:
        await self.timekeeper.tick(connected)
        self.opponent.tick()
        self.room.tick()

    async def close(self) -> None:
        await self.tasks.cancel()
        self.opponent.workers.close()
        self.courier.close()
