"""A user's room for Volumes, as news of grants arrives in any order."""

import itertools
from datetime import timedelta

import pytest

from ocean_shared.clock import now
from ocean_shared.contracts.requests import QuotaRequest
from ocean_shared.quantities import GIB
from ocean_workloads import installation
from ocean_workloads.offer import storage_grants
from ocean_workloads.offer.storage import storage_of
from tests.lab.stores import database_of


def grant(owner, version, status, gib, days=(-1, 1)):
    starts_at, ends_at = (now() + timedelta(number) for number in days)
    fields = {"id": f"req-{owner}", "owner": {"id": owner, "name": ""}, "gpus": 0, "reason": "", "note": ""}
    fields |= {"start": starts_at.date(), "end": ends_at.date(), "starts_at": starts_at, "ends_at": ends_at}
    fields |= {"requested": None, "decided_by": None, "decided_at": now(), "created_at": now()}
    return QuotaRequest(**fields, version=version, status=status, storage=gib * GIB)


@pytest.fixture
async def total_after(tmp_path):
    db = database_of("workloads", tmp_path)
    db.open()
    await db.write(installation.establish, "local")

    async def total_after(*news):
        await db.write(storage_grants.follow_all, list(news))
        return (await db.read(storage_of, news[0].owner.id)).total // GIB

    yield total_after
    db.close()


async def test_only_a_present_grant_above_the_users_own_limit_counts(total_after):
    assert await total_after(grant("a", 2, "approved", 600)) == 600
    assert await total_after(grant("b", 2, "approved", 400)) == 500
    assert await total_after(grant("c", 2, "approved", 600, days=(1, 2))) == 500
    assert await total_after(grant("d", 2, "approved", 600, days=(-2, -1))) == 500


async def test_late_and_repeated_news_does_not_bring_a_revoked_grant_back(total_after):
    life = [(2, "approved", 600), (3, "approved", 700), (4, "revoked", 700)]

    for owner, order in enumerate(itertools.permutations(life)):
        assert await total_after(*(grant(str(owner), *step) for step in order * 2)) == 500
