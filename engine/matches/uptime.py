"""When players could reach the bot. Clocks run only then, so that downtime costs nobody time."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from engine.matches.match import Match

LONGEST_PAUSE = 10
"""A longer silence between ticks means that the process was suspended or stuck."""

SNOWFLAKE_TIME_SHIFT = 22


class Shard(NamedTuple):
    id: int
    total: int

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> SNOWFLAKE_TIME_SHIFT) % self.total == self.id


class Uptime:
    def __init__(self) -> None:
        self.last_up: dict[Shard, float] = {}
        """Includes shards of earlier runs, which may have been counted differently."""
        self._up: set[Shard] = set()

    def mark_up(self, shard: Shard, now: float) -> None:
        self._up.add(shard)
        self.last_up[shard] = now

    def mark_down(self, *, except_for: Collection[Shard] = ()) -> None:
        self._up.intersection_update(except_for)

    def was_down_since(self, shard: Shard, moment: float) -> None:
        """For an outage that is noticed late."""
        self._up.discard(shard)
        self.last_up[shard] = min(moment, self.last_up.get(shard, moment))

    def is_up(self, shard: Shard, now: float) -> bool:
        return shard in self._up and now - self.last_up[shard] <= LONGEST_PAUSE

    def clocks_run(self, guild_id: int, now: float) -> bool:
        return any(shard.serves(guild_id) and self.is_up(shard, now) for shard in self._up)

    def credit(self, match: Match, now: float) -> Match:
        """The match with its deadline moved on by the downtime that it has not been given yet."""
        if match.result or not match.is_timed or self.clocks_run(match.guild_id, now):
            return match
        ups = [at for shard, at in self.last_up.items() if shard.serves(match.guild_id)]
        lost = max(0.0, now - max([match.updated_at, *ups]))
        return replace(match, deadline=match.deadline + lost, updated_at=now)
