"""`make chaos ARGS="--seed 7"`: the long run."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.chaos.faults import KINDS
from tests.chaos.run import run
from tests.cluster.handle import Cluster, NoCluster

parser = argparse.ArgumentParser(prog="make chaos", description=__doc__)
for flag, default in {"seed": 1, "jobs": 1000, "faults": 100}.items():
    parser.add_argument(f"--{flag}", type=int, default=default)
parser.add_argument("--replicas", type=int, choices=(1, 2), default=2)
parser.add_argument("--longest", type=float, default=8, help="the seconds that a fault may last")
parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS, metavar="FAULT", help="only these")
arguments = parser.parse_args()
try:
    cluster = Cluster.connect()
except NoCluster as why:
    sys.exit(f"Faults need the sealed test cluster, and there is none: {why}.")
if not cluster.state:
    sys.exit("Faults are only struck on the sealed test cluster. Unset OCEAN_TEST_KUBECONFIG.")
folder = Path(tempfile.mkdtemp(prefix="chaos."))
print(f"The logs are in {folder}.", flush=True)
wrong = run(folder, cluster, **vars(arguments))
print(*wrong or ["Nothing was lost."], sep="\n")
sys.exit(bool(wrong))
