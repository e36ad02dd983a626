"""Seeks in the database. A member has at most one in a server."""

from collections.abc import Collection

from engine.matches.match import Player
from engine.seeks.pairing import Pair, Seek
from engine.store.database import Database, upsert
from engine.store.schema import seeks

_IS_UNPAIRED = seeks.c.pairing.is_(None)


async def load(database: Database, guild_id: int | None = None) -> list[Seek]:
    query = seeks.select() if guild_id is None else seeks.select().where(seeks.c.guild_id == guild_id)
    async with database.reading() as connection:
        rows = await connection.execute(query)
    return [
        Seek(
            r.id, r.guild_id, r.channel_id, Player(r.user_id, r.name, r.username), r.game, r.since, r.pairing
        )
        for r in rows
    ]


async def put(database: Database, seek: Seek) -> None:
    """In place of the member's earlier one, unless that is paired."""
    values = {
        "id": seek.id,
        "channel_id": seek.channel_id,
        "name": seek.player.name,
        "username": seek.player.username,
        "game": seek.game,
        "since": seek.since,
    }
    async with database.writing() as connection:
        await connection.execute(
            upsert(connection, seeks)
            .values(guild_id=seek.guild_id, user_id=seek.player.id, **values)
            .on_conflict_do_update(index_elements=seeks.primary_key.columns, set_=values, where=_IS_UNPAIRED)
        )


async def pair(database: Database, both: Pair) -> None:
    """Both or neither, since another process may have paired or removed one of them."""
    async with database.writing() as connection:
        update = seeks.update().where(seeks.c.id.in_([seek.id for seek in both]), _IS_UNPAIRED)
        if (await connection.execute(update.values(pairing=both.key))).rowcount != len(both):
            await connection.rollback()


async def unpair(database: Database, seek_ids: Collection[str]) -> None:
    async with database.writing() as connection:
        await connection.execute(seeks.update().where(seeks.c.id.in_(seek_ids)).values(pairing=None))


async def delete(database: Database, seek_ids: Collection[str]) -> None:
    async with database.writing() as connection:
        await connection.execute(seeks.delete().where(seeks.c.id.in_(seek_ids)))


async def delete_unpaired(database: Database, guild_id: int, user_id: int) -> None:
    theirs = seeks.c.guild_id == guild_id, seeks.c.user_id == user_id
    async with database.writing() as connection:
        await connection.execute(seeks.delete().where(*theirs, _IS_UNPAIRED))
