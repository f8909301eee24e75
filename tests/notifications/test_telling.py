"""What becomes of events that repeat, come late or come in floods, on the service's real database."""

from datetime import timedelta
from functools import partial

import pytest

from ocean_notifications import channels, delivery, digests, inbox, occasions, recipients, telling
from ocean_notifications.tables import Channel, DigestRow
from ocean_shared.clock import now
from ocean_shared.contracts.auth import User
from ocean_shared.contracts.efficiency import NodeGpus
from ocean_shared.contracts.messages import Caller, Event, Person
from ocean_shared.contracts.notifications import ChannelsChange, NewSmtp, NotificationFilter
from ocean_shared.contracts.readings import GpuState, Trouble
from ocean_shared.contracts.scheduling import NodeState
from ocean_shared.contracts.workloads import Demand, Run, StopWarning, Workload
from ocean_shared.ids import new_id
from ocean_shared.keyed import Signals
from ocean_shared.problems import Refusal
from tests.lab.stores import database_of, open_migrated
from tests.notifications.receivers import webhook_server

OWNER, ADMIN = Person(id="usr-1", name="Owner"), Person(id="usr-2", name="Admin")


@pytest.fixture
async def db(store, tmp_path):
    db = database_of("notifications", tmp_path)
    open_migrated(db)
    await db.write(channels.ensure)
    await db.write(recipients.follow_all, [user(OWNER), user(ADMIN, role="admin")])
    smtp = NewSmtp(host="127.0.0.1", sender="ocean@example.org")
    await db.write(channels.change, Caller(), ChannelsChange(smtp=smtp, webhook_url="http://127.0.0.1/"))
    yield db
    db.close()


def user(person, **fields):
    usual = {"version": 1, "email": "a@example.org", "status": "active", "role": "researcher", "created_at": now()}
    return User(**dict(person) | usual | fields, notice=None, ssh_keys=[])


def event(state, actor=None, at=None):
    return Event(id=new_id("evt"), at=at or now(), actor=actor, object=state)


def workload(**fields):
    absent = ["required_node", "node", "gpu_model", "exit_code", "admitted_at", "started_at", "ended_at"]
    usual = {"id": new_id("job"), "version": 1, "kind": "job", "owner": OWNER, "name": "train", "status": "succeeded"}
    usual |= {"type": "cpu", "demand": Demand(cpus=1, memory="1Gi", gpus=0), "image": "host", "volumes": []}
    usual |= {"reason": "", "attempt": 1, "created_at": now()}
    return Workload(**dict.fromkeys(absent) | usual | fields, stopping=False, simulated=False, deleted=False)


def run(ending, attempt=1):
    unknown = dict.fromkeys(["failed_on", "started_at", "exit_code"])
    return Run(attempt=attempt, nodes=["a"], ended_at=now(), ending=ending, reason="", **unknown)


async def hear(db, verb, *events, by=telling.hear_of_workload):
    await db.write(lambda tx: [change(tx) for each in events if (change := by(verb, each))])


async def told(db, person=OWNER):
    listed = await db.read(inbox.list_notifications, Caller(**dict(person)), NotificationFilter(limit=500))
    return [each.text for each in reversed(listed.items)]


async def test_an_end_is_told_once_however_often_it_is_delivered_and_a_later_end_again(db):
    failed = event(workload(id="job-1", status="failed"))
    await hear(db, "ended", failed, failed)
    await hear(db, "ended", event(workload(id="job-1", attempt=2)), failed)

    assert await told(db) == ['Job "train" failed.', 'Job "train" succeeded.']


def test_a_jobs_start_and_a_sweeps_runs_ask_nothing_of_the_database():
    start = [("submitted", "queued"), ("updated", "queued"), ("admitted", "starting"), ("started", "running")]
    heard = [(verb, event(workload(status=status), OWNER)) for verb, status in start]
    heard += [(verb, event(workload(sweep="swp-1"), OWNER)) for verb in ("stopping", "ended", "deleted")]

    assert [verb for verb, each in heard if telling.hear_of_workload(verb, each)] == []


async def test_what_happened_before_the_first_start_is_no_news(db):
    await hear(db, "ended", event(workload(), at=now() - timedelta(minutes=1)))

    assert await told(db) == []


async def test_a_suspended_user_gets_nothing_even_when_an_older_word_of_them_comes_late(db):
    await db.write(recipients.follow, user(OWNER, version=3, status="suspended"))
    await hear(db, "approved", event(user(OWNER, version=2), ADMIN), by=telling.hear_of_user)
    await hear(db, "ended", event(workload()))

    assert await told(db) == []
    assert [await db.read(digests.first, channel) for channel in Channel] == [None, None]


async def test_a_sweeps_jobs_tell_of_no_end_and_of_one_interruption(db):
    for ending in ("preempted", "maintenance", "preempted"):
        await hear(db, "requeued", event(workload(sweep="swp-1", status="queued", attempt=2, last_run=run(ending))))
        await hear(db, "ended", event(workload(sweep="swp-1")))

    [text] = await told(db)
    assert "interrupted" in text


async def test_each_interruption_of_a_job_is_told_and_no_other_return_to_the_queue(db):
    runs = [run("preempted"), run("preempted"), run("machine", 3), run("maintenance", 4)]
    await hear(db, "requeued", *(event(workload(id="job-1", status="queued", last_run=each)) for each in runs))

    preempted, moved = await told(db)
    assert "preempted" in preempted and "maintenance" in moved


async def test_a_warning_is_told_once_and_again_when_its_time_changes(db):
    soon, later = (StopWarning(at=now() + timedelta(days), ending="lifetime", reason="") for days in (1, 2))
    instance = {"id": "ins-1", "kind": "instance", "status": "running"}
    await hear(db, "updated", *(event(workload(**instance, warning=each)) for each in (soon, soon, None, later)))

    assert len(await told(db)) == 2


async def test_only_admins_are_told_of_a_node_that_was_set_aside(db):
    node = NodeState(name="gpu-3", version=1, drained=None, set_aside="Three Jobs failed there.", retry=[])
    for verb in ("suspected", "set_aside"):
        await hear(db, verb, event(node), by=partial(telling.hear, occasions.of_node))

    assert (await told(db, ADMIN), await told(db)) == (["Node gpu-3 was set aside. Three Jobs failed there."], [])


async def test_admins_are_told_of_a_gpus_new_trouble_once_a_day(db):
    gpus = [
        GpuState(f"GPU-{index}", index, "A100", False, [], False, *[None] * 5, trouble, "")
        for index, trouble in enumerate(Trouble)
    ]
    today = now()
    for new in (["GPU-0"], ["GPU-1"], [], ["GPU-1"]):
        node = NodeGpus(node="gpu-3", version=1, heard_at=None, problem=None, gpus=gpus, newly_troubled=new)
        await hear(db, "changed", event(node, at=today), by=partial(telling.hear, occasions.of_gpus))

    assert sorted(await told(db, ADMIN)) == [
        "GPU 0 of node gpu-3 has hardware errors, and is not offered.",
        "GPU 1 of node gpu-3 is used by a process outside Ocean, and is not offered.",
    ]
    assert await told(db) == []


async def test_a_flood_is_bounded_and_does_not_crowd_out_other_news(db):
    await hear(db, "ended", *(event(workload()) for _ in range(inbox.MAX_PER_USER + 10)))
    await hear(db, "ended", event(workload(kind="instance", status="stopped")))

    listed = await db.read(inbox.list_notifications, Caller(**dict(OWNER)), NotificationFilter())
    assert listed.unread == inbox.MAX_PER_USER
    for channel in Channel:
        digest = (await db.read(digests.first, channel)).waiting
        assert (len(digest.lines), digest.more) == (21, 490)
        assert "was stopped" in digest.lines[-1].text


async def test_what_comes_during_a_delivery_is_kept_for_the_next(db):
    await hear(db, "ended", event(workload(name="first")))
    taken = await db.read(digests.first, Channel.SMTP)
    await hear(db, "ended", event(workload(name="second")))
    await db.write(digests.settle, taken, 300)

    left = await db.read(digests.first, Channel.SMTP)
    assert [line.text for line in left.waiting.lines] == ['Job "second" succeeded.']


async def test_an_older_copy_of_the_service_neither_sends_nor_removes_a_digest(db, tmp_path):
    with webhook_server() as hook:
        await db.write(channels.change, Caller(), ChannelsChange(webhook_url=hook.url))
        await hear(db, "ended", event(workload()))
        newer = database_of("notifications", tmp_path)
        newer.open()
        newer.close()

        with pytest.raises(Refusal, match="newer copy"):
            await db.write(digests.settle, await db.read(digests.first, Channel.WEBHOOK), 300)
        with pytest.raises(Refusal, match="newer copy"):
            await delivery.keep_sending(db, Signals(), 300, Channel.WEBHOOK)

        assert hook.paths == []


async def test_after_a_burst_of_messages_the_rest_wait_as_one(db):
    sent = 0
    for _ in range(digests.BURST + 5):
        await hear(db, "ended", event(workload()))
        if (row := await db.read(digests.first, Channel.SMTP)).due_at <= now():
            await db.write(digests.settle, row, 300)
            sent += 1

    assert (sent, len(row.waiting.lines)) == (digests.BURST, 5)
    assert row.due_at <= now() + timedelta(seconds=300)


async def test_failures_are_retried_ever_more_slowly_and_given_up_after_a_day(db):
    await hear(db, "ended", event(workload()))

    def fail_until_given_up(tx):
        pauses = []
        while row := digests.first(tx, Channel.SMTP):
            before = now()
            digests.postpone(tx, DigestRow(**dict(row)))
            pauses.append((row.due_at - before).total_seconds())
        return pauses

    pauses = await db.write(fail_until_given_up)
    assert pauses[0] < pauses[8] < pauses[20]
    assert 23 <= sum(pauses) / 3600 <= 25
