"""Requests to the API server, as raw JSON. Every failure is a `RuntimeUnavailable`.

The client's generated `CoreV1Api` costs 130 MB and seconds to import, so only its configuration and transport are used.
"""

import asyncio
import json
import os
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from kubernetes.aio import config
from kubernetes.aio.client.configuration import Configuration
from kubernetes.aio.client.rest import RESTClientObject

from ocean_workloads.runtimes.port import RuntimeUnavailable

Json = dict[str, Any]
_Sending = aiohttp.TraceRequestHeadersSentParams | aiohttp.TraceRequestChunkSentParams

_CALL_SECONDS = 15
_CALLS_AT_ONCE = 16
_CREDENTIAL_SECONDS = 60


class Refused(RuntimeUnavailable):
    """The API server answered, with an error."""

    def __init__(self, status: int, body: bytes) -> None:
        try:
            message = str(json.loads(body)["message"])
        except (ValueError, KeyError, TypeError):
            message = body[:300].decode(errors="replace").strip()
        super().__init__(f"Kubernetes refused a request ({status}): {message}")
        self.status = status
        self.message = message

    @property
    def for_good(self) -> bool:
        """Whether the object itself is at fault, rather than Ocean's permissions or the cluster's state."""
        if self.status == 403:
            passing = ("exceeded quota", "cannot create resource", "service account", "being terminated")
            return not any(words in self.message for words in passing)
        return self.status in (400, 413, 422)


class Api:
    def __init__(self, kubeconfig: str | None = None) -> None:
        self._kubeconfig = kubeconfig
        # No limit on the pool: each running Job holds a connection, and must never keep another call waiting.
        self._configuration = Configuration(connection_pool_maxsize=0)
        self._calls = asyncio.Semaphore(_CALLS_AT_ONCE)
        self._transport: Any = None
        self.require_lease: Callable[[], None] = lambda: None

    async def open(self) -> None:
        path = self._kubeconfig or os.environ.get("KUBECONFIG")
        try:
            if not path and "KUBERNETES_SERVICE_HOST" in os.environ:
                config.load_incluster_config(self._configuration)  # type: ignore[no-untyped-call]
            else:
                await self._load_kubeconfig(path or str(Path.home() / ".kube/config"))
            # Only if need be: aiohttp would read the environment and .netrc again, in threads, for each request.
            address = urlsplit(self._configuration.host)
            by_proxy = address.scheme in getproxies() and not proxy_bypass(address.hostname or "")
            self._configuration.client_session_kwargs = {"trust_env": by_proxy, "trace_configs": [self._fence()]}
            self._transport = RESTClientObject(self._configuration)
        except Exception as error:  # a malformed file raises whatever the loader trips over
            raise RuntimeUnavailable(
                f"Ocean found no usable Kubernetes configuration in {path or '~/.kube/config'} ({error}). "
                "Set KUBECONFIG to a file with which `kubectl get nodes` works."
            ) from error

    def _fence(self) -> aiohttp.TraceConfig:
        """Asks for the lease just as a change leaves: a copy may be paused for any time while it connects."""

        async def check(session: object, context: object, sending: _Sending) -> None:
            if sending.method != "GET":
                self.require_lease()

        hooks = aiohttp.TraceConfig()
        hooks.on_request_headers_sent.append(check)  # both are called before they write
        hooks.on_request_chunk_sent.append(check)
        return hooks

    async def _load_kubeconfig(self, path: str) -> None:
        loader = await config.load_kube_config(  # type: ignore[no-untyped-call]
            path, client_configuration=self._configuration, persist_config=False
        )
        loaded = time.monotonic()

        # Tokens from exec plugins and OIDC expire, and the client does not renew them by itself.
        async def renew(configuration: Configuration) -> None:
            nonlocal loaded
            if time.monotonic() - loaded > _CREDENTIAL_SECONDS:
                loaded = time.monotonic()
                await loader.load_and_set(configuration)

        self._configuration.refresh_api_key_hook = renew  # type: ignore[assignment]

    async def close(self) -> None:
        transport, self._transport = self._transport, None
        if transport:
            await transport.close()

    @asynccontextmanager
    async def stream(
        self,
        method: str,
        path: str,
        *,
        seconds: float,
        query: Mapping[str, str | int] | None = None,
        headers: Mapping[str, str] | None = None,
        body: Json | bytes | None = None,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """A successful response, to be read within `seconds` of asking."""
        host = self._configuration.host
        url = f"{host}{path}?{urlencode(query)}" if query else f"{host}{path}"
        sent = {**await self._credentials(), "User-Agent": "ocean", **(headers or {})}
        if self._transport is None:
            raise RuntimeUnavailable("Ocean is not connected to Kubernetes.")
        try:
            answer = await self._transport.request(
                method, url, headers=sent, body=body, _request_timeout=aiohttp.ClientTimeout(total=seconds)
            )
            async with answer.response as response:
                if response.status >= 300:
                    raise Refused(response.status, await response.read())
                yield response
        except (aiohttp.ClientError, OSError) as error:
            raise RuntimeUnavailable(f"Kubernetes does not answer at {host}: {str(error) or 'timed out'}.") from error

    async def _credentials(self) -> dict[str, str]:
        try:
            token = await self._configuration.get_api_key_with_prefix("BearerToken")
        except Exception as error:  # each kind of credential has errors of its own
            raise RuntimeUnavailable(f"Ocean cannot renew its Kubernetes credentials: {error}") from error
        return {"Authorization": token.strip()} if token else {}

    async def call(
        self, method: str, path: str, body: Json | None = None, query: Mapping[str, str | int] | None = None
    ) -> Json:
        headers = {"Content-Type": "application/merge-patch+json"} if method == "PATCH" else None
        async with (
            self._calls,
            self.stream(method, path, seconds=_CALL_SECONDS, query=query, headers=headers, body=body) as response,
        ):
            answer: Json = await response.json()
            return answer

    async def _call_unless(self, status: int, method: str, path: str, body: Json | None = None) -> Json | None:
        try:
            return await self.call(method, path, body)
        except Refused as refusal:
            if refusal.status != status:
                raise
            return None

    async def get(self, path: str) -> Json | None:
        return await self._call_unless(404, "GET", path)

    async def create(self, collection: str, manifest: Json) -> Json | None:
        """None when it exists already."""
        return await self._call_unless(409, "POST", collection, manifest)

    async def patch(self, path: str, change: Json) -> Json | None:
        return await self._call_unless(404, "PATCH", path, change)

    async def delete(self, path: str, options: Json | None = None) -> Json | None:
        return await self._call_unless(404, "DELETE", path, options)

    async def ensure(self, collection: str, manifest: Json) -> Json:
        """The object of that name, made from the manifest if there is none."""
        path = f"{collection}/{manifest['metadata']['name']}"
        return await self.get(path) or await self.create(collection, manifest) or await self.call("GET", path)
