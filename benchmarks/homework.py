"""A simulated class from roster to marks: one five-taxon neighbor-joining problem each.

Usage: python benchmarks/homework.py [STUDENTS ...]
"""

import sys
import tempfile
import time
from _measure import row, table
from contextlib import contextmanager
from pathlib import Path

from classroom import hand_in

import phylostep as ps


@contextmanager
def timed(job, students):
    start = time.process_time()
    yield
    seconds = time.process_time() - start
    row(f"{students:,}", job, seconds, 1000 * seconds / students)


def one_class(size, folder):
    with timed("dealt", size):
        homework = ps.problem_set("nj", taxa=5, students=[f"s{at}" for at in range(size)], seed=1)
    for formats in ("html,ipynb", "xlsx", "pdf"):
        with timed(f"written as {formats}", size):
            homework.save(folder / formats, formats)
    hand_in(homework, folder / "submissions")
    with timed("read back and marked", size):
        marks = ps.read_problem_set(folder / "pdf").grade(folder / "submissions")
    with timed("gradebook, report and feedback", size):
        marks.save(folder / "marks")


table("Homework for a class", "students", "job", "CPU, s", "each, ms")
for size in map(int, sys.argv[1:] or (200, 1000)):
    with tempfile.TemporaryDirectory() as folder:
        one_class(size, Path(folder))
