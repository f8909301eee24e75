"""How many GPU names are resolved in a second of CPU time."""

import json
import random
import statistics
import time
from pathlib import Path

from ocean_gpu_catalog.names import BUILT_IN, resolve
from tests.benchmarks.figures import verdict

NAMES = Path(__file__).parents[1] / "gpu_catalog/names"
TARGET = 100_000


def measure(folder):
    lines = [line for path in sorted(NAMES.glob("*.jsonl")) for line in path.read_text().splitlines()]
    names = [json.loads(line)["raw"] for line in lines]
    repeated = rate(random.Random(1).choices(names, k=100_000))
    met = verdict(repeated >= TARGET)
    yield f"100,000 names drawn from {len(names)}: {repeated:,.0f} a second; target {TARGET:,}: {met}"
    yield f"each of the {len(names)} once: {rate(names):,.0f} a second"


def rate(names):
    rates = []
    for _ in range(5):
        catalog = BUILT_IN.with_cards([])  # nothing is remembered of a new one
        began = time.process_time()
        for name in names:
            resolve(name, catalog)
        rates.append(len(names) / (time.process_time() - began))
    return statistics.median(rates)
