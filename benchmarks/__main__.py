"""Run every benchmark in turn, each in its own process so that none warms up the next."""

import argparse
import os
import pkgutil
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

FOLDER = Path(__file__).parent


def machine():
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "jupyterlab"))
    return (
        f"{platform.system()} on {platform.machine()} with {os.cpu_count()} cores. "
        f"Python {platform.python_version()}, {libraries}."
    )


def run(name):
    """Whether the benchmark ran to its end. A missed goal shows only in what it prints."""
    print(f"\n$ python -m benchmarks.{name}", flush=True)
    command = [sys.executable, "-m", f"benchmarks.{name}"]
    return subprocess.run(command, cwd=FOLDER.parent).returncode == 0


if __name__ == "__main__":
    argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__).parse_args()
    print(machine())
    names = [found.name for found in pkgutil.iter_modules([str(FOLDER)])]
    if failed := [name for name in names if not name.startswith("_") and not run(name)]:
        sys.exit(f"\nDid not finish: {', '.join(failed)}.")
