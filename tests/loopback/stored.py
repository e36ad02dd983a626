"""A look into the bot's database, from outside its process."""

import sqlite3
from contextlib import aclosing, closing, contextmanager

from engine.store import match_rows, schema, tournament_rows
from engine.store.database import Database
from tests.loopback.waiting import PATIENCE_SECONDS, until


async def matches(location, match_ids=None):
    async with aclosing(Database(location)) as database:
        match_ids = match_ids or await match_rows.ids_where(database)
        return [match async for match in match_rows.load(database, match_ids)]


async def match(location, match_id):
    [found] = await matches(location, [match_id])
    return found


async def holds_only(location, choice):
    """Whether the match is this one press: its moves, and the end of the turn if nothing else was left."""
    played = [move.text for move in (await match(location, choice.press.subject)).record.moves]
    pressed = choice.press.detail.split(",")
    return played in (pressed, [*pressed, "end"])


async def match_once(location, match_id, condition):
    """The match, as soon as it meets the condition."""

    async def met():
        found = await match(location, match_id)
        return condition(found) and found

    return await until(met, every=0.1)


async def tournaments(location):
    listed = await rows(location, schema.tournaments.select())
    async with aclosing(Database(location)) as database:
        return [await tournament_rows.load(database, row.id) for row in listed]


@contextmanager
def write_lock(path):
    """Hold up every write to a SQLite file, as a slow disk would."""
    with closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


async def rows(location, query):
    async with aclosing(Database(location)) as database, database.reading() as connection:
        return (await connection.execute(query)).all()


def last_heartbeat(path):
    """A shard's first one is stored when it has taken up its matches."""
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT max(at) FROM heartbeats").fetchone()[0]
