"""Scheduled backups. The files are the only record of the schedule, so a restart changes nothing."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from deckhand.settings import Settings, data_folder
from engine.refusal import StorageError
from engine.store.copying import back_up
from engine.store.database import Database

SECONDS_BETWEEN_LOOKS = 60
SECONDS_AFTER_A_FAILURE = 10 * 60
STAMP = "%Y%m%dT%H%M%SZ"

log = logging.getLogger(__name__)


class Backups:
    def __init__(self, database: Database, folder: Path, every_seconds: float, keep: int) -> None:
        self._database = database
        self._folder = folder
        self._every_seconds = every_seconds
        self._keep = keep
        name = database.path.stem if database.path else f"postgresql-{database.name.rpartition('/')[2]}"
        self._prefix = re.sub(r"[^\w.-]", "_", name)

    async def take_if_due(self, now: float) -> None:
        """Of several processes with one folder, the first to look takes it."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(Timeout), FileLock(self._folder / f".{self._prefix}.lock", timeout=0):
                taken = self._taken()
                # One from far in the future was taken by a clock that was wrong.
                if all(abs(now - at) >= self._every_seconds for at in taken.values()):
                    await self._take(now, older=sorted(taken))
        except OSError as error:
            raise StorageError(f"cannot use {self._folder}: {error.strerror}") from None

    async def _take(self, now: float, older: list[Path]) -> None:
        for left_by_a_kill in self._folder.glob(f"{self._prefix}.*Z.bak.*.partial*"):
            left_by_a_kill.unlink()
        file = self._folder / f"{self._prefix}.{datetime.fromtimestamp(now, UTC):{STAMP}}.bak"
        await back_up(self._database, file)
        log.info("backed up to %s", file)
        # Only now, so that backups that fail never cost a good one.
        for surplus in older[::-1][self._keep - 1 :]:
            surplus.unlink()

    def _taken(self) -> dict[Path, float]:
        """Any other file is the operator's, and is left alone."""
        taken = {}
        for file in self._folder.iterdir():
            with suppress(ValueError):
                at = datetime.strptime(file.name, f"{self._prefix}.{STAMP}.bak").replace(tzinfo=UTC)
                taken[file] = at.timestamp()
        return taken

    async def keep_taking(self) -> None:
        while True:
            try:
                await self.take_if_due(time.time())
            except Exception as error:
                is_a_bug = not isinstance(error, StorageError)
                log.error("the scheduled backup failed: %s", error, exc_info=is_a_bug)
                await asyncio.sleep(SECONDS_AFTER_A_FAILURE)
            else:
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


@asynccontextmanager
async def scheduled_backups(settings: Settings, database: Database) -> AsyncIterator[None]:
    if not settings.backup_hours:
        yield
        return
    beside = database.path.parent if database.path else data_folder()
    folder = Path(settings.backup_folder or beside / "backups")
    backups = Backups(database, folder, settings.backup_hours * 3600, settings.backup_keep)
    task = asyncio.create_task(backups.keep_taking())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
