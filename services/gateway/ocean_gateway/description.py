"""Makes FastAPI's OpenAPI document fit to generate a client from."""

import json
import re
from typing import Any

from ocean_shared.contracts.changes import Changes

_SCHEMAS = "#/components/schemas/"


def polished(raw: dict[str, Any]) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(re.sub(r'(?<=["/])Page_(\w+)_(?=")', r"\1Page", json.dumps(raw)))
    schemas = document["components"]["schemas"]
    # OpenAPI cannot describe a WebSocket, but it can give its frames a type.
    frame = Changes.model_json_schema(ref_template=_SCHEMAS + "{model}")
    schemas |= frame.pop("$defs") | {"Changes": frame}
    answers = [operation["responses"] for path in document["paths"].values() for operation in path.values()]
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
