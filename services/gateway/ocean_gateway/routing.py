"""Routers whose routes are complete as declared. `include_router` would build each one a second time."""

from functools import cached_property
from typing import Any

from fastapi import APIRouter
from fastapi.routing import APIRoute
from starlette.routing import Match
from starlette.types import Scope

API = "/api/v1"


class _Route(APIRoute):
    """A request is tried against two hundred routes in turn, so each refuses by its first letters."""

    @cached_property
    def _stem(self) -> str:
        return self.path.partition("{")[0]

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return super().matches(scope) if scope["path"].startswith(self._stem) else (Match.NONE, {})


def api_router(**options: Any) -> APIRouter:
    return APIRouter(prefix=API, route_class=_Route, generate_unique_id_function=lambda route: route.name, **options)
