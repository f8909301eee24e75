"""What the SDK raises."""

from collections.abc import Mapping


class OceanError(Exception):
    """A refusal, with a stable `code` for programs and a `detail` for people."""

    def __init__(
        self,
        code: str,
        detail: str,
        status: int | None = None,
        fields: Mapping[str, str] | None = None,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status = status
        """The HTTP status. None when Ocean gave no answer."""
        self.fields = dict(fields or {})
        """What is wrong with each field of the request."""
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.detail


class Unreachable(OceanError):
    """Ocean did not answer, or answered that it is unavailable."""
