"""Prints each figure beside its floor and its target: `python -m tests.benchmarks NAME`."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import (
    beside_slurm,
    flood,
    freed_gpu,
    history,
    importing,
    in_browser,
    large_file,
    measuring,
    naming,
    on_kubernetes,
    on_local,
    output,
    reading_files,
    scale,
    scheduling,
    scp,
    soak,
)

BENCHMARKS = {
    "slurm": beside_slurm,
    "handover": freed_gpu,
    "local": on_local,
    "output": output,
    "files": large_file,
    "monitor": measuring,
    "names": naming,
    "reading": reading_files,
    "imports": importing,
    "web": in_browser,
    "kubernetes": on_kubernetes,
    "scheduling": scheduling,
    "flood": flood,
    "history": history,
    "scp": scp,
    "scale": scale,
    "soak": soak,
}

with tempfile.TemporaryDirectory() as folder:
    for row in BENCHMARKS[sys.argv[1]].measure(Path(folder)):
        print(row, flush=True)
