"""The gateway serves the built web app."""

import gzip

import httpx
import pytest

from tests.lab.lab import Lab
from tests.lab.user import problem

PAGE, SCRIPT = "<!doctype html><title>Ocean</title>", "console.log('Ocean')"


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    web = tmp_path_factory.mktemp("build") / "web"
    (web / "assets").mkdir(parents=True)
    (web.parent / "beside.txt").write_text("not the app's")
    for name, text in {"index.html": PAGE, "favicon.svg": "<svg/>", "assets/app-a1_B.js": SCRIPT}.items():
        (web / name).write_text(text)
    (web / "assets/app-a1_B.js.gz").write_bytes(gzip.compress(SCRIPT.encode()))
    return web


@pytest.fixture(scope="module")
def site(web):
    with (
        Lab(web.parent, env={"OCEAN_WEB": str(web)}).running() as lab,
        httpx.Client(base_url=lab.url, trust_env=False) as site,
    ):
        yield site


@pytest.mark.parametrize(
    "path", ["/", "/jobs/job-1", "/apiary", "/%2e%2e/beside.txt", "/%00", "/" + "x" * 5000], ids=range(6)
)
def test_every_address_is_the_page_under_a_strict_policy(site, path):
    page = site.get(path)

    assert (page.status_code, page.text, page.headers["cache-control"]) == (200, PAGE, "no-cache")
    assert page.headers["content-type"].startswith("text/html") and page.headers["referrer-policy"] == "same-origin"
    assert page.headers["content-security-policy"].startswith(
        "default-src 'none'; script-src 'self'; style-src 'self';"
    )


@pytest.mark.parametrize(
    ("accepted", "coding"), [("br, gzip", "gzip"), ("gzip;q=0.5", "gzip"), ("gzip;q=0", None), ("", None)]
)
def test_assets_are_cached_for_good_and_compressed_when_accepted(site, accepted, coding):
    script = site.get("/assets/app-a1_B.js", headers={"Accept-Encoding": accepted})

    assert (script.text, script.headers.get("content-encoding")) == (SCRIPT, coding)
    assert script.headers["content-type"].startswith("text/javascript")
    assert "immutable" in script.headers["cache-control"] and script.headers["vary"] == "Accept-Encoding"


def test_a_root_file_is_served_as_it_is(site):
    icon = site.get("/favicon.svg")

    assert (icon.headers["content-type"], icon.headers["cache-control"]) == ("image/svg+xml", "no-cache")


def test_a_missing_asset_or_route_is_never_the_page(site):
    gone = site.get("/assets/gone.js")

    assert (gone.status_code, gone.headers["cache-control"]) == (404, "no-store")
    for method, path in (("GET", "/api"), ("GET", "/api/v1/nothing"), ("POST", "/api/v1/nothing"), ("POST", "/jobs")):
        problem(site.request(method, path), 404, "not_found")
    assert site.get("/readyz").json() == {"status": "ready"}


def test_without_a_build_the_page_says_how_to_make_one(site, web):
    aside = web.rename(web.with_name("aside"))
    page = site.get("/")
    aside.rename(web)

    assert page.status_code == 503 and "make install" in page.text
