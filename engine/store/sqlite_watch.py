"""Noticing that a SQLite file is no longer the one that was opened, which SQLite itself never does."""

import sqlite3
from contextlib import closing
from pathlib import Path


class SqliteWatch:
    """For an open file in WAL mode, whose `user_version` has been set to `mark` for this run."""

    def __init__(self, path: Path, mark: int) -> None:
        self._path = path
        self._files = (path, Path(f"{path.resolve()}-wal"))
        self._opened = self._identities()
        self._sound_at = path.stat().st_mtime_ns
        # Another program's long read can keep the new mark in the log for a while.
        self._marks = {mark, self._stored_mark()}

    def is_gone(self) -> bool:
        """Deleted, or another file has its name. Commits would succeed, and vanish with the process."""
        try:
            return self._identities() != self._opened
        except OSError:
            return True

    def is_overwritten(self) -> bool:
        """As by `cp backup file`."""
        modified_at = self._path.stat().st_mtime_ns
        if modified_at != self._sound_at:
            try:
                if self._stored_mark() not in self._marks:
                    return True
                self._sound_at = modified_at
            except sqlite3.DatabaseError as error:
                # A checkpoint that is half written looks merely corrupt.
                return error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
        return False

    def _identities(self) -> list[tuple[int, int]]:
        return [(status.st_dev, status.st_ino) for status in map(Path.stat, self._files)]

    def _stored_mark(self) -> int:
        # Not with open(): closing a file drops every lock that the process has on it.
        with closing(sqlite3.connect(f"{self._path.as_uri()}?immutable=1", uri=True)) as file:
            return int(file.execute("PRAGMA user_version").fetchone()[0])


def remove_mark(backup: Path) -> None:
    with closing(sqlite3.connect(backup)) as file:
        file.execute("PRAGMA user_version = 0")
