"""The parts that every feature shares."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, Protocol, TypeVar

import discord

from bot.delivery.courier import Courier
from bot.delivery.metrics import Metrics
from bot.delivery.outbox import Outbox
from bot.delivery.registry import Registry
from bot.match.tables import Tables
from engine.chores import Chores
from engine.days import DAY_SECONDS
from engine.limits import FloodGuard
from engine.locks import Locks
from engine.matches.opponent import Opponent
from engine.matches.service import Matches
from engine.matches.timekeeper import Timekeeper
from engine.matches.uptime import Shard
from engine.matches.venue import NO_SERVER
from engine.names import Names
from engine.refusal import StorageError
from engine.servers import Servers
from engine.store.database import Database
from engine.tasks import Tasks
from renderer.language import ENGLISH, nearest_language

T = TypeVar("T")

ROLL_SECONDS = 10 * 60


class Options(Protocol):
    """What the bot needs of the operator's settings."""

    turn_seconds: int
    contact: str

    @property
    def sharding(self) -> dict[str, Any]: ...

    @property
    def share_of_calls(self) -> float: ...


class App:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        options: Options,
        clock: Callable[[], float],
        random: Random,
        metrics: Metrics,
        *,
        monotonic: Callable[[], float],
    ) -> None:
        self.database = database
        self.turn_seconds = options.turn_seconds
        self.contact = options.contact
        self.clock = clock
        self.tasks = Tasks()
        self.chores = Chores(self.tasks, clock)
        self.locks = Locks()
        self.flood_guard = FloodGuard()
        self.servers = Servers(database)
        self.matches = Matches(database, clock, random)
        self.names = Names(database, self.matches)
        self.timekeeper = Timekeeper(self.matches, database, clock)
        self.courier = Courier(client, clock, metrics, monotonic, options.share_of_calls)
        self.opponent = Opponent(self.matches, self.tasks)
        self.registry = Registry(self.courier, self.tasks, database)
        self.outbox = Outbox(self.courier, self.tasks, database)
        self.tables = Tables(self.matches, self.registry, self.outbox, self.public_language)
        self.is_stopping = False
        self.client = client
        self._shared: dict[type, list[Any]] = {}
        self._away_since: dict[int, float] = {}
        self._last_tick_at = clock()

    def share(self, *values: object) -> None:
        for value in values:
            self._shared.setdefault(type(value), []).append(value)

    def shared(self, kind: type[T]) -> T:
        """The one of this type that a feature shares."""
        [value] = self.all_shared(kind)
        return value

    def all_shared(self, kind: type[T]) -> list[T]:
        return self._shared.get(kind, [])

    def serves(self, guild_id: int) -> bool:
        """Other processes may have the other shards."""
        ids, count = self.client.shard_ids, self.client.shard_count
        return not ids or any(Shard(each, count).serves(guild_id) for each in ids)

    async def load(self) -> None:
        await self.servers.load()
        await self.outbox.load(self.serves)

    def public_language(self, guild_id: int, starters: str | None = None) -> str:
        """Of all that is public: the setting, a Community's own, its starter's, or the first manager's."""
        settings, guild = self.servers.settings(guild_id), self.client.get_guild(guild_id)
        stated = language_stated_by(guild.preferred_locale, guild.features) if guild else None
        return settings.language or stated or starters or settings.managers_language or ENGLISH

    async def tick(self, connected: Collection[Shard]) -> None:
        await self.timekeeper.tick(connected, self._blocked())
        self.opponent.tick()
        self.registry.tick()
        self.outbox.tick()
        for shard in connected:
            self.chores.every(ROLL_SECONDS, f"the roll of {shard}", partial(self._take_roll, shard))
            if shard.serves(NO_SERVER):
                self.chores.every(
                    DAY_SECONDS, "idle players", lambda: self.servers.erase_idle_outside(self.clock())
                )

    def _blocked(self) -> dict[str, float]:
        """The timed matches that cannot be played just now, and since when."""
        now = self.clock()
        playing = map(self.client.get_guild, {table.match.guild_id for table in self.tables})
        away = {guild.id for guild in playing if guild and guild.unavailable}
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
        await self.servers.take_roll(shard, {guild.id for guild in self.client.guilds}, self.clock())

    def stop(self) -> None:
        """From now on, commands and presses are turned away."""
        self.is_stopping = True

    async def close(self) -> None:
        await self.tasks.cancel()
        with suppress(StorageError):
            await self.outbox.save()
        self.opponent.workers.close()


def language_stated_by(locale: discord.Locale, features: Collection[str]) -> str | None:
    """Only a Community chooses its locale. Discord says of any other server that it is American English."""
    is_chosen = "COMMUNITY" in features or locale is not discord.Locale.american_english
    return nearest_language(locale.value) if is_chosen else None
