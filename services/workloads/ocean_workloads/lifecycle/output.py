"""Hands a Job's output from its source to the logs service, which so needs to know no runtime."""

import asyncio

from ocean_shared.contracts.logs import Spooled, SpoolQuery
from ocean_shared.keyed import Signals
from ocean_shared.problems import unavailable
from ocean_shared.store.database import Database
from ocean_workloads.lifecycle import queries
from ocean_workloads.runtimes.port import Attempt, Cause, Ended, Running, Runtime, RuntimeUnavailable

CHUNK_BYTES = 960 * 1024  # with its stamps it fits in a message
WAIT_SECONDS = 15


async def read(db: Database, runtime: Runtime, moved: Signals, query: SpoolQuery) -> Spooled:
    attempt, clock = Attempt(query.id, query.attempt, query.rank), asyncio.get_running_loop().time
    deadline = clock() + WAIT_SECONDS
    try:
        if not await _has_begun(db, runtime, moved, attempt, deadline):
            return Spooled(final=False, lost=False)
        output = await runtime.read_output(attempt, query.offset, CHUNK_BYTES, max(deadline - clock(), 0))
    except RuntimeUnavailable as error:
        raise unavailable(str(error)) from error
    # What never started has no output to lose.
    lost = output.lost and await db.read(queries.may_have_run, query.id, query.attempt)
    return Spooled(
        data=output.data, stamps=list(output.stamps), final=output.final, lost=lost, kept_from=output.kept_from
    )


async def _has_begun(db: Database, runtime: Runtime, moved: Signals, attempt: Attempt, deadline: float) -> bool:
    """It is asked for from its admission on. Until it runs, the runtime may take it for one that is gone."""
    with moved.watch(attempt.workload) as news:
        while not (attempt in runtime.attempts() and _has_run(await runtime.observe(attempt))):
            if not await db.read(queries.is_starting, attempt.workload, attempt.number):
                break
            try:
                async with asyncio.timeout_at(deadline):
                    await news.wait()
            except TimeoutError:
                return False
            news.clear()
    return True


def _has_run(seen: object) -> bool:
    """Any other ending counts only once it is stored: a restart would forget it, and launch the attempt again."""
    return isinstance(seen, Running) or (isinstance(seen, Ended) and seen.cause is Cause.EXITED)
