"""GPU-hours, as JSON and as CSV."""

import time
from collections.abc import AsyncIterator, Callable
from operator import attrgetter
from typing import Annotated, Any

from fastapi import Query, Response
from fastapi.responses import StreamingResponse

from ocean_gateway import spreadsheets
from ocean_gateway.callers import RECHECK_SECONDS, Approved, Asker
from ocean_gateway.routing import api_router
from ocean_gateway.streams import Stream
from ocean_shared.contracts import accounting
from ocean_shared.contracts.accounting import AccountRun, RunQuery
from ocean_shared.contracts.messages import Page

router = api_router(tags=["accounting"])
_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {spreadsheets.MEDIA_TYPE: {}}}}
_HOURS = ("gpu_hours", "weighted_hours", "lent_hours", "simulated")
_RUN_COLUMNS: dict[str, Callable[[AccountRun], spreadsheets.Cell]] = {
    **{name: attrgetter(name) for name in ("workload_id", "kind", "name", "attempt", "rank")},
    "user_id": lambda run: run.owner.id,
    "user": lambda run: run.owner.name,
    "group_id": lambda run: run.group.id if run.group else None,
    "group": lambda run: run.group.name if run.group else None,
    **{name: attrgetter(name) for name in ("node", "gpu_model", "gpus", "started_at", "ended_at", *_HOURS, "fraction")},
}


@router.get("/accounting")
async def get_account(ask: Approved, query: Annotated[accounting.AccountQuery, Query()]) -> accounting.Account:
    return await ask(accounting.GET_ACCOUNT, query)


@router.get("/accounting.csv", response_class=Response, responses=_CSV)
async def download_account(ask: Approved, query: Annotated[accounting.AccountQuery, Query()]) -> Response:
    """A row for each line of the account, in UTF-8 with a byte order mark."""
    account = await ask(accounting.GET_ACCOUNT, query)
    figures = attrgetter("id", "name", "runs", *_HOURS)
    heading = spreadsheets.heading(["id", account.by, "runs", *_HOURS, "start", "end"])
    rows = spreadsheets.rows([*figures(line), account.start, account.end] for line in account.items)
    name = f"gpu-hours-by-{account.by}-{account.start}-to-{account.end}"
    return Response(heading + rows, media_type=spreadsheets.MEDIA_TYPE, headers=spreadsheets.attachment(name))


@router.get("/accounting/runs")
async def list_runs(ask: Approved, query: Annotated[RunQuery, Query()]) -> Page[AccountRun]:
    return await ask(accounting.LIST_RUNS, query)


@router.get("/accounting/runs.csv", response_class=StreamingResponse, responses=_CSV)
async def download_runs(ask: Approved, query: Annotated[accounting.Period, Query()]) -> StreamingResponse:
    """A row for every run. An answer that cannot go on is cut off, never ended cleanly."""
    wanted = RunQuery(**dict(query), limit=500)
    chunks = _runs(ask, wanted, await ask(accounting.LIST_RUNS, wanted))
    return Stream(ask, chunks, spreadsheets.MEDIA_TYPE, spreadsheets.attachment("gpu-runs"))


async def _runs(ask: Asker, wanted: RunQuery, page: Page[AccountRun]) -> AsyncIterator[bytes]:
    yield spreadsheets.heading(_RUN_COLUMNS)
    checked = time.monotonic()
    while True:
        yield spreadsheets.rows([cell(run) for cell in _RUN_COLUMNS.values()] for run in page.items)
        if not page.next:
            return
        if time.monotonic() - checked > RECHECK_SECONDS:
            await ask.check()
            checked = time.monotonic()
        page = await ask(accounting.LIST_RUNS, wanted.model_copy(update={"after": page.next}))
