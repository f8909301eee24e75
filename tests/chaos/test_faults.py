"""The short run: each kind of fault once, with two of each service on three NATS nodes."""

import pytest

from tests.chaos import verdict
from tests.chaos.faults import KINDS
from tests.chaos.run import run
from tests.chaos.work import Plan


@pytest.mark.timeout(900)
def test_nothing_is_lost_when_each_part_fails_while_users_work(cluster, tmp_path):
    if not cluster.state:
        pytest.skip("FAULTS ARE ONLY STRUCK ON THE SEALED CLUSTER")

    assert run(tmp_path, cluster, seed=1, jobs=40, faults=len(KINDS), replicas=2, longest=1.5) == []


@pytest.mark.parametrize(
    ("ledger", "finding"),
    [
        ("+ a.1 1\n- a.1 1\n+ a.1 1\n- a.1 1\n+ b.1 2", "a was started 2 times"),
        ("+ a.1 1\n- a.1 1", "b was started 0 times"),
        ("+ a.1 1\n+ b.1 2\n- a.1 1\n- b.1 2", "with b.1 its owner used 3 GPUs of 2"),
    ],
)
def test_the_verdict_finds_what_it_looks_for(ledger, finding):
    plans = dict.fromkeys("ab", Plan(gpus=1, lines=1, seconds=0, exit_code=0, cancelled=False))

    assert list(verdict.of_ledger(ledger, plans)) == [finding]


def test_the_verdict_excuses_only_the_attempt_that_was_cut_off():
    plans = dict.fromkeys("ab", Plan(gpus=1, lines=1, seconds=0, exit_code=0, cancelled=False))
    ledger = "+ a.1 1\n+ a.2 1\n- a.2 1\n+ b.1 1\n+ b.2 1\n- b.2 1"

    assert list(verdict.of_ledger(ledger, plans, cut={"a.1"})) == ["b was started 2 times"]
