"""Connections to SQLite or PostgreSQL, and the one error that their failures become."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, ColumnElement, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from engine.matches.uptime import SNOWFLAKE_TIME_SHIFT, Shard
from engine.refusal import StorageError

POSTGRESQL_SCHEMES = ("postgresql://", "postgres://")
SECONDS_IN_QUEUE = 10
"""How long a request may wait for a connection. Giving up there is safe: no commit has begun."""
SECONDS_FOR_A_STATEMENT = 120
"""A PostgreSQL server that hangs must not hold a match for ever. The match is reloaded afterwards."""


class Database:
    def __init__(self, location: str) -> None:
        """`location` is a SQLite file's path or a PostgreSQL URL. Nothing is opened yet."""
        self.path: Path | None = None
        self._failures: tuple[type[Exception], ...] = (SQLAlchemyError, OSError)
        if location.startswith(POSTGRESQL_SCHEMES):
            url = make_url(location)
            self.name = url.set(query={}).render_as_string(hide_password=True)
            self._writer = self._reader = self._postgresql(location)
        else:
            self.path = Path(location).expanduser().absolute()
            self.name = str(self.path)
            # One writer: waiting in the pool's queue is far quicker than in SQLite's busy handler.
            self._writer, self._reader = _sqlite(self.path, connections=1), _sqlite(self.path, connections=3)
            event.listen(self._writer.sync_engine, "connect", _make_durable)

    def _postgresql(self, url: str) -> AsyncEngine:
        try:
            import asyncpg
        except ImportError:
            raise StorageError('PostgreSQL needs the postgres extra: pip install ".[postgres]"') from None
        self._failures += (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
        return create_async_engine(
            "postgresql+asyncpg://",
            # asyncpg reads the URL itself, so that libpq's options, such as sslmode, work.
            async_creator=lambda: asyncpg.connect(url, timeout=5, command_timeout=SECONDS_FOR_A_STATEMENT),
            pool_size=8,
            max_overflow=0,
            pool_timeout=SECONDS_IN_QUEUE,
            hide_parameters=True,
        )

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        with self._plain_errors():
            async with self._reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """One transaction. Never cancel it: a cancelled commit may or may not have been stored."""
        with self._plain_errors():
            async with self._writer.begin() as connection:
                yield connection

    async def aclose(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except self._failures as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            # Later lines can quote the row, and so a deal.
            first_line = str(cause).partition("\n")[0] or type(cause).__name__
            raise StorageError(f"{self.name}: {first_line}") from None


def _sqlite(path: Path, connections: int) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        pool_size=connections,
        # Every use ends in a commit or a rollback already, and each call is a hop between threads.
        pool_reset_on_return=None,
        max_overflow=0,
        pool_timeout=SECONDS_IN_QUEUE,
        hide_parameters=True,
    )
    # When aiosqlite itself cannot open a file, its thread outlives the event loop and prints a traceback.
    event.listen(engine.sync_engine, "do_connect", lambda *_: sqlite3.connect(path).close())
    return engine


def _make_durable(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA synchronous=FULL")
    # Data that a user has had deleted must not linger in the file's free pages.
    cursor.execute("PRAGMA secure_delete=ON")
    cursor.close()


def upsert(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes ON CONFLICT, which SQLAlchemy offers only through each dialect."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


async def put(connection: AsyncConnection, table: Table, *rows: dict[str, Any]) -> None:
    """Insert rows, or overwrite the given columns of those that exist."""
    if not rows:
        return
    statement = upsert(connection, table)
    columns = {name: statement.excluded[name] for name in rows[0] if name not in table.primary_key.columns}
    await connection.execute(
        statement.on_conflict_do_update(index_elements=table.primary_key.columns, set_=columns), rows
    )


def served_by(shard: Shard, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
    return (guild_id // (1 << SNOWFLAKE_TIME_SHIFT)) % shard.total == shard.id
