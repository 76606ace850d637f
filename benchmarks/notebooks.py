"""Run All in a fresh kernel on one core: python -m benchmarks.notebooks [NOTEBOOK ...]"""

import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from tests.support import NOTEBOOKS

GOAL_SECONDS, GOAL_MB = 20, 1000
QUIET = ["--log-level=ERROR"]
SAMPLE = 0.25  # seconds between looks at the memory; each look takes time from the same core


def pin_to_one_core():
    """Kernels inherit this process's core. macOS cannot pin, so it gets one thread of numpy."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[-1:])
        return True
    return False


def kernel_megabytes():
    """The resident memory of all that this process has started: the kernel and its children."""
    total = 0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss
    return total / 1e6


def run_all(path):
    """The seconds from starting the kernel until the last cell has run, and its peak memory."""
    notebook, peak, finished = nbformat.read(path, as_version=4), 0, []
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as pool:
        client = NotebookClient(
            notebook, extra_arguments=QUIET, resources={"metadata": {"path": folder}}
        )
        client.on_cell_executed = lambda **_: finished.append(time.perf_counter())
        start = time.perf_counter()
        running = pool.submit(client.execute)
        while wait([running], SAMPLE).not_done:
            peak = max(peak, kernel_megabytes())
        running.result()  # raises if a cell failed
        return finished[-1] - start, peak


if __name__ == "__main__":
    cores = "one core" if pin_to_one_core() else "all cores, since this system cannot pin one"
    print(f"Run All on {cores} (goals: {GOAL_SECONDS} s and {GOAL_MB:,} MB).")
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        seconds, megabytes = run_all(path)
        verdict = "ok" if seconds < GOAL_SECONDS and megabytes < GOAL_MB else "OVER"
        print(f"{path.stem:24}{seconds:5.1f} s {megabytes:5.0f} MB  {verdict}", flush=True)
