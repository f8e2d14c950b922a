"""Time and peak memory of reading a simulated CSV matrix, beside pandas.read_csv.

Usage: python benchmarks/reading.py [TAXA ...]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

READERS = {
    "phylostep": ("from phylostep import read_matrix", "read_matrix(path)"),
    "pandas": ("from pandas import read_csv", "read_csv(path, index_col=0)"),
}
NUMBERS = {"whole": "%.0f", "6 decimals": "%.6f", "17 digits": "%.17g"}
# Each reading has a process of its own, so that the peak memory is its alone.
MEASURE = """
import resource, sys, time
{}
path, times = sys.argv[1], []
while sum(times) < 1 or len(times) < 2:
    start = time.process_time()
    {}
    times.append(time.process_time() - start)
print(min(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def write_matrix(path, taxa, number):
    points = np.random.default_rng(0).uniform(0, 100, (taxa, 3))
    with path.open("w") as file:
        print("", *(f"t{row}" for row in range(taxa)), sep=",", file=file)
        for row, point in enumerate(points):
            distances = abs(points - point).sum(axis=1).tolist()
            print(f"t{row}" + f",{number}" * taxa % tuple(distances), file=file)


def measure(reader, path):
    script = MEASURE.format(*READERS[reader])
    return map(float, subprocess.check_output([sys.executable, "-c", script, path]).split())


def main():
    print(f"{'taxa':>5} {'numbers':11}{'phylostep':>22}{'pandas':>22}  time ratio")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "matrix.csv"
        for taxa in map(int, sys.argv[1:] or [8, 50, 500, 5000]):
            for style, number in NUMBERS.items():
                write_matrix(path, taxa, number)
                (ours, our_peak), (theirs, their_peak) = (measure(name, path) for name in READERS)
                print(
                    f"{taxa:5} {style:11}{ours * 1000:11.1f} ms{our_peak:5.0f} MB"
                    f"{theirs * 1000:11.1f} ms{their_peak:5.0f} MB{ours / theirs:12.2f}"
                )


if __name__ == "__main__":
    main()
