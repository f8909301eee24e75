"""An admin's and a researcher's whole story, in two browsers that are never reloaded."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.visit import inspect
from tests.lab.lab import Lab
from tests.lab.server import ADMIN
from tests.lab.user import User


@pytest.fixture
def new_ocean(tmp_path):
    """As `ocean up` leaves it with no settings: there is no admin yet."""
    lab = Lab(tmp_path)
    lab.server.env = {}
    lab.server.start()
    yield lab
    try:
        lab.admin = User(lab.url, tmp_path, **ADMIN).sign_in()
        lab.end_workloads()
    finally:
        lab.server.interrupt()


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def fill(page, fields, then):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(value)
    click(page.get_by_role("dialog") if page.get_by_role("dialog").count() else page, then)


def row(page, words):
    return page.get_by_role("row").filter(has_text=words)


def test_from_the_set_up_link_to_a_trained_model_and_the_audit_log(new_ocean, visit, tmp_path):
    admin = visit(None, re.search(r"/setup#\w+", new_ocean.server.output)[0], url=new_ocean.url)
    expect(admin.get_by_role("heading", name="Set up Ocean")).to_be_visible()
    inspect(admin, "set-up")
    fill(admin, {"Name": "The admin", "E-mail": ADMIN["email"], "Password": ADMIN["password"]}, "Make the admin")
    click(admin, "Admin", "link")
    expect(admin.get_by_text("Nothing waits for you")).to_be_visible()

    # The researcher registers, waits, and is let in.
    page = visit(None, url=new_ocean.url)
    click(page, "Register now", "link")
    expect(page.get_by_role("heading", name="Register")).to_be_visible()
    fill(page, {"Name": "연구원", "E-mail": "researcher@example.org", "Password": "a long password"}, "Register")
    expect(page.get_by_text("waits for an admin's approval")).to_be_visible()
    expect(page).to_have_url(re.compile("/profile$"))
    click(row(admin, "researcher@example.org"), "Approve")
    expect(page.get_by_text("waits for an admin's approval")).to_have_count(0)
    click(page, "Go to Home", "link")

    # The three steps, and the copied command in a real ssh.
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    click(page, "Add a key", "link")
    click(page, "Add SSH key")
    fill(page, {"Public key": key.with_suffix(".pub").read_text()}, "Add")
    click(page, "Home", "link")
    click(page, "Make a Volume", "link")
    fill(page, {"Name": "실험", "Size": "1"}, "Create")
    expect(row(page, "실험")).to_contain_text("Bound")
    click(page, "Home", "link")
    click(page, "Start an Instance", "link")
    page.get_by_role("radio", name="a100-80gb-x1").check()
    fill(page, {"Name": "dev"}, "Create Instance")
    expect(row(page, "dev")).to_contain_text("Running")
    click(page, "Copy the SSH command")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    program, *address = page.evaluate("navigator.clipboard.readText()").split()
    ssh = [program, "-F/dev/null", f"-i{key}", f"-oUserKnownHostsFile={tmp_path}/hosts", "-oStrictHostKeyChecking=no"]
    script = rb"printf '\033[32mepoch 1\033[0m\n 10%%\r100%%\n'; echo weights > model"
    subprocess.run([*ssh, *address, "cat > train.sh"], input=script, check=True)

    # A Job waits for the quota, until the admin grants more.
    click(page, "Jobs", "link")
    click(page, "New Job", "link")
    page.get_by_role("radio", name="a100-80gb-x1").check()
    expect(page.get_by_role("radio", name="a100-80gb-x1")).to_have_accessible_description(re.compile("Would wait"))
    fill(page, {"Name": "train", "Command": "sh train.sh"}, "Run Job")
    expect(page.get_by_text("Waiting for your quota of 1 GPU")).to_be_visible()
    other_tab = page.context.new_page()
    other_tab.goto("/profile/quota/new")
    other_tab.get_by_label("GPUs in total").fill("9")
    expect(other_tab.get_by_text("You have 1, you would have 9")).to_be_visible()
    fill(other_tab, {"Reason": "A deadline"}, "Send request")
    click(row(admin, "A deadline"), "Amend")
    admin.get_by_label("Note").fill("Two for now")
    fill(admin, {"GPUs in total": "2"}, "Approve as amended")
    expect(row(other_tab, "Two for now")).to_contain_text("Approved")
    expect(page.locator("[data-line]")).to_have_text(["epoch 1", "100%"])
    assert (
        subprocess.run([*ssh, *address, "until cat model; do sleep 0.1; done"], capture_output=True).stdout
        == b"weights\n"
    )

    # The admin stops the Instance, and its owner reads why.
    click(page, "Instances", "link")
    click(admin, "Workloads", "link")
    row(admin, "dev").get_by_role("button", name="Stop").click()
    admin.get_by_role("dialog").get_by_label("Reason").fill("Maintenance tonight")
    click(admin.get_by_role("dialog"), "Stop")
    expect(row(page, "dev")).to_contain_text("Stopped by an admin, The admin: Maintenance tonight")
    click(page, "Delete dev")
    fill(page, {}, "Delete")
    expect(page.get_by_text("No Instances yet")).to_be_visible()
    click(page, "Volumes", "link")
    click(page, "Delete 실험")
    fill(page, {'Type "실험" to confirm': "실험"}, "Delete")
    expect(row(page, "실험")).to_have_count(0)

    click(admin, "Audit log", "link")
    expect(row(admin, "Maintenance tonight")).to_contain_text("The admin")
    expect(row(admin, "Two for now")).to_contain_text("연구원")


@pytest.mark.kubernetes
def test_on_kubernetes_an_image_comes_from_the_list_or_is_typed(kubernetes_lab, visit):
    user = kubernetes_lab.researcher()
    assert user.volume
    page = visit(user, "/jobs/new", url=kubernetes_lab.url)
    expect(page.get_by_label("Image", exact=True)).to_contain_text("pytorch")
    page.get_by_label("Image", exact=True).select_option(label="Another image…")
    fill(page, {"Name": "hello", "Command": "echo from a pod", "Image reference": "no-such-image:1"}, "Run Job")
    expect(page.get_by_text('There is no such image as "no-such-image:1"')).to_be_visible()

    click(page, "Edit a copy", "link")
    inspect(page, "job-new-kubernetes")
    fill(page, {"Image reference": "busybox:latest"}, "Run Job")

    expect(page.locator("[data-line]")).to_have_text(["from a pod"])
    click(page, "Home", "link")
    expect(page.get_by_role("region", name="Cluster")).to_contain_text(user.items("/jobs")[0]["node"])
    inspect(page, "home-kubernetes")
