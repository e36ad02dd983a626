"""Messages that must arrive once. What one says is not stored, but written when it is sent."""

from dataclasses import dataclass

from engine.store.database import Database
from engine.store.schema import notices


@dataclass(frozen=True, slots=True)
class Notice:
    name: str
    """Owing the same name again changes nothing."""
    kind: str
    subject: str
    """What it is about, such as a match's id."""
    guild_id: int
    channel_id: int
    kept_until: float
    """Once nothing is left to do for it, it is remembered until then."""
    user_id: int | None = None
    is_wanted: bool = True
    message_id: int | None = None

    @property
    def is_settled(self) -> bool:
        """It is wanted and has been sent, or it is not and does not show."""
        return self.is_wanted == (self.message_id is not None)


async def load(database: Database) -> list[Notice]:
    async with database.reading() as connection:
        return [Notice(**row) for row in (await connection.execute(notices.select())).mappings()]
