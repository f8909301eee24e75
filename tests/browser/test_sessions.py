"""Signing in and out, addresses, language and theme, and what the frame does when things go wrong."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.visit import MARKUP, PAGE_KEY, inspect, session_halves
from tests.lab.lab import Lab


def sign_in(page, email, password):
    """By keyboard alone."""
    expect(page.get_by_label("E-mail")).to_be_visible()
    page.get_by_label("E-mail").fill(email)
    page.keyboard.press("Tab")
    page.keyboard.type(password)
    page.keyboard.press("Enter")


def test_signing_in_leads_to_the_address_that_was_asked_for_and_out_ends_the_session(local_lab, visit):
    user = local_lab.researcher()
    page = visit(None, "/jobs?status=failed")
    inspect(page, "sign-in")
    other_tab = page.context.new_page()
    other_tab.goto("/")
    expect(other_tab.get_by_role("heading", name="Sign in")).to_be_visible()
    sign_in(page, user.email, "a guess")
    expect(page.get_by_role("alert")).to_contain_text("the password is wrong")

    sign_in(page, user.email, user.password)

    expect(page).to_have_url(f"{local_lab.url}/jobs?status=failed")
    expect(other_tab.get_by_role("heading", name="Home")).to_be_visible()
    cookie, key = session_halves(page)
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")
    assert cookie["value"] not in page.evaluate("document.cookie + JSON.stringify([localStorage, sessionStorage])")
    for half in (cookie["value"], key):
        assert local_lab.visitor(half).http.get("/me").status_code == 401
    for alone in ({"Cookie": f"{cookie['name']}={cookie['value']}"}, {"Ocean-Page-Key": key}):
        assert local_lab.visitor().http.get("/me", headers=alone).status_code == 401
    whole = local_lab.visitor(cookie["value"] + key)
    assert whole.get("/me")["id"] == user.id
    page.get_by_role("button", name="Account").click()
    page.get_by_role("menuitem", name="Sign out").click()
    expect(page.get_by_role("link", name="Register now")).to_be_visible()
    expect(other_tab.get_by_role("heading", name="Sign in")).to_be_visible()
    assert whole.http.get("/me").status_code == 401
    assert page.evaluate("name => localStorage[name]", PAGE_KEY) == "null"


def test_the_address_after_signing_in_is_always_oceans_own(local_lab, visit):
    page = visit(local_lab.researcher(), "/sign-in?next=//example.invalid")

    expect(page).to_have_url(f"{local_lab.url}/")


def test_registering_puts_each_error_beside_its_field(local_lab, visit):
    page = visit(None, "/register")
    page.get_by_role("button", name="Register").click()
    expect(page.get_by_label("Name")).to_have_accessible_description("This is required.")
    page.get_by_label("Name").fill("Again")
    page.get_by_label("E-mail").fill(local_lab.admin.email)
    page.get_by_label("Password").fill("short")

    page.get_by_role("button", name="Register").click()
    expect(page.get_by_label("Password")).to_have_accessible_description(re.compile("8 characters"))
    expect(page.get_by_label("Password")).to_be_focused()
    page.get_by_label("Password").fill("long enough")
    page.get_by_role("button", name="Register").click()

    expect(page.get_by_label("E-mail")).to_have_accessible_description(re.compile("has an account"))
    inspect(page, "register")


def test_a_reset_link_sets_a_new_password(local_lab, visit):
    user = local_lab.researcher()
    page = visit(None, f"/reset#{local_lab.admin.create(f'/users/{user.id}/password-reset')['code']}")
    inspect(page, "reset")

    page.get_by_label("New password").fill("a new password")
    page.get_by_role("button", name="Set the password").click()

    sign_in(page, user.email, "a new password")
    expect(page.get_by_role("heading", name="Home")).to_be_visible()


def test_a_suspension_closes_an_open_page_and_says_why(local_lab, visit):
    user = local_lab.researcher()
    page = visit(user)
    expect(page.get_by_role("heading", name="Home")).to_be_visible()

    local_lab.admin.act(f"/users/{user.id}/suspend", note=MARKUP)

    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(page.get_by_text(MARKUP)).to_be_visible()


def test_an_ended_session_is_explained_and_the_next_user_sees_nothing_of_it(local_lab, visit):
    first, second = local_lab.researcher(), local_lab.researcher()
    first.create("/volumes", name="of the first", size="1Gi")
    page, drawn = visit(first, "/volumes"), []
    expect(page.get_by_text("of the first")).to_be_visible()
    cookie, key = session_halves(page)
    local_lab.visitor(cookie["value"] + key).delete("/sessions/current")
    expect(page.get_by_text("Your session has ended")).to_be_visible()
    page.expose_function("note", drawn.append)
    observer = "new MutationObserver(() => note(document.body.textContent))"
    page.evaluate(observer + ".observe(document.body, {subtree: true, childList: true})")

    sign_in(page, second.email, second.password)

    expect(page.get_by_text("No Volumes yet")).to_be_visible()
    assert drawn and not any("of the first" in text for text in drawn)


def test_approval_keeps_what_a_newcomer_is_typing(local_lab, visit):
    user = local_lab.newcomer()
    page = visit(user, "/profile/keys")
    page.get_by_role("button", name="Add SSH key").first.click()
    page.get_by_label("Public key").fill("half typed")

    local_lab.admin.act(f"/users/{user.id}/approve")

    expect(page.get_by_text("Go to Home")).to_be_attached()
    expect(page.get_by_label("Public key")).to_have_value("half typed")


def test_language_and_theme_follow_the_browser_until_chosen_and_are_remembered(local_lab, visit):
    user = local_lab.researcher()
    user.wait(user.job("exit 3"), "failed")
    page = visit(user, locale="ko-KR", color_scheme="dark")
    expect(page.get_by_role("row", name="실패")).to_contain_text("종료 코드 3")
    background = "getComputedStyle(document.documentElement).backgroundColor"
    dark = page.evaluate(background)
    inspect(page, "home-korean")
    page.emulate_media(color_scheme="dark")

    for menu, choice in (("언어와 테마", "English"), ("Language and theme", "Light")):
        page.get_by_role("button", name=menu).click()
        page.get_by_role("menuitemradio", name=choice).click()
    page.reload()

    expect(page.get_by_role("row", name="Failed")).to_contain_text("exit code 3")
    assert page.evaluate(background) != dark


def test_wrong_addresses_and_admins_pages_are_no_page_for_a_researcher(local_lab, visit):
    page = visit(local_lab.researcher(), "/nowhere")
    expect(page.get_by_text("There is no such page")).to_be_visible()
    inspect(page, "no-page")

    page.goto("/admin/users")

    expect(page.get_by_text("There is no such page")).to_be_visible()


def test_a_page_says_when_ocean_is_away_and_catches_up_by_itself(visit, tmp_path):
    with Lab(tmp_path).running() as lab:
        user = lab.researcher()
        page = visit(user, url=lab.url)
        expect(page.get_by_text("Nothing of yours is running")).to_be_visible()

        lab.server.kill()
        expect(page.get_by_text("The connection to Ocean is lost")).to_be_visible()
        page.get_by_role("link", name="Instances").click()
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
        inspect(page, "away")
        lab.server.start()
        user.instance(name="meanwhile")

        expect(page.get_by_role("link", name="meanwhile")).to_be_visible()
        expect(page.get_by_text("The connection to Ocean is lost")).to_have_count(0)


def test_a_page_on_another_port_of_the_same_host_cannot_act_as_the_user(local_lab, visit, tmp_path):
    user = local_lab.researcher()
    job = user.wait(user.job("sleep 600"), "running")
    neighbour = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=neighbour.serve_forever, daemon=True).start()
    own = visit(user)
    page = own.context.new_page()
    page.goto(f"http://127.0.0.1:{neighbour.server_port}/")
    cancel = f"{local_lab.url}/api/v1/jobs/{job['id']}/cancel"

    for url, status in ((cancel, 401), (f"{cancel}?page_key={session_halves(own)[1]}", 403)):
        with page.expect_response(url) as answer:
            page.evaluate("url => fetch(url, {method: 'POST', mode: 'no-cors', credentials: 'include'})", url)
        assert answer.value.status == status

    neighbour.shutdown()
    assert user.look(job)["status"] == "running"
