"""Events that a consumer keeps failing on, set aside until an operator replays them."""

from nats.aio.client import Client
from nats.js.api import StreamConfig
from nats.js.errors import NotFoundError

from ocean_shared.clock import now
from ocean_shared.contracts.bus import Parked, ParkedEvent
from ocean_shared.contracts.messages import Page, Paging
from ocean_shared.problems import not_found

_NAME = "OCEAN_PARKED"
_SUBJECT = "ocean.parked"
STREAM = StreamConfig(name=_NAME, subjects=[_SUBJECT], max_msgs=10_000)


async def park(client: Client, consumer: str, subject: str, event: bytes, error: Exception) -> None:
    parked = Parked(consumer=consumer, subject=subject, error=repr(error)[:500], at=now(), event=event.decode())
    await client.jetstream().publish(_SUBJECT, parked.model_dump_json().encode())


async def list_parked(client: Client, paging: Paging) -> Page[ParkedEvent]:
    state = (await client.jetstream().stream_info(_NAME)).state
    items: list[ParkedEvent] = []
    for sequence in range(max(state.first_seq, _sequence(paging.after) + 1), state.last_seq + 1):
        if len(items) == paging.limit:
            return Page(items=items, next=items[-1].id)
        if parked := await _find(client, sequence):
            items.append(parked)
    return Page(items=items)


async def replay(client: Client, parked_id: str) -> None:
    """Publishes it to all its consumers again; those that had handled it see an old version and pass."""
    parked = await _find(client, _sequence(parked_id))
    if not parked:
        raise not_found("parked event")
    await client.jetstream().publish(parked.subject, parked.event.encode())
    await client.jetstream().delete_msg(_NAME, int(parked.id))


def _sequence(parked_id: str | None) -> int:
    return int(parked_id) if parked_id and parked_id.isascii() and parked_id.isdigit() and len(parked_id) < 18 else 0


async def _find(client: Client, sequence: int) -> ParkedEvent | None:
    if not sequence:
        return None
    try:
        message = await client.jetstream().get_msg(_NAME, sequence)
    except NotFoundError:
        return None
    return ParkedEvent(id=str(sequence), **dict(Parked.model_validate_json(message.data or b"")))
