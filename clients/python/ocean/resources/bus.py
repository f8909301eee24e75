"""The bus, for admins and their scripts."""

from collections.abc import Iterator
from typing import Any

from pydantic import RootModel

from ocean.models import BusCredentials, ParkedEvent
from ocean.resources import Resource
from ocean.transport import segment


class Bus(Resource):
    def credentials(self) -> BusCredentials:
        """They may subscribe to events, and nothing else."""
        return self._http.get(BusCredentials, "/bus-credentials")

    def asyncapi(self) -> dict[str, Any]:
        return self._http.get(RootModel[dict[str, Any]], "/asyncapi.json").root

    def parked(self) -> Iterator[ParkedEvent]:
        """The events that a service kept failing on."""
        return self._http.pages(ParkedEvent, "/parked-events")

    def replay(self, id: str) -> None:
        self._http.act("POST", f"/parked-events/{segment(id)}/replay")
