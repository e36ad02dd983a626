"""Connecting to PostgreSQL, directly or through a pooler. It needs the `postgres` extra."""

import asyncio
import os
import re
import socket
import ssl
from contextlib import suppress
from functools import partial
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from engine.store.postgresql_url import HOW_TO_ENCODE, PostgresqlUrl

CONNECTIONS = 8
SECONDS_FOR_A_STATEMENT = 120
"""A PostgreSQL server that hangs must not hold a match for ever. The match is reloaded afterwards."""
DEFAULTS = {
    "connect_timeout": "5",
    "fallback_application_name": "deckhand",
    # A router forgets an idle connection without a word to either end.
    "keepalives_idle": "30",
    "keepalives_interval": "5",
    "keepalives_count": "3",
}
THIS_MACHINE = ",/tmp,localhost" if os.name == "posix" else "localhost"
"""libpq's own socket folder, and then the other places in which a local server may be."""
WITHHELD = f"cannot connect, and the reason might quote the password. In the URL, {HOW_TO_ENCODE}"

Error = psycopg.Error


def engine_for(url: PostgresqlUrl, seconds_in_queue: float) -> AsyncEngine:
    return create_async_engine(
        "postgresql+psycopg://",
        async_creator=partial(_connect, url),
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_timeout=seconds_in_queue,
        # Servers and poolers close idle connections.
        pool_pre_ping=True,
        hide_parameters=True,
        use_native_hstore=False,
        # Otherwise an INSERT that did nothing counts -1 rows.
        execution_options={"preserve_rowcount": True},
    )


class _Connection(psycopg.AsyncConnection[Any]):
    async def wait(self, *args: Any, **kwargs: Any) -> Any:
        """Cancelling would ask the server that hangs, and wait for it to agree."""
        timer = asyncio.get_running_loop().call_later(SECONDS_FOR_A_STATEMENT, self._hang_up)
        try:
            return await super().wait(*args, **kwargs)
        finally:
            timer.cancel()

    def _hang_up(self) -> None:
        with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(self.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)


async def _connect(url: PostgresqlUrl) -> _Connection:
    try:
        # Behind a pooler, the next transaction may run where the statement was never prepared.
        connection = await _Connection.connect(make_conninfo(**libpq_parameters(url)), prepare_threshold=None)
    except (psycopg.Error, UnicodeError) as error:
        # In ?password=a&b=c, the server's complaint about b would give half of it away.
        if url.is_ambiguous or url.after_password - _keywords():
            raise psycopg.OperationalError(WITHHELD) from None
        raise psycopg.OperationalError(str(error)) from None
    # Some hosts lower it, which would round every stored time.
    await connection.execute("SET extra_float_digits = 3")
    await connection.commit()
    return connection


def libpq_parameters(url: PostgresqlUrl) -> dict[str, Any]:
    keywords = _keywords()
    given = {key: value for key, value in url.parameters.items() if key in keywords}
    settings = [f"{key}={value}" for key, value in url.parameters.items() if key not in keywords]
    if settings:
        escaped = (re.sub(r"[\\\s]", r"\\\g<0>", each) for each in settings)
        given["options"] = " -c ".join([given.get("options", ""), *escaped]).strip()
    defaults = dict(DEFAULTS)
    if not any(key in given or f"PG{key.upper()}" in os.environ for key in ("host", "hostaddr", "service")):
        defaults["host"] = THIS_MACHINE
    # The libpq in psycopg's wheels looks for the system's certificates where its builder kept them.
    if given.get("sslrootcert") == "system" and (bundle := ssl.get_default_verify_paths().cafile):
        defaults["sslmode"], given["sslrootcert"] = "verify-full", bundle
    return defaults | given | {"client_encoding": "UTF8"}


def _keywords() -> set[str]:
    return {option.keyword.decode() for option in psycopg.pq.Conninfo.parse(b"")}
