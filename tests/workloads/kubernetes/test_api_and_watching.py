"""Failures that a real API server cannot be made to show on demand, from a scripted one."""

import asyncio
import itertools
import json
import socket

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from ocean_shared.problems import Refusal, unavailable
from ocean_workloads.runtimes.kubernetes import KubernetesRuntime
from ocean_workloads.runtimes.kubernetes.api import Api, Refused
from ocean_workloads.runtimes.kubernetes.watching import Mirror
from ocean_workloads.runtimes.port import RuntimeUnavailable


@pytest.fixture
async def serve(tmp_path):
    """Starts a server with one handler, and gives a kubeconfig for it."""
    servers = []

    async def start(handler) -> str:
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", handler)
        servers.append(server := Server(app))
        await server.start_server()
        config = {
            "clusters": [{"name": "c", "cluster": {"server": str(server.make_url(""))}}],
            "contexts": [{"name": "c", "context": {"cluster": "c"}}],
            "current-context": "c",
        }
        (tmp_path / "kubeconfig").write_text(json.dumps(config))
        return str(tmp_path / "kubeconfig")

    yield start
    for server in servers:
        await server.close()


def thing(uid, version="1"):
    return {"metadata": {"uid": uid, "resourceVersion": version}}


def listing(*uids, more=""):
    return web.json_response({"items": [*map(thing, uids)], "metadata": {"resourceVersion": "1", "continue": more}})


def events(*pairs):
    return web.Response(text="".join(json.dumps({"type": kind, "object": raw}) + "\n" for kind, raw in pairs))


async def changes_from(kubeconfig, count):
    api, changes = Api(kubeconfig), asyncio.Queue()
    await api.open()
    mirror = Mirror(api, "/things", lambda raw: raw["metadata"]["uid"], lambda *it: changes.put_nowait(it), None, 1)
    await mirror.list()
    following = asyncio.create_task(mirror.follow())
    try:
        return [await asyncio.wait_for(changes.get(), 30) for _ in range(count)]
    finally:
        following.cancel()
        await api.close()


@pytest.mark.parametrize("failure", ["410", "410 in the stream", "500", "cut mid-line", "silence"])
async def test_what_a_failed_watch_missed_is_found_by_listing_again(serve, failure):
    lists = [listing("kept", more="page-2"), listing("deleted"), listing("kept", "added")]

    async def handler(request):
        if "watch" not in request.query:
            return lists.pop(0)
        if failure == "silence" or not lists:
            await web.StreamResponse().prepare(request)
            await asyncio.Event().wait()
        if failure == "cut mid-line":
            return web.Response(text='{"type": "ADD')
        return web.Response(status=int(failure)) if failure.isdigit() else events(("ERROR", {"code": 410}))

    seen = await changes_from(await serve(handler), 4)
    assert seen == [("kept", False), ("deleted", False), ("deleted", True), ("added", False)]


async def test_a_watch_that_ends_resumes_from_its_last_bookmark(serve):
    by_version = {
        "1": [("ADDED", thing("a", "2")), ("MODIFIED", thing("a", "3")), ("BOOKMARK", thing("", "9"))],
        "9": [("DELETED", thing("a", "10"))],
    }

    async def handler(request):
        return events(*by_version.get(request.query["resourceVersion"], ())) if "watch" in request.query else listing()

    assert await changes_from(await serve(handler), 2) == [("a", False), ("a", True)]


@pytest.mark.parametrize(
    ("status", "message", "for_good"),
    [
        (422, "Pod is invalid", True),
        (403, 'pods "a" is forbidden: violates PodSecurity "restricted:latest"', True),
        (403, 'pods "a" is forbidden: exceeded quota: lab', False),
        (403, 'User "ocean" cannot create resource "pods"', False),
        (429, "Too many requests", False),
        (500, "failed calling webhook", False),
    ],
)
def test_only_a_fault_of_the_object_itself_is_for_good(status, message, for_good):
    assert Refused(status, json.dumps({"message": message}).encode()).for_good == for_good


@pytest.mark.parametrize(("method", "body"), [("POST", {"kind": "Pod"}), ("DELETE", None)])
async def test_no_change_leaves_once_the_lease_is_lost_at_whatever_step_of_a_call(serve, monkeypatch, method, body):
    taken, in_time = [], []
    lease = {"turns": 0}

    async def handler(request):
        taken.append(await request.read())
        return web.json_response({})

    def require_lease():
        if lease["turns"] <= 0:
            raise unavailable("Another has taken over.")

    def send(self, data, *flags):
        if b"/things" in bytes(data) or b"Pod" in bytes(data):
            in_time.append(lease["turns"] > 0)
        return socket.SocketType.send(self, data, *flags)

    kubeconfig = await serve(handler)
    monkeypatch.setattr(socket.socket, "send", send)
    for turns in itertools.count():  # of the event loop, until a call has had time to leave
        api, lease["turns"] = Api(kubeconfig), turns
        api.require_lease = require_lease
        await api.open()
        call = asyncio.create_task(api.call(method, "/things", body))
        while not call.done():
            await asyncio.sleep(0)
            lease["turns"] -= 1
        await api.close()
        if not call.exception():
            break
        assert isinstance(call.exception(), Refusal | RuntimeUnavailable)

    assert set(in_time) == {True} and turns and len(taken) == 1


async def opening(kubeconfig):
    runtime = KubernetesRuntime(installation="a", secret="s", namespace="n", kit_image="k", kubeconfig=kubeconfig)
    await runtime.open(lambda _: None)


async def test_a_missing_kubeconfig_is_explained(tmp_path):
    with pytest.raises(RuntimeUnavailable, match="Set KUBECONFIG"):
        await opening(str(tmp_path / "absent"))


async def test_a_cluster_that_hangs_up_is_explained(serve):
    async def handler(request):
        request.transport.close()
        return web.Response()

    with pytest.raises(RuntimeUnavailable, match=r"does not answer at http.*Set KUBECONFIG"):
        await opening(await serve(handler))


async def test_missing_permissions_are_explained(serve):
    async def handler(request):
        return web.json_response({"message": "cannot get namespaces"}, status=403)

    with pytest.raises(RuntimeUnavailable, match=r"cannot get namespaces.*permissions"):
        await opening(await serve(handler))
