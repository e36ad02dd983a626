"""Tournaments, and who has entered them."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("organiser_id", sa.BigInteger, nullable=False),
        sa.Column("needs_attention", sa.Boolean, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("format", sa.Text, nullable=False),
        sa.Column("turn_seconds", sa.Integer, nullable=False),
        sa.Column("minutes", sa.Integer, nullable=False),
        sa.Column("weekly", sa.JSON),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("pairings", sa.JSON, nullable=False),
        sa.Column("posted_at", sa.Double, nullable=False),
        sa.Column("starts_at", sa.Double),
        sa.Column("last_call_at", sa.Double),
        sa.Column("ended_at", sa.Double),
        sa.Column("prize_day", sa.Integer),
    )
    op.create_index("tournaments_by_prize_day", "tournaments", ["guild_id", "prize_day"], unique=True)
    op.create_table(
        "entrants",
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("presence", sa.Text, nullable=False),
        sa.Column("seed", sa.Integer, nullable=False),
        sa.Column("trophy", sa.Integer),
        sa.Column("prize", sa.Integer, nullable=False),
    )
    op.create_index("entrants_by_user", "entrants", ["user_id"])
