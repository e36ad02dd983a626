"""Rows that are changed in memory first, and stored many to a commit, which leaves the database to moves."""

import asyncio
from typing import Any

from sqlalchemy import Table

from engine.refusal import StorageError
from engine.store.database import Database, put
from engine.tasks import Tasks


class WriteBehind:
    """For a table whose key is `name`."""

    def __init__(self, database: Database, table: Table, tasks: Tasks) -> None:
        self._database = database
        self._table = table
        self._tasks = tasks
        self._unsaved: dict[str, dict[str, Any] | None] = {}
        self._saving = asyncio.Lock()

    def set(self, name: str, row: dict[str, Any] | None) -> None:
        """`None` deletes it. It is stored by the next save."""
        self._unsaved[name] = row

    def save_soon(self) -> None:
        if self._unsaved:
            self._tasks.once(f"saving {self._table.name}", self._save_all)

    async def _save_all(self) -> None:
        while self._unsaved:
            await self.save()

    async def save(self) -> None:
        """All that was set before this call is stored when it returns."""
        async with self._saving:
            batch, self._unsaved = dict(sorted(self._unsaved.items())), {}
            if not batch:
                return
            try:
                async with self._database.writing() as connection:
                    rows = ({**row, "name": name} for name, row in batch.items() if row)
                    await put(connection, self._table, *rows)
                    if gone := [name for name, row in batch.items() if row is None]:
                        await connection.execute(self._table.delete().where(self._table.c.name.in_(gone)))
            except StorageError:
                self._unsaved = batch | self._unsaved
                raise
