"""Quota requests."""

from collections.abc import Iterator
from datetime import date

from ocean.models import QuotaRequest
from ocean.resources import Resource
from ocean.transport import given, segment


class QuotaRequests(Resource):
    def submit(
        self, gpus: int, *, start: date | str, end: date | str, reason: str, idempotency_key: str | None = None
    ) -> QuotaRequest:
        """`gpus` is the total to hold at once, not an increase. `end` is the last day, included."""
        body = {"gpus": gpus, "start": str(start), "end": str(end), "reason": reason}
        return self._http.create(QuotaRequest, "/quota-requests", body, idempotency_key)

    def list(self, *, status: str | None = None, all: bool | None = None) -> Iterator[QuotaRequest]:
        """An admin gets everyone's, unless `all` is false."""
        return self._http.pages(QuotaRequest, "/quota-requests", status=status, all=all)

    def get(self, id: str) -> QuotaRequest:
        return self._http.get(QuotaRequest, f"/quota-requests/{segment(id)}")

    def approve(
        self,
        id: str,
        note: str = "",
        *,
        gpus: int | None = None,
        start: date | str | None = None,
        end: date | str | None = None,
    ) -> QuotaRequest:
        """With `gpus`, `start` or `end`, grants those in place of what was asked for."""
        days = {name: str(day) for name, day in given(start=start, end=end).items()}
        return self._http.post(
            QuotaRequest, f"/quota-requests/{segment(id)}/approve", given(note=note, gpus=gpus, **days)
        )

    def reject(self, id: str, note: str = "") -> QuotaRequest:
        return self._http.post(QuotaRequest, f"/quota-requests/{segment(id)}/reject", {"note": note})
