"""One service's connection to NATS: asking, answering, publishing and consuming."""

import asyncio
import contextvars
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

import nats.errors
from faststream.message import StreamMessage
from faststream.nats import NatsBroker
from faststream.security import SASLPlaintext
from nats.aio.client import Client
from nats.aio.msg import Msg
from opentelemetry.trace import SpanKind

from ocean_shared import handling, parking, streams, telemetry
from ocean_shared.contracts.bus import Parked
from ocean_shared.contracts.messages import (
    SERVICE,
    Answer,
    Body,
    Bulk,
    Caller,
    Event,
    Ids,
    Nothing,
    Page,
    Paging,
    Reply,
    Rpc,
    State,
    Topic,
)
from ocean_shared.keyed import end_tasks
from ocean_shared.problems import Refusal, bus_away, conflict, internal, is_outage, unavailable
from ocean_shared.settings import BusSettings
from ocean_shared.vigil import Vigil

log = logging.getLogger(__name__)
Query = TypeVar("Query", bound=Paging)
Verbs = tuple[str, ...]

RETRY_DELAYS = (0.2, 1.0, 5.0, 15.0)
_REQUESTS_AT_ONCE = 2048
_HEADER_ROOM = 1024
_OUTAGE_DELAY = 1
_LAST_ANSWERS_SECONDS = 0.2
_IDS_AT_ONCE = 50  # their answers fit in one message
_UNKNOWN_REQUEST = (
    Reply[Nothing](problem=unavailable("Ocean is being upgraded. Try again in a moment.").problem)
    .model_dump_json()
    .encode()
)


async def _raw(message: StreamMessage[Msg]) -> Msg:
    """Not the message itself: it caches this result, and that cycle would keep each body until a collection."""
    return message.raw_message


@lru_cache(256)
def _parsed(topic: Topic[State], event: bytes) -> Event[State]:
    """Once for all the services in this process, so no handler may change it."""
    return topic.event.model_validate_json(event)


def _trace(message: Msg) -> str | None:
    return (message.headers or {}).get(telemetry.HEADER)


class Bus:
    def __init__(self, name: str, settings: BusSettings) -> None:
        self.name = name
        self.telemetry = telemetry.Telemetry(name)
        self._mine = {"service": name}  # for the log, which services share
        self.on_reconnect: list[Callable[[], object]] = []
        self.client = Client()  # which refuses everything, as it does again once it is closed
        self.connected_at = 0.0
        self._vigil = Vigil(lambda: self.client)
        self._streams = streams.Streams(lambda: self.client, settings.nats_replicas, may_update=name == "gateway")
        self._subscriptions: list[Callable[[], Awaitable[object]]] = []
        self._in_hand: set[asyncio.Task[None]] = set()
        self._room = asyncio.Semaphore(_REQUESTS_AT_ONCE)
        self._served: set[str] = set()
        self._polls: set[str] = set()
        self._replies: dict[str, Callable[[Msg], Awaitable[bytes]]] = {}
        self._handlers: dict[str, Callable[[str, bytes], Awaitable[object]]] = {}
        self._broker = NatsBroker(
            settings.nats_url.split(","),
            security=SASLPlaintext(settings.nats_user, settings.nats_password),
            name=f"ocean-{name}",
            inbox_prefix=f"{streams.own_prefix(name)}.reply",
            ping_interval=settings.nats_ping_seconds,
            max_outstanding_pings=2,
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

    async def open(self) -> None:
        self.client = await self._broker.connect()
        self.connected_at = time.monotonic()
        await self._broker.start()
        for subscribe in self._subscriptions:
            await subscribe()
        await self._streams.open()

    async def close(self) -> None:
        await self._streams.close()
        try:
            for subscriber in self._broker.subscribers:
                await subscriber.stop()
            if self._in_hand:
                await asyncio.wait(self._in_hand, timeout=_LAST_ANSWERS_SECONDS)
            await self._broker.stop()
        except nats.errors.Error as error:
            log.info("%s left the bus without draining: %s", self.name, error)
        await end_tasks(self._in_hand)
        await self._vigil.close()  # last, as those in hand may have asked others

    async def ask(self, rpc: Rpc[Body, Answer], body: Body, caller: Caller = SERVICE) -> Answer:
        request = rpc.request.model_construct(caller=caller, body=body).model_dump_json().encode()
        if isinstance(body, Bulk):
            request += b"\n" + body.data
        try:
            if not self.client.is_connected:
                raise nats.errors.NoServersError
            # A Job that runs for days is polled all that time, which would bury its trace.
            headers = telemetry.headers(None if rpc.poll else telemetry.current_trace()) or None
            asking = self.client.request(rpc.subject, request, rpc.timeout, headers=headers)
            message = await self._vigil.over(rpc.service, asking)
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
        """Every request gets a reply, also when its handler raises."""
        bulky = issubclass(rpc.body, Bulk)

        async def reply(message: Msg) -> bytes:
            try:
                with (
                    self.telemetry.span(rpc.subject, _trace(message), SpanKind.SERVER),
                    handling.measured(self.name, "request", timed=not rpc.poll),
                ):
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
                log.exception("%s failed", rpc.subject, extra=self._mine)
                problem = internal().problem
            return rpc.reply(problem=problem).model_dump_json().encode()

        subject = f"ocean.rpc.{self.name}.>" if rpc.service == self.name else rpc.subject
        if subject not in self._served:
            # In no queue group: NATS would go on giving a paused copy its share, and only the active one listens.
            self._broker.subscriber(subject, decoder=_raw, no_reply=True)(self._take_request)
            self._served.add(subject)
        self._replies[rpc.subject] = reply
        if rpc.poll:
            self._polls.add(rpc.subject)

    async def _take_request(self, message: Msg) -> None:
        """In a task of our own: FastStream's workers cost as much again as a simple request."""

        async def serve() -> None:
            reply = self._replies.get(message.subject)
            await self.client.publish(message.reply, await reply(message) if reply else _UNKNOWN_REQUEST)

        if message.subject in self._polls:  # there is one for each running Job, and they must not shut others out
            self._begin(serve())
        else:
            await self._room.acquire()
            self._begin(serve()).add_done_callback(lambda _: self._room.release())

    def consume(self, topic: Topic[State], handler: Callable[[State], Awaitable[object]], but: Verbs = ()) -> None:
        self.consume_events(topic, lambda verb, event: handler(event.object), but)

    def consume_events(
        self, topic: Topic[State], handler: Callable[[str, Event[State]], Awaitable[object]], but: Verbs = ()
    ) -> None:
        """Durably. Handlers begin in order, and may overlap. What fails is tried again later, and then parked."""
        consumer = self._streams.add_consumer(self.name, topic)
        name, unwanted = str(consumer.name), {topic.subject(verb) for verb in but}

        async def handle(subject: str, event: bytes) -> None:
            parsed = _parsed(topic, event)
            telemetry.name_object(getattr(parsed.object, "id", None))
            await handler(subject.rpartition(".")[2], parsed)

        async def deliver(message: Msg) -> None:
            try:
                with (
                    self.telemetry.span(message.subject, _trace(message), SpanKind.CONSUMER),
                    handling.measured(self.name, "event"),
                ):
                    await handle(message.subject, message.data)
            except Exception as error:
                if is_outage(error):
                    await message.nak(delay=_OUTAGE_DELAY)
                    return
                tries = message.metadata.num_delivered
                log.exception("%s failed on %s (try %d)", name, message.subject, tries, extra=self._mine)
                if tries <= len(RETRY_DELAYS):
                    await message.nak(delay=RETRY_DELAYS[tries - 1])
                    return
                await parking.park(self.client, name, message.subject, message.data, error)
            await message.ack()

        async def begin(message: Msg) -> None:
            if message.subject in unwanted:  # NATS 2.9 filters by one subject only
                await message.ack()
            else:
                self._begin(deliver(message))

        # Not through FastStream, which cannot acknowledge on a subscription whose consumer it did not make.
        self._handlers[name] = handle
        self._subscriptions.append(lambda: self.client.subscribe(str(consumer.deliver_subject), cb=begin))

    async def replay(self, caller: Caller, parked: Parked) -> Nothing:
        """To the consumer that failed on it, and no other."""
        try:
            if handle := self._handlers.get(parked.consumer):  # else this version has no use for it
                await handle(parked.subject, parked.event.encode())
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("%s failed on a replay of %s", parked.consumer, parked.subject, extra=self._mine)
            raise conflict("replay_failed", "It failed again, and stays parked. Ocean's log tells why.") from error
        return Nothing()

    async def overhear(self, listener: Callable[[str, bytes], object]) -> None:
        """Every event's subject and body as it is published. Those sent while the connection is down are missed."""

        async def hear(message: Msg) -> None:
            listener(message.subject, message.data)

        await self.client.subscribe("ocean.events.>", cb=hear)
        with suppress(nats.errors.Error):  # it is sent again on each new connection
            await self.client.flush()

    async def publish(self, subject: str, event_id: str, event: bytes, trace: str | None) -> None:
        headers = {"Nats-Msg-Id": event_id, **telemetry.headers(trace)}
        try:
            await self.client.jetstream().publish(subject, event, headers=headers)
        except (nats.errors.Error, TimeoutError) as error:
            self._streams.look_again()  # while anyone overhears events, a lost stream shows only as silence
            raise bus_away() from error

    def _begin(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._in_hand.add(task := asyncio.create_task(work, context=contextvars.Context()))
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[None]) -> None:
        self._in_hand.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.info("%s could not answer a request, or settle an event: %r", self.name, error)

    async def _reconnected(self) -> None:
        self.connected_at = time.monotonic()
        self._vigil.end_all()
        self._streams.look_again()
        for listener in self.on_reconnect:
            listener()

    async def _note_trouble(self, error: Exception) -> None:
        # A reply is forbidden too once the connection that brought its request has dropped.
        denied = "violation" in (said := str(error).lower()) and ".reply." not in said
        log.log(logging.ERROR if denied else logging.DEBUG, "%s has trouble with the bus: %r", self.name, error)
