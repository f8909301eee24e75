"""Takes in what the runtime says of an attempt, and decides at its end whether another follows."""

from ocean_shared.clock import now
from ocean_shared.contracts.workloads import Ending, Kind, Run, Status
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import attempts, rules
from ocean_workloads.lifecycle.ranks import Failing, RankEnd, Sight
from ocean_workloads.runtimes.port import Cause, Ended, Running, Starting, Unplaceable
from ocean_workloads.tables import Runs, WorkloadRow

RUNS_KEPT = 50


def observe(tx: Transaction, row: WorkloadRow, seen: Sight) -> None:
    """Of the current attempt, which is starting or running."""
    match seen:
        case Starting(reason) if row.status is Status.STARTING:
            attempts.explain(tx, row, reason)
        case Running(ssh_host, image_digest) if row.status is Status.STARTING:
            row.ssh_host, row.image_digest = ssh_host, image_digest
            attempts.start(tx, row)
        case Failing(first) if not row.stopping:
            row.failure = first
            attempts.wind_down(tx, row, _which_rank(row, first.rank))
        case Unplaceable(reason) if not row.stopping and row.status is Status.STARTING:
            _unplace(tx, row, reason)
        case Unplaceable():
            _finish(tx, row, RankEnd(rank=0, ended=Ended(Cause.REMOVED)))
        case RankEnd():
            _finish(tx, row, seen)


def _unplace(tx: Transaction, row: WorkloadRow, reason: str) -> None:
    row.unplaced += 1
    if row.kind is Kind.JOB and row.unplaced >= rules.MAX_UNPLACED:
        gave_up = f"No node took it in {rules.MAX_UNPLACED} tries. {reason} Tell an admin."
        attempts.end(tx, row, Status.FAILED, gave_up)
    else:
        attempts.requeue(tx, row, f"Back in the queue, in its old place. {reason}")


def _finish(tx: Transaction, row: WorkloadRow, end: RankEnd) -> None:
    ended = end.ended
    if row.kind is Kind.JOB:
        row.exit_code, row.spooled = ended.exit_code, row.attempt
        row.image_digest = ended.image_digest or row.image_digest
        if ended.unconfirmed and not row.retries:  # whoever asks for retries has asked for one beside it too
            row.fenced = row.attempt
        if row.status is Status.STARTING and ended.cause in (Cause.EXITED, Cause.OUT_OF_MEMORY):
            attempts.start(tx, row)  # too quick to have been seen running
    if row.stop_reason:
        _keep_run(row, end, Ending.STOPPED, row.stop_reason)
        attempts.end(tx, row, rules.STOPPED_AS[row.kind], row.stop_reason)
    elif (eviction := row.eviction) and not ended.unprompted and (row.signalled or not row.started_at):
        _keep_run(row, end, eviction.ending, eviction.reason)
        if (status := rules.after_eviction(row.kind, eviction.ending)) is Status.QUEUED:
            attempts.requeue(tx, row, f"{eviction.reason} It is back in the queue.")
        else:
            attempts.end(tx, row, status, eviction.reason)
    else:
        _finish_unasked(tx, row, end)


def _finish_unasked(tx: Transaction, row: WorkloadRow, end: RankEnd) -> None:
    rank, ended = end.rank, end.ended
    node, ending = row.nodes[rank], rules.ending_of(ended)
    status, what, way_out = rules.outcome(row.kind, ended, row.demand, row.image, node)
    if status is Status.FAILED and row.demand.ranks > 1:
        what = f"{_which_rank(row, rank)} {what}"
    may_be_the_node = status is Status.FAILED and ended.cause not in (
        Cause.NO_SUCH_IMAGE,
        Cause.BAD_INPUT,
        Cause.REMOVED,
    )
    _keep_run(row, end, ending, what, node if may_be_the_node else None)
    if row.kind is Kind.JOB and ending is Ending.MACHINE and row.machine_failures < rules.MACHINE_RETRIES:
        row.machine_failures += 1
        row.avoid_nodes = sorted({*row.avoid_nodes, node})
        attempts.requeue(tx, row, f"{what} That is not its fault, so it runs again.")
    elif may_be_the_node and row.own_failures < row.retries:
        row.own_failures += 1
        attempts.requeue(tx, row, f"{what} Retry {row.own_failures} of {row.retries} follows.")
    else:
        attempts.end(tx, row, status, f"{what} {way_out}".strip())


def _keep_run(row: WorkloadRow, end: RankEnd, ending: Ending, reason: str, failed_on: str | None = None) -> None:
    run = Run(
        attempt=row.attempt,
        nodes=row.nodes,
        failed_on=failed_on,
        started_at=row.started_at,
        ended_at=now(),
        ending=ending,
        exit_code=row.exit_code,
        reason=reason,
        out_of_memory=end.ended.cause is Cause.OUT_OF_MEMORY,
        totals=end.totals,
    )
    row.runs = Runs([*(row.runs.root if row.runs else []), run][-RUNS_KEPT:])


def _which_rank(row: WorkloadRow, rank: int) -> str:
    return f"Rank {rank} failed on {row.nodes[rank]}."
