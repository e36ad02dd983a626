"""All live messages: trying again those that are behind, and keeping the ids of the public ones."""

from typing import ClassVar, Protocol

from bot.delivery.address import Address
from bot.delivery.courier import Courier
from engine.store import post_rows
from engine.store.database import Database
from engine.store.schema import posts
from engine.store.write_behind import WriteBehind
from engine.tasks import Tasks

PUBLIC_RETRIES_A_TICK, PRIVATE_RETRIES_A_TICK = 25, 50
"""Each kind has its own, so that failing boards hold up no controller."""


class Refreshable(Protocol):
    is_public: ClassVar[bool]

    def catch_up(self) -> None: ...


class Registry:
    def __init__(self, courier: Courier, tasks: Tasks, database: Database) -> None:
        self.courier = courier
        self.tasks = tasks
        self.database = database
        self._posts = WriteBehind(database, posts, tasks)
        self._retry_at: dict[Refreshable, float] = {}

    def retry(self, message: Refreshable, after_seconds: float = 0) -> None:
        self._retry_at.setdefault(message, self.courier.monotonic() + after_seconds)

    def cancel_retry(self, message: Refreshable) -> None:
        self._retry_at.pop(message, None)

    def will_retry(self, message: Refreshable) -> bool:
        return message in self._retry_at

    def tick(self) -> None:
        now = self.courier.monotonic()
        due = [message for message, at in self._retry_at.items() if at <= now]
        for is_public, most in ((True, PUBLIC_RETRIES_A_TICK), (False, PRIVATE_RETRIES_A_TICK)):
            for message in [message for message in due if message.is_public is is_public][:most]:
                del self._retry_at[message]
                message.catch_up()
        self._posts.save_soon()

    async def find(self, name: str) -> Address | None:
        await self._posts.save()
        found = await post_rows.find(self.database, name)
        return Address(*found) if found else None

    async def save(self) -> None:
        await self._posts.save()

    def keep(self, name: str, guild_id: int, address: Address) -> None:
        row = {"guild_id": guild_id, "channel_id": address.channel_id, "message_id": address.message_id}
        self._posts.set(name, row)
        self._posts.save_soon()

    def forget(self, name: str) -> None:
        self._posts.set(name, None)
        self._posts.save_soon()
