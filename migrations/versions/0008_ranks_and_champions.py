"""The ranks that a match brought, and who has been given the champion's role."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("matches", sa.Column("promotions", sa.JSON))
    op.create_table(
        "role_holders",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("role_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("is_settled", sa.Boolean, nullable=False),
    )
