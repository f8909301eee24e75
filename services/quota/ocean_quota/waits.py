"""What a claim waits for, and how long it has waited when it is admitted."""

import sqlalchemy as sa

from ocean_quota.tables import ClaimRow
from ocean_shared import metrics, telemetry
from ocean_shared.store.transaction import Transaction

WAITED = metrics.Durations(
    "ocean.queue.wait",
    "How long those had been in the queue that were admitted, by what they last waited for.",
    (1, 10, 60, 300, 900, 1800, 3600, 2 * 3600, 4 * 3600, 8 * 3600, 24 * 3600, 72 * 3600),
)
_AT_A_LIMIT = tuple(
    f"Waiting for {words}"
    for words in ("your ", "a grant", "a higher cap", "the cap of", "another Instance", "the share of")
)


def cause(reason: str) -> str:
    """A claim keeps only the sentence. A limit that admins have set is `quota`, and is no sign of a crowded lab."""
    return "quota" if reason.startswith(_AT_A_LIMIT) else "cluster"


def note_admission(tx: Transaction, claim: ClaimRow, now: float) -> None:
    if not (metrics.meter or telemetry.make_provider):
        return
    since, parent, id = min(claim.queued_at or now, now), claim.trace, claim.id
    waited_for = cause(claim.reason) if claim.reason else "nothing"

    def record(_: object) -> None:
        WAITED.record(now - since, service="quota", waits_for=waited_for)
        about = {telemetry.ID: id, "ocean.waits_for": waited_for}
        telemetry.Telemetry("quota").past_span("wait in queue", parent, since, now, about)

    sa.event.listen(tx, "after_commit", record, once=True)
