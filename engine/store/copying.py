"""Copying a whole database: into a backup file, or from SQLite into PostgreSQL."""

import os
from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.refusal import StorageError
from engine.store.database import Database
from engine.store.revisions import lock_schema, revision_of, stored_revision, upgrade

BATCH = 2000
GOLD = "gold"


async def back_up(database: Database, target: Path) -> None:
    """Write one moment of a database, which may be in use, to a new SQLite file."""
    if await stored_revision(database) is None:
        raise StorageError(f"there is no database at {database.name} yet")
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        if target.exists():
            raise StorageError(f"{target} already exists; name a new file")
        # It holds the deals of live matches.
        partial.touch(mode=0o600)
        await _write_backup(database, partial)
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.rename(target)
    except OSError as error:
        raise StorageError(f"cannot write {target}: {error.strerror}") from None
    finally:
        if partial.exists():
            partial.unlink()


async def _write_backup(database: Database, path: Path) -> None:
    if database.path:
        async with database.reading() as connection:
            await connection.exec_driver_sql("VACUUM INTO ?", (str(path),))
        return
    async with aclosing(Database(str(path))) as backup:
        await copy(database, backup)


async def copy(
    source: Database, target: Database, progress: Callable[[int, int], object] = lambda done, total: None
) -> dict[str, int]:
    """Fill an empty database, all or nothing. Gives the totals that were found equal in both."""
    if (revision := await stored_revision(source)) is None:
        raise StorageError(f"there is no database at {source.name} yet")
    async with source.reading() as reader, target.writing() as writer:
        await _hold_one_moment(reader)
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
