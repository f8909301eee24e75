"""Many clients that submit at once. They speak bare HTTP, as they share the cores with what they measure."""

import asyncio
import json
import time
from urllib.parse import urlsplit


def submit_together(users, bodies_of):
    """Each user sends their bodies one after another, on one connection. Gives the seconds until the last 201."""
    requests = [[_request(user, body) for body in bodies_of(user)] for user in users]
    address = urlsplit(str(users[0].http.base_url))

    async def client(own):
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        for request in own:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
            assert head.startswith(b"HTTP/1.1 201"), body
        writer.close()

    async def all_clients():
        began = time.perf_counter()
        await asyncio.gather(*map(client, requests))
        return time.perf_counter() - began

    return asyncio.run(all_clients())


def _request(user, body):
    content = json.dumps(body)
    headers = f"Host: ocean\r\nAuthorization: Bearer {user.token}\r\nContent-Type: application/json"
    return f"POST /api/v1/jobs HTTP/1.1\r\n{headers}\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode()
