"""A manager's changes to gold. They are rows of the ledger like any other."""

import secrets

import sqlalchemy as sa

from engine.games import GAMES
from engine.refusal import Reason, Refusal
from engine.standings.places import ALL_GAMES
from engine.standings.seasons import ALL_TIME, season_at
from engine.store.database import Database, put
from engine.store.payouts import add_to_standings, standing_row
from engine.store.schema import guilds, ledger, standings


async def correct_gold(
    database: Database, guild_id: int, user_id: int, game: str, gold: int, now: float
) -> None:
    entry = {
        "cause": f"correction:{secrets.token_hex(8)}",
        "guild_id": guild_id,
        "user_id": user_id,
        "game": game,
        "gold": gold,
        "outcome": None,
        "at": now,
    }
    async with database.writing() as connection:
        await connection.execute(ledger.insert(), entry)
        for season in (ALL_TIME, season_at(now)):
            row = (
                sa.select(standings.c.gold)
                .where(standing_row(guild_id, game, season, user_id))
                .with_for_update()
            )
            held = await connection.scalar(row) or 0
            if season == ALL_TIME and held + gold < 0:
                raise Refusal(Reason.NOT_THAT_MUCH_GOLD)
            # What is taken may have been won in an earlier season.
            await add_to_standings(connection, entry | {"gold": max(gold, -held)}, season)


async def reset(database: Database, guild_id: int, now: float) -> None:
    """Gold, ratings, wins and losses start again. Histories and past seasons are kept."""
    c = standings.c
    cause = sa.literal(f"reset:{secrets.token_hex(8)}:") + c.game
    takings = sa.select(cause, c.user_id, c.guild_id, c.game, -c.gold, sa.literal(now)).where(
        c.guild_id == guild_id, c.season == ALL_TIME, c.game.in_(GAMES), c.gold != 0
    )
    async with database.writing() as connection:
        await put(connection, guilds, {"guild_id": guild_id, "reset_at": now})
        await connection.execute(
            ledger.insert().from_select(["cause", "user_id", "guild_id", "game", "gold", "at"], takings)
        )
        await connection.execute(
            standings.delete().where(
                c.guild_id == guild_id,
                c.game.in_([ALL_GAMES, *GAMES]),
                c.season.in_([ALL_TIME, season_at(now)]),
            )
        )
