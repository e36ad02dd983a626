"""One member's past in one server, or outside them all: their profile and their history."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

import sqlalchemy as sa

from engine.game import Level
from engine.games import GAMES
from engine.matches.match import Player
from engine.matches.terms import TERMS
from engine.standings.career import WIN, History, PastMatch, Profile
from engine.standings.places import PAGE_SIZE, Ranking, nearest_page
from engine.store.database import Database
from engine.store.leaderboard import standing_of
from engine.store.match_rows import VARIANT, played_by
from engine.store.schema import guilds, ledger, matches, members

LATEST_RESULTS = 200
"""How far back a chart or a streak reaches."""

_OPPONENT_ID = sa.case((matches.c.player_0 == ledger.c.user_id, matches.c.player_1), else_=matches.c.player_0)
_RESULTS = ledger.join(matches, matches.c.id == ledger.c.cause)


class Onlooker(NamedTuple):
    """Who asks for another's history outside servers, and in which chat."""

    user_id: int
    channel_id: int


def _seen_by(onlooker: Onlooker) -> sa.ColumnElement[bool]:
    was_public = matches.c.level.is_(None) | matches.c.is_shared
    return played_by(onlooker.user_id) | ((matches.c.channel_id == onlooker.channel_id) & was_public)


def _results_of(guild_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return sa.and_(ledger.c.guild_id == guild_id, ledger.c.user_id == user_id, ledger.c.outcome.is_not(None))


async def name_of(database: Database, guild_id: int, user_id: int) -> str | None:
    query = sa.select(members.c.name).where(members.c.guild_id == guild_id, members.c.user_id == user_id)
    async with database.reading() as connection:
        return (await connection.execute(query)).scalar_one_or_none()


async def has_played(database: Database, user_id: int) -> bool:
    """A match, anywhere. A stored name does not show it: a look at the Voyage leaves one."""
    begun = sa.select(matches.c.id).where(played_by(user_id), matches.c.started_at.is_not(None))
    async with database.reading() as connection:
        return bool(await connection.scalar(begun.limit(1)))


async def gold_by_game(database: Database, guild_id: int, user_id: int) -> dict[str, int]:
    async with database.reading() as connection:
        held = {game: await standing_of(connection, Ranking(guild_id, game), user_id) for game in GAMES}
    return {game: standing.score if standing else 0 for game, standing in held.items()}


async def profile(database: Database, guild_id: int, user_id: int, caller_id: int) -> Profile:
    """Since the server's leaderboard was last reset."""
    async with database.reading() as connection:
        reset_at = await connection.scalar(sa.select(guilds.c.reset_at).where(guilds.c.guild_id == guild_id))
        theirs = _results_of(guild_id, user_id) & (ledger.c.at > (reset_at or 0))
        latest = ledger.select().where(theirs).order_by(ledger.c.at.desc()).limit(LATEST_RESULTS)

        ratings, rating_history = {}, {}
        for game in GAMES:
            if standing := await standing_of(connection, Ranking(guild_id, game, by_rating=True), user_id):
                rows = await connection.execute(
                    latest.where(ledger.c.game == game, ledger.c.rating.is_not(None))
                )
                ratings[game], rating_history[game] = standing, [(row.at, row.rating) for row in rows][::-1]

        outcomes = [row.outcome for row in await connection.execute(latest)]
        against_levels: dict[Level, Counter[str]] = {level: Counter() for level in Level}
        against_caller: Counter[str] = Counter()
        for level, outcome, count in await connection.execute(
            sa.select(matches.c.level, ledger.c.outcome, sa.func.count())
            .select_from(_RESULTS)
            .where(theirs, matches.c.level.is_not(None) | (_OPPONENT_ID == caller_id))  # noqa: SIM300
            .where(~matches.c.hinted | (ledger.c.outcome != WIN))
            .group_by(matches.c.level, ledger.c.outcome)
        ):
            (against_levels[Level(level)] if level else against_caller)[outcome] = count

        return Profile(
            gold=await standing_of(connection, Ranking(guild_id), user_id),
            ratings=ratings,
            rating_history=rating_history,
            streak=list(takewhile(lambda outcome: outcome == outcomes[0], outcomes)),
            against_levels=against_levels,
            against_caller=against_caller,
            reset_at=reset_at,
        )


async def history(
    database: Database, guild_id: int, user_id: int, number: int, onlooker: Onlooker | None = None
) -> History:
    sealed = sa.select(matches.c.id).where(played_by(user_id), matches.c.is_sealed).correlate(None)
    theirs = _results_of(guild_id, user_id) & ledger.c.cause.not_in(sealed)
    theirs &= _seen_by(onlooker) if onlooker else sa.true()
    without_stakes = matches.c.kind.in_([kind for kind, terms in TERMS.items() if not terms.has_stakes])
    for_fun = (matches.c.for_fun | matches.c.hinted | without_stakes).label("for_fun")
    is_opponent = (members.c.guild_id == guild_id) & (members.c.user_id == _OPPONENT_ID)
    async with database.reading() as connection:
        count = await connection.execute(
            sa.select(sa.func.count()).select_from(_RESULTS if onlooker else ledger).where(theirs)
        )
        number, last_number = nearest_page(number, count.scalar_one())
        is_over_here = (matches.c.guild_id == guild_id) & matches.c.ending.is_not(None)
        has_sealed = not onlooker and bool(await connection.scalar(sealed.where(is_over_here).limit(1)))
        rows = await connection.execute(
            sa.select(
                ledger, VARIANT, matches.c.level, for_fun, _OPPONENT_ID.label("opponent_id"), members.c.name
            )
            .select_from(_RESULTS.outerjoin(members, is_opponent))
            .where(theirs)
            .order_by(ledger.c.at.desc(), ledger.c.cause)
            .offset(number * PAGE_SIZE)
            .limit(PAGE_SIZE)
        )
    listed = (
        PastMatch(
            r.cause,
            r.game,
            r.variant,
            Player(r.opponent_id, r.name or ""),
            r.level and Level(r.level),
            r.outcome,
            r.gold,
            r.at,
            bool(r.for_fun),
        )
        for r in rows
    )
    return History(number, last_number, tuple(listed), has_sealed)
