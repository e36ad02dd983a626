"""When each shard was last up, so that downtime can be measured after a crash."""

from collections.abc import Collection

from sqlalchemy import bindparam

from engine.matches.match import Match
from engine.matches.uptime import Shard
from engine.store.database import Database, put
from engine.store.schema import heartbeats, matches


async def load(database: Database) -> dict[Shard, float]:
    async with database.reading() as connection:
        rows = await connection.execute(heartbeats.select())
    return {Shard(row.shard_id, row.shard_count): row.at for row in rows}


async def store(
    database: Database, shards: Collection[Shard], now: float, credited: Collection[Match] = ()
) -> None:
    """New deadlines go in with the heartbeat that ends their downtime, so that none is credited twice."""
    async with database.writing() as connection:
        beats = ({"shard_id": shard.id, "shard_count": shard.total, "at": now} for shard in sorted(shards))
        await put(connection, heartbeats, *beats)
        if credited:
            await connection.execute(
                matches.update().where(
                    matches.c.id == bindparam("match_id"), matches.c.revision == bindparam("known")
                ),
                [
                    {
                        "match_id": m.id,
                        "known": m.revision,
                        "deadline": m.deadline,
                        "updated_at": m.updated_at,
                    }
                    for m in credited
                ],
            )
