"""What the benchmarks share: timing, and printing as Markdown tables."""

import subprocess
import sys
import time
from pathlib import Path

COMMAND = Path(sys.executable).with_name("phylostep")
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))


def seconds(work, budget=2):
    """The least elapsed time of as many runs as fit in `budget` seconds, and at least one."""
    times = []
    while not times or sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def quickest(work, repeats=3):
    """The least CPU time of some runs, and what the work gives."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def row(*cells):
    """Floats are written to two digits."""
    texts = (f"{float(f'{cell:.2g}'):g}" if isinstance(cell, float) else cell for cell in cells)
    print("|", " | ".join(map(str, texts)), "|", flush=True)


def table(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def speed(ours, theirs):
    return f"{float(f'{theirs / ours:.2g}'):g}×"
