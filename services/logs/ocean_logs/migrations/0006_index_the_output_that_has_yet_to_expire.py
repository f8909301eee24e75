"""Index the output that has yet to expire."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    rows = sa.text("expired_to < due")
    op.create_index("ix_logs_unexpired", "logs", ["stage", "ended_at"], sqlite_where=rows, postgresql_where=rows)
