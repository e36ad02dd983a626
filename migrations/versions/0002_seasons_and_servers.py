"""Ratings, seasons, threads, server settings and preferences."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

MONTH_OF_PAYOUT = {
    "sqlite": "strftime('%Y-%m', at, 'unixepoch')",
    "postgresql": "to_char(to_timestamp(at) AT TIME ZONE 'UTC', 'YYYY-MM')",
}


def upgrade() -> None:
    op.add_column("matches", sa.Column("parent_id", sa.BigInteger))
    op.add_column("matches", sa.Column("ratings", sa.JSON))
    op.add_column("ledger", sa.Column("rating", sa.Integer))
    op.create_index("matches_by_guild", "matches", ["guild_id"])
    op.create_index("matches_by_player_0", "matches", ["player_0"])
    op.create_index("matches_by_player_1", "matches", ["player_1"])
    op.create_index("members_by_user", "members", ["user_id"])
    op.create_index("ledger_by_user", "ledger", ["user_id"])
    op.create_table(
        "guilds",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("settings", sa.JSON),
        sa.Column("reset_at", sa.Double),
        sa.Column("removed_at", sa.Double),
    )
    op.execute("INSERT INTO guilds (guild_id) SELECT DISTINCT guild_id FROM members")
    op.create_table(
        "preferences",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("challenges", sa.Boolean, nullable=False),
        sa.Column("pings", sa.Boolean, nullable=False),
    )
    _sum_standings_by_season()


def _sum_standings_by_season() -> None:
    op.drop_table("standings")
    op.create_table(
        "standings",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("season", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("gold", sa.BigInteger, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        sa.Column("rated", sa.Integer),
        sa.Column("mu", sa.Double),
        sa.Column("sigma", sa.Double),
        sa.Column("rating", sa.Integer),
    )
    for game in ("'all'", "game"):
        for season in ("''", MONTH_OF_PAYOUT[op.get_bind().dialect.name]):
            op.execute(
                "INSERT INTO standings (guild_id, user_id, game, season, gold, wins, losses) "
                f"SELECT guild_id, user_id, {game}, {season}, sum(gold), "
                "count(*) FILTER (WHERE outcome = 'win'), count(*) FILTER (WHERE outcome = 'loss') "
                "FROM ledger GROUP BY 1, 2, 3, 4"
            )
    op.create_index("standings_by_gold", "standings", ["guild_id", "game", "season", "gold", "user_id"])
    op.create_index("standings_by_rating", "standings", ["guild_id", "game", "season", "rating", "user_id"])
    op.create_index("standings_by_user", "standings", ["user_id"])
