"""The API's resources, a class for each."""

from ocean.transport import Transport


class Resource:
    def __init__(self, http: Transport) -> None:
        self._http = http
