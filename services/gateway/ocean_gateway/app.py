"""Wires the gateway together."""

import asyncio
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI

from ocean_gateway import description, problems
from ocean_gateway.apps.passes import Passes
from ocean_gateway.callers import Anyone
from ocean_gateway.cookies import PageKeys
from ocean_gateway.headers import SafeHeaders
from ocean_gateway.lines import Lines
from ocean_gateway.pages import Pages
from ocean_gateway.relays import Relays
from ocean_gateway.routes import (
    accounting,
    accounts,
    backups,
    browser_sessions,
    bus,
    changes,
    doors,
    efficiency,
    files,
    gpu_catalog,
    groups,
    instances,
    jobs,
    lab,
    logs,
    monitor,
    notifications,
    offer,
    quota,
    requests,
    scheduling,
    secrets,
    sweeps,
    volumes,
)
from ocean_gateway.routing import API
from ocean_gateway.settings import Settings
from ocean_gateway.turns import FairTurns
from ocean_gateway.viewers import Viewers
from ocean_shared.bus import Bus
from ocean_shared.contracts.messages import PING, Nothing

_ROUTES = (
    *(jobs, quota, sweeps, logs, instances, scheduling, offer, accounts, browser_sessions, secrets, groups, volumes),
    *(files, doors, requests, accounting, monitor, efficiency, notifications, lab, changes, gpu_catalog, bus, backups),
)


class _Gateway(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return description.polished(super().openapi())


def build(settings: Settings) -> FastAPI:
    connection = Bus("gateway", settings)
    provider = connection.telemetry.provider
    app = _Gateway(
        max_body_size=problems.MAX_BODY_BYTES,
        telemetry={"tracer_provider": provider, "tracing": provider is not None, "operation_spans": False},
        title="Ocean",
        version=version("ocean"),
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # its page loads scripts from another host
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.settings = settings
    app.state.bus = connection
    app.state.relays = Relays(connection)
    app.state.turns = FairTurns()
    app.state.viewers = Viewers()
    app.state.lines = Lines(connection)
    app.state.passes = Passes(connection)
    connection.on_reconnect.append(app.state.viewers.missed_some)
    for module in _ROUTES:
        app.router.routes += module.router.routes
    app.get("/readyz", tags=["health"])(ready)
    problems.install(app)
    app.add_middleware(Pages, folder=settings.web)
    app.add_middleware(SafeHeaders)
    app.add_middleware(PageKeys)
    return app


async def ready(ask: Anyone) -> dict[str, str]:
    """200 once every service answers."""
    await asyncio.gather(*(ask(ping, Nothing()) for ping in PING.values()))
    return {"status": "ready"}
