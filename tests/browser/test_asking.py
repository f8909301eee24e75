"""What pages ask the server for."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.lab import pages


def as_request(address):
    parts = urlsplit(address)
    return parts.path.removeprefix("/api/v1"), frozenset(parse_qsl(parts.query))


def noting_requests(page):
    asked = []
    page.on("request", lambda request: "/api/v1/" in request.url and asked.append(as_request(request.url)))
    return asked


def test_home_asks_what_the_simulated_browsers_do(local_lab, visit):
    user = local_lab.researcher()
    user.run("true", name="first")
    page = visit(user, "/notifications")
    asked = noting_requests(page)

    with page.expect_response(lambda response: "/top" in response.url):
        page.goto("/")
    expect(page.get_by_role("link", name="first")).to_be_visible()

    simulated = {as_request(path) for query in (*pages.FRAME, *pages.HOME) for path in query.paths}
    left_behind = {as_request(path) for query in pages.PAGES["/notifications"] for path in query.paths}
    assert set(asked) - left_behind == simulated


def test_a_colleagues_job_makes_a_page_ask_again_only_for_a_job_that_waits(local_lab, visit):
    user, colleague = local_lab.researcher(), local_lab.researcher("Grace Hopper")
    user.run("true", name="over")
    page = visit(user, "/")
    expect(page.get_by_role("link", name="over")).to_be_visible()

    def asked_while_the_colleague_runs_a_job():
        asked = noting_requests(page)
        job = colleague.job("sleep 600", type="gpu1")
        expect(page.get_by_text("Grace Hopper").first).to_be_visible()
        colleague.act(f"/jobs/{job['id']}/cancel")
        expect(page.get_by_text("Grace Hopper")).to_have_count(0)
        return {path for path, _ in asked}

    asked_while_the_colleague_runs_a_job()  # by its end, the page has caught up with the user's own
    assert "/me/work" not in asked_while_the_colleague_runs_a_job()

    user.wait(user.job("sleep 600", type="gpu1"), "running")
    user.job("true", type="gpu1", name="behind")
    expect(page.get_by_role("link", name="behind")).to_be_visible()
    asked_while_the_colleague_runs_a_job()
    assert "/me/work" in asked_while_the_colleague_runs_a_job()
