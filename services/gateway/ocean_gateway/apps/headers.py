"""What of a request an app may see, and what of its answer may reach the browser."""

import re
from collections.abc import Iterable

Fields = list[tuple[bytes, bytes]]

_OF_ONE_HOP = {b"connection", b"keep-alive", b"proxy-authorization", b"te", b"trailer", b"upgrade", b"expect"}
_NOT_INWARD = _OF_ONE_HOP | {b"host", b"origin", b"referer", b"cookie", b"forwarded", b"ocean-page-key"}
# The last four reach beyond the app's origin, to its host or its domain.
_NOT_OUTWARD = _OF_ONE_HOP | {b"transfer-encoding", b"date", b"cross-origin-resource-policy"}
_NOT_OUTWARD |= {b"alt-svc", b"clear-site-data", b"strict-transport-security", b"set-cookie2"}
_OCEANS = b"ocean_"


def inward(fields: Iterable[tuple[bytes, bytes]], origin: str, port: int) -> Fields:
    """As though the browser were in the Instance, which every app accepts with no setting."""
    inside, passed = b"http://localhost:%d" % port, []
    for name, value in fields:
        if name == b"cookie":
            kept = [cookie.strip() for cookie in value.split(b";") if not cookie.strip().startswith(_OCEANS)]
            passed += [(name, b"; ".join(kept))] if kept else []
        elif name in (b"origin", b"referer") and (value + b"/").lower().startswith(f"{origin}/".encode()):
            passed.append((name, inside + value[len(origin) :]))
        elif name not in _NOT_INWARD and not name.startswith((b"x-forwarded-", b"sec-websocket-")):
            passed.append((name, value))
    return passed


def outward(fields: Iterable[tuple[bytes, bytes]], origin: str, port: int) -> Fields:
    inside = re.compile(rb"\Ahttp://(localhost|127\.0\.0\.1):%d(?=[/?#]|\Z)" % port)
    # In plain HTTP a browser does not say who asks for a script or a picture, so it has to withhold the answer.
    passed = [
        (b"content-security-policy", b"frame-ancestors 'self'"),
        (b"cross-origin-resource-policy", b"same-origin"),
    ]
    for name, value in fields:
        if name == b"location":
            passed.append((name, inside.sub(lambda _: origin.encode(), value)))
        elif name == b"set-cookie":
            if not value.lstrip(b" \t=").startswith(_OCEANS):
                passed.append((name, re.sub(rb"(?i);\s*domain\s*=[^;]*", b"", value)))
        elif name not in _NOT_OUTWARD:
            passed.append((name, value))
    return passed
