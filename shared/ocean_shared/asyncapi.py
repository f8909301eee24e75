"""The AsyncAPI document, made from the contracts."""

from functools import cache
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from ocean_shared import contracts
from ocean_shared.contracts.messages import RPCS, TOPICS


@cache
def asyncapi() -> dict[str, Any]:
    for module in iter_modules(contracts.__path__):
        import_module(f"{contracts.__name__}.{module.name}")
    channels: dict[str, dict[str, type[BaseModel]]] = {
        **{topic.subject(verb): {"event": topic.event} for topic in TOPICS for verb in topic.verbs},
        **{rpc.subject: {"request": rpc.request, "reply": rpc.reply} for rpc in RPCS},
    }
    models = {model: None for messages in channels.values() for model in messages.values()}
    refs, schemas = models_json_schema(
        [(model, "serialization") for model in models], ref_template="#/components/schemas/{model}"
    )
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Ocean's bus", "version": version("ocean")},
        "defaultContentType": "application/json",
        "channels": {
            subject: {
                "address": subject,
                "messages": {name: {"payload": refs[model, "serialization"]} for name, model in messages.items()},
            }
            for subject, messages in channels.items()
        },
        "operations": {subject: _operation(subject, "event" in messages) for subject, messages in channels.items()},
        "components": {"schemas": schemas["$defs"]},
    }


def _operation(subject: str, is_event: bool) -> dict[str, Any]:
    def part(name: str) -> dict[str, Any]:
        channel = f"#/channels/{subject}"
        return {"channel": {"$ref": channel}, "messages": [{"$ref": f"{channel}/messages/{name}"}]}

    if is_event:
        return {"action": "send", **part("event")}
    return {"action": "receive", **part("request"), "reply": part("reply")}
