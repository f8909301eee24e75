"""Makes FastAPI's OpenAPI document fit to generate a client from."""

import json
import re
from typing import Any

from ocean_gateway import problems
from ocean_shared.contracts.changes import Changes
from ocean_shared.contracts.doors import TerminalSize
from ocean_shared.problems import Problem

_SCHEMAS = "#/components/schemas/"
_PROBLEMS = {
    status: {"description": meaning, "content": {problems.MEDIA_TYPE: {"schema": {"$ref": _SCHEMAS + "Problem"}}}}
    for status, meaning in (("4XX", "Refused"), ("5XX", "Unavailable or failed"))
}


def polished(raw: dict[str, Any]) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(re.sub(r'(?<=["/])Page_(\w+)_(?=")', r"\1Page", json.dumps(raw)))
    schemas = document["components"]["schemas"]
    for model in (
        Problem,
        Changes,
        TerminalSize,
    ):  # OpenAPI cannot describe a WebSocket, but it can give its frames a type
        schema = model.model_json_schema(ref_template=_SCHEMAS + "{model}")
        schemas |= schema.pop("$defs", {}) | {model.__name__: schema}
    answers = [operation["responses"] for path in document["paths"].values() for operation in path.values()]
    for answer in answers:  # every error is a problem, also those for which FastAPI has a shape of its own
        answer.pop("422", None)
        answer |= _PROBLEMS
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    for name in _reached(answers, schemas, set()):
        if "properties" in schemas[name]:  # an answer has every field, those with defaults too
            schemas[name]["required"] = list(schemas[name]["properties"])
    schemas["Problem"]["required"].remove("retry_after")  # left out where it does not apply
    document["components"]["schemas"] = dict(sorted(schemas.items()))
    return document


def _reached(part: object, schemas: dict[str, Any], names: set[str]) -> set[str]:
    for name in re.findall(rf'"{_SCHEMAS}([^"]+)"', json.dumps(part)):
        if name not in names:
            names.add(name)
            _reached(schemas[name], schemas, names)
    return names
