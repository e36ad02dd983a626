"""A match's kind, stage and origin. The ids of its messages move to tables of their own."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

WEEK_SECONDS = 7 * 24 * 60 * 60


def upgrade() -> None:
    op.add_column("matches", sa.Column("kind", sa.Text, nullable=False, server_default="duel"))
    op.add_column("matches", sa.Column("stage", sa.Text, nullable=False, server_default="channel"))
    op.add_column("matches", sa.Column("origin", sa.Text, nullable=False, server_default="command:"))
    op.execute("UPDATE matches SET kind = 'solo', stage = 'controllers' WHERE level IS NOT NULL")
    op.execute("UPDATE matches SET stage = 'thread' WHERE parent_id IS NOT NULL")
    op.create_index("matches_by_origin", "matches", ["origin"])
    posts = op.create_table(
        "posts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
    )
    notices = op.create_table(
        "notices",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("is_wanted", sa.Boolean, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("kept_until", sa.Double, nullable=False),
    )
    _move_message_ids(posts, notices)
    op.drop_column("matches", "posts")


def _move_message_ids(posts: sa.Table, notices: sa.Table) -> None:
    """Only a match that still needs attention has messages that will be touched again."""
    query = sa.text(
        "SELECT id, guild_id, channel_id, player_0, player_1, deadline, CAST(posts AS TEXT) AS posts "
        "FROM matches WHERE needs_attention"
    )
    for row in op.get_bind().execute(query).all():
        try:
            held = json.loads(row.posts)
            board_id, pings = held["board_id"], list(zip(held["pinged_turns"], held["ping_ids"], strict=True))
        except (ValueError, TypeError, KeyError):
            # The match is worth more than its board, which is posted again.
            continue
        place = {"guild_id": row.guild_id, "channel_id": row.channel_id}
        if board_id:
            op.bulk_insert(posts, [{"name": f"board:{row.id}", "message_id": board_id, **place}])
        for seat, (turn, message_id) in enumerate(pings):
            if turn:
                ping = {
                    "name": f"ping:{row.id}:{seat}:{turn}",
                    "kind": "ping",
                    "subject": row.id,
                    "user_id": (row.player_0, row.player_1)[seat],
                    "is_wanted": bool(message_id),
                    "message_id": message_id,
                    "kept_until": row.deadline + WEEK_SECONDS,
                }
                op.bulk_insert(notices, [ping | place])
