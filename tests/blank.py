"""A SQLite database with the newest schema and no rows, since migrating one for each test is slow."""

import tempfile
from contextlib import aclosing
from pathlib import Path

from engine.store.database import Database
from engine.store.migrate import migrate

_blank = bytearray()


async def start_from_blank(location):
    """Leaves alone a database that exists, and PostgreSQL."""
    if "://" in location or Path(location).exists():
        return
    if not _blank:
        with tempfile.TemporaryDirectory() as folder:
            async with aclosing(Database(f"{folder}/blank")) as database:
                await migrate(database, Path(folder))
            _blank[:] = Path(folder, "blank").read_bytes()
    Path(location).write_bytes(_blank)
