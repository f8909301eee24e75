"""Prints the OpenAPI document, with no server: `python -m ocean_gateway.openapi`."""

import json

from ocean_gateway.app import build
from ocean_gateway.settings import Settings

if __name__ == "__main__":
    never_opened = Settings(nats_url="nats://localhost", nats_password="")
    print(json.dumps(build(never_opened).openapi(), indent=2))
