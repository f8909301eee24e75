"""A Job or a sweep, written as a YAML file."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from ocean_shared.contracts.commands import environment
from ocean_shared.contracts.fields import Name
from ocean_shared.contracts.sweeps import GridValue, NewSweep
from ocean_shared.contracts.volumes import VolumeName


class JobFile(NewSweep):
    """A Job or, with `repeat` or `grid`, a sweep. What is left out is chosen as `ocean run` chooses it."""

    name: Name | None = None  # type: ignore[assignment]
    type: Name | None = None  # type: ignore[assignment]
    volumes: Annotated[list[VolumeName], Field(max_length=16)] = []
    env: dict[str, GridValue] = {}
    code: SkipJsonSchema[None] = None
    project: Annotated[str, Field(min_length=1, max_length=4096)] | bool = Field(
        True, description="The folder to freeze, from this file's own. True finds it; false freezes nothing."
    )

    @model_validator(mode="after")
    def _has_runs(self) -> Self:
        environment(self.env)
        if self.repeat or self.grid:
            self.require_not_too_many()
        elif self.max_running or self.canary:
            raise ValueError("`max_running` and `canary` are for a sweep. Give `repeat` or a `grid`.")
        return self


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **JobFile.model_json_schema()}
