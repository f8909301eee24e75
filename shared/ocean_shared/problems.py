"""The one family of errors. Each has a stable code, and a sentence that names the cause and the way out."""

from http import HTTPStatus

from pydantic import BaseModel


class FieldError(BaseModel):
    field: str
    detail: str


class Problem(BaseModel):
    """An RFC 9457 problem."""

    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str
    errors: list[FieldError] = []
    retry_after: int | None = None


class Refusal(Exception):
    """Raised by a handler, and raised again where the request was made."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.detail)
        self.problem = problem


def refusal(status: int, code: str, detail: str, field: str | None = None, retry_after: int | None = None) -> Refusal:
    errors = [FieldError(field=field, detail=detail)] if field else []
    title = HTTPStatus(status).phrase
    return Refusal(
        Problem(title=title, status=status, code=code, detail=detail, errors=errors, retry_after=retry_after)
    )


def unauthenticated(code: str, detail: str) -> Refusal:
    return refusal(401, code, detail)


def forbidden(code: str, detail: str, field: str | None = None) -> Refusal:
    return refusal(403, code, detail, field)


def not_found(noun: str) -> Refusal:
    """Also the answer for what belongs to someone else, so that nobody learns that it exists."""
    return refusal(404, "not_found", f"There is no such {noun}. Check its id in the list.")


def conflict(code: str, detail: str, field: str | None = None) -> Refusal:
    return refusal(409, code, detail, field)


def invalid(code: str, detail: str, field: str | None = None) -> Refusal:
    return refusal(422, code, detail, field)


def too_many(code: str, detail: str, retry_after: int) -> Refusal:
    return refusal(429, code, detail, retry_after=retry_after)


def internal() -> Refusal:
    return refusal(500, "internal", "Ocean failed on this request. Its log tells an admin why.")


def bus_away() -> Refusal:
    return unavailable("Ocean's bus is not answering. Try again in a moment.")


def unavailable(detail: str) -> Refusal:
    return refusal(503, "unavailable", detail, retry_after=1)


def is_outage(error: Exception) -> bool:
    """And so no fault of the request's or the event's."""
    return isinstance(error, Refusal) and error.problem.status == 503
