"""Who may have the champion's role from the bot, which cannot list a role's members."""

from typing import NamedTuple

import sqlalchemy as sa

from engine.store.database import Database, put
from engine.store.schema import role_holders


class Holder(NamedTuple):
    guild_id: int
    role_id: int
    user_id: int


async def servers(database: Database) -> set[int]:
    async with database.reading() as connection:
        return set(await connection.scalars(sa.select(role_holders.c.guild_id).distinct()))


async def load(database: Database, guild_id: int) -> dict[Holder, bool]:
    """With whether Discord has answered the request to give it."""
    async with database.reading() as connection:
        rows = await connection.execute(role_holders.select().filter_by(guild_id=guild_id))
    return {Holder(guild_id, row.role_id, row.user_id): row.is_settled for row in rows}


async def save(database: Database, holder: Holder, *, is_settled: bool) -> None:
    async with database.writing() as connection:
        await put(connection, role_holders, {**holder._asdict(), "is_settled": is_settled})


async def delete(database: Database, holder: Holder) -> None:
    async with database.writing() as connection:
        await connection.execute(role_holders.delete().filter_by(**holder._asdict()))
