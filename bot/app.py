"""The bot's parts, put together."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from random import Random

import discord

from bot.champions import Champions
from bot.delivery.courier import Courier
from bot.delivery.metrics import Metrics
from bot.delivery.outbox import Outbox
from bot.delivery.registry import Registry
from bot.feature import Feature
from bot.tables.hall import Halls
from bot.tables.lobby import Lobby
from bot.tables.tables import Tables
from engine.limits import FloodGuard
from engine.matches.opponent import Opponent
from engine.matches.service import Matches
from engine.matches.timekeeper import Timekeeper
from engine.matches.uptime import Shard
from engine.names import Names
from engine.refusal import StorageError
from engine.review.service import Reviews
from engine.seeks.service import Seeks
from engine.servers import Servers
from engine.store.database import Database
from engine.tasks import Tasks
from engine.tournaments.service import Tournaments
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
        metrics: Metrics,
        features: Sequence[Feature],
        *,
        opens_threads: bool = True,
    ) -> None:
        self.opens_threads = opens_threads
        """Not in the demo, whose page shows one channel. There, matches share the channel instead."""
        self.database = database
        self.turn_seconds = turn_seconds
        self.clock = clock
        self.tasks = Tasks()
        self.flood_guard = FloodGuard()
        self.servers = Servers(database)
        self.matches = Matches(database, clock, random)
        self.seeks = Seeks(database, self.matches, self.servers, clock)
        self.tournaments = Tournaments(database, self.matches, self.servers, clock)
        self.names = Names(database, self.matches)
        self.timekeeper = Timekeeper(self.matches, database, clock)
        self.courier = Courier(client, clock, metrics)
        self.champions = Champions(client, self.courier, database, self.servers)
        self.opponent = Opponent(self.matches, self.tasks, random)
        self.reviews = Reviews(database)
        self.registry = Registry(self.courier, self.tasks, database)
        composers = {kind: partial(each, self) for f in features for kind, each in f.notices.items()}
        self.outbox = Outbox(self.courier, self.tasks, database, composers)
        self.tables = Tables(self.matches, self.registry, self.outbox, self.public_language)
        self.halls = Halls(self.matches, self.registry, self.public_language)
        self.lobbies: dict[int, Lobby] = {}
        """By server."""
        self.is_stopping = False
        self.client = client
        self._ticks = [tick for feature in features for tick in feature.ticks]
        self._away_since: dict[int, float] = {}
        self._last_tick_at = clock()
        self._next_roll: dict[Shard, float] = {}

    def public_language(self, guild_id: int) -> str:
        if chosen := self.servers.settings(guild_id).language:
            return chosen
        guild = self.client.get_guild(guild_id)
        return nearest_language(guild.preferred_locale.value) if guild else ENGLISH

    async def tick(self, connected: Collection[Shard]) -> None:
        await self.timekeeper.tick(connected, self._blocked())
        self.opponent.tick()
        self.registry.tick()
        for tick in self._ticks:
            tick(self)
        self.outbox.tick()
        for shard in connected:
            if self.clock() >= self._next_roll.get(shard, 0):
                self._next_roll[shard] = self.clock() + ROLL_SECONDS
                self.tasks.spawn(self._take_roll(shard), "taking the roll of servers")

    def _blocked(self) -> dict[str, float]:
        """The timed matches that cannot be played just now, and since when."""
        now = self.clock()
        away = {guild.id for guild in self.client.guilds if guild.unavailable}
        self._away_since = {guild_id: self._away_since.get(guild_id, self._last_tick_at) for guild_id in away}
        self._last_tick_at = now
        return {
            table.match.id: since
            for table in self.tables
            if table.match.is_timed
            and (since := self._away_since.get(table.match.guild_id) or table.blocked_since(now))
        }

    async def _take_roll(self, shard: Shard) -> None:
        """Compared with the whole list, so that a removal while the bot was down is noticed too."""
        with suppress(StorageError):
            await self.servers.take_roll(shard, {guild.id for guild in self.client.guilds}, self.clock())

    def stop(self) -> None:
        """From now on, commands and presses are turned away."""
        self.is_stopping = True

    async def close(self) -> None:
        await self.tasks.cancel()
        with suppress(StorageError):
            await self.outbox.save()
        await self.reviews.close()
        self.opponent.workers.close()
