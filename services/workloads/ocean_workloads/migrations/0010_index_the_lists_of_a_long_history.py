"""Index the lists of a long history."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    ended, in_sweep = sa.text("status NOT IN ('queued', 'starting', 'running')"), sa.text("sweep IS NOT NULL")
    for index in ("ix_workloads_by_status", "ix_workloads_by_sweep", "ix_sweeps_owner_id", "ix_sweeps_status"):
        op.drop_index(index)
    op.create_index("ix_workloads_by_status", "workloads", ["kind", "status", "id"])
    columns = ["owner_id", "kind", "status", "id", "sweep"]
    op.create_index("ix_workloads_ended", "workloads", columns, sqlite_where=ended, postgresql_where=ended)
    columns = ["sweep", "status", "gate", "priority", "id", "deleted"]
    op.create_index("ix_workloads_by_sweep", "workloads", columns, sqlite_where=in_sweep, postgresql_where=in_sweep)
    op.create_index("ix_sweeps_by_owner", "sweeps", ["owner_id", "id"])
    op.create_index("ix_sweeps_by_status", "sweeps", ["status", "owner_id", "id"])
