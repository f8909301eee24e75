"""What the agent answers over HTTP."""

from http import HTTPStatus
from urllib.parse import parse_qsl

from ocean_monitor.agent.errors import Unanswerable
from ocean_monitor.agent.kubernetes.door import Answer, refusal
from ocean_monitor.agent.kubernetes.node import Node
from ocean_monitor.agent.sampler import Agent

_MAX_SECONDS = 60


class _BadQuery(Exception):
    pass


def answer(agent: Agent, node: Node, target: str) -> Answer:
    path, _, text = target.partition("?")
    query = dict(parse_qsl(text))
    try:
        match path:
            case "/report":
                return HTTPStatus.OK, node.explained(agent.report(query.get("cursor", ""), _seconds(query, "wait")))
            case "/processes":
                return HTTPStatus.OK, agent.processes(*_site(query))
            case "/profile":
                return HTTPStatus.OK, agent.profile(*_site(query), round(_seconds(query, "seconds")))
    except _BadQuery as error:
        return refusal(HTTPStatus.BAD_REQUEST, f"The query's `{error}` is missing or is not a number in range.")
    except Unanswerable as error:
        return refusal(HTTPStatus.CONFLICT, str(error))
    return refusal(HTTPStatus.NOT_FOUND, "There are /report, /processes and /profile.")


def _site(query: dict[str, str]) -> tuple[str, int, int]:
    return query.get("workload", ""), int(_number(query, "attempt")), int(_number(query, "rank"))


def _seconds(query: dict[str, str], name: str) -> float:
    return min(_number(query, name), _MAX_SECONDS)


def _number(query: dict[str, str], name: str) -> float:
    try:
        number = float(query[name])
    except (KeyError, ValueError):
        raise _BadQuery(name) from None
    if not 0 <= number < 1e9:
        raise _BadQuery(name)
    return number
