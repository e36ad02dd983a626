"""Banking a result: ledger rows, and the standings that sum them."""

from sqlalchemy.ext.asyncio import AsyncConnection

from deckhand.engine.game import SEATS
from deckhand.engine.match import Match
from deckhand.engine.store.database import upsert
from deckhand.engine.store.schema import ALL_GAMES, ledger, standings

WIN, LOSS, DRAW = "win", "loss", "draw"


async def pay_out(connection: AsyncConnection, match: Match) -> Match:
    assert match.result
    winner = match.result.winner
    for seat in sorted(SEATS, key=lambda seat: match.players[seat].id):
        if not match.players[seat].is_person:
            continue
        outcome = DRAW if winner is None else WIN if winner == seat else LOSS
        member = {"guild_id": match.guild_id, "user_id": match.players[seat].id}
        entry = {
            "game": match.game.name,
            "gold": match.banked[seat],
            "outcome": outcome,
            "at": match.ended_at,
        }
        await connection.execute(ledger.insert(), {"cause": match.id, **member, **entry})
        gains = {"gold": match.banked[seat], "wins": int(outcome == WIN), "losses": int(outcome == LOSS)}
        statement = upsert(connection, standings)
        await connection.execute(
            statement.on_conflict_do_update(
                index_elements=standings.primary_key.columns,
                set_={name: standings.c[name] + statement.excluded[name] for name in gains},
            ),
            [{**member, **gains, "game": game} for game in (ALL_GAMES, match.game.name)],
        )
    return match
