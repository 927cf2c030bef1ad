"""Timing that both sides of every comparison share."""

import subprocess
import sys
import time


def best(run, fresh=lambda: None, *, calls=1, runs=5):
    """Seconds for one call: the best of several runs, with fresh input made outside the clock."""
    run(fresh())
    times = []
    for _ in range(runs):
        inputs = [fresh() for _ in range(calls)]
        start = time.perf_counter()
        for given in inputs:
            run(given)
        times.append((time.perf_counter() - start) / calls)
    return min(times)


def peak_megabytes(program):
    """The most memory that a new process holds while it runs the program. Linux only."""
    report = "; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    command = [sys.executable, "-c", program + report]
    return int(subprocess.check_output(command, stderr=subprocess.DEVNULL)) / 1024


def show(seconds):
    for size, unit in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def header():
    print("| Work | Time | Baseline | Result | Target |\n|---|---|---|---|---|", flush=True)


def row(work, seconds, baseline, result, target):
    print(f"| {work} | {show(seconds)} | {show(baseline)} | {result} | {target} |", flush=True)
