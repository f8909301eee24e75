"""Sweeps over learning rates, and fetches the folder of the best run: `python best_run.py VOLUME TYPE`."""

import sys
from pathlib import Path

from ocean import Ocean

with Ocean() as ocean:
    volume = ocean.volumes.find(sys.argv[1])
    frozen = ocean.snapshots.send(volume.id, Path(__file__).with_name("descent"))
    sweep = ocean.sweeps.submit(
        "descent",
        ["python3", "train.py"],
        type=sys.argv[2],
        volumes=volume.full_name,
        code=frozen.code,
        grid={"LR": [0.01, 0.5]},
    )
    ocean.sweeps.wait(sweep.id)
    runs = ocean.sweeps.jobs(sweep.id, status="succeeded")
    best = min(runs, key=lambda job: float(ocean.files.read(volume.id, f"{job.folder}/loss.txt")))
    copy = ocean.files.download(volume.id, f"{best.folder}/.", "best")
    print(f"{best.values} did best. Its {copy.files} files are in {copy.target}.")
