"""Makes the streams and a service's durable consumers, and makes them again when NATS has lost its store."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import Any

from nats.aio.client import Client
from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig, StreamConfig
from nats.js.errors import NotFoundError

from ocean_shared.contracts.messages import Topic
from ocean_shared.keyed import end_tasks

log = logging.getLogger(__name__)
EVENTS = "OCEAN_EVENTS"
PARKED = "OCEAN_PARKED"
PARKED_SUBJECT = "ocean.parked"
_EVENTS_AT_ONCE = 128
_STREAMS = (
    StreamConfig(name=EVENTS, subjects=["ocean.events.>"], max_age=7 * 24 * 3600, max_bytes=2**30),
    StreamConfig(name=PARKED, subjects=[f"{PARKED_SUBJECT}.*"], max_age=7 * 24 * 3600, max_msgs=10_000),
)
_LOOK_SECONDS = 300


def own_prefix(service: str) -> str:
    """Of the subjects on which replies and events come to it."""
    return f"ocean.to.{service}"


def consumer_name(service: str, topic: Topic[Any]) -> str:
    return f"{service}-{topic.service}-{topic.noun}"


class Streams:
    def __init__(self, client: Callable[[], Client], replicas: int, may_update: bool) -> None:
        self._client, self._replicas, self._may_update = client, replicas, may_update
        self._consumers: list[ConsumerConfig] = []
        self._due = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    def add_consumer(self, service: str, topic: Topic[Any]) -> ConsumerConfig:
        """Its events come on a fixed subject, so a subscription outlasts the consumer's loss."""
        name = consumer_name(service, topic)
        config = ConsumerConfig(
            name=name,
            durable_name=name,
            filter_subject=topic.subject(),
            deliver_subject=f"{own_prefix(service)}.{topic.service}.{topic.noun}",
            ack_policy=AckPolicy.EXPLICIT,
            ack_wait=10,
            max_ack_pending=_EVENTS_AT_ONCE,
        )
        self._consumers.append(config)
        return config

    async def open(self) -> None:
        """A service starts also while JetStream does not answer: its consumers begin at the stream's start."""
        if not await self._declare_all(logging.DEBUG):
            self.look_again()
        self._tasks.append(asyncio.create_task(self._keep()))

    async def close(self) -> None:
        await end_tasks(self._tasks)

    def look_again(self) -> None:
        self._due.set()

    async def _keep(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._due.wait(), _LOOK_SECONDS)
            self._due.clear()
            delay = 0.1
            while not await self._declare_all(logging.WARNING if delay >= 2 else logging.DEBUG):
                await asyncio.sleep(delay)
                delay = min(delay * 2, 2)

    async def _declare_all(self, level: int) -> bool:
        """Each is looked up first. In a cluster, making what exists goes through its leaders, and may get no answer."""
        jetstream = self._client().jetstream(timeout=2)
        work = [await asyncio.gather(*(self._stream(jetstream, each) for each in _STREAMS), return_exceptions=True)]
        work += [
            await asyncio.gather(*(_consumer(jetstream, each) for each in self._consumers), return_exceptions=True)
        ]
        if error := next(filter(None, chain(*work)), None):
            log.log(level, "Waiting for JetStream: %r", error)
        return not error

    async def _stream(self, jetstream: JetStreamContext, stream: StreamConfig) -> None:
        try:
            found = (await jetstream.stream_info(str(stream.name))).config
        except NotFoundError:
            await jetstream.add_stream(stream.evolve(num_replicas=self._replicas))
            return
        if self._may_update and (found.subjects != stream.subjects or (found.num_replicas or 1) < self._replicas):
            await jetstream.update_stream(stream.evolve(num_replicas=self._replicas))


async def _consumer(jetstream: JetStreamContext, wanted: ConsumerConfig) -> None:
    with suppress(NotFoundError):
        found = (await jetstream.consumer_info(EVENTS, str(wanted.name))).config
        if found.deliver_subject == wanted.deliver_subject and not found.deliver_group:
            return
        await jetstream.delete_consumer(EVENTS, str(wanted.name))
    await jetstream.add_consumer(EVENTS, wanted)
