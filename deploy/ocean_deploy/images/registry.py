"""Pushes images by the OCI distribution protocol."""

import base64
import ipaddress
import re
import socket
import ssl

import httpx

from ocean_deploy.images import ImageError
from ocean_deploy.images.credentials import config_path, stored_login
from ocean_deploy.images.oci import MANIFEST, Image, digest

_REGISTRY = re.compile(r"(?P<host>([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?)(?P<prefix>(/[a-z0-9][a-z0-9._-]*)*)/?")
# How OpenSSL reports an answer that is not TLS. A bad certificate is never a reason to do without TLS.
_NOT_TLS = ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "record layer failure")


def push(image: Image, registry: str) -> str:
    """Pushes to HOST[:PORT][/PREFIX], and returns the name to pull by."""
    parts = _REGISTRY.fullmatch(registry)
    if not parts:
        raise ImageError(f"{registry!r} is not a registry's address. Give HOST:PORT, with no scheme.")
    host, (repository, _, tag) = parts["host"], f"{parts['prefix']}/{image.name}".lstrip("/").partition(":")
    try:
        # A proxy named in the environment leads out of the lab, where a private address means nothing.
        with httpx.Client(verify=ssl.create_default_context(), trust_env=not _is_private(host), timeout=60) as http:
            target = _Repository(http, host, repository)
            for blob in image.blobs:
                target.put_blob(blob)
            target.put_manifest(tag, image.manifest)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        advice = "Name its authority's certificate in SSL_CERT_FILE." if "CERTIFICATE" in str(error) else ""
        raise ImageError(f"Cannot reach the registry {host}: {error}. {advice}".strip()) from error
    return f"{host}/{repository}:{tag}"


class _Repository:
    def __init__(self, http: httpx.Client, host: str, name: str) -> None:
        self._http, self._host, self._name = http, host, name
        self._authorization: dict[str, str] = {}
        self._url = self._find_api().join(f"{name}/")

    def put_blob(self, blob: bytes) -> None:
        if self._send("HEAD", self._url.join(f"blobs/{digest(blob)}")).is_success:
            return
        opened = self._accepted(self._send("POST", self._url.join("blobs/uploads/")))
        if "Location" not in opened.headers:
            raise ImageError(f"{self._host} does not answer as a registry does. Check the address.")
        upload = opened.url.join(opened.headers["Location"]).copy_add_param("digest", digest(blob))
        self._accepted(self._send("PUT", upload, blob))

    def put_manifest(self, tag: str, manifest: bytes) -> None:
        self._accepted(self._send("PUT", self._url.join(f"manifests/{tag}"), manifest, MANIFEST))

    def _find_api(self) -> httpx.URL:
        api = httpx.URL(f"https://{'registry-1.docker.io' if self._host == 'docker.io' else self._host}/v2/")
        try:
            self._http.get(api)
        except httpx.ConnectError as error:
            no_https_port = api.port is None and "refused" in str(error)
            if not no_https_port and not any(sign in str(error) for sign in _NOT_TLS):
                raise
            return api.copy_with(scheme="http")
        return api

    def _send(
        self, method: str, url: httpx.URL, content: bytes = b"", kind: str = "application/octet-stream"
    ) -> httpx.Response:
        headers = {"Content-Type": kind}
        # An upload may be sent on to a storage service, which has no business with the login.
        if (url.scheme, url.netloc) != (self._url.scheme, self._url.netloc):
            return self._http.request(method, url, content=content, headers=headers)
        answer = self._http.request(method, url, content=content, headers=headers | self._authorization)
        if answer.status_code != httpx.codes.UNAUTHORIZED:
            return answer
        self._authorization = self._meet(answer.headers.get("WWW-Authenticate", ""))
        return self._http.request(method, url, content=content, headers=headers | self._authorization)

    def _meet(self, challenge: str) -> dict[str, str]:
        terms = dict(re.findall(r'(\w+)="([^"]*)"', challenge))
        if not challenge.lower().startswith("bearer") or "realm" not in terms:
            return self._login_for(self._url)
        realm = httpx.URL(terms["realm"])
        wanted = {"service": terms.get("service", ""), "scope": f"repository:{self._name}:pull,push"}
        answer = self._accepted(self._http.get(realm.copy_merge_params(wanted), headers=self._login_for(realm)))
        try:
            grant = answer.json()
            return {"Authorization": f"Bearer {grant.get('token') or grant['access_token']}"}
        except (ValueError, KeyError) as error:
            raise ImageError(f"The registry {self._host} gave no token at {realm}.") from error

    def _login_for(self, url: httpx.URL) -> dict[str, str]:
        login = stored_login(self._host)
        if login is None:
            return {}
        if "http" in (url.scheme, self._url.scheme) and not _is_private(self._host):
            raise ImageError(f"{self._host} asks for a password over plain HTTP, on a public address. Give it TLS.")
        return {"Authorization": f"Basic {base64.b64encode(':'.join(login).encode()).decode()}"}

    def _accepted(self, answer: httpx.Response) -> httpx.Response:
        if answer.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            raise ImageError(
                f"The registry {self._host} wants a login that may push {self._name}, and {config_path()} has none. "
                f"Store one: `docker login {self._host}`."
            )
        if not answer.is_success:
            raise ImageError(f"The registry {self._host} answered {answer.status_code}: {answer.text[:300].strip()}")
        return answer


def _is_private(host: str) -> bool:
    try:
        addresses = socket.getaddrinfo(httpx.URL(f"//{host}").host, None)
    except (OSError, UnicodeError):
        return False
    return not any(ipaddress.ip_address(address[4][0]).is_global for address in addresses)
