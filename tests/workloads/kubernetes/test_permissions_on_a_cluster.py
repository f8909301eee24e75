"""The roles in the manual are enough."""

import json
import re
from pathlib import Path

import pytest

from ocean_workloads.keeper import files
from ocean_workloads.runtimes.kubernetes import AgentPlan
from ocean_workloads.runtimes.port import Cause, Ended, Running
from tests.workloads.kubernetes.lab import new_access

pytestmark = pytest.mark.kubernetes

ROLES = re.search(r"```yaml\n(.*?)```", (Path(__file__).parents[3] / "docs/kubernetes.md").read_text(), re.DOTALL)[1]


async def test_an_account_with_only_the_documented_roles_runs_jobs_and_instances(lab, sealed, tmp_path):
    account = f"--serviceaccount={lab.namespace}:ocean"
    await lab.kubectl("apply", "-f", "-", input=ROLES)
    await lab.kubectl("create", "serviceaccount", "ocean")
    await lab.kubectl("create", "rolebinding", "ocean", "--role=ocean", account)
    await lab.kubectl("create", "clusterrolebinding", lab.namespace, "--clusterrole=ocean-cluster", account)
    config = json.loads(await lab.kubectl("config", "view", "--flatten", "--minify", "-o", "json"))
    config["users"][0]["user"] = {"token": (await lab.kubectl("create", "token", "ocean")).strip()}
    (tmp_path / "kubeconfig").write_text(json.dumps(config))
    await lab.kubectl("delete", "networkpolicies", "--all")
    for _ in ("make", "update"):
        runtime = await lab.open(kubeconfig=str(tmp_path / "kubeconfig"), agent=AgentPlan(lab.cluster.agent_image))
        assert runtime.limitations() == []
    runtime = await lab.open(kubeconfig=str(tmp_path / "kubeconfig"))

    mount = await lab.volume()
    assert (await runtime.ask_keeper(mount.volume, files.measure, {}))["files"] == 0
    instance = lab.launch("", command=None, access=new_access(), mounts=[mount])
    await runtime.ensure_port(instance.attempt.workload)
    await runtime.start(instance)
    job = await lab.job("echo ready; sleep 600", mounts=[mount])
    await lab.output(job, until=b"ready\n")
    await runtime.stop(job, 30)
    assert await lab.becomes(job, Ended) == Ended(Cause.EXITED, 143)
    assert await lab.objects("pods", job.workload)
    await lab.becomes(instance.attempt, Running)
    await runtime.set_access(instance.attempt, new_access())

    ranks = lab.ranks("true")
    for rank in ranks:
        await runtime.start(rank)
    for rank in ranks:
        assert await lab.becomes(rank.attempt, Ended) == Ended(Cause.EXITED, 0)

    for attempt in (job, *(rank.attempt for rank in ranks)):
        await runtime.remove(attempt)
    await runtime.remove(instance.attempt)
    await runtime.release_port(instance.attempt.workload)
    await runtime.remove_volume(mount.volume)
    own = f"ocean.dev/installation={lab.installation}"
    assert await lab.kubectl("get", "pods,secrets,services,daemonsets", "-l", own, "-o", "name") == ""
