"""Slurm's side of each pair. Every figure is taken on a fresh one-node cluster, which `with-slurm` starts."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SLOTS = 2


class NoSlurm(Exception):
    pass


def take(figure, *numbers):
    command = [Path(__file__).with_name("with-slurm"), sys.executable, __file__, figure.__name__, *map(str, numbers)]
    done = subprocess.run(command, env=os.environ | {"SLURM_SLOTS": str(SLOTS)}, capture_output=True, text=True)
    if done.returncode == 125:
        raise NoSlurm(done.stderr.strip())
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def _script(line):
    Path("job").write_text(f"#!/bin/sh\n{line}\n")
    return "job"


def _submit_many(jobs, clients, line):
    """By xargs, so that no Python stands between one sbatch and the next."""
    each = ["xargs", "-P", str(clients), "-I", "{}", "sbatch", "--quiet", "--output=/dev/null", _script(line)]
    subprocess.run(each, input="x\n" * jobs, text=True, check=True)


def _queued():
    return len(subprocess.check_output(["squeue", "--noheader", "--format=%i"]).split())


def sbatch_to_first_line(jobs):
    script, dice, times = _script("echo hello"), random.Random(1), []
    for number in range(jobs):
        time.sleep(dice.random())  # out of step with the scheduler's tick
        output, began = Path(f"output-{number}"), time.perf_counter()
        subprocess.run(["sbatch", "--quiet", f"--output={output}", script], check=True)
        while not (output.exists() and output.stat().st_size):
            time.sleep(0.001)
        times.append(time.perf_counter() - began)
    return times


def srun_to_first_line(jobs):
    times = []
    for _ in range(jobs):
        began = time.perf_counter()
        with subprocess.Popen(["srun", "echo", "hello"], stdout=subprocess.PIPE) as srun:
            assert srun.stdout.readline() == b"hello\n"
            times.append(time.perf_counter() - began)
    return times


def accepted_a_second(jobs, clients):
    began = time.perf_counter()
    _submit_many(jobs, clients, "sleep 600")
    took = time.perf_counter() - began
    assert _queued() == jobs
    return jobs / took


def array_accepted(tasks):
    script, began = _script("sleep 600"), time.perf_counter()
    subprocess.run(["sbatch", "--quiet", "--output=/dev/null", f"--array=1-{tasks}", script], check=True)
    return time.perf_counter() - began


def drained_a_second(jobs):
    began = time.perf_counter()
    _submit_many(jobs, 16, "true")
    while _queued():
        time.sleep(0.25)
    return jobs / (time.perf_counter() - began)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print(json.dumps(globals()[sys.argv[1]](*map(int, sys.argv[2:]))))
