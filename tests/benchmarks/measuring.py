"""How close a Job's usage comes to what its program measures itself, and what an agent costs."""

import asyncio
import json
import subprocess
import sys
import time
from dataclasses import asdict

from tests.benchmarks.figures import verdict
from tests.lab.lab import Lab
from tests.lab.waiting import eventually
from tests.workloads.local.machine import Machine

RUNS = 3
MEGABYTES = 300
WORKLOADS = 50
WATCH_SECONDS = 60

# Each takes seconds and megabytes, and prints its CPU seconds and its highest resident size in KiB.
PYTHON = """
import os, resource, sys, time
until = time.monotonic() + float(sys.argv[1])
held = b"x" * (int(sys.argv[2]) << 20)
while time.monotonic() < until:
    if sys.argv[3:]:
        os.waitpid(os.posix_spawn("/bin/true", ["true"], {}), 0)
del held
own, children = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
print(sum(own[:2] + children[:2]), own.ru_maxrss, flush=True)
os._exit(0)
"""
C = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
char *volatile held;
double seconds(int clock) { struct timespec t; clock_gettime(clock, &t); return t.tv_sec + t.tv_nsec / 1e9; }
double of(struct timeval t) { return t.tv_sec + t.tv_usec / 1e6; }
int main(int count, char **words) {
    double until = seconds(CLOCK_MONOTONIC) + atof(words[1]);
    size_t size = (size_t)atoi(words[2]) << 20;
    int is_child = count > 3 && !fork();
    memset(held = malloc(size), 1, size);
    while (seconds(CLOCK_MONOTONIC) < until);
    free(held);
    if (is_child) return 0;
    wait(NULL);
    struct rusage own, child;
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &child);
    double cpu = seconds(CLOCK_PROCESS_CPUTIME_ID) + of(child.ru_utime) + of(child.ru_stime);
    printf("%f %ld\\n", cpu, own.ru_maxrss + child.ru_maxrss);
}
"""
NEIGHBOUR = """
while True:
    held = b"x" * (200 << 20)
    with open("/tmp/noise", "wb") as noise: noise.write(held[: 20 << 20])
    del held
"""
CASES = {
    "Python, 20 s": ["python3", "-c", PYTHON, "20", str(MEGABYTES)],
    "Python, 2 s": ["python3", "-c", PYTHON, "2", str(MEGABYTES)],
    "static binary, 2 s": ["./static", "2", str(MEGABYTES)],
    # No total tells this one's memory: it rests on the agent's readings.
    "two static processes, 2 s": ["./static", "2", str(MEGABYTES // 2), "fork"],
    "short-lived children, 5 s": ["python3", "-c", PYTHON, "5", str(MEGABYTES), "children"],
}

# As a training Job has them: a process with a pool of threads that all wake now and then, and data loaders.
WORKLOAD = """
import os, threading, time
def work():
    while True:
        time.sleep(5); sum(range(30_000))
if os.fork() and os.fork():
    for _ in range(16): threading.Thread(target=work).start()
    print("ready", flush=True)
work()
"""
# Each line of its input is a new site. For each span it prints its CPU seconds, its size and its readings.
AGENT = """
import json, sys, threading, time
from ocean_monitor.agent.gpus import Gpus
from ocean_monitor.agent.kubernetes.door import encoded
from ocean_monitor.agent.sampler import Agent
from ocean_shared.contracts.readings import Site

def listen():
    for line in sys.stdin:
        sites.append(Site(**json.loads(line)))
        agent.look()

sites, cursor = [], ""
agent = Agent(lambda: list(sites), Gpus(None), 10)
agent.start()
threading.Thread(target=listen, daemon=True).start()
print(flush=True)
for span in sys.argv[1:]:
    count, began, until = 0, time.process_time(), time.monotonic() + float(span)
    while (left := until - time.monotonic()) > 0:
        report = agent.report(cursor, left)
        encoded(report)
        cursor, count = report.cursor, count + len(report.readings)
        time.sleep(1)  # as the service does
    size = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
    print(time.process_time() - began, size, count, flush=True)
"""


def measure(folder):
    yield from accuracy(folder)
    yield from asyncio.run(cost(folder))


def accuracy(folder):
    with Lab(folder).running() as lab:
        lab.admin.create("/instance-types", name="core", cpus=1, memory="512Mi", gpus=0)
        user = lab.researcher()
        user.run(["sh", "-c", 'printf %s "$0" | cc -static -O1 -x c -o static -', C], type="core")
        neighbour = lab.researcher()
        neighbour.wait(neighbour.job(["python3", "-c", NEIGHBOUR], type="core"), "running")
        for name, command in CASES.items():
            cpu, memory, seconds = zip(*(errors(user, command) for _ in range(RUNS)), strict=True)
            for what, found, target in (("cpu_seconds", cpu, 0.02), ("peak_memory_bytes", memory, 0.05)):
                yield (
                    f"{name} ({min(seconds):.2g} s of CPU), {what} against its own: "
                    f"{min(found):+.2%} to {max(found):+.2%} (n={RUNS}); "
                    f"target {target:.0%}: {verdict(max(map(abs, found)) <= target)}"
                )


def errors(user, command):
    job = user.job(command, type="core")
    # Following costs the machine less than asking again and again.
    seconds, kilobytes = map(float, user.http.get(f"/jobs/{job['id']}/logs?follow=true", timeout=60).text.split())
    usage = eventually(lambda: user.get(f"/jobs/{job['id']}/usage"), lambda usage: usage["final"])
    return usage["cpu_seconds"] / seconds - 1, usage["peak_memory_bytes"] / (kilobytes * 1024) - 1, seconds


async def cost(folder):
    async with Machine(folder) as machine:
        idle, agent = await start_agent(1), await start_agent(2)
        began, told = time.monotonic(), set()
        for _ in range(WORKLOADS):
            await machine.output(await machine.start(["python3", "-S", "-c", WORKLOAD]), until=b"ready")
            for site in machine.runtime.sites():
                assert site.cgroups, "This needs cgroups: run it as root."
                if site.pid not in told:
                    told.add(site.pid)
                    agent.stdin.write(f"{json.dumps(asdict(site))}\n".encode())
        assert len(told) == WORKLOADS
        starting = f"{WORKLOADS} workloads that start in its first {time.monotonic() - began:.0f} s"
        spans = [(agent, starting), (agent, "the same in the next minute"), (idle, "no workloads")]
        rows = [row(name, await process.stdout.readline()) for process, name in spans]
        await asyncio.gather(idle.wait(), agent.wait())
        return rows


async def start_agent(spans):
    command = [sys.executable, "-c", AGENT, *[str(WATCH_SECONDS)] * spans]
    agent = await asyncio.create_subprocess_exec(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    await agent.stdout.readline()
    return agent


def row(name, printed):
    seconds, kilobytes, readings = map(float, printed.split())
    cores, megabytes = seconds / WATCH_SECONDS, kilobytes * 1024 / 1e6
    return (
        f"an agent for a minute, {name}, {readings:.0f} readings: "
        f"{cores:.2%} of a core, target 1%: {verdict(cores < 0.01)}; "
        f"{megabytes:.0f} MB, target 80 MB: {verdict(megabytes < 80)}"
    )
