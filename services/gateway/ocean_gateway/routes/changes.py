"""The WebSocket that tells a page what to fetch again."""

import asyncio
import math
import random
import time
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from ocean_gateway import streams
from ocean_gateway.callers import identify_socket
from ocean_gateway.routing import api_router
from ocean_gateway.viewers import Viewer
from ocean_shared.contracts.changes import Change, Changes
from ocean_shared.contracts.messages import Access
from ocean_shared.problems import Refusal

router = api_router()
MAX_INCOMING_BYTES = 1024
COALESCE_SECONDS = 0.1
HEARTBEAT_SECONDS = 15
SPREAD_SECONDS = 0.05
"""For each open socket. Every page hears of every change to the cluster, and they must not all ask at once."""
_URGENT = {Change.QUOTA, Change.EVERYTHING}
_TOO_BIG = 1009


@router.websocket("/changes")
async def watch_changes(socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect):
        try:
            ask = await identify_socket(socket, Access.SIGNED_IN)
            streams.require_room(ask.caller.id)
        except Refusal as refused:
            # A page cannot see why a handshake failed, but it can see why a socket closed.
            if refused.problem.code != "cross_site":
                await socket.accept()
            await streams.close(socket, refused)
            return
        with streams.counted(ask.caller.id), socket.app.state.viewers.joined(ask) as viewer:
            await socket.accept()
            await _serve(socket, viewer)


async def _serve(socket: WebSocket, viewer: Viewer) -> None:
    try:
        await streams.first_of(_push(socket, viewer), _until_gone(socket))
    except Refusal as refused:
        await streams.close(socket, refused)


async def _until_gone(socket: WebSocket) -> None:
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        if len(message.get("bytes") or message.get("text") or "") > MAX_INCOMING_BYTES:
            return await socket.close(_TOO_BIG)
    return None


async def _push(socket: WebSocket, viewer: Viewer) -> None:
    await _send(socket, {Change.EVERYTHING})
    sent = time.monotonic()
    cluster_at = math.inf
    while True:
        due_in = min(sent + HEARTBEAT_SECONDS, cluster_at) - time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(due_in):
                await viewer.news.wait()
        await asyncio.sleep(COALESCE_SECONDS)
        viewer.news.clear()
        changed, viewer.untold = viewer.untold, set()
        if Change.CLUSTER in changed and not changed & _URGENT:
            if cluster_at == math.inf:
                cluster_at = time.monotonic() + random.uniform(0, SPREAD_SECONDS * (len(socket.app.state.viewers) - 1))
            if cluster_at > time.monotonic():
                changed.remove(Change.CLUSTER)
                viewer.untold.add(Change.CLUSTER)
        if Change.CLUSTER in changed:
            cluster_at = math.inf
        if viewer.in_doubt or changed & {Change.ME, Change.EVERYTHING}:
            viewer.in_doubt = not await _recheck(viewer)
        if viewer.in_doubt:
            viewer.untold |= changed
            changed = set()
        if changed or time.monotonic() - sent >= HEARTBEAT_SECONDS:
            await _send(socket, changed)
            sent = time.monotonic()


async def _recheck(viewer: Viewer) -> bool:
    """False when auth cannot be asked."""
    try:
        await viewer.ask.check()
    except Refusal as refused:
        if refused.problem.status < 500:
            raise
        return False
    return True


async def _send(socket: WebSocket, changed: set[Change]) -> None:
    words = [Change.EVERYTHING] if Change.EVERYTHING in changed else sorted(changed)
    await socket.send_text(Changes(changed=words).model_dump_json())
