"""Reading the standings."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from deckhand.engine.match import Player
from deckhand.engine.store.database import Database
from deckhand.engine.store.schema import ALL_GAMES, members, standings

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class Ranking:
    """Which leaderboard is meant."""

    guild_id: int
    game: str = ALL_GAMES


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Equal scores share a place."""
    player: Player
    score: int
    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    last_number: int
    standings: tuple[Standing, ...]
    own: Standing | None


async def page(database: Database, ranking: Ranking, number: int, user_id: int) -> Page:
    """Pages count from 0, and one past the end gives the last."""
    async with database.reading() as connection:
        last_number = max(0, await _count(connection, ranking) - 1) // PAGE_SIZE
        number = min(number, last_number)
        listed = await _standings(connection, ranking, skip=number * PAGE_SIZE)
        own = await _standings(connection, ranking, standings.c.user_id == user_id)
    return Page(number, last_number, listed, own[0] if own else None)


def _in(ranking: Ranking) -> sa.ColumnElement[bool]:
    return (standings.c.guild_id == ranking.guild_id) & (standings.c.game == ranking.game)


async def _count(connection: AsyncConnection, ranking: Ranking, *conditions: Any) -> int:
    return (
        await connection.execute(sa.select(sa.func.count()).where(_in(ranking), *conditions))
    ).scalar_one()


async def _standings(
    connection: AsyncConnection, ranking: Ranking, *conditions: Any, skip: int = 0
) -> tuple[Standing, ...]:
    score = standings.c.gold
    order = (score.desc(), standings.c.user_id.desc())
    # The rows that are skipped are only counted off in the index, never read.
    on_page = sa.select(standings.c.user_id).where(_in(ranking), *conditions)
    user_ids = list(await connection.scalars(on_page.order_by(*order).offset(skip).limit(PAGE_SIZE)))
    is_member = (members.c.guild_id == standings.c.guild_id) & (members.c.user_id == standings.c.user_id)
    rows = await connection.execute(
        sa.select(standings, score.label("score"), members.c.name, members.c.username)
        .outerjoin(members, is_member)
        .where(_in(ranking), standings.c.user_id.in_(user_ids))
    )
    listed: list[Standing] = []
    for row in sorted(rows, key=lambda row: user_ids.index(row.user_id)):
        if not listed:
            place = 1 + await _count(connection, ranking, score > row.score)
        elif row.score < listed[-1].score:
            place = 1 + skip + len(listed)
        player = Player(row.user_id, row.name or "", row.username or "")
        listed.append(Standing(place, player, row.score, row.wins, row.losses))
    return tuple(listed)
