"""Matches in the database: one row each, changed only by whoever knows its revision."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.days import DAY_SECONDS
from engine.game import Level
from engine.matches.match import Match
from engine.matches.origin import CONTEST, Origin
from engine.matches.result import ABANDONED, DAMAGED
from engine.matches.rewards import PAID_MATCHES_A_DAY
from engine.matches.slots import slot_of
from engine.matches.terms import SOLO, TERMS, Clock
from engine.matches.uptime import Shard
from engine.matches.venue import NO_SERVER, Stage
from engine.store import contest_rows, day_rows
from engine.store.database import Database, served_by, update_quickly, upsert
from engine.store.flag_rows import with_flags
from engine.store.marks import Mark
from engine.store.match_decoding import SELECT, decode
from engine.store.payouts import pay_out, remember
from engine.store.schema import matches, pair_days

BATCH = 200

log = logging.getLogger(__name__)

VARIANT = sa.func.coalesce(matches.c.variant, matches.c.game).label("variant")

_UPDATE = matches.update().where(
    matches.c.id == sa.bindparam("match_id"), matches.c.revision == sa.bindparam("known_revision")
)
# Not IS NOT NULL, for which SQLite would read every row instead of the index.
_IS_UNFINISHED = matches.c.slot > ""


class Wreck(NamedTuple):
    """An unfinished match that has just been found damaged."""

    match_id: str
    guild_id: int


def needs_attention(match: Match) -> bool:
    """It has a board that may be behind, a clock that runs or a computer to move, or is an offer to drop."""
    if match.result:
        return match.venue.has_board or not match.has_started
    return match.venue.has_board or match.is_timed or match.is_computers_move


async def insert(database: Database, match: Match) -> Match | None:
    """The match as stored, or `None` if its id or its slot is taken."""
    fixed = {
        "id": match.id,
        "guild_id": match.guild_id,
        "channel_id": match.channel_id,
        "parent_id": match.venue.parent_id,
        "language": match.venue.language,
        "stage": match.venue.stage,
        "kind": match.terms.kind,
        "origin": str(match.origin),
        "game": match.game.name,
        "variant": match.variant,
        "challenger": match.challenger,
        "level": match.level,
        "turn_seconds": match.turn_seconds,
        "is_sealed": match.is_sealed,
    }
    async with database.writing() as connection:
        statement = upsert(connection, matches).on_conflict_do_nothing()
        if not (await connection.execute(statement, fixed | _changing_columns(match))).rowcount:
            return None
        # Not the name of someone who has merely been challenged.
        named = match.players if match.has_started else [match.players[match.challenger]]
        await remember(connection, match.guild_id, *named)
        match = await with_flags(connection, match)
        if match.uses_the_limit:
            return await _count(connection, match)
        started = await connection.scalar(sa.select(pair_days.c.started).filter_by(**_pair_day(match)))
        return await _set_for_fun(
            connection, match, match.terms.is_capped and (started or 0) >= PAID_MATCHES_A_DAY
        )


async def update(database: Database, before: Match, after: Match) -> Match | None:
    """The match as stored, or `None` if `before` is no longer what the database holds."""
    values = {"match_id": before.id, "known_revision": before.revision} | _changing_columns(after)
    async with database.writing() as connection:
        if not await update_quickly(connection, _UPDATE, values):
            return None
        if after.has_started and not before.has_started:
            await remember(connection, after.guild_id, *after.players)
            after = await with_flags(connection, after)
        if after.uses_the_limit and not before.uses_the_limit:
            after = await _count(connection, after)
        if after.result and not after.result.is_void and not before.result and after.terms.counts:
            if after.origin.source == CONTEST:
                await contest_rows.note_result(connection, after)
            return await pay_out(connection, after)
        return after


def _changing_columns(match: Match) -> dict[str, Any]:
    return {
        "revision": match.revision,
        "slot": None if match.result else slot_of(match),
        "needs_attention": needs_attention(match),
        "record": match.record.to_json(),
        "player_0": match.players[0].id,
        "player_1": match.players[1].id,
        "deadline": match.deadline,
        "has_moved": match.has_moved,
        "has_come": match.has_come,
        "strikes": match.strikes,
        "clock_moves": match.clock_moves,
        "for_fun": match.for_fun,
        "hinted": match.hinted,
        "ending": match.result and match.result.ending,
        "winner": match.result and match.result.winner,
        "void_cause": match.result and match.result.cause,
        "banked": match.banked,
        "started_at": match.started_at,
        "updated_at": match.updated_at,
        "ended_at": match.ended_at,
    }


async def _count(connection: AsyncConnection, match: Match) -> Match:
    started = await connection.execute(
        upsert(connection, pair_days)
        .values(**_pair_day(match), started=1)
        .on_conflict_do_update(
            index_elements=pair_days.primary_key.columns, set_={"started": pair_days.c.started + 1}
        )
        .returning(pair_days.c.started)
    )
    return await _set_for_fun(connection, match, started.scalar_one() > PAID_MATCHES_A_DAY)


def _pair_day(match: Match) -> dict[str, int]:
    lower_id, higher_id = sorted(player.id for player in match.players)
    day = int(match.updated_at // DAY_SECONDS)
    return {"day": day, "guild_id": match.guild_id, "lower_id": lower_id, "higher_id": higher_id}


async def _set_for_fun(connection: AsyncConnection, match: Match, for_fun: bool) -> Match:
    if for_fun == match.for_fun:
        return match
    await connection.execute(matches.update().where(matches.c.id == match.id).values(for_fun=for_fun))
    return replace(match, for_fun=for_fun)


def sharing(match_id: str) -> Mark:
    return Mark(f"sharing match {match_id}", matches.c.is_shared, matches.c.id == match_id)


async def move_to_chat(database: Database, match_id: str, channel_id: int) -> None:
    """Outside servers a solo match follows its player from chat to chat, and stays where it is shared."""
    outside = (matches.c.id == match_id) & (matches.c.guild_id == NO_SERVER)
    async with database.writing() as connection:
        await connection.execute(matches.update().where(outside).values(channel_id=channel_id))


async def forget_past_days(database: Database, now: float) -> None:
    async with database.writing() as connection:
        await connection.execute(pair_days.delete().where(pair_days.c.day < int(now // DAY_SECONDS)))
        await day_rows.forget_the_past(connection, now)


async def close(database: Database, match_id: str) -> bool:
    """False if another process has closed it already."""
    ended = (matches.c.id == match_id) & matches.c.ending.is_not(None) & matches.c.needs_attention
    async with database.writing() as connection:
        dropped = await connection.execute(matches.delete().where(ended, matches.c.started_at.is_(None)))
        kept = await connection.execute(matches.update().where(ended).values(needs_attention=False))
    return bool(dropped.rowcount or kept.rowcount)


async def ids_where(database: Database, *conditions: Any, limit: int | None = None) -> list[str]:
    async with database.reading() as connection:
        return list(await connection.scalars(sa.select(matches.c.id).where(*conditions).limit(limit)))


async def exists(database: Database, match_id: str) -> bool:
    return bool(await ids_where(database, matches.c.id == match_id))


async def occupant(database: Database, slot: str) -> str | None:
    return next(iter(await ids_where(database, matches.c.slot == slot)), None)


def played_by(user_id: int | sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    return (matches.c.player_0 == user_id) | (matches.c.player_1 == user_id)


def _in_guild(guild_id: int) -> sa.ColumnElement[bool]:
    # The sum keeps the planner off the index by server, which has all of its finished matches too.
    return matches.c.guild_id + 0 == guild_id


async def unfinished_of_member(database: Database, guild_id: int, user_id: int) -> list[str]:
    return await ids_where(database, played_by(user_id), _in_guild(guild_id), matches.c.ending.is_(None))


async def unfinished_with_tokens_only(database: Database, channel_id: int) -> list[str]:
    c = matches.c
    return await ids_where(database, _IS_UNFINISHED, c.channel_id == channel_id, c.stage == Stage.TOKENS)


async def unfinished_in_guild(database: Database, guild_id: int) -> list[str]:
    return await ids_where(database, _IS_UNFINISHED, _in_guild(guild_id))


async def levels_beaten(database: Database, guild_id: int, user_id: int) -> dict[str, set[Level]]:
    """By variant. A win with a hint is none."""
    c = matches.c
    won = (c.player_0 == user_id) & (c.winner == 0) & ~c.hinted & _in_guild(guild_id) & (c.kind == SOLO.kind)
    beaten: dict[str, set[Level]] = {}
    async with database.reading() as connection:
        for game, level in await connection.execute(sa.select(VARIANT, c.level).where(won).distinct()):
            beaten.setdefault(game, set()).add(Level(level))
    return beaten


async def last_solo_has_lapsed(database: Database, guild_id: int, user_id: int, variant: str) -> bool:
    c = matches.c
    theirs = played_by(user_id) & _in_guild(guild_id) & (variant == VARIANT) & (c.kind == SOLO.kind)
    query = sa.select(c.ending, c.ended_at, c.deadline).where(theirs)
    async with database.reading() as connection:
        last = (
            await connection.execute(query.order_by(c.started_at.desc(), c.updated_at.desc()).limit(1))
        ).first()
    return bool(last and last.ending == ABANDONED and last.ended_at >= last.deadline)


async def needing_attention(database: Database, shard: Shard) -> list[str]:
    waiting = matches.c.needs_attention == sa.true()
    return sorted(await ids_where(database, waiting, served_by(shard, matches.c.guild_id)))


async def of_origin(database: Database, origin: Origin) -> list[str]:
    return sorted(await ids_where(database, matches.c.origin == str(origin)))


async def idle(database: Database, shard: Shard, now: float, limit: int) -> list[str]:
    kinds = [terms.kind for terms in TERMS.values() if terms.clock is Clock.IDLE]
    overdue = _IS_UNFINISHED & matches.c.kind.in_(kinds) & (matches.c.deadline <= now)
    return await ids_where(database, overdue, served_by(shard, matches.c.guild_id), limit=limit)


async def finished(database: Database) -> list[str]:
    """Those whose records can be had."""
    c = matches.c
    return await ids_where(database, c.ending.is_not(None), c.started_at.is_not(None), ~c.is_sealed)


async def load(
    database: Database, match_ids: Sequence[str], on_set_aside: Callable[[Wreck], None] = lambda wreck: None
) -> AsyncIterator[Match]:
    """Those of the matches that exist and can be replayed. A damaged one is set aside."""
    for first in range(0, len(match_ids), BATCH):
        async with database.reading() as connection:
            rows = await connection.execute(SELECT.where(matches.c.id.in_(match_ids[first : first + BATCH])))
        for row in rows:
            try:
                match = decode(row)
            except (ValueError, TypeError, KeyError) as error:
                await _set_aside(database, row, error)
                if row.slot:
                    on_set_aside(Wreck(row.id, row.guild_id))
            else:
                yield match
            # Replaying is not free, and presses must get their turn during a long load.
            await asyncio.sleep(0)


async def _set_aside(database: Database, row: sa.Row[Any], error: Exception) -> None:
    # The error's own text may name a hidden card.
    log.error("match %s: damaged (%s); its row is kept and set aside", row.id, type(error).__name__)
    if row.slot or row.needs_attention:
        async with database.writing() as connection:
            await connection.execute(
                matches.update()
                .where(matches.c.id == row.id)
                .values(slot=None, needs_attention=False, ending=row.ending or DAMAGED)
            )
