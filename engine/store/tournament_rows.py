"""Tournaments in the database. One is changed only by whoever knows its revision."""

from collections import Counter
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.days import DAY_SECONDS
from engine.games import VARIANTS
from engine.matches.match import Player
from engine.matches.result import Result
from engine.standings.ratings import Rating
from engine.standings.seasons import ALL_TIME
from engine.store.database import Database
from engine.store.payouts import pay_prize, remember
from engine.store.schema import entrants, matches, members, removals, standings, tournaments
from engine.tournaments import knockout
from engine.tournaments.director import Report, successor
from engine.tournaments.schedule import next_week
from engine.tournaments.tournament import (
    Entrant,
    Format,
    Outcome,
    Pairing,
    Phase,
    Presence,
    Tournament,
    Weekly,
)

_PLAIN = (
    *("id", "revision", "guild_id", "channel_id", "organiser_id", "game", "turn_seconds", "minutes"),
    *("posted_at", "starts_at", "last_call_at", "seen_at", "ended_at"),
)


class Damaged(Exception):
    pass


async def needing_attention(database: Database) -> list[tuple[str, int]]:
    """The id of each, and of its server."""
    query = sa.select(tournaments.c.id, tournaments.c.guild_id).where(tournaments.c.needs_attention)
    async with database.reading() as connection:
        return [(row.id, row.guild_id) for row in await connection.execute(query)]


async def load(database: Database, tournament_id: str) -> Tournament | None:
    """Raises `Damaged` if its rows make no sense."""
    try:
        async with database.reading() as connection:
            return await _read(connection, tournament_id)
    except (ValueError, TypeError, LookupError) as error:
        raise Damaged(type(error).__name__) from None


async def _read(connection: AsyncConnection, tournament_id: str) -> Tournament | None:
    # The row comes first: whatever is newer than its revision is then never built upon.
    row = (await connection.execute(tournaments.select().where(tournaments.c.id == tournament_id))).first()
    if row is None:
        return None
    kept_out = sa.select(removals.c.user_id).where(removals.c.tournament_id == tournament_id)
    tournament = Tournament(
        **{name: _typed(row, name) for name in _PLAIN},
        format=Format(row.format),
        phase=Phase(row.phase),
        weekly=Weekly(*row.weekly) if row.weekly else None,
        entrants=await _entrants(connection, tournament_id, VARIANTS[row.game].name),
        pairings=tuple(_pairing(at, *stored) for at, stored in enumerate(row.pairings)),
        kept_out=frozenset(await connection.scalars(kept_out)),
    )
    if not {seat for each in tournament.pairings for seat in each.seats} <= tournament.by_number.keys():
        raise ValueError("a pairing of strangers")
    is_arena = tournament.format is Format.ARENA
    if tournament.phase is Phase.RUNNING and not (
        tournament.last_call_at if is_arena else knockout.rounds(tournament)
    ):
        raise ValueError("no last call, or no bracket")
    if tournament.weekly:
        next_week(*tournament.weekly, after=tournament.posted_at)
    return tournament


def _typed(row: sa.Row[Any], name: str) -> Any:
    """SQLite lets any column hold anything."""
    value = getattr(row, name)
    return None if value is None else tournaments.c[name].type.python_type(value)


def _pairing(
    at: int, _number: int, seats: Any, bout: int, outcome: Any, came: Any, when: float = 0
) -> Pairing:
    (first, second), (first_came, second_came) = seats, came
    return Pairing(
        at, (first, second), int(bout), outcome and Outcome(outcome), (first_came, second_came), float(when)
    )


async def _entrants(connection: AsyncConnection, tournament_id: str, game: str) -> tuple[Entrant, ...]:
    def theirs(table: sa.Table) -> sa.ColumnElement[bool]:
        return (table.c.guild_id == entrants.c.guild_id) & (table.c.user_id == entrants.c.user_id)

    is_rating = theirs(standings) & (standings.c.game == game) & (standings.c.season == ALL_TIME)
    rows = await connection.execute(
        sa.select(entrants, members.c.name, members.c.username, standings.c.rating)
        .select_from(entrants.outerjoin(members, theirs(members)).outerjoin(standings, is_rating))
        .where(entrants.c.tournament_id == tournament_id)
        .order_by(entrants.c.number)
    )
    unrated = Rating().shown
    return tuple(
        Entrant(
            row.number,
            Player(row.user_id, row.name or "", row.username or ""),
            Presence(row.presence),
            unrated if row.rating is None else row.rating,
            row.seed,
            row.trophy,
            row.prize,
        )
        for row in rows
    )


async def insert(database: Database, tournament: Tournament) -> None:
    async with database.writing() as connection:
        await remember(connection, tournament.guild_id)
        await _insert(connection, tournament)


async def _insert(connection: AsyncConnection, tournament: Tournament) -> None:
    fixed = {name: getattr(tournament, name) for name in (*_PLAIN, "format")}
    await connection.execute(tournaments.insert(), fixed | _changing(tournament) | {"needs_attention": True})


def _changing(tournament: Tournament) -> dict[str, Any]:
    names = "revision", "phase", "weekly", "starts_at", "last_call_at", "seen_at", "ended_at", "pairings"
    return {name: getattr(tournament, name) for name in names}


async def update(database: Database, before: Tournament, after: Tournament) -> Tournament | None:
    """`None` if `before` is out of date. An ending, its prizes and next week's are one commit."""
    is_known = (tournaments.c.id == before.id) & (tournaments.c.revision == before.revision)
    async with database.writing() as connection:
        if not (await connection.execute(tournaments.update().where(is_known), _changing(after))).rowcount:
            return None
        if after.has_ended and not before.has_ended:
            after = await _pay_prizes(connection, after)
            if following := successor(after):
                await _insert(connection, following)
        await _store_entrants(connection, before, after)
        if after.kept_out != before.kept_out:
            await _keep_out(connection, after)
    return after


async def _pay_prizes(connection: AsyncConnection, tournament: Tournament) -> Tournament:
    assert tournament.ended_at is not None
    if not (winners := [entrant for entrant in tournament.entrants if entrant.prize]):
        return tournament
    c, day = tournaments.c, int(tournament.ended_at // DAY_SECONDS)
    if await connection.scalar(sa.select(c.id).where(c.guild_id == tournament.guild_id, c.prize_day == day)):
        return replace(tournament, entrants=tuple(replace(each, prize=0) for each in tournament.entrants))
    await connection.execute(tournaments.update().where(c.id == tournament.id), {"prize_day": day})
    gold = {entrant.player.id: entrant.prize for entrant in winners}
    await pay_prize(
        connection, tournament.id, tournament.guild_id, tournament.counts_under, gold, tournament.ended_at
    )
    return tournament


async def _store_entrants(connection: AsyncConnection, before: Tournament, after: Tournament) -> None:
    """A user's id is written only once, so that a deletion of their data is never undone."""
    known, its = before.by_number, entrants.c.tournament_id == after.id
    for number in known.keys() - after.by_number.keys():
        await connection.execute(entrants.delete().where(its, entrants.c.number == number))
    for entrant in after.entrants:
        values = {name: getattr(entrant, name) for name in ("presence", "seed", "trophy", "prize")}
        if entrant.number not in known:
            await remember(connection, after.guild_id, entrant.player)
            key = {"tournament_id": after.id, "number": entrant.number}
            member = {"guild_id": after.guild_id, "user_id": entrant.player.id}
            await connection.execute(entrants.insert(), key | member | values)
        elif entrant != known[entrant.number]:
            await connection.execute(
                entrants.update().where(its, entrants.c.number == entrant.number), values
            )


async def _keep_out(connection: AsyncConnection, tournament: Tournament) -> None:
    await connection.execute(removals.delete().where(removals.c.tournament_id == tournament.id))
    its = {"tournament_id": tournament.id, "guild_id": tournament.guild_id}
    for user_id in tournament.kept_out:
        await connection.execute(removals.insert(), its | {"user_id": user_id})


async def close(database: Database, tournament_id: str) -> None:
    async with database.writing() as connection:
        closing = tournaments.update().where(tournaments.c.id == tournament_id)
        await connection.execute(closing, {"needs_attention": False})
        await connection.execute(removals.delete().where(removals.c.tournament_id == tournament_id))


async def reports(database: Database, tournament: Tournament) -> dict[str, Report]:
    """By id: its unfinished matches, and the finished ones whose result it does not have yet."""
    c, awaited = matches.c, [tournament.match_id(pairing) for pairing in tournament.under_way]
    query = sa.select(c.id, c.ending, c.winner, c.has_come, c.has_moved, c.ended_at).where(
        c.origin == str(tournament.origin), c.ending.is_(None) | c.id.in_(awaited)
    )
    async with database.reading() as connection:
        rows = await connection.execute(query)
    return {
        r.id: Report(r.ending and Result(r.ending, r.winner), tuple(r.has_come or r.has_moved), r.ended_at)
        for r in rows
    }


async def trophies(database: Database, guild_id: int, user_id: int, since: float | None) -> Counter[int]:
    """How many of each place."""
    query = (
        sa.select(entrants.c.trophy)
        .join(tournaments, tournaments.c.id == entrants.c.tournament_id)
        .where(entrants.c.user_id == user_id, entrants.c.guild_id == guild_id)
        .where(entrants.c.trophy.is_not(None), tournaments.c.ended_at > (since or 0))
    )
    async with database.reading() as connection:
        return Counter(await connection.scalars(query))
