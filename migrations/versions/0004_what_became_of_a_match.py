"""Which moves the clock made, why a match is void, and whether it was shared."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("matches", sa.Column("clock_moves", sa.JSON))
    op.add_column("matches", sa.Column("void_cause", sa.JSON))
    op.add_column("matches", sa.Column("is_shared", sa.Boolean))
