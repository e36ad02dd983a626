"""Several updates in one commit."""

import asyncio
from typing import Any, TypeAlias

from sqlalchemy import Update

from engine.store.database import Database

_Request: TypeAlias = tuple[dict[str, Any], asyncio.Future[bool]]


class _SomeMissedError(Exception):
    pass


class GroupCommit:
    """Runs an update of one row for many callers, together if they are waiting together.

    A transaction takes several rounds of the event loop. With SQLite's one writer, a busy loop would
    otherwise commit more slowly than moves arrive. PostgreSQL's connections work side by side instead.
    """

    def __init__(self, database: Database, statement: Update) -> None:
        self._database = database
        self._statement = statement
        self._waiting: list[_Request] = []
        self._committing: asyncio.Task[None] | None = None

    async def run(self, values: dict[str, Any]) -> bool:
        """Whether a row matched. It is durable by then."""
        if self._database.path is None:
            return await self._commit([values])
        matched: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((values, matched))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_all())
        return await asyncio.shield(matched)

    async def _commit_all(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            await self._answer(group)

    async def _answer(self, group: list[_Request]) -> None:
        try:
            all_matched = await self._commit([values for values, _ in group])
        except Exception as error:
            for _, matched in group:
                matched.set_exception(error)
            return
        for request in group:
            if all_matched or len(group) == 1:
                request[1].set_result(all_matched)
            else:
                await self._answer([request])

    async def _commit(self, rows: list[dict[str, Any]]) -> bool:
        """All or nothing."""
        try:
            async with self._database.writing() as connection:
                if (await connection.execute(self._statement, rows)).rowcount != len(rows):
                    raise _SomeMissedError
        except _SomeMissedError:
            return False
        return True
