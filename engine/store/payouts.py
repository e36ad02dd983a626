"""What play earns in gold and ratings: a ledger row, and the standings that sum the ledger."""

from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.days import DAY_SECONDS
from engine.deckdecks import DECK_DECKS
from engine.game import SEATS
from engine.matches.match import Match, Player
from engine.matches.rewards import SOLO_GOLD_A_DAY_IN_A_SEASON
from engine.matches.terms import SOLO
from engine.matches.venue import NO_SERVER
from engine.standings.career import DRAW, LOSS, WIN
from engine.standings.places import ALL_GAMES
from engine.standings.ranks import promotion
from engine.standings.ratings import Rating, RatingChange, rated
from engine.standings.seasons import ALL_TIME, season_at
from engine.store.database import put, upsert
from engine.store.schema import guilds, ledger, matches, members, standings
from engine.voyage.seas import MOST_GOLD_A_DAY
from engine.voyage.voyage import SOURCE

_PRIZE = "prize:"
_IS_A_VOYAGES = ledger.c.cause.startswith(f"{_PRIZE}{SOURCE} ")


async def remember(connection: AsyncConnection, guild_id: int, *players: Player) -> None:
    """Keep the last known names, for leaderboards and histories."""
    await connection.execute(upsert(connection, guilds).on_conflict_do_nothing(), {"guild_id": guild_id})
    # In order of id, as everywhere, so that two transactions cannot deadlock.
    people = sorted(
        (player for player in players if player.is_person and player.name), key=lambda player: player.id
    )
    rows = ({"guild_id": guild_id, "user_id": p.id, "name": p.name, "username": p.username} for p in people)
    await put(connection, members, *rows)


async def pay_out(connection: AsyncConnection, match: Match) -> Match:
    """Gives the match with its changes of rating and rank."""
    assert match.result and match.ended_at is not None
    winner, ended_at = match.result.winner, match.ended_at
    seats = sorted(
        (seat for seat in SEATS if match.players[seat].is_person), key=lambda s: match.players[s].id
    )
    entries = {
        seat: {
            "cause": match.id,
            "guild_id": match.guild_id,
            "user_id": match.players[seat].id,
            "game": match.game.name,
            "gold": match.banked[seat],
            "outcome": DRAW if winner is None else WIN if winner == seat else LOSS,
            "at": ended_at,
        }
        for seat in seats
    }
    for entry in entries.values():
        await _bank(connection, entry, is_solo=match.terms is SOLO)
    match = await _promote(connection, match)
    if match.is_rated:
        seasons = _seasons(match.guild_id, ended_at)
        changes = {each: await _rate(connection, match, each) for each in seasons}
        match = replace(match, ratings=changes[ALL_TIME])
        await connection.execute(matches.update().where(matches.c.id == match.id), {"ratings": match.ratings})
    await connection.execute(
        ledger.insert(),
        [
            entry | {"rating": match.ratings[seat].after if match.ratings else None}
            for seat, entry in entries.items()
        ],
    )
    return match


def _seasons(guild_id: int, now: float) -> tuple[str, ...]:
    return (ALL_TIME,) if guild_id == NO_SERVER else (ALL_TIME, season_at(now))


async def _bank(connection: AsyncConnection, entry: dict[str, Any], *, is_solo: bool) -> None:
    """Before the entry is in the ledger. The first row that it locks keeps the member's payouts in line."""
    for season in _seasons(entry["guild_id"], entry["at"]):
        gold = entry["gold"]
        if is_solo and season != ALL_TIME:
            is_a_solo_match = sa.exists().where(matches.c.id == ledger.c.cause, matches.c.kind == SOLO.kind)
            before = await _paid_today(connection, entry, is_a_solo_match | _IS_A_VOYAGES)
            gold = min(gold, max(0, SOLO_GOLD_A_DAY_IN_A_SEASON - before))
        await add_to_standings(connection, entry | {"gold": gold}, season)


async def _paid_today(connection: AsyncConnection, entry: dict[str, Any], of: sa.ColumnElement[bool]) -> int:
    is_today = ledger.c.at >= entry["at"] - entry["at"] % DAY_SECONDS
    paid = sa.select(sa.func.sum(ledger.c.gold)).where(_theirs(entry["guild_id"], entry["user_id"]))
    return await connection.scalar(paid.where(is_today, of)) or 0


def _theirs(guild_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (ledger.c.guild_id == guild_id) & (ledger.c.user_id == user_id)


async def _promote(connection: AsyncConnection, match: Match) -> Match:
    """It also tells of a rank that a prize has brought since their last match that paid."""
    promotions: list[str | None] = [None, None]
    for seat, player in enumerate(match.players):
        if player.is_person and match.banked[seat]:
            query = sa.select(standings.c.gold, _prizes_since_a_match(match.guild_id, player.id))
            theirs = standing_row(match.guild_id, ALL_GAMES, ALL_TIME, player.id)
            gold, prizes = (await connection.execute(query.where(theirs))).one()
            promotions[seat] = promotion(gold - match.banked[seat] - (prizes or 0), gold)
    if any(promotions):
        await connection.execute(matches.update().where(matches.c.id == match.id), {"promotions": promotions})
    return replace(match, promotions=(promotions[0], promotions[1]))


def _prizes_since_a_match(guild_id: int, user_id: int) -> sa.ScalarSelect[int]:
    c, theirs = ledger.c, _theirs(guild_id, user_id)
    paying = sa.select(c.at).where(theirs, c.outcome.is_not(None), c.gold > 0).correlate(None)
    is_since = c.at >= sa.func.coalesce(paying.order_by(c.at.desc()).limit(1).scalar_subquery(), 0)
    prizes = sa.select(sa.func.sum(c.gold)).where(theirs, c.cause.startswith(_PRIZE))
    return prizes.where(is_since).scalar_subquery()


async def pay_prize(
    connection: AsyncConnection, event_id: str, guild_id: int, game: str, gold: dict[int, int], now: float
) -> None:
    """`gold` is by user."""
    for user_id in sorted(gold):
        entry = _prize(event_id, guild_id, user_id, game, now) | {"gold": gold[user_id]}
        await _bank(connection, entry, is_solo=False)
        await connection.execute(ledger.insert(), entry)


async def pay_for_a_fight(
    connection: AsyncConnection, fight: str, guild_id: int, user_id: int, earned: int, now: float
) -> int:
    """A voyage's. Gives as much of it as the day's limit left room for."""
    entry = _prize(f"{SOURCE} {fight}", guild_id, user_id, DECK_DECKS.name, now)
    gold = entry["gold"] = min(earned, MOST_GOLD_A_DAY - await _paid_today(connection, entry, _IS_A_VOYAGES))
    if gold > 0:
        await _bank(connection, entry, is_solo=True)
        await connection.execute(ledger.insert(), entry)
    return max(gold, 0)


def _prize(event_id: str, guild_id: int, user_id: int, game: str, now: float) -> dict[str, Any]:
    member = {"guild_id": guild_id, "user_id": user_id}
    return {"cause": f"{_PRIZE}{event_id}", **member, "game": game, "outcome": None, "at": now}


async def add_to_standings(connection: AsyncConnection, entry: dict[str, Any], season: str) -> None:
    member = {"guild_id": entry["guild_id"], "user_id": entry["user_id"]}
    outcome = entry["outcome"]
    gains = {"gold": entry["gold"], "wins": int(outcome == WIN), "losses": int(outcome == LOSS)}
    statement = upsert(connection, standings)
    await connection.execute(
        statement.on_conflict_do_update(
            index_elements=standings.primary_key.columns,
            set_={name: standings.c[name] + statement.excluded[name] for name in gains},
        ),
        [{**member, **gains, "game": game, "season": season} for game in (ALL_GAMES, entry["game"])],
    )


async def _rate(connection: AsyncConnection, match: Match, season: str) -> tuple[RatingChange, ...]:
    assert match.result
    rows = [standing_row(match.guild_id, match.game.name, season, player.id) for player in match.players]
    before = []
    for row in rows:
        stored = (await connection.execute(standings.select().where(row))).one()
        before.append(Rating(stored.mu, stored.sigma, stored.rated) if stored.rated else Rating())
    after = rated(before, match.result.winner)
    for row, new in zip(rows, after, strict=True):
        figures = {"mu": new.mu, "sigma": new.sigma, "rated": new.matches, "rating": new.shown}
        await connection.execute(standings.update().where(row), figures)
    return tuple(
        RatingChange(old.shown, new.shown, new.is_provisional) for old, new in zip(before, after, strict=True)
    )


def standing_row(guild_id: int, game: str, season: str, user_id: int) -> sa.ColumnElement[bool]:
    c = standings.c
    return sa.and_(c.guild_id == guild_id, c.game == game, c.season == season, c.user_id == user_id)
