"""The JupyterLab that is installed beside the tests, brought into a local sandbox with no download."""

import shutil
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from pathlib import Path

# It is told to ask no other host for news, updates or extensions.
LAUNCHER = f"""#!/bin/sh
export PYTHONPATH=/dataset/jupyter/site-packages JUPYTERLAB_DIR=/dataset/jupyter/lab
exec python3.{sys.version_info.minor} -m jupyterlab "$@" --LabApp.extension_manager=readonly \
    --LabApp.news_url= --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate
"""


@contextmanager
def jupyterlab_for(lab, user):
    (folder := lab.data / "datasets/jupyter").mkdir(parents=True)
    packages = Path(sysconfig.get_path("purelib"))
    linked = ["--link"] if packages.stat().st_dev == folder.stat().st_dev else []
    subprocess.run(["cp", "-a", *linked, packages, Path(sys.prefix, "share/jupyter/lab"), folder], check=True)
    user.files.put(".home/.local/bin/jupyter-lab", LAUNCHER.encode(), executable=True)
    try:
        yield
    finally:
        shutil.rmtree(folder)
