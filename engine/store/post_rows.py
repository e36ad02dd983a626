"""Where public live messages are, so that they are found again after a restart."""

from engine.store.database import Database
from engine.store.schema import posts


async def find(database: Database, name: str) -> tuple[int, int] | None:
    """The ids of its channel and of the message."""
    async with database.reading() as connection:
        row = (await connection.execute(posts.select().where(posts.c.name == name))).first()
    return (row.channel_id, row.message_id) if row else None
