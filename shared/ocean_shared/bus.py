"""One service's connection to NATS: asking, answering, publishing and consuming."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import TypeVar

import nats.errors
from faststream import AckPolicy
from faststream.message import StreamMessage
from faststream.nats import JStream, NatsBroker
from faststream.security import SASLPlaintext
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js.api import ConsumerConfig
from nats.js.errors import NoStreamResponseError
from opentelemetry.trace import SpanKind

from ocean_shared import parking, telemetry
from ocean_shared.contracts.messages import (
    SERVICE,
    Answer,
    Body,
    Bulk,
    Caller,
    Event,
    Ids,
    Page,
    Paging,
    Rpc,
    State,
    Topic,
)
from ocean_shared.problems import Refusal, internal, unavailable
from ocean_shared.settings import BusSettings

log = logging.getLogger(__name__)
Query = TypeVar("Query", bound=Paging)

EVENTS = JStream("OCEAN_EVENTS", max_age=7 * 24 * 3600, max_bytes=2**30, declare=False)
RETRY_DELAYS = (0.2, 1.0, 5.0, 15.0)
_REQUESTS_AT_ONCE = 2048  # long polls wait among them
_HEADER_ROOM = 1024
_EVENTS_AT_ONCE = 128
_IDS_AT_ONCE = 50  # their answers fit in one message


async def _raw(message: StreamMessage[Msg]) -> Msg:
    """Not the message itself: it caches this result, and that cycle would keep each body until a collection."""
    return message.raw_message


def _trace(message: Msg) -> str | None:
    return (message.headers or {}).get(telemetry.HEADER)


class Bus:
    def __init__(self, name: str, settings: BusSettings) -> None:
        self.name = name
        self.telemetry = telemetry.Telemetry(name)
        self.on_reconnect: list[Callable[[], object]] = []
        self._polls: set[asyncio.Timeout] = set()
        self._broker = NatsBroker(
            settings.nats_url,
            security=SASLPlaintext(settings.nats_user, settings.nats_password),
            name=f"ocean-{name}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=0.2,  # type: ignore[arg-type]
            error_cb=self._note_trouble,
            reconnected_cb=self._reconnected,
            graceful_timeout=0.2,
            drain_timeout=1,
            apply_types=False,
            serializer=None,
            logger=None,
        )

    @property
    def client(self) -> Client:
        return self._broker.connection

    async def open(self) -> None:
        await self._broker.connect()
        await self._declare_streams()
        await self._broker.start()

    async def close(self) -> None:
        try:
            await self._broker.stop()
        except nats.errors.Error as error:
            log.info("%s left the bus without draining: %s", self.name, error)
        self.telemetry.close()

    async def ask(self, rpc: Rpc[Body, Answer], body: Body, caller: Caller = SERVICE) -> Answer:
        request = rpc.request.model_construct(caller=caller, body=body).model_dump_json().encode()
        if isinstance(body, Bulk):
            request += b"\n" + body.data
        try:
            if not self.client.is_connected:
                raise nats.errors.NoServersError
            headers = telemetry.headers(telemetry.current_trace()) or None
            asking = self.client.request(rpc.subject, request, rpc.timeout, headers=headers)
            message = await (self._until_reconnected(asking) if rpc.poll else asking)
        except (nats.errors.Error, TimeoutError) as error:
            raise unavailable(f"Ocean's {rpc.service} service is not answering. Try again in a moment.") from error
        encoded, _, bulk = message.data.partition(b"\n")
        reply = rpc.reply.model_validate_json(encoded)
        if reply.problem:
            raise Refusal(reply.problem)
        assert reply.answer is not None
        if isinstance(reply.answer, Bulk):
            reply.answer.data = bulk
        return reply.answer

    async def ask_pages(self, rpc: Rpc[Query, Page[State]], query: Query) -> AsyncIterator[list[State]]:
        while True:
            page = await self.ask(rpc, query)
            yield page.items
            if not page.next:
                return
            query = query.model_copy(update={"after": page.next})

    async def ask_about(self, rpc: Rpc[Ids, Page[State]], ids: Sequence[str]) -> AsyncIterator[list[State]]:
        for start in range(0, len(ids), _IDS_AT_ONCE):
            yield (await self.ask(rpc, Ids(ids=list(ids[start : start + _IDS_AT_ONCE])))).items

    def answer(self, rpc: Rpc[Body, Answer], handler: Callable[[Caller, Body], Awaitable[Answer]]) -> None:
        """Every request gets a reply: FastStream sends none for a handler that raises."""
        bulky = issubclass(rpc.body, Bulk)

        async def reply(message: Msg) -> bytes:
            try:
                with self.telemetry.span(rpc.subject, _trace(message), SpanKind.SERVER):
                    encoded, _, bulk = message.data.partition(b"\n") if bulky else (message.data, b"", b"")
                    request = rpc.request.model_validate_json(encoded)
                    if isinstance(request.body, Bulk):
                        request.body.data = bulk
                    rpc.access.require(request.caller)
                    answer = await handler(request.caller, request.body)
                encoded = rpc.reply.model_construct(answer=answer).model_dump_json().encode()
                if isinstance(answer, Bulk):
                    encoded += b"\n" + answer.data
                if len(encoded) > self.client.max_payload - _HEADER_ROOM:
                    raise ValueError(f"an answer of {len(encoded)} bytes does not fit in a message")
                return encoded
            except Refusal as refused:
                problem = refused.problem
            except Exception:
                log.exception("%s failed", rpc.subject)
                problem = internal().problem
            return rpc.reply(problem=problem).model_dump_json().encode()

        self._broker.subscriber(rpc.subject, queue=self.name, max_workers=_REQUESTS_AT_ONCE, decoder=_raw)(reply)

    def consume(self, topic: Topic[State], handler: Callable[[State], Awaitable[object]]) -> None:
        self.consume_events(topic, lambda verb, event: handler(event.object))

    def consume_events(self, topic: Topic[State], handler: Callable[[str, Event[State]], Awaitable[object]]) -> None:
        """Durably. Handlers begin in order, and may overlap. What fails is tried again later, and then parked."""
        consumer = f"{self.name}-{topic.service}-{topic.noun}"

        async def deliver(message: Msg) -> None:
            try:
                with self.telemetry.span(message.subject, _trace(message), SpanKind.CONSUMER):
                    await handler(message.subject.rpartition(".")[2], topic.event.model_validate_json(message.data))
            except Exception as error:
                tries = message.metadata.num_delivered
                log.exception("%s failed on %s (try %d)", consumer, message.subject, tries)
                if tries <= len(RETRY_DELAYS):
                    await message.nak(delay=RETRY_DELAYS[tries - 1])
                    return
                await parking.park(self.client, consumer, message.subject, message.data, error)
            await message.ack()

        self._broker.subscriber(
            topic.subject(),
            queue=consumer,
            stream=EVENTS,
            # Deliveries beyond the retries cover restarts, and a failure to park.
            config=ConsumerConfig(ack_wait=10, max_ack_pending=_EVENTS_AT_ONCE, max_deliver=50),
            max_workers=_EVENTS_AT_ONCE,
            ack_policy=AckPolicy.MANUAL,
            decoder=_raw,
            no_reply=True,
        )(deliver)

    async def overhear(self, listener: Callable[[str, bytes], object]) -> None:
        """Every event's subject and body as it is published. Those sent while the connection is down are missed."""

        async def hear(message: Msg) -> None:
            listener(message.subject, message.data)

        await self.client.subscribe("ocean.events.>", cb=hear)
        await self.client.flush()

    async def publish(self, subject: str, event_id: str, event: bytes, trace: str | None) -> None:
        headers = {"Nats-Msg-Id": event_id, **telemetry.headers(trace)}
        try:
            await self.client.jetstream().publish(subject, event, headers=headers)
        except (NoStreamResponseError, nats.errors.TimeoutError):
            # While anyone overhears events, a lost stream shows only as silence.
            await self._declare_streams()
            raise

    async def _declare_streams(self) -> None:
        await self.client.jetstream().add_stream(EVENTS.config, subjects=["ocean.events.>"])
        await self.client.jetstream().add_stream(parking.STREAM)

    async def _until_reconnected(self, asking: Awaitable[Msg]) -> Msg:
        async with asyncio.timeout(None) as poll:
            self._polls.add(poll)
            try:
                return await asking
            finally:
                self._polls.discard(poll)

    async def _reconnected(self) -> None:
        while self._polls:
            self._polls.pop().reschedule(0)
        for listener in self.on_reconnect:
            listener()

    async def _note_trouble(self, error: Exception) -> None:
        log.debug("%s has trouble with the bus: %r", self.name, error)
