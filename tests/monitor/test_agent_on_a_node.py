"""The agent's parts for Kubernetes, on folders laid out as other kinds of node have them."""

import hashlib
import socket
from contextlib import ExitStack
from functools import partial
from threading import Thread

import httpx
import pytest

from ocean_monitor.agent.errors import Unanswerable
from ocean_monitor.agent.gpus import Gpus
from ocean_monitor.agent.kubernetes import node as node_module
from ocean_monitor.agent.kubernetes import routes
from ocean_monitor.agent.kubernetes.containers import cgroups_of
from ocean_monitor.agent.kubernetes.door import MAX_HEAD_BYTES, MAX_WAITING, Door, encoded
from ocean_monitor.agent.kubernetes.node import Node
from ocean_monitor.agent.kubernetes.pod_resources import parse
from ocean_monitor.agent.sampler import Agent
from ocean_shared.contracts.readings import Metric, Reading, Report

ID, OTHER = "a" * 64, "b" * 64
SLICE = "kubepods.slice/kubepods-burstable.slice/kubepods-burstable-pod1_2.slice"


@pytest.mark.parametrize(
    "place",
    [
        f"kubepods/burstable/pod1-2/{ID}",
        f"kubepods/pod1-2/crio-{ID}",
        f"{SLICE}/cri-containerd-{ID}.scope",
        f"{SLICE}/crio-{ID}.scope",
        f"{SLICE}/crio-{ID}.scope/container",
        f"kubelet.slice/{SLICE}/docker-{ID}.scope",
        f"system.slice/containerd.service/kubepods-burstable-pod1_2.slice:cri-containerd:{ID}",
    ],
)
@pytest.mark.parametrize("hierarchies", [[""], ["blkio", "cpu,cpuacct", "memory"]], ids=["v2", "v1"])
def test_a_containers_cgroups_are_found_under_each_driver_and_runtime(tmp_path, place, hierarchies):
    for hierarchy in hierarchies:
        for each in (place, place.replace(ID, OTHER), f"kubepods/crio-conmon-{ID}.scope"):
            (tmp_path / hierarchy / each).mkdir(parents=True)
    if hierarchies == [""]:
        (tmp_path / "cgroup.controllers").touch()
    else:
        (tmp_path / "cpu").symlink_to("cpu,cpuacct")
    assert cgroups_of(ID, tmp_path) == [tmp_path / hierarchy / place for hierarchy in hierarchies]
    assert cgroups_of("c" * 64, tmp_path) == []


@pytest.fixture
def node(tmp_path):
    (tmp_path / "containers").mkdir()
    (tmp_path / "cgroups").mkdir()
    (tmp_path / "cgroups/cgroup.controllers").touch()
    names = [
        "ocean-ab-job-x1-2-3_lab_workload",
        "ocean-ab-job-x1-2-3_lab_kit",
        "ocean-ab-job-x2-1-0_elsewhere_workload",
        "ocean-cd-job-x3-1-0_lab_workload",
    ]
    for number, name in enumerate(names):
        (tmp_path / f"containers/{name}-{str(number) * 64}.log").symlink_to("/nowhere")
        (tmp_path / f"cgroups/kubepods/pod{number}/{str(number) * 64}").mkdir(parents=True)
    return Node(tmp_path, "lab", "ocean-ab-")


def test_only_this_installations_main_containers_are_sites_and_only_while_they_live(node, tmp_path, monkeypatch):
    allotted = {
        ("lab", "ocean-ab-job-x1-2-3"): ["GPU-1"],
        ("elsewhere", "ocean-ab-job-x2-1-0"): ["GPU-2"],
        ("lab", "ocean-cd-job-x3-1-0"): ["GPU-3"],
    }
    monkeypatch.setattr(node_module, "gpus_by_pod", lambda _: allotted)
    cgroup = tmp_path / "cgroups/kubepods/pod0" / ("0" * 64)
    [site] = node.sites()
    assert (site.workload, site.attempt, site.rank) == ("job-x1", 2, 3)
    assert (site.cgroups, site.gpus) == ([str(cgroup)], ["GPU-1"])
    assert node.allotted_elsewhere() == {"GPU-2", "GPU-3"}
    cgroup.rmdir()
    assert node.sites() == []


def test_without_the_kubelet_workloads_are_still_found_and_no_gpu_is_judged(node):
    assert len(node.sites()) == 1
    with pytest.raises(Unanswerable, match="OCEAN_KUBELET_FOLDER"):
        node.allotted_elsewhere()
    report = node.explained(Report("", [Reading("job-x1", 2, 3, 0)], [], None))
    assert "OCEAN_KUBELET_FOLDER" in report.readings[0].missing[Metric.GPU_USE] == report.no_gpus_because


def field(number, *parts):
    body = b"".join(parts)
    size = bytes([len(body)] if len(body) < 128 else [len(body) & 127 | 128, len(body) >> 7])
    return bytes([number << 3 | 2]) + size + body


def test_the_kubelets_list_gives_each_pods_gpus_and_no_other_device():
    uuid = "GPU-" + "0" * 150
    gpus = field(2, field(1, b"nvidia.com/gpu"), field(2, b"GPU-1::0"), field(2, b"GPU-1::3"), field(2, uuid.encode()))
    card = field(2, field(1, b"rdma/hca"), field(2, b"mlx5_0"))
    a_cpu_id = b"\x18\x96\x01"
    train = field(1, field(1, b"train"), field(2, b"lab"), field(3, field(1, b"main"), a_cpu_id, gpus, card))
    assert parse(train + field(1, field(1, b"dns"), field(2, b"system"))) == {
        ("lab", "train"): [uuid, "GPU-1"],
        ("system", "dns"): [],
    }


@pytest.fixture
def door(node):
    agent = Agent(list, Gpus(None), 10)
    agent.start()
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        serving = Thread(
            target=Door(listener, hashlib.sha256(b"key").hexdigest(), partial(routes.answer, agent, node)).serve
        )
        serving.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with httpx.Client(base_url=url, headers={"Ocean-Token": "key"}, trust_env=False, timeout=60) as http:
            yield http
        listener.shutdown(socket.SHUT_RDWR)
        serving.join()
    agent.close()


def test_only_the_token_opens_the_door_and_its_digest_does_not(door):
    assert door.get("/report?wait=0").json()["readings"] == []
    for wrong in ("", "kez", hashlib.sha256(b"key").hexdigest()):
        assert door.get("/report?wait=0", headers={"Ocean-Token": wrong}).status_code == 403


@pytest.mark.parametrize(
    ("target", "status", "words"),
    [
        ("/report?wait=nan", 400, "`wait`"),
        ("/processes?workload=job-1&attempt=1", 400, "`rank`"),
        ("/processes?workload=job-1&attempt=1&rank=0", 409, "none of its processes"),
        ("/", 404, "/report"),
    ],
)
def test_what_cannot_be_answered_is_told_why(door, target, status, words):
    answer = door.get(target)
    assert (answer.status_code, words in answer.json()["message"]) == (status, True)


def test_silent_and_long_winded_connections_do_not_keep_ocean_out(door):
    with ExitStack() as stack:
        address = ("127.0.0.1", door.base_url.port)
        idle = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(MAX_WAITING + 1)]
        assert door.get("/report?wait=0").status_code == 200
        assert idle[0].recv(1) == b""
        idle[-1].sendall(b"x" * MAX_HEAD_BYTES)
        assert idle[-1].recv(12) == b"HTTP/1.1 403"


def test_a_name_that_is_not_utf8_still_makes_valid_json():
    assert encoded([b"\xff\xed\x95\x9c".decode(errors="surrogateescape")]) == '["?한"]'.encode()
