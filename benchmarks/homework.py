"""A simulated class from roster to marks, at two sizes. Times are CPU seconds."""

import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import phylostep as ps

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from classroom import hand_in


@contextmanager
def timed(what, students):
    start = time.process_time()
    yield
    seconds = time.process_time() - start
    each = 1000 * seconds / students
    print(f"{students:>6,} students, {what:<32} {seconds:6.1f} s {each:6.1f} ms each")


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


for size in map(int, sys.argv[1:] or (200, 2000)):
    with tempfile.TemporaryDirectory() as folder:
        one_class(size, Path(folder))
