"""All that is stored about one user, in every server: their preferences, a copy of it, and its deletion."""

import json
import secrets
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from engine.game import SEATS
from engine.matches.match import NOBODY
from engine.standings.seasons import ALL_TIME, season_at
from engine.store.database import Database, put
from engine.store.match_rows import ids_where
from engine.store.schema import guilds, ledger, matches, members, pair_days, preferences, standings


@dataclass(frozen=True, slots=True)
class Preferences:
    challenges: bool = True
    pings: bool = True


async def preferences_of(database: Database, user_id: int) -> Preferences:
    async with database.reading() as connection:
        row = (await connection.execute(preferences.select().where(preferences.c.user_id == user_id))).first()
    return Preferences(row.challenges, row.pings) if row else Preferences()


async def not_to_be_pinged(database: Database, user_ids: list[int]) -> set[int]:
    query = sa.select(preferences.c.user_id).where(preferences.c.user_id.in_(user_ids), ~preferences.c.pings)
    async with database.reading() as connection:
        return set(await connection.scalars(query))


async def save_preferences(database: Database, user_id: int, chosen: Preferences) -> None:
    async with database.writing() as connection:
        if chosen == Preferences():
            await connection.execute(preferences.delete().where(preferences.c.user_id == user_id))
        else:
            await put(connection, preferences, {"user_id": user_id, **asdict(chosen)})


def _plays(user_id: int) -> sa.ColumnElement[bool]:
    return (matches.c.player_0 == user_id) | (matches.c.player_1 == user_id)


async def unfinished_matches(database: Database, user_id: int) -> list[str]:
    return await ids_where(database, _plays(user_id), matches.c.ending.is_(None))


async def export(database: Database, user_id: int) -> dict[str, Any]:
    """Other players are not named in it, and an unfinished match has no record, which would show its deal."""
    async with database.reading() as connection:
        data: dict[str, Any] = {"user_id": user_id}
        for table in (preferences, members, standings, ledger):
            rows = await connection.execute(table.select().where(table.c.user_id == user_id))
            data[table.name] = [dict(row) for row in rows.mappings()]
        in_pair = (pair_days.c.lower_id == user_id) | (pair_days.c.higher_id == user_id)
        counts = await connection.execute(
            sa.select(pair_days.c.guild_id, pair_days.c.day, pair_days.c.started).where(in_pair)
        )
        data["daily_counts"] = [dict(row) for row in counts.mappings()]
        servers = await connection.execute(sa.select(guilds.c.guild_id, guilds.c.settings))
        data["barred_in"] = [
            guild_id for guild_id, settings in servers if settings and user_id in settings["barred"]
        ]
        played = await connection.execute(
            matches.select().where(_plays(user_id)).order_by(matches.c.updated_at)
        )
        data["matches"] = [_exported_match(row, user_id) for row in played]
    return data


def _exported_match(row: sa.Row[Any], user_id: int) -> dict[str, Any]:
    withheld = ("record", "player_0", "player_1")
    match = {name: value for name, value in row._mapping.items() if name not in withheld}
    match["seat"] = int(row.player_1 == user_id)
    return match | {"record": json.loads(row.record) if row.ended_at else None}


async def erase(database: Database, user_id: int, now: float) -> None:
    """Today's counts for pairs stay until the day ends, and so does a wish not to be challenged or pinged."""
    ended = matches.c.ending.is_not(None)
    async with database.writing() as connection:
        await connection.execute(matches.delete().where(_plays(user_id), ended, matches.c.level.is_not(None)))
        for seat in SEATS:
            player = matches.c[f"player_{seat}"]
            await connection.execute(
                matches.update().where(player == user_id, ended).values({player: NOBODY.id})
            )
        # Past seasons keep the row under a random number, or the runner-up would become the winner.
        is_past = standings.c.season.not_in([ALL_TIME, season_at(now)])
        await connection.execute(
            standings.update()
            .where(standings.c.user_id == user_id, is_past)
            .values(user_id=-2 - secrets.randbits(60))
        )
        for table in (standings, ledger, members):
            await connection.execute(table.delete().where(table.c.user_id == user_id))
