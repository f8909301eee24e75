"""Shows the queue to whoever asks, as far as they may see it, and lets admins change its rules."""

from bisect import bisect_right

from ocean_quota import recent_use, rules
from ocean_quota.changes import QUEUE
from ocean_quota.queue.survey import Entry, Survey, told
from ocean_quota.tables import SchedulingRow
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, Nothing, Paging, Person
from ocean_shared.contracts.scheduling import SCHEDULING, Queue, QueueEntry, Scheduling, SchedulingChange, Standing
from ocean_shared.problems import invalid
from ocean_shared.store import acts
from ocean_shared.store.transaction import Transaction

MAX_STANDINGS = 500


def get_rules(tx: Transaction, caller: Caller, _: Nothing) -> Scheduling:
    return rules.current(tx)


def change_rules(tx: Transaction, caller: Caller, change: SchedulingChange) -> Scheduling:
    before = rules.current(tx)
    changed = {name: value for name, value in change.given.items() if value != getattr(before, name)}
    if not changed:
        return before
    after = before.model_copy(update=changed | {"version": before.version + 1})
    tx.merge(SchedulingRow(rules=after))
    if "half_life" in changed:
        recent_use.recount(tx)
    tx.emit(SCHEDULING, "updated", after, caller)
    written = after.model_dump(mode="json", include=set(changed))
    detail = ", ".join(f"{name}={'null' if value is None else value}" for name, value in written.items())
    acts.record(tx, caller, AuditAction.SCHEDULING_UPDATED, detail=detail)
    tx.touch(QUEUE)
    return after


def queue(survey: Survey, caller: Caller, paging: Paging, show_names: bool) -> Queue:
    """Pages go by place, as an id would tell of another's workload."""
    first = bisect_right(survey.entries, _place(paging.after), key=lambda entry: entry.prospect.place)
    shown = survey.entries[first : first + paging.limit]
    return Queue(
        items=[_entry(entry, caller, show_names) for entry in shown],
        next=str(shown[-1].prospect.place) if first + len(shown) < len(survey.entries) else None,
        waiting=sum(entry.count for entry in survey.entries),
        standings=_standings(survey, caller, show_names),
    )


def _place(after: str | None) -> int:
    if after and not after.isdecimal():
        raise invalid("invalid_request", "Pass the `next` of the page before as `after`.", "after")
    return int(after or 0)


def _entry(entry: Entry, caller: Caller, show_names: bool) -> QueueEntry:
    claim, label = entry.claim, entry.label
    visible = caller.may_see(claim.owner_id)
    return QueueEntry(
        id=claim.id if visible else None,
        name=claim.name if visible else None,
        sweep=label.sweep if visible else None,
        owner=Person(id=claim.owner_id, name=label.owner_name) if visible or show_names else None,
        kind=claim.kind,
        demand=claim.demand,
        preemptible=claim.preemptible,
        bumped=claim.bumped_at is not None,
        count=entry.count,
        reason=label.reason if visible else "Waiting for its turn.",  # it may name their group or grant
        forecast=told(entry.prospect),
    )


def _standings(survey: Survey, caller: Caller, show_names: bool) -> list[Standing]:
    names = {caller.id: caller.name} | {entry.claim.owner_id: entry.label.owner_name for entry in survey.entries}
    return [
        Standing(
            owner=Person(id=owner_id, name=names[owner_id]) if show_names or caller.may_see(owner_id) else None,
            recent_use=survey.recent_use.get(owner_id, 0) / 3600,
        )
        for owner_id in sorted(list(names)[:MAX_STANDINGS], key=lambda each: survey.recent_use.get(each, 0))
    ]
