"""One person's browser, which notes all that a page must never do."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"
WIDE, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}
PAGE_KEY = "ocean.page-key"
MARKUP = '<img src=x onerror="alert(1)">'
# The browser logs each refusal and lost connection, which tests cause on purpose.
_EXPECTED = re.compile(r"Failed to load resource|WebSocket connection to")

expect.set_options(timeout=30_000)


class Visit:
    def __init__(self, browser, url, user=None, **options):
        self.faults = []
        # With no GPU, drawing a spinner takes a fifth of a core.
        usual = {"base_url": url, "viewport": WIDE, "locale": "en-US", "reduced_motion": "reduce"}
        self.context = browser.new_context(**usual | options)
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        if user:
            credentials = {"email": user.email, "password": user.password}
            answer = self.context.request.post("/api/v1/browser-sessions", data=credentials, headers={"Ocean-Web": "1"})
            assert answer.ok
            keep = f"""localStorage["{PAGE_KEY}"] ??= '"{answer.headers["ocean-page-key"]}"'"""
            self.context.add_init_script(f"if (location.origin === '{url}') {keep}")
        self.page = page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(f"error: {error}"))
        page.on("dialog", lambda dialog: (self.faults.append("markup ran"), dialog.dismiss()))
        page.on("console", self._hear)
        page.on("request", lambda sent: sent.url.startswith(url) or self.faults.append(f"asked for {sent.url}"))

    def _hear(self, message):
        if message.type == "error" and not _EXPECTED.search(message.text):  # such as a breach of the security policy
            self.faults.append(f"console: {message.text}")


def inspect(page, name):
    """Checks the page as it now is, wide and light, then on a phone and dark. Keeps pictures in $OCEAN_SCREENSHOTS."""
    expect(page.locator(".skeleton")).to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    for look, viewport, scheme in (("wide", WIDE, "light"), ("phone", PHONE, "dark")):
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        if folder := os.getenv("OCEAN_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{look}.png", full_page=True)
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then(result => result.violations)")
        serious = [
            (violation["id"], [(node["html"], node["failureSummary"]) for node in violation["nodes"][:3]])
            for violation in found
            if violation["impact"] in ("serious", "critical")
        ]
        assert not serious, f"{name}, {look}: {serious}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name}, {look}: too wide"
    page.set_viewport_size(WIDE)
    page.emulate_media(color_scheme="light")


def session_halves(page):
    [cookie] = [each for each in page.context.cookies() if each["name"].startswith("ocean_session")]
    return cookie, page.evaluate("name => JSON.parse(localStorage[name])", PAGE_KEY)


def script_kilobytes(page):
    """Of all the script that the page has loaded, as it was sent."""
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => [each.name, each.encodedBodySize])")
    return sum(size for name, size in loaded if name.endswith(".js")) / 1000
