"""Time to write a worksheet and a key for each simulated problem, both quizzes, and workbooks.

Usage: python benchmarks/paper.py [PROBLEMS]
"""

import sys
import time
from _measure import row, table

import numpy as np
import xlsxwriter  # noqa: F401  So that the first workbook is not charged for importing it.

import phylostep as ps
from phylostep.exports.pdf import key_pdf, worksheet_pdf
from phylostep.exports.quizzes.moodle import moodle_xml
from phylostep.exports.quizzes.qti import qti_zip
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Problem


def report(job, write):
    start = time.process_time()
    megabytes = sum(map(len, write())) / 1e6
    row(job, time.process_time() - start, megabytes)


table("Paper, quizzes and workbooks", "job", "CPU, s", "MB")
count = int(sys.argv[1]) if sys.argv[1:] else 200
problems = [Problem("nj", {}).another(Order(5, seed=seed)) for seed in range(count)]
report(
    f"{count} worksheets and keys",
    lambda: (
        write([problem.exercise()], "Week 3", f"Student {number}", [10])
        for number, problem in enumerate(problems)
        for write in (worksheet_pdf, key_pdf)
    ),
)
pools = [("Neighbor joining", 10, [problem.exercise() for problem in problems])]
report(f"Moodle and Canvas, {count} variants", lambda: (moodle_xml(pools), qti_zip(pools, "Quiz")))
for taxa in (5, 50):
    upper = np.triu(np.random.default_rng(0).uniform(1, 2, (taxa, taxa)), 1)
    walk = ps.neighbor_joining(upper + upper.T).steps
    report(f"A workbook of {taxa} taxa", lambda walk=walk: [walk.workbook()])
