"""The notice to all users, and the audit log."""

from collections.abc import Iterator

from ocean.models import AuditEntry, Notice
from ocean.resources import Resource


class LabNotice(Resource):
    def get(self) -> Notice:
        """Its text is empty when there is none."""
        return self._http.get(Notice, "/notice")

    def set(self, text: str) -> Notice:
        """For admins. An empty text takes it down."""
        return self._http.write(Notice, "PUT", "/notice", {"text": text})


class Audit(Resource):
    """For admins."""

    def list(self, *, search: str | None = None, actor: str | None = None) -> Iterator[AuditEntry]:
        """Newest first. `actor` is a user's id."""
        return self._http.pages(AuditEntry, "/audit", q=search, actor=actor)
