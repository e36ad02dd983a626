"""What a table holds about users and servers. Export and deletion go by this, so none can escape them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import MetaData, Table


class Erasure(Enum):
    """What becomes of a user's rows when they delete their data."""

    DELETE = auto()
    UNSEAT = auto()
    """The row is someone else's too, so only the user's id goes."""
    KEEP = auto()
    """docs/privacy.md must say why."""


@dataclass(frozen=True, slots=True)
class Holdings:
    users: tuple[str, ...]
    """The columns that hold a user's id."""
    server: str | None
    erasure: Erasure
    exported_as: str | None
    """By default, the table's name."""


def holds(
    *users: str, server: str | None, erasure: Erasure = Erasure.DELETE, exported_as: str | None = None
) -> dict[str, Holdings]:
    """For a table's `info`."""
    return {"holds": Holdings(users, server, erasure, exported_as)}


def holdings_in(metadata: MetaData) -> Iterator[tuple[Table, Holdings]]:
    """Fails for a table that does not say what it holds."""
    for table in metadata.tables.values():
        yield table, table.info["holds"]
