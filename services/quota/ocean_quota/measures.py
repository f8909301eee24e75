"""The queue and the GPUs as metrics."""

from collections import Counter

import sqlalchemy as sa
from sqlmodel import col, select

from ocean_quota import usage, waits
from ocean_quota.tables import ClaimRow, Stage
from ocean_shared.clock import now
from ocean_shared.contracts.messages import SERVICE, Nothing
from ocean_shared.metrics import Gauge, Reading
from ocean_shared.store.transaction import Transaction

LENGTH = Gauge("ocean.queue.length", "Jobs and Instances in the queue.")
LONGEST = Gauge("ocean.queue.longest_wait", "How long the one has been in the queue that has been there longest.", "s")
OFFERED = Gauge("ocean.gpus.offered", "GPUs that work can be given, held or free. A slice counts as one.")
HELD = Gauge("ocean.gpus.held", "GPUs that Jobs and Instances hold. A slice counts as one.")


def read(tx: Transaction) -> list[Reading]:
    return [*_queue(tx), *_gpus(tx)]


def _queue(tx: Transaction) -> list[Reading]:
    by_reason = select(ClaimRow.reason, sa.func.count(), sa.func.min(col(ClaimRow.queued_at)))
    rows = tx.exec(by_reason.where(ClaimRow.stage == Stage.WAITING).group_by(ClaimRow.reason)).all()
    moment, readings = now().timestamp(), []
    for cause in ("quota", "cluster"):
        alike = [(count, since) for reason, count, since in rows if waits.cause(reason) == cause]
        longest = max((moment - since for _, since in alike if since), default=0)
        labels = {"service": "quota", "waits_for": cause}
        readings += [LENGTH.at(sum(count for count, _ in alike), **labels), LONGEST.at(longest, **labels)]
    return readings


def _gpus(tx: Transaction) -> list[Reading]:
    offered, held = Counter[str](), Counter[str]()
    for node in usage.cluster(tx, SERVICE, Nothing()).nodes:
        for pool in node.gpus:
            taken = sum(holder.gpus for holder in pool.holders)
            held[pool.model] += taken
            offered[pool.model] += taken + pool.free
    return [
        gauge.at(count, service="quota", model=model)
        for gauge, counts in ((OFFERED, offered), (HELD, held))
        for model, count in counts.items()
    ]
