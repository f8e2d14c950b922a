"""In real kernels: the time to start, and the most memory ever held."""

import tempfile
from _measure import row, table
from pathlib import Path
from statistics import median
from subprocess import DEVNULL

import nbformat
from nbclient import NotebookClient
from simulated import tree_like

import phylostep as ps

LESSONS = Path(__file__).resolve().parents[1] / "notebooks"
FIRST_RUN = "ps.neighbor_joining([[0, 4, 5, 10], [4, 0, 7, 12], [5, 7, 0, 9], [10, 12, 9, 0]])"
STARTS = {
    "`import numpy`": "import numpy",
    "`import phylostep` and a first run": f"import phylostep as ps; {FIRST_RUN}.tree.to_newick()",
    "`import numpy, anywidget`": "import numpy, anywidget",
    "`import phylostep` and a first run, shown": f"import phylostep as ps; display({FIRST_RUN})",
}
PEAK = "print(next(l for l in open('/proc/self/status') if 'VmHWM' in l).split()[1])"


def last_printed(notebook, code, folder):
    notebook.cells.append(nbformat.v4.new_code_cell(code))
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute(stderr=DEVNULL)
    return float(notebook.cells[-1].outputs[-1].text)


def starting(folder):
    table("Starting, in a new kernel", "", "ms", "times NumPy's import")
    times = {name: [] for name in STARTS}
    for _ in range(7):
        for name, code in STARTS.items():
            timed = f"from time import perf_counter as now\nstart = now()\n{code}\n"
            timed += "print(now() - start)"
            times[name].append(last_printed(nbformat.v4.new_notebook(), timed, folder))
    for name, taken in times.items():
        row(name, round(1000 * median(taken)), median(taken) / median(times["`import numpy`"]))


def memory(folder):
    def megabytes(notebook, code=""):
        return round(last_printed(notebook, f"{code}\n{PEAK}", folder) * 1024 / 1e6)

    table("A kernel's peak memory", "", "MB")
    for lesson in sorted(LESSONS.glob("*.ipynb")):
        row(lesson.stem, megabytes(nbformat.read(lesson, 4)))
    for taxa in (2000, 5000):
        ps.read_matrix(tree_like(taxa).round(6)).to_pandas().to_csv(folder / "distances.csv")
        for method in ("neighbor_joining", "upgma"):
            code = f"import phylostep as ps\nrun = ps.{method}('distances.csv')\ndisplay(run)\n"
            code += "run.go_to(len(run.steps) // 2); run.go_to(len(run.steps))"
            job = f"`{method}`, {taxa:,} taxa, from CSV to the last step"
            row(job, megabytes(nbformat.v4.new_notebook(), code))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        starting(Path(temporary))
        memory(Path(temporary))
