"""All live messages: trying again those that are behind, and keeping the ids of the public ones."""

from typing import Protocol

from bot.delivery.courier import Address, Courier
from engine.store import post_rows
from engine.store.database import Database
from engine.store.schema import posts
from engine.store.write_behind import WriteBehind
from engine.tasks import Tasks

RETRIES_A_TICK = 25
"""Half of Discord's 50 calls a second; the rest is left for play."""


class Refreshable(Protocol):
    def refresh(self) -> None: ...


class Registry:
    def __init__(self, courier: Courier, tasks: Tasks, database: Database) -> None:
        self.courier = courier
        self.tasks = tasks
        self._database = database
        self._posts = WriteBehind(database, posts, tasks)
        self._retry_at: dict[Refreshable, float] = {}

    def retry(self, message: Refreshable, after_seconds: float = 0) -> None:
        self._retry_at.setdefault(message, self.courier.clock() + after_seconds)

    def cancel_retry(self, message: Refreshable) -> None:
        self._retry_at.pop(message, None)

    def will_retry(self, message: Refreshable) -> bool:
        return message in self._retry_at

    def tick(self) -> None:
        now = self.courier.clock()
        for message in [message for message, at in self._retry_at.items() if at <= now][:RETRIES_A_TICK]:
            del self._retry_at[message]
            message.refresh()
        self._posts.save_soon()

    async def find(self, name: str) -> Address | None:
        await self._posts.save()
        found = await post_rows.find(self._database, name)
        return Address(*found) if found else None

    def keep(self, name: str, guild_id: int, address: Address) -> None:
        row = {"guild_id": guild_id, "channel_id": address.channel_id, "message_id": address.message_id}
        self._posts.set(name, row)

    def forget(self, name: str) -> None:
        self._posts.set(name, None)
