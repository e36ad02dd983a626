"""Copying a whole database: into a backup file, or from SQLite into PostgreSQL."""

import asyncio
import os
import sqlite3
from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.refusal import StorageError
from engine.store.database import Database
from engine.store.revisions import lock_schema, revision_of, stored_revision, upgrade
from engine.store.sqlite_watch import remove_mark

BATCH = 2000
GOLD = "gold"

Progress = Callable[[int, int], object]


def _unwatched(done: int, total: int) -> None:
    pass


async def back_up(database: Database, target: Path, *, migrating: AsyncConnection | None = None) -> None:
    """Write one moment of a database, which may be in use, to a new SQLite file.

    `migrating` holds the schema's lock. A pooler's other connections may all be waiting for it.
    """
    if not migrating and await stored_revision(database) is None:
        raise StorageError(f"there is no database at {database.name} yet")
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        if target.exists():
            raise StorageError(f"{target} already exists; name a new file")
        # It holds the deals of live matches.
        partial.touch(mode=0o600)
        await _write_backup(database, partial, migrating)
        with partial.open("r+b") as file:
            await asyncio.to_thread(os.fsync, file.fileno())
        partial.rename(target)
    except OSError as error:
        raise StorageError(f"cannot write {target}: {error.strerror}") from None
    except sqlite3.Error as error:
        raise StorageError(f"cannot write {target}: {error}") from None
    finally:
        if partial.exists():
            partial.unlink()


async def _write_backup(database: Database, path: Path, migrating: AsyncConnection | None) -> None:
    if database.path:
        async with database.reading() as connection:
            await connection.exec_driver_sql("VACUUM INTO ?", (str(path),))
        remove_mark(path)
        return
    async with aclosing(Database(str(path))) as backup:
        if migrating:
            names = map(migrating.dialect.identifier_preparer.format_table, await migrating.run_sync(_tables))
            await migrating.exec_driver_sql(f"LOCK TABLE {', '.join(names)} IN SHARE MODE")
            await _fill(backup, database, migrating)
        else:
            await copy(database, backup)


async def copy(source: Database, target: Database, progress: Progress = _unwatched) -> dict[str, int]:
    """Fill an empty database, all or nothing. Gives the totals that were found equal in both."""
    if await stored_revision(source) is None:
        raise StorageError(f"there is no database at {source.name} yet")
    async with source.reading() as reader:
        await _hold_one_moment(reader)
        return await _fill(target, source, reader, progress)


async def _fill(
    target: Database, source: Database, reader: AsyncConnection, progress: Progress = _unwatched
) -> dict[str, int]:
    revision = await revision_of(source, reader)
    assert revision
    async with target.writing() as writer:
        await lock_schema(writer)
        if await revision_of(target, writer) not in (None, revision):
            raise StorageError(f"{target.name} is not empty")
        await upgrade(writer, revision)
        tables = await writer.run_sync(_tables)
        if any((await _totals(writer, tables)).values()):
            raise StorageError(f"{target.name} is not empty")

        totals = await _totals(reader, tables)
        done, total = 0, sum(totals[table.name] for table in tables)
        for table in tables:
            async with reader.stream(table.select()) as rows:
                async for batch in rows.mappings().partitions(BATCH):
                    await writer.execute(table.insert(), [dict(row) for row in batch])
                    done += len(batch)
                    progress(done, total)
        if await _totals(writer, tables) != totals:
            raise StorageError("the copy's counts or gold differ from the original's; nothing was kept")
    return totals


async def _hold_one_moment(reader: AsyncConnection) -> None:
    sqlite = reader.dialect.name == "sqlite"
    await reader.exec_driver_sql("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def _tables(connection: sa.Connection) -> list[sa.Table]:
    """Read from the database, since a backup before a migration has an older schema than the code."""
    metadata = sa.MetaData()
    metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
    return metadata.sorted_tables


async def _totals(connection: AsyncConnection, tables: list[sa.Table]) -> dict[str, int]:
    totals = {}
    for table in tables:
        totals[table.name] = await connection.scalar(sa.select(sa.func.count()).select_from(table))
        if GOLD in table.c:
            totals[f"gold in {table.name}"] = await connection.scalar(sa.select(sa.func.sum(table.c[GOLD])))
    return {name: int(total or 0) for name, total in totals.items()}
