"""The audit tells a hardware change from a mistake, and both from a node with several cards."""

import pytest

from ocean_gpu_catalog import inventory
from ocean_shared.clock import now
from ocean_shared.contracts.efficiency import NodeGpus
from ocean_shared.contracts.nodes import GpuReport, NodeReport, NodeReports
from ocean_shared.contracts.readings import GpuState
from tests.gpu_catalog.clusters import job

V100, A100, RTX = "Tesla V100-SXM2-32GB", "A100-SXM4-80GB", "Quadro RTX 8000"
JAN, NEXT_DAY, MAR, MAY = "2024-01-10", "2024-01-11", "2024-03-10", "2024-05-10"
NODES = {
    "a type beside its driver's name": ([("conf", JAN, "v100"), ("driver", JAN, V100)], []),
    "slices of one parent": ([("conf", JAN, "4g.40gb", "3g.40gb", "2g.20gb"), ("driver", JAN, A100)], []),
    "an unknown word": ([("conf", JAN, "big"), ("driver", JAN, A100)], []),
    "a slice of another size of card": ([("conf", JAN, "1g.5gb"), ("driver", JAN, A100)], ["mistake"]),
    "the configuration is wrong": ([("conf", JAN, "v100"), ("driver", JAN, A100)], ["mistake"]),
    "a swap": ([("driver", JAN, V100), ("driver", MAR, A100)], ["hardware_change"]),
    "a swap and back": ([("driver", JAN, V100), ("driver", MAR, A100), ("driver", MAY, V100)], ["hardware_change"]),
    "a swap from one day to the next": (
        [("driver", JAN, V100), ("conf", JAN, "v100"), ("driver", NEXT_DAY, A100), ("conf", NEXT_DAY, "a100")],
        ["hardware_change"],
    ),
    "a swap that the configuration missed": (
        [("driver", JAN, V100), ("conf", JAN, "v100"), ("driver", MAR, A100), ("conf", MAY, "v100")],
        ["hardware_change", "mistake"],
    ),
    "wrong for a while": ([("driver", JAN, A100), ("conf", MAR, "v100"), ("driver", MAY, A100)], ["mistake"]),
    "two cards": ([("driver", JAN, V100, A100), ("conf", JAN, "v100", "a100")], ["mixed_node"]),
    "two cards and a third word": ([("driver", JAN, V100, A100), ("conf", JAN, "t4")], ["mistake", "mixed_node"]),
    "two types and no driver": ([("conf", JAN, "v100", "a100")], ["unclear"]),
}


@pytest.mark.parametrize("case", NODES)
async def test_what_was_seen_on_a_node_is_judged(cedar, case):
    files, judgements = NODES[case]
    for kind, day, *names in files:
        gres = ",".join(f"gpu:{name}:1" for name in names)
        await (cedar.driver(day, *names) if kind == "driver" else cedar.configured(day, gres))

    assert sorted(conflict.judgement for conflict in (await cedar.audit()).items) == judgements


async def test_a_slice_its_card_and_a_quadro_at_one_time_are_a_mistake_with_all_three_as_evidence(cedar):
    await cedar.configured(JAN, "gpu:4g.40gb:2")
    await cedar.driver(JAN, A100)
    await cedar.jobs(job(7, f"{JAN}T13:00", gpus="quadro_rtx_8000=1"), job(8, JAN, gpus="4g.40gb=1"))

    node, its_job = (await cedar.audit()).items

    assert (node.kind, node.node, node.judgement) == ("several_cards", "n1", "mistake")
    assert {seen.raw for seen in node.evidence} == {"4g.40gb", A100, "quadro_rtx_8000"}
    assert (its_job.job, its_job.judgement, its_job.at.hour) == ("7", "mistake", 13)


async def test_the_same_three_with_both_cards_from_the_driver_are_one_mixed_node(cedar):
    await cedar.configured(JAN, "gpu:4g.40gb:2")
    await cedar.driver(JAN, A100, RTX)

    [node] = (await cedar.audit()).items

    assert (node.judgement, {seen.raw for seen in node.evidence}) == ("mixed_node", {"4g.40gb", A100, RTX})


async def test_jobs_are_judged_by_the_card_of_their_time(cedar):
    await cedar.driver(JAN, V100)
    await cedar.driver(MAR, A100)
    await cedar.jobs(
        job(1, "2024-01-09"),
        job(2, "2024-02-10"),
        job(3, "2024-02-11", gpus="a100=1"),
        job(4, "2024-02-12", gpus="t4=1"),
        job(5, MAY),
        job(6, MAY, gpus="2"),
    )

    assert [conflict.job for conflict in (await cedar.audit(kind="job")).items] == ["4", "5"]


async def test_old_jobs_of_a_replaced_card_are_a_change_and_a_stray_one_is_a_mistake(cedar):
    await cedar.configured(MAY, "gpu:a100:4", "n[1-3]")
    await cedar.jobs(
        *(job(10 + day, f"2024-01-0{day}") for day in (1, 2, 3)),
        job(20, JAN, nodes="n2", gpus="a100=1"),
        job(29, MAR, nodes="n2"),
        job(30, MAR, nodes="n3"),
    )

    assert {conflict.job: conflict.judgement for conflict in (await cedar.audit(kind="job")).items} == {
        **dict.fromkeys(["11", "12", "13"], "hardware_change"),
        "29": "mistake",
        "30": "unclear",
    }


async def test_a_job_on_several_nodes_is_listed_once_and_only_where_a_type_fits_none(cedar):
    await cedar.rule("V100-32GB", nodes="n1")
    await cedar.rule("T4", nodes="n[2-3]")

    await cedar.jobs(job(1, MAY, nodes="n[1-2]", gpus="v100=1,t4=1"), job(2, MAY, nodes="n[1-3]", gpus="v100=3"))

    assert [(each.job, each.node) for each in (await cedar.audit(kind="job")).items] == [("2", "n2")]


async def test_pages_have_each_conflict_once(cedar):
    for cluster in ("beluga", "cedar"):
        await cedar.imports("NodeName=n1 Gres=gpu:t4:1\n", cluster=cluster)
        await cedar.jobs(*(job(id, MAY) for id in range(1, 5)), cluster=cluster)
    whole, paged, after = await cedar.audit(), [], "0"

    while after:
        page = await cedar.audit(limit=3, after=after)
        paged, after = paged + page.items, page.next

    assert whole.counts == {"job": 8, "several_cards": 2, "label": 0}
    assert paged == whole.items and len({conflict.id for conflict in paged}) == 10


@pytest.mark.parametrize(
    ("label", "drivers", "judgement"),
    [
        ("NVIDIA-A100-SXM4-80GB", [A100], None),
        ("NVIDIA-A100-SXM4-80GB-MIG-1g.10gb", [A100], None),
        ("NVIDIA-A100-SXM4-80GB-SHARED", [A100], None),
        ("", [A100], None),
        ("NVIDIA-A100-SXM4-80GB", [], None),
        ("NVIDIA-A100-SXM4-40GB", [A100], "mistake"),
        ("Tesla-T4-SHARED", [A100], "mistake"),
        ("NVIDIA-A100-SXM4-80GB", [A100, RTX], "mixed_node"),
    ],
)
async def test_oceans_own_labels_are_compared_with_its_drivers(cedar, label, drivers, judgement):
    node = NodeReport(name="own", millicpus=1000, memory_bytes=2**30, gpus=[GpuReport(product=label, count=2)])
    await cedar.db.write(inventory.record, NodeReports(version=1, nodes=[node]))
    unread = dict.fromkeys(["use", "memory_bytes", "total_memory_bytes", "watts", "celsius", "trouble"])
    gpus = [GpuState("GPU-0", 0, name, True, [], False, detail="", **unread) for name in drivers]

    audit = await cedar.audit([NodeGpus(node="own", version=1, heard_at=now(), problem=None, gpus=gpus)])

    assert [(each.kind, each.judgement) for each in audit.items] == ([("label", judgement)] if judgement else [])
