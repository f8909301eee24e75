"""What is particular to a Job that is a pod."""

import asyncio

import pytest

from ocean_workloads.runtimes.kubernetes import Patience
from ocean_workloads.runtimes.port import Cause, Ended, Output, Running, RuntimeUnavailable, Unplaceable

pytestmark = pytest.mark.kubernetes

NEVER_RAN = Output(b"", final=True)


async def test_a_job_gets_its_text_unchanged_and_nothing_of_the_cluster(lab):
    odd = "/root/volumes/실험 'a' \"b\" $(HOME) $$:c"
    launch = lab.launch(
        """echo "$ODD" '$(ODD) $$'; pwd; echo /root/volumes/*; echo "$NVIDIA_VISIBLE_DEVICES [$OCEAN_KIT_TOKEN]"
        test -e /var/run/secrets || echo no token; touch /dataset/x 2>/dev/null || echo read-only
        dd if=/dev/zero of=/dev/shm/x bs=1M count=80 2>/dev/null && echo roomy; exit 3""",
        mounts=[await lab.volume(), await lab.volume(odd)],
        env={"ODD": "$(PATH) $$ 한"},
        memory_bytes=256 << 20,
    )
    await asyncio.gather(lab.runtime.start(launch), lab.runtime.start(launch))
    assert await lab.runtime.observe(launch.attempt) is not None
    assert await lab.becomes(launch.attempt, Ended) == Ended(Cause.EXITED, 3)

    await lab.open()
    await lab.runtime.start(launch)
    assert await lab.runtime.observe(launch.attempt) == Ended(Cause.EXITED, 3)
    lines = ["$(PATH) $$ 한 $(ODD) $$", "/root/volume", odd, "void []", "no token", "read-only", "roomy", ""]
    assert await lab.output(launch.attempt) == Output("\n".join(lines).encode(), final=True)

    await lab.runtime.remove(launch.attempt)
    assert await lab.runtime.observe(launch.attempt) is None
    assert await lab.objects("pods", launch.attempt.workload) == []
    assert (await lab.output(launch.attempt)).lost


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"image": "busybox:no-such-tag"}, Cause.NO_SUCH_IMAGE),
        ({"image": "Not/An:Image:"}, Cause.NO_SUCH_IMAGE),
        ({"env": {"A=B": "rejected by the API server"}}, Cause.CANNOT_START),
    ],
)
async def test_a_job_that_can_never_start_ends_and_leaves_no_pod_trying(lab, changes, cause):
    job = await lab.job("true", **changes)
    assert await lab.output(job) == NEVER_RAN
    assert (await lab.becomes(job, Ended)).cause == cause
    assert await lab.objects("pods", job.workload) == []


async def test_a_missing_kit_image_is_put_to_the_admin(lab):
    await lab.open(kit_image=f"{lab.cluster.registry}/ocean/kit:never-pushed")
    job = await lab.job("true")
    ended = await lab.becomes(job, Ended)
    assert ended.cause == Cause.CANNOT_START
    assert "make images push" in ended.detail
    assert await lab.output(job) == NEVER_RAN


async def test_running_out_of_memory_is_told_from_exiting_with_137(lab):
    greedy = await lab.job("echo before; sleep 1; dd if=/dev/zero of=/dev/null bs=200M count=1; sleep 1; exit 137")
    plain = await lab.job("exit 137")
    assert await lab.becomes(plain, Ended) == Ended(Cause.EXITED, 137)
    assert await lab.becomes(greedy, Ended) == Ended(Cause.OUT_OF_MEMORY, 137)
    assert (await lab.output(greedy)).data.startswith(b"before\n")


async def test_a_pod_that_an_admin_deletes_or_evicts_says_so_and_keeps_its_last_words(lab):
    line = "trap 'echo bye; exit 1' TERM; echo ready; while :; do sleep 0.1; done"
    deleted, evicted = await lab.job(line), await lab.job(line)
    for job in (deleted, evicted):
        await lab.output(job, until=b"ready\n")
    await lab.kubectl("delete", "pod", "-l", f"ocean.dev/workload={deleted.workload}", "--wait=false")
    name = (await lab.objects("pods", evicted.workload))[0].removeprefix("pod/")
    eviction = f'{{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {{"name": "{name}"}}}}'
    path = f"/api/v1/namespaces/{lab.namespace}/pods/{name}/eviction"
    await lab.kubectl("create", "--raw", path, "-f", "-", input=eviction)

    for job, cause in ((deleted, Cause.REMOVED), (evicted, Cause.EVICTED)):
        rest = await lab.output(job, len(b"ready\n"))
        assert rest.data.endswith(b"bye\n")
        assert not rest.lost
        assert (await lab.becomes(job, Ended)).cause == cause


async def test_a_stopped_job_keeps_its_pod_for_its_output(lab):
    job = await lab.job("trap '' TERM; echo ready; sleep 600")
    await lab.becomes(job, Running)
    await lab.runtime.stop(job, 1)
    await lab.runtime.stop(job, 600)
    assert await lab.becomes(job, Ended) == Ended(Cause.EXITED, 137)
    assert await lab.output(job) == Output(b"ready\n", final=True)


async def test_a_program_behind_a_shell_gets_its_grace_and_ends_as_soon_as_it_has_saved(lab):
    saves = "trap 'echo saving; until test -e /tmp/saved; do sleep 0.1; done; echo saved; exit' TERM"
    program = f"{saves}; echo ready; sleep 600 & wait"
    job = await lab.job('sh -c "$PROGRAM"; echo never', env={"PROGRAM": program})
    await lab.output(job, until=b"ready\n")
    await lab.runtime.stop(job, 600)
    await lab.output(job, until=b"saving\n")

    await lab.open()
    await lab.runtime.stop(job, 600)
    assert await lab.runtime.observe(job) == Running()
    (pod,) = await lab.objects("pods", job.workload)
    await lab.kubectl("exec", pod, "--", "sh", "-c", "(sleep 0.2; touch /tmp/saved) >/dev/null 2>&1 &")
    assert await lab.becomes(job, Ended) == Ended(Cause.EXITED, 143)
    assert await lab.output(job) == Output(b"ready\nsaving\nsaved\n", final=True)


async def test_a_job_beyond_its_own_room_on_the_disk_is_told_from_an_eviction(lab):
    await lab.open(scratch_bytes=1 << 20)
    job = await lab.job("dd if=/dev/zero of=/tmp/large bs=1M count=8; sleep 600")
    assert (await lab.becomes(job, Ended)).cause == Cause.OUT_OF_DISK


async def test_a_job_is_stopped_by_deleting_its_pod_when_the_kit_will_not_listen(lab):
    job = await lab.job("sleep 600")
    await lab.becomes(job, Running)
    await lab.open(secret="another")
    with pytest.raises(RuntimeUnavailable, match="cannot reach its output"):
        await lab.runtime.read_output(job, 0, 100, 0)
    await lab.runtime.stop(job, 1)
    assert (await lab.becomes(job, Ended)).cause == Cause.EXITED


async def test_a_stop_that_never_reached_the_kit_is_enforced_after_a_restart(lab):
    job = await lab.job("sleep 600")
    await lab.becomes(job, Running)
    await lab.runtime.close()
    await lab.kubectl("annotate", "pods", "--all", "ocean.dev/stop-by=1")
    await lab.open()
    assert (await lab.becomes(job, Ended)).cause == Cause.EXITED


async def test_a_pod_that_does_not_fit_is_gone_before_it_is_called_unplaceable(lab):
    await lab.open(patience=Patience(unschedulable=0.2))
    job = await lab.job("true", gpus=1000)
    assert "nvidia.com/gpu" in (await lab.becomes(job, Unplaceable)).reason
    assert await lab.objects("pods", job.workload) == []
    assert await lab.output(job) == NEVER_RAN
