"""Small facts that the bot keeps about itself."""

from sqlalchemy import select

from engine.store.database import Database, put
from engine.store.schema import notes


async def read(database: Database, name: str) -> str | None:
    async with database.reading() as connection:
        value: str | None = await connection.scalar(select(notes.c.value).where(notes.c.name == name))
    return value


async def write(database: Database, name: str, value: str) -> None:
    async with database.writing() as connection:
        await put(connection, notes, {"name": name, "value": value})
