"""Index each user's holds by time."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.drop_index("ix_holds_owner_id")
    op.create_index("ix_holds_by_owner", "holds", ["owner_id", "ended_at", "started_at"])
