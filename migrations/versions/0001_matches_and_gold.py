"""Matches, gold and heartbeats."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("slot", sa.Text),
        sa.Column("needs_attention", sa.Boolean, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("player_0", sa.BigInteger, nullable=False),
        sa.Column("player_1", sa.BigInteger, nullable=False),
        sa.Column("challenger", sa.Integer, nullable=False),
        sa.Column("level", sa.Text),
        sa.Column("turn_seconds", sa.Integer, nullable=False),
        sa.Column("deadline", sa.Double, nullable=False),
        sa.Column("has_moved", sa.JSON, nullable=False),
        sa.Column("strikes", sa.JSON, nullable=False),
        sa.Column("for_fun", sa.Boolean, nullable=False),
        sa.Column("hinted", sa.Boolean, nullable=False),
        sa.Column("ending", sa.Text),
        sa.Column("winner", sa.Integer),
        sa.Column("banked", sa.JSON, nullable=False),
        sa.Column("posts", sa.JSON, nullable=False),
        sa.Column("started_at", sa.Double),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double),
    )
    op.create_index("matches_by_attention", "matches", ["needs_attention"])
    op.create_index("matches_by_slot", "matches", ["slot"], unique=True)
    op.create_table(
        "members",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("username", sa.Text, nullable=False),
    )
    op.create_table(
        "ledger",
        sa.Column("cause", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("gold", sa.Integer, nullable=False),
        sa.Column("outcome", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("ledger_by_member", "ledger", ["guild_id", "user_id", "at"])
    op.create_table(
        "standings",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("gold", sa.BigInteger, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
    )
    op.create_index("standings_by_gold", "standings", ["guild_id", "game", "gold", "user_id"])
    op.create_table(
        "pair_days",
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("lower_id", sa.BigInteger, primary_key=True),
        sa.Column("higher_id", sa.BigInteger, primary_key=True),
        sa.Column("started", sa.Integer, nullable=False),
    )
    op.create_table(
        "heartbeats",
        sa.Column("shard_id", sa.Integer, primary_key=True),
        sa.Column("shard_count", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "notes",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
