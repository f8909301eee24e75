"""What workloads do with their hardware, as owners and admins see it. The programs are real, and the GPUs simulated."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.controls import press, row
from tests.browser.visit import MARKUP, inspect
from tests.lab.lab import Lab
from tests.monitor.simulated_nvml import SimulatedReadings

GPUS = 2
POWER = ("PowerUsage", "TotalEnergyConsumption")
PROGRAM = f"""
import threading, time
def crunch():
    return sum(range(600_000)), time.sleep(0.05)  # on one line, so that a sampler in step with it cannot miss it
threading.current_thread().name = {MARKUP!r}
while True:
    crunch()
"""


@pytest.fixture(scope="module")
def readings(tmp_path_factory):
    return SimulatedReadings(tmp_path_factory.mktemp("nvml") / "gpus.json", GPUS)


@pytest.fixture(scope="module")
def local_lab(tmp_path_factory, readings):
    """In place of the shared one, which samples too seldom for a test."""
    quick = {"OCEAN_SAMPLE_SECONDS": "0.5", "OCEAN_FINDINGS_AFTER": "2", "OCEAN_GPU_FINDINGS_AFTER": "2"}
    with Lab(tmp_path_factory.mktemp("measured"), env=readings.env | quick, gpus=f"A100-80GB:{GPUS}").running() as lab:
        yield lab


@pytest.fixture(autouse=True)
def idle_gpus(readings):
    readings.reset()


def test_a_researcher_finds_the_unused_gpu_and_profiles_the_job(local_lab, visit, readings):
    user = local_lab.researcher(gpus=2)
    readings.set(0, use=0.9, memory_bytes=20 << 30)
    for index in range(GPUS):
        readings.set(index, fails={f"nvmlDeviceGet{name}": "NOT_SUPPORTED" for name in POWER})
    page = visit(user)
    user.job(["python3", "-c", PROGRAM], name="train", type="gpu2")
    expect(row(page, "train")).to_contain_text(re.compile("GPU 45%.*simulated.*One GPU of several used"))

    page.get_by_role("link", name="train").click()
    page.get_by_role("link", name="One GPU of several used").click()
    findings = page.get_by_role("region", name="Findings")
    expect(findings).to_be_in_viewport()
    expect(findings).to_contain_text(re.compile("It used 1 of its 2 GPUs.*torchrun"))
    expect(row(page, "GPU 0")).to_contain_text(re.compile(r"simulated.*90%.*20\sGiB of 80\sGiB.*not measured"))
    expect(page.get_by_role("region", name="Not measured")).to_contain_text("GPU power")
    expect(page.get_by_role("figure", name="GPU power")).to_have_count(0)
    use = page.get_by_role("figure", name="GPU use")
    expect(use).to_contain_text("GPU 0 90%GPU 1 0%")
    readings.set(0, use=0.7)
    expect(use).to_contain_text("GPU 0 70%")
    expect(page.get_by_role("figure", name="Memory", exact=True)).to_contain_text(re.compile(r"Limit 128\sMiB"))
    expect(page.get_by_role("table", name="Processes")).to_contain_text("python3 -c")

    page.get_by_label("Length of the profile").select_option(label="3 seconds")
    press(page, "Profile")
    flame = page.get_by_role("figure", name="Flame graph")
    flame.get_by_text("crunch").first.click()
    expect(flame.locator("figcaption")).to_contain_text(re.compile(r"crunch.* \d+ samples"))
    page.keyboard.press("ArrowUp")
    expect(flame.locator("figcaption")).to_contain_text("<module>")
    expect(page.get_by_role("region", name="Current stacks")).to_contain_text(MARKUP)
    with page.expect_download() as download:
        press(page, "Download SVG")
    assert re.search("<svg.*crunch", download.value.path().read_text(), re.DOTALL)
    inspect(page, "measurements")


def test_a_job_killed_for_memory_runs_again_as_the_suggested_type(local_lab, visit):
    local_lab.admin.create("/instance-types", name="roomy", cpus=0.25, memory="256Mi", gpus=0)
    user = local_lab.researcher()
    job = user.job(["python3", "-c", "held = bytearray(b'x') * 150_000_000"])
    page = visit(user, f"/jobs/{job['id']}", locale="ko-KR")
    findings = page.get_by_role("region", name="진단")
    expect(findings).to_contain_text("메모리 부족으로 강제 종료")
    findings.get_by_text("근거").click()
    expect(findings).to_contain_text(re.compile(r"요청한 메모리128\sMiB"))
    expect(findings).not_to_contain_text("memory")
    findings.get_by_role("link", name="roomy 유형으로 다시 실행").click()
    expect(page.get_by_role("radio", name="roomy")).to_be_checked()


def test_an_admin_sees_waste_and_trouble_and_the_owner_keeps_an_idle_instance(local_lab, visit, readings):
    user = local_lab.researcher(f"Idler {MARKUP}")
    instance = user.wait(user.instance(name="dev", type="gpu1"), "running")
    user.request_gpus(2)
    admins = visit(local_lab.admin, "/admin/workloads/activity")
    holding = row(admins.get_by_role("table", name="Running now"), MARKUP)
    expect(holding).to_contain_text(re.compile(r"dev.*· GPU \d.*0%.*GPU held but unused"))
    expect(row(admins.get_by_role("table", name="Wasted GPU-hours by user"), MARKUP)).to_contain_text("simulated")
    inspect(admins, "admin-activity")

    admins.get_by_role("link", name="Inbox").click()
    expect(row(admins, "Idler")).to_contain_text(
        re.compile(r"30 days: 0% simulated<?0\.0\d\d? of <?0\.0\d\d? GPU-hours wasted")
    )
    (free,) = [gpu["index"] for gpu in local_lab.admin.items("/gpu-health")[0]["gpus"] if not gpu["workloads"]]
    readings.set(free, ecc_errors=2)
    admins.get_by_role("link", name="See the GPUs").click()
    expect(row(admins, f"GPU {free}")).to_contain_text("Hardware errors")
    expect(row(admins, "Idler")).to_contain_text("No trouble seen")
    inspect(admins, "admin-gpu-health")

    admins.goto("/admin/settings/scheduling")
    rule = admins.get_by_role("region", name="Idle Instances")
    rule.get_by_label("Idle for").fill("1s")
    press(rule, "Save")
    page = visit(user, "/notifications")
    page.get_by_role("link", name=re.compile("dev.*idle")).first.click()
    expect(page).to_have_url(re.compile(instance["id"]))
    keep = page.get_by_role("button", name="Keep it running: dev")
    expect(keep).to_be_visible()
    inspect(page, "instance-idle")
    for path in ("/", "/instances"):
        page.goto(path)
        expect(keep).to_be_visible()
    warned = user.look(instance)["warning"]
    keep.click()
    expect(page.get_by_text("dev keeps running").first).to_be_visible()
    assert user.look(instance)["warning"] != warned  # none, or after a second of idleness the next

    page.goto("/usage")
    expect(page.get_by_role("meter", name="GPU use, mean")).to_have_attribute("aria-valuetext", "0%")
    rule.get_by_label("Idle for").fill("")
    press(rule, "Save")
    admins.goto("/admin/audit")
    expect(row(admins, "Changed the rule for idle Instances").last).to_contain_text("Idle for: 1s")
