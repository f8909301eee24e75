"""Index each actor's acts in order."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.drop_index("ix_audit_actor_id")
    op.create_index("ix_audit_by_actor", "audit", ["actor_id", "id"])
