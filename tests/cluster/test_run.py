"""When `tests/cluster/run` and the fixture do without a sealed cluster."""

import subprocess
from pathlib import Path

import pytest

from tests.cluster.handle import Cluster, NoCluster

RUN = Path(__file__).with_name("run")


def run(line: str, **env: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([RUN, "sh", "-c", line], env={"PATH": "/usr/bin:/bin"} | env, capture_output=True, text=True)


def test_a_machine_that_cannot_host_it_says_why_and_runs_the_command(tmp_path: Path) -> None:
    (tmp_path / "uname").touch(0o755)
    (tmp_path / "uname").write_text("#!/bin/sh\necho Linux riscv64\n")
    done = run("echo $OCEAN_TEST_NO_CLUSTER; exit 3", PATH=f"{tmp_path}:/usr/bin:/bin", HOME=str(tmp_path))
    assert (done.stdout, done.returncode) == ("it needs Linux on x86_64\n", 3)
    assert "NO TEST CLUSTER: it needs Linux on x86_64" in done.stderr


def test_a_named_cluster_is_used_as_it_is(tmp_path: Path) -> None:
    named = {"HOME": str(tmp_path), "OCEAN_TEST_KUBECONFIG": "mine"}
    assert run("echo $OCEAN_TEST_KUBECONFIG", **named, OCEAN_TEST_REGISTRY="lab:5000").stdout == "mine\n"
    assert "OCEAN_TEST_REGISTRY" in run("true", **named).stderr


def test_a_developers_own_kubeconfig_is_not_taken(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("KUBECONFIG", "production")
    monkeypatch.delenv("OCEAN_TEST_KUBECONFIG", raising=False)
    monkeypatch.delenv("OCEAN_TEST_REGISTRY", raising=False)
    with pytest.raises(NoCluster):
        Cluster.connect()
