"""Contests and their scores. A row says when it next needs attention, so none is kept in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.contests import scores as scoring
from engine.contests.contest import Contest, Mention
from engine.contests.day import Feat
from engine.contests.scores import Score, Table
from engine.flags import known
from engine.game import Level
from engine.matches.match import Match, Player
from engine.matches.terms import DARE
from engine.matches.uptime import Shard
from engine.matches.venue import NO_SERVER
from engine.record import Record, parse_record
from engine.store import day_rows
from engine.store.database import Database, served_by, upsert
from engine.store.day_rows import NEWS
from engine.store.payouts import pay_prize
from engine.store.schema import contests, feats, matches, members, scores, spent_tries

_c = contests.c


def _decode(row: sa.Row[Any]) -> Contest:
    return Contest(
        row.id,
        row.guild_id,
        Level(row.computer),
        row.day and date.fromisoformat(row.day),
        row.until,
        row.host_id,
        row.record and parse_record(row.record.encode()),
        row.channel_id,
        row.language,
        row.card,
        Mention(row.mention),
        row.has_news,
        row.is_closed,
    )


async def _first(database: Database, query: sa.Select[Any]) -> Contest | None:
    async with database.reading() as connection:
        row = (await connection.execute(query.limit(1))).first()
    return _decode(row) if row else None


async def load(database: Database, contest_id: str) -> Contest | None:
    return await _first(database, contests.select().filter_by(id=contest_id))


async def latest_daily(database: Database, guild_id: int, since: date) -> Contest | None:
    days = contests.select().where(_c.guild_id == guild_id, _c.day >= since.isoformat())
    return await _first(database, days.order_by(_c.day.desc()))


async def days_played(database: Database, guild_id: int) -> set[date]:
    query = sa.select(_c.day).where(_c.guild_id == guild_id, _c.day.is_not(None), _c.is_played)
    async with database.reading() as connection:
        return set(map(date.fromisoformat, await connection.scalars(query)))


def _insert(connection: AsyncConnection, contest: Contest, due_at: float) -> Any:
    return upsert(connection, contests).values(
        id=contest.id,
        guild_id=contest.guild_id,
        computer=contest.level,
        day=contest.day and contest.day.isoformat(),
        until=contest.until,
        host_id=contest.host_id,
        record=contest.record and contest.record.to_json(),
        channel_id=contest.channel_id,
        language=contest.language,
        card=contest.card,
        mention=contest.mention,
        has_news=False,
        is_played=False,
        is_closed=False,
        due_at=due_at,
    )


async def store_deal(database: Database, contest: Contest, record: Record, due_at: float) -> None:
    """The deal that was stored first stands."""
    async with database.writing() as connection:
        await connection.execute(_insert(connection, contest, due_at).on_conflict_do_nothing())
        undealt = contests.update().filter_by(id=contest.id, record=None, is_closed=False)
        await connection.execute(undealt.values(record=record.to_json()))


async def add_dare(database: Database, contest: Contest, match: Match) -> None:
    """With its host's score. Harmless to repeat."""
    async with database.writing() as connection:
        insert = _insert(connection, contest, contest.ends_at(None)).on_conflict_do_nothing()
        if (await connection.execute(insert)).rowcount:
            await _add_score(connection, contest.id, match)


async def _add_score(connection: AsyncConnection, contest_id: str, match: Match) -> Score:
    score = scoring.score_of(match)
    row = {"contest_id": contest_id, "user_id": score.player.id, "guild_id": match.guild_id}
    row |= {"channel_id": match.channel_id, "margin": score.margin, "turns": score.turns}
    await connection.execute(scores.insert().values(**row, at=match.ended_at))
    return score


async def note_result(connection: AsyncConnection, match: Match) -> None:
    """In the transaction that ends an attempt, so that its gold, score and streak are one commit."""
    update = contests.update().filter_by(id=match.origin.key, is_closed=False)
    if not (row := (await connection.execute(update.values(NEWS).returning(_c.day))).first()):
        return
    score = await _add_score(connection, match.origin.key, match)
    if row.day and score.margin is not None:
        await connection.execute(update.values(is_played=True))
        await day_rows.keep_streak(connection, score.player.id, date.fromisoformat(row.day), Feat.DEAL)


async def _tables(connection: AsyncConnection, contest_ids: Collection[str]) -> dict[str, Table]:
    is_member = (members.c.guild_id == scores.c.guild_id) & (members.c.user_id == scores.c.user_id)
    rows = await connection.execute(
        sa.select(scores, members.c.name, members.c.flag)
        .outerjoin(members, is_member)
        .where(scores.c.contest_id.in_(contest_ids))
        .order_by(scores.c.at, scores.c.user_id)
    )
    found = defaultdict(list)
    for row in rows:
        player = Player(row.user_id, row.name or "", flag=known(row.flag))
        found[row.contest_id].append(Score(player, row.margin, row.turns))
    return {contest_id: scoring.ranked(found[contest_id]) for contest_id in contest_ids}


async def tables(database: Database, of: Iterable[Contest]) -> list[Table]:
    async with database.reading() as connection:
        return list((await _tables(connection, [contest.id for contest in of])).values())


async def table(database: Database, contest: Contest) -> Table:
    return (await tables(database, [contest]))[0]


async def is_yet_to_try(database: Database, match: Match, user_id: int) -> bool:
    """The match has the deal of an open dare, at which they have no score."""
    dare_id = match.origin.key if match.terms is DARE else match.id
    has_a_score = sa.exists().where(scores.c.contest_id == _c.id, scores.c.user_id == user_id)
    return bool(
        await _first(database, contests.select().where(_c.id == dare_id, ~_c.is_closed, ~has_a_score))
    )


async def channels_played_in(database: Database, contest: Contest) -> list[int]:
    """In the order of their first scores."""
    query = sa.select(scores.c.channel_id).filter_by(contest_id=contest.id).group_by(scores.c.channel_id)
    async with database.reading() as connection:
        return list(await connection.scalars(query.order_by(sa.func.min(scores.c.at))))


async def attempts_under_way(database: Database, contest: Contest) -> dict[str, float]:
    """When each last changed, by its match's id."""
    query = sa.select(matches.c.id, matches.c.updated_at).filter_by(origin=str(contest.origin), ending=None)
    async with database.reading() as connection:
        return {row.id: row.updated_at for row in await connection.execute(query)}


async def due(database: Database, shards: Collection[Shard], now: float, limit: int) -> list[str]:
    is_ours = sa.or_(sa.false(), *(served_by(shard, _c.guild_id) for shard in shards))
    query = sa.select(_c.id).where(_c.due_at <= now, is_ours).order_by(_c.due_at).limit(limit)
    async with database.reading() as connection:
        return list(await connection.scalars(query))


async def take_up(database: Database, contest_id: str, again_at: float) -> Contest | None:
    """Unless it is put to rest, it falls due again then, whatever has become of this process."""
    update = contests.update().where(_c.id == contest_id, _c.due_at.is_not(None)).values(due_at=again_at)
    async with database.writing() as connection:
        row = (await connection.execute(update.returning(contests))).first()
    return _decode(row) if row else None


async def put_to_rest(database: Database, contest_id: str, again_at: float, due_at: float | None) -> bool:
    """For good, without `due_at`. False if there has been news since it was taken up."""
    update = contests.update().filter_by(id=contest_id, due_at=again_at)
    async with database.writing() as connection:
        return bool((await connection.execute(update.values(has_news=False, due_at=due_at))).rowcount)


async def amend(database: Database, contest: Contest, **changes: Any) -> Contest:
    """Nothing else is written, since the day before may be closing and owing it its mention."""
    async with database.writing() as connection:
        await connection.execute(contests.update().filter_by(id=contest.id).values(changes))
    return replace(contest, **changes)


async def close(database: Database, contest: Contest, following: Contest | None, now: float) -> None:
    """In one commit: the crown is paid, the attempts are unsealed, and `following` is owed its morning."""
    ending = contests.update().filter_by(id=contest.id, is_closed=False)
    async with database.writing() as connection:
        if not (await connection.execute(ending.values(is_closed=True, record=None))).rowcount:
            return
        attempts = matches.update().filter_by(origin=str(contest.origin))
        await connection.execute(attempts.values(is_sealed=False))
        await connection.execute(spent_tries.delete().filter_by(name=contest.id))
        if not (contest.day and contest.record) or contest.guild_id == NO_SERVER:
            return
        final = (await _tables(connection, [contest.id]))[contest.id]
        best = scoring.crowned(final)
        if gold := scoring.crown_gold(final):
            prizes = {player.id: gold for player in best}
            await pay_prize(connection, contest.id, contest.guild_id, contest.record.game.name, prizes, now)
        if best and following:
            owed = {"mention": following.mention, "due_at": now}
            await connection.execute(
                _insert(connection, following, now).on_conflict_do_update(index_elements=[_c.id], set_=owed)
            )


async def before_erasing(connection: AsyncConnection, user_id: int, stand_in: int) -> None:
    """Their attempts at open contests stay spent, and those contests' cards lose their name.

    Their scores of past days go to `stand_in`, or a runner-up would be shown with a crown that was not paid.
    """
    theirs = sa.select(scores.c.contest_id).filter_by(user_id=user_id)
    servers = sa.union(*(sa.select(each.c.guild_id).filter_by(user_id=user_id) for each in (scores, feats)))
    for contest_id in await connection.scalars(sa.select(_c.id).where(_c.id.in_(theirs), ~_c.is_closed)):
        await day_rows.spend(connection, user_id, contest_id)
    await connection.execute(contests.update().where(_c.guild_id.in_(servers), ~_c.is_closed).values(NEWS))
    past_days = sa.select(_c.id).where(_c.id.in_(theirs), _c.is_closed, _c.day.is_not(None))
    ranked = scores.c.contest_id.in_(past_days) & (scores.c.guild_id != NO_SERVER)
    await connection.execute(
        scores.update().where(scores.c.user_id == user_id, ranked).values(user_id=stand_in)
    )
