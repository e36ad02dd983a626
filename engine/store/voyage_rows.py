"""Voyages: one row each, changed only by whoever knows its step. What a step earns is paid in its commit."""

from dataclasses import asdict, fields, replace
from typing import Any

import sqlalchemy as sa

from engine.contests.day import Feat
from engine.matches.match import Player
from engine.store.database import Database, upsert
from engine.store.day_rows import note_feat
from engine.store.marks import Mark
from engine.store.payouts import pay_for_a_fight, remember
from engine.store.schema import voyages
from engine.voyage.fleet import Logbook
from engine.voyage.spoils import Spoil
from engine.voyage.voyage import OVER, Phase, Voyage

_c = voyages.c


def _theirs(guild_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (_c.user_id == user_id) & (_c.guild_id == guild_id)


def _decode(row: sa.Row[Any]) -> Voyage:
    return replace(
        Voyage(**{field.name: getattr(row, field.name) for field in fields(Voyage)}),
        route=tuple(row.route),
        offers=tuple(tuple(Spoil(*spoil) for spoil in offer) for offer in row.offers),
        spoils=tuple(Spoil(*spoil) for spoil in row.spoils),
        phase=Phase(row.phase),
    )


async def load(
    database: Database, guild_id: int, user_id: int, voyage_id: str | None = None
) -> Voyage | None:
    """By default their latest."""
    query = voyages.select().where(_theirs(guild_id, user_id)).order_by(_c.number.desc()).limit(1)
    async with database.reading() as connection:
        row = (await connection.execute(query.filter_by(id=voyage_id) if voyage_id else query)).first()
    return None if row is None else _decode(row)


async def insert(database: Database, guild_id: int, player: Player, voyage: Voyage) -> None:
    """Nothing happens if they have a voyage under way, since this one would get the same number."""
    ended = (
        sa.select(sa.func.count()).where(_theirs(guild_id, player.id), _c.phase.in_(OVER)).scalar_subquery()
    )
    row = {"guild_id": guild_id, "user_id": player.id, "number": ended + 1, "is_shared": False}
    async with database.writing() as connection:
        await remember(connection, guild_id, player)
        await connection.execute(
            upsert(connection, voyages).values(**row, **asdict(voyage)).on_conflict_do_nothing()
        )


async def save(
    database: Database, guild_id: int, user_id: int, before: Voyage, after: Voyage, now: float
) -> None:
    """Nothing happens if another press got there first."""
    update = voyages.update().where(_c.id == before.id)
    async with database.writing() as connection:
        if not (await connection.execute(update.where(_c.step == before.step), asdict(after))).rowcount:
            return
        if after.phase is Phase.HOME:
            await note_feat(connection, guild_id, user_id, Feat.HOMECOMING, now, after.sea)
        if earned := after.earned - before.earned:
            gold = await pay_for_a_fight(
                connection, f"{after.id} {after.wins}", guild_id, user_id, earned, now
            )
            await connection.execute(update, {"banked": before.banked + gold})


async def logbook(database: Database, guild_id: int, user_id: int, *, but: str = "") -> Logbook:
    """`but` is a voyage to leave out, which shows what that one opened."""
    home_from = sa.case((_c.phase == Phase.HOME, _c.sea))
    query = sa.select(sa.func.max(_c.wins), sa.func.count(home_from), sa.func.max(home_from))
    async with database.reading() as connection:
        row = (await connection.execute(query.where(_theirs(guild_id, user_id), _c.id != but))).one()
    return Logbook(*(figure or 0 for figure in row))


def sharing(voyage_id: str) -> Mark:
    return Mark(f"sharing voyage {voyage_id}", _c.is_shared, _c.id == voyage_id)
