"""Prints each figure beside its floor and its target: `python -m tests.benchmarks local|web|kubernetes`."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import in_browser, on_kubernetes, on_local

with tempfile.TemporaryDirectory() as folder:
    rows = list({"local": on_local, "web": in_browser, "kubernetes": on_kubernetes}[sys.argv[1]].measure(Path(folder)))

for row in rows:
    print(row)
