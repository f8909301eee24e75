"""Which Ocean to speak to, and the tokens that `ocean login` saved."""

import json
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from ocean.errors import OceanError

DEFAULT_URL = "http://127.0.0.1:8470"


def folder() -> Path:
    base = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    return (base if base.is_absolute() else Path.home() / ".config") / "ocean"


def write_private(path: Path, text: str) -> None:
    """Replaces the file in one step, and never lets another user read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "w") as file:
        file.write(text)
    Path(draft).replace(path)


@dataclass
class Logins:
    url: str | None = None
    """Where the user signed in last."""
    tokens: dict[str, str] = field(default_factory=dict)
    """By URL, so that no Ocean is sent another's token."""

    @classmethod
    def load(cls) -> "Logins":
        path = folder() / "logins.json"
        try:
            saved = json.loads(path.read_text())
            return cls(str(saved["url"]), {url: str(token) for url, token in saved["tokens"].items()})
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise OceanError("bad_config", f"{path} cannot be read. Remove it, and run `ocean login`.") from error

    def save(self) -> None:
        write_private(folder() / "logins.json", json.dumps(vars(self), indent=2) + "\n")


def find_url(given: str | None) -> str:
    url = (given or os.environ.get("OCEAN_URL") or Logins.load().url or DEFAULT_URL).strip().rstrip("/")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        valid = False
    if not valid:
        raise OceanError("bad_url", f"{url!r} is not an address of Ocean. Write it as http://HOST:PORT.")
    return url


def find_token(given: str | None, url: str) -> str | None:
    """An empty token stands for none at all."""
    if given is None:
        given = os.environ.get("OCEAN_TOKEN") or Logins.load().tokens.get(url, "")
    token = given.strip()
    if not (token.isascii() and token.isprintable()):
        raise OceanError("bad_token", "The token has characters that no token has. Copy it again.")
    return token or None


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def own_instance() -> str | None:
    """The id of the Instance in which this program runs."""
    return os.environ.get("OCEAN_INSTANCE_ID") or None
