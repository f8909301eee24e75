"""Makes the README's picture from a real Ocean with simulated GPUs: `python -m tests.browser.screenshot FILE`."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.chromium import chromium
from tests.browser.visit import Visit
from tests.lab.lab import Lab

with tempfile.TemporaryDirectory() as folder, Lab(Path(folder), gpus="A100-80GB:8,V100-32GB:4").running() as lab:
    for name, gpus, model in (("a100-x1", 1, "A100"), ("a100-x2", 2, "A100"), ("v100-x1", 1, "V100")):
        lab.admin.create("/instance-types", name=name, cpus=0.2, memory=f"{gpus}Gi", gpus=gpus, gpu_model=model)
    me, second, third = (lab.researcher(f"Researcher {letter}", gpus=3) for letter in "ABC")
    me.create("/volumes", name="work", size="100Gi")
    me.wait(me.job("true", name="prepare-data", type="cpu-small", volumes=["work"]), "succeeded")
    me.wait(me.instance(name="dev", type="v100-x1", volumes=["work"]), "running")
    me.wait(me.job("sleep 600", name="train", type="a100-x2", volumes=["work"]), "running")
    me.wait_for_reason(me.job("sleep 600", name="evaluate", type="a100-x1", volumes=["work"]), "quota")
    second.wait(second.job("sleep 600", type="a100-x2"), "running")
    second.wait(second.instance(type="v100-x1"), "running")
    third.wait(third.instance(type="a100-x1"), "running")
    with chromium() as browser:
        page = Visit(browser, lab.url, me, device_scale_factor=1.5).page
        page.goto("/")
        expect(page.get_by_role("link", name="evaluate")).to_be_visible()
        expect(page.locator(".skeleton")).to_have_count(0)
        page.screenshot(path=sys.argv[1], full_page=True, animations="disabled")
