"""Working in an Instance from the browser: its terminal, its apps, and changing its type."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.controls import confirm, expect_error, press
from tests.browser.jupyter import jupyterlab_for
from tests.browser.visit import MARKUP, inspect, script_kilobytes, session_halves
from tests.lab.lab import Lab
from tests.lab.waiting import eventually

ECHO_SERVER = b"""
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        with open("heard", "a") as heard:
            heard.write(f"{self.path}\\n{self.headers}")
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<h1>From the workload</h1>")

server = ThreadingHTTPServer(("127.0.0.1", 0), Echo)
print("serving on", server.server_port, "now")
server.serve_forever()
"""
ASKING_OCEAN = """async ([api, instance]) => ({
    read: await fetch(`${api}/me`, {credentials: "include"}).then((answer) => answer.text(), () => "blocked"),
    acted: await fetch(`${instance}/stop`, {method: "POST", credentials: "include", headers: {"Ocean-Web": "1"}})
        .then((answer) => answer.text(), () => "blocked"),
    blind: (await fetch(`${instance}/stop`, {method: "POST", credentials: "include", mode: "no-cors"})).type,
    terminal: await new Promise((resolve) => {
        const socket = new WebSocket(`${instance.replace("http", "ws")}/terminal`);
        socket.onmessage = ({data}) => resolve(JSON.parse(data).status);
    }),
    here: await (await fetch("/api/v1/me")).text(),
    known: document.cookie + document.referrer + Object.values(localStorage).join(),
    opener: window.opener,
})"""


def screen(page):
    return page.locator(".xterm-rows")


def open_terminal(page):
    press(page, "Terminal")
    expect(page.get_by_text("Connected")).to_be_visible()


def run(page, line, until):
    page.keyboard.insert_text(line)
    page.keyboard.press("Enter")
    expect(screen(page)).to_contain_text(re.compile(until))
    return re.search(until, screen(page).inner_text())


def test_a_terminal_follows_its_window_and_the_desk_outlasts_a_change_of_type(local_lab, visit):
    user = local_lab.researcher()
    user.create("/volumes", name="data", size="64Mi")
    instance = user.instance(name="desk", type="gpu1", volumes=[user.volume, "data"])
    page = visit(user, f"/instances/{instance['id']}")
    editor = page.get_by_role("link", name="Open in VS Code")
    expect(editor).to_have_attribute("href", "vscode://vscode-remote/ssh-remote+ocean-desk/root/volume")
    before = script_kilobytes(page)
    open_terminal(page)
    assert script_kilobytes(page) > before + 50

    page.keyboard.type("echo $((6 * 7))")
    run(page, f" '{MARKUP}' 한글", f"42 {re.escape(MARKUP)} 한글")
    run(page, r"printf '\e[38;2;255;200;0m%s\e[0m\n' gold$((1 + 1))", "gold2")
    expect(screen(page).get_by_text("gold2")).to_have_css("color", "rgb(255, 200, 0)")
    expect(screen(page)).to_have_css("font-size", "13px")
    wide = int(run(page, "echo wide $(stty size).", r"wide \d+ (\d+)\.")[1])
    # In a subshell, as only the foreground job is told of a new size.
    run(page, "(trap 'echo now $(stty size).' WINCH; echo armed$?; while sleep 0.1; do :; done)", "armed0")
    page.set_viewport_size({"width": 700, "height": 800})
    assert int(eventually(lambda: re.search(r"now \d+ (\d+)\.", screen(page).inner_text()))[1]) < wide * 0.6
    page.keyboard.press("Control+C")
    run(page, "touch ~/kept /scratch/lost; echo made$?", "made0")
    page.keyboard.press("Shift+Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_label("For a screen reader")).to_be_focused()
    inspect(page, "desk")

    press(page, "Change type")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("list", name="Not kept")).to_contain_text("tmux")
    dialog.get_by_role("radio", name="gpu2").check()
    press(dialog, "Change and restart")
    expect(dialog.get_by_role("alert")).to_contain_text("GPU")
    inspect(page, "desk-change-type")
    dialog.get_by_role("radio", name="cpu", exact=True).check()
    confirm(page, "Change and restart")
    assert user.wait(instance, "running")["type"] == "cpu"
    press(page, "Reconnect")
    expect(page.get_by_text("Connected")).to_be_visible()
    page.keyboard.type("echo left:")
    run(page, " $(ls -d ~/kept /scratch/lost 2>/dev/null).", r"left: /home/ocean/kept\.")
    run(page, "exit", "logout|exit")
    expect(page.get_by_text("The shell ended.")).to_be_visible()

    admin = visit(local_lab.admin, f"/instances/{instance['id']}")
    expect(admin.get_by_role("button", name="Stop")).to_be_visible()
    expect(admin.get_by_role("main")).not_to_contain_text(re.compile("Terminal|JupyterLab|VS Code|Change type"))

    page.get_by_role("link", name="Run as a Job").click()
    page.get_by_role("textbox", name="Command").fill("ls ~/kept")
    press(page, "Run Job")
    expect(page.get_by_label("Lines of output")).to_contain_text("/home/ocean/kept")
    assert user.items("/jobs")[0]["volumes"] == ["home", "data"]


def test_one_click_opens_jupyterlab_and_a_cell_runs(local_lab, visit):
    user = local_lab.researcher()
    roomy = local_lab.admin.create("/instance-types", name="for-jupyter", cpus=1, memory="1Gi", gpus=0)
    instance = user.instance(type=roomy["name"])
    local_lab.admin.delete(f"/instance-types/{roomy['id']}")
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None, "source": "f'is {6 * 7}'"}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": kernel, "cells": [cell]}
    user.files.put("answer.ipynb", json.dumps(notebook).encode())
    page = visit(user, f"/instances/{instance['id']}", locale="ko-KR")

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="TensorBoard").click()
    expect(opened.value.get_by_role("alert")).to_contain_text("설치하세요: pip install tensorboard")
    inspect(opened.value, "app-missing-korean")
    opened.value.close()

    with jupyterlab_for(local_lab, user):
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="JupyterLab").click()
        jupyter = opened.value
        jupyter.locator(".jp-DirListing-item", has_text="answer.ipynb").dblclick(timeout=90_000)
        expect(jupyter.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible(timeout=90_000)
        jupyter.locator(".jp-CodeCell .cm-content").press("Shift+Enter")

        expect(jupyter.locator(".jp-OutputArea-output")).to_have_text("'is 42'")
        assert jupyter.evaluate("opener") is None and not jupyter.url.startswith(local_lab.url)
        jupyter.close()


@pytest.fixture(params=["names", "ports"])
def serving_lab(request, local_lab, tmp_path):
    if request.param == "names":
        yield local_lab
        return
    # No name under `localhost` leads to this address, so its apps are served on other ports of it.
    with Lab(tmp_path, env={"OCEAN_HOST": "127.0.0.2"}).running() as lab:
        yield lab


def test_what_a_workload_serves_gets_no_session_and_cannot_use_oceans_api(serving_lab, visit):
    lab, user = serving_lab, serving_lab.researcher()
    user.files.put("echo.py", ECHO_SERVER)
    instance = user.instance()
    page = visit(user, f"/instances/{instance['id']}", url=lab.url)
    open_terminal(page)
    port = run(page, "python3 echo.py", r"serving on (\d+) now")[1]

    press(page, "Port or folder…")
    page.get_by_role("textbox", name="Port").fill("70000")
    press(page.get_by_role("dialog"), "Open")
    expect_error(page.get_by_role("textbox", name="Port"), "from 1 to 65,535")
    page.get_by_role("textbox", name="Port").fill(port)
    with page.context.expect_page() as opened:
        confirm(page, "Open")
    app = opened.value
    expect(app.get_by_role("heading", name="From the workload")).to_be_visible()
    assert not app.url.startswith(lab.url) and (".localhost:" in app.url) == ("127.0.0.2" not in lab.url)

    api = f"{lab.url}/api/v1"
    assert app.evaluate(ASKING_OCEAN, [api, f"{api}/instances/{instance['id']}"]) == {
        "read": "blocked",
        "acted": "blocked",
        "blind": "opaque",
        "terminal": 401,
        "here": "<h1>From the workload</h1>",
        "known": "",
        "opener": None,
    }
    assert (user.look(instance)["status"], user.look(instance)["stopping"]) == ("running", False)
    app.evaluate("address => { location = address }", f"{page.url}/open?port={port}")
    press(app, "Open")  # sent there by a workload, Ocean's page waits for this
    expect(app.get_by_role("heading", name="From the workload")).to_be_visible()
    heard, (cookie, key) = user.files.get("heard").decode(), session_halves(page)
    assert "/api/v1/me" in heard and not any(secret in heard for secret in (cookie["value"], key, "ocean_"))
