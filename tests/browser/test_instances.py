"""Instances in the browser."""

import re

from playwright.sync_api import expect

from tests.browser.visit import MARKUP, inspect

NAME = f"실험 {MARKUP}"


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def copied(page, name):
    button(page, name).click()
    expect(button(page, "Copied").first).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def test_a_newcomer_is_led_to_a_volume_and_a_key(local_lab, visit):
    user = local_lab.researcher()
    page = visit(user, "/instances")
    expect(page.get_by_text("No Instances yet")).to_be_visible()
    inspect(page, "instances-empty")
    page.get_by_role("link", name="New Instance").first.click()
    button(page, "New Volume").click()
    page.get_by_role("dialog").get_by_label("Name").fill("first")
    page.get_by_role("dialog").get_by_label("Size").fill("1")
    button(page, "Create").click()
    expect(page.get_by_role("checkbox", name="first")).to_be_checked()

    page.get_by_label("Name", exact=True).fill("dev")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Add a key").click()
    expect(opened.value).to_have_url(re.compile("/profile/keys$"))
    user.add_key()
    expect(page.get_by_text("Can start now").first).to_be_visible()
    expect(page.get_by_role("link", name="Add a key")).to_be_hidden()
    expect(page.get_by_label("Name", exact=True)).to_have_value("dev")


def test_an_instance_from_the_form_to_the_bin(local_lab, visit):
    user = local_lab.researcher()
    for name in ("data", "code"):
        user.create("/volumes", name=name, size="64Mi")
    page = visit(user, "/instances/new")
    one, two = (page.get_by_role("radio", name=name) for name in ("gpu1", "gpu2"))
    expect(one).to_have_accessible_description(re.compile("simulated.*Can start now"))
    expect(two).to_have_accessible_description(re.compile("Would be refused.+"))

    button(page, "Create Instance").click()
    expect(page.get_by_label("Name", exact=True)).to_have_accessible_description("This is required.")
    page.get_by_label("Name", exact=True).fill(NAME)
    two.check()
    button(page, "Create Instance").click()
    expect(page.get_by_role("group", name="Instance type").get_by_role("alert")).to_contain_text("GPU")
    one.check()
    page.get_by_role("checkbox", name="data").check()
    page.get_by_role("checkbox", name="code").check()
    expect(page.get_by_role("listitem").filter(has_text="data")).to_contain_text("/root/volumes/data")
    button(page, "Make first: data").click()
    expect(page.get_by_role("listitem").filter(has_text="code")).to_contain_text("/root/volumes/code")
    page.get_by_label("Environment").fill("TOKEN=a=secret")
    inspect(page, "instance-new")
    button(page, "Create Instance").click()

    row = page.get_by_role("row").filter(has_text=NAME)
    expect(row).to_contain_text("Running")
    [instance] = user.items("/instances")
    assert (instance["volumes"], instance["env"]) == (["data", "code"], {"TOKEN": "a=secret"})
    assert copied(page, "Copy the SSH command") == "ssh root@{host} -p {port}".format(**instance["ssh"])
    inspect(page, "instances")

    page.get_by_role("link", name="New Instance").click()
    expect(one).to_be_checked()
    expect(page.get_by_role("listitem").filter(has_text="code")).to_contain_text("/root/volumes/code")
    expect(page.get_by_label("Environment")).to_be_empty()
    assert "secret" not in page.evaluate("JSON.stringify(localStorage)")
    expect(one).to_have_accessible_description(re.compile("Would be refused"))
    user.act(f"/instances/{instance['id']}/stop")
    expect(one).to_have_accessible_description(re.compile("Can start now"))
    page.go_back()

    button(row, f"Start {NAME}").click()
    expect(row).to_contain_text("Running")
    button(row, f"Delete {NAME}").click()
    expect(page.get_by_role("dialog")).to_contain_text("The Volumes and their files stay: data, code.")
    inspect(page, "instance-delete")
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("No Instances yet")).to_be_visible()


def test_the_password_is_hidden_and_can_be_changed(local_lab, visit):
    user = local_lab.researcher()
    instance = user.wait(user.instance(name="notebook", env={"TOKEN": "secret"}), "running")
    ssh = instance["ssh"]
    page = visit(user, f"/instances/{instance['id']}")
    expect(page.get_by_text(ssh["host_key"])).to_be_visible()
    expect(page.get_by_text(f"scp -P {ssh['port']} FILE root@{ssh['host']}:")).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text(re.compile(f"{re.escape(ssh['password'])}|secret"))
    inspect(page, "instance")
    assert copied(page, "Copy the password") == ssh["password"]
    button(page, "Show the values").click()
    expect(page.get_by_text("TOKEN=secret")).to_be_visible()

    button(page, "Show the password").click()
    button(page, "Change password").click()
    page.get_by_label("New password").fill("short")
    button(page, "Save").click()
    expect(page.get_by_label("New password")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("New password").fill("a longer one")
    button(page, "Save").click()
    expect(page.get_by_text("a longer one")).to_be_visible()

    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("No Instances yet")).to_be_visible()


def test_several_are_stopped_and_deleted_at_once_in_korean(local_lab, visit):
    user = local_lab.researcher()
    for name in ("하나", "둘"):
        user.instance(name=name)
    page = visit(user, "/instances", locale="ko-KR")
    page.get_by_label("모두 선택").check()
    button(page, "중지").click()
    button(page.get_by_role("dialog", name="인스턴스 2개를 중지할까요?"), "중지").click()
    expect(page.get_by_text("소유자가 중지했습니다.")).to_have_count(2)

    page.get_by_role("combobox", name="상태").select_option(label="실행 중")
    button(page, "지우기").click()
    page.get_by_role("searchbox").fill("하나")
    expect(page.get_by_role("link", name="둘")).to_be_hidden()
    page.get_by_label("하나 선택").check()
    button(page, "삭제").click()
    button(page.get_by_role("dialog"), "삭제").click()
    button(page, "지우기").click()
    expect(page.get_by_role("table").get_by_role("link")).to_have_text(["둘"])


def test_an_admin_stops_anothers_instance_with_a_reason(local_lab, visit):
    user = local_lab.researcher(MARKUP)
    instance = user.wait(user.instance(), "running")
    page = visit(local_lab.admin, f"/instances/{instance['id']}")
    expect(page.get_by_text(f"Owned by {MARKUP}")).to_be_visible()
    expect(page.get_by_role("button", name="password")).to_have_count(0)
    button(page, "Stop").click()
    page.get_by_label("Reason").fill("Idle for days")
    button(page.get_by_role("dialog"), "Stop").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(button(page, "Stop")).to_be_hidden()
    expect(button(page, "Start")).to_be_hidden()
    assert user.look(instance)["reason"].endswith(": Idle for days")
    page.get_by_role("link", name="All workloads").click()
    expect(page.get_by_role("table", name="Instances")).to_contain_text("Idle for days")


def test_stopping_what_was_deleted_meanwhile_is_no_failure(local_lab, visit):
    user = local_lab.researcher()
    instance = user.instance(name="gone")
    page = visit(user, "/instances")
    button(page, "Stop gone").click()
    user.delete(f"/instances/{instance['id']}")
    expect(page.get_by_text("No Instances yet")).to_be_visible()
    button(page.get_by_role("dialog"), "Stop").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
