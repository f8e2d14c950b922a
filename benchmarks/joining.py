"""Joining methods, distances and the bootstrap beside the libraries that show no steps.

Needs scikit-bio, and R with ape for the rows on sequences.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from skbio import DistanceMatrix
from skbio.tree import nj

import phylostep as ps

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

import simulated

SCIKIT_BIO_SCRIPT = """import sys, pandas
from skbio import DistanceMatrix
from skbio.tree import nj
table = pandas.read_csv(sys.argv[1], index_col=0)
print(nj(DistanceMatrix(table.to_numpy(), table.index)))"""


def seconds(work):
    """The best of as many runs as fit in two seconds."""
    times = []
    while sum(times) < 2:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def report(job, ours, peer, theirs):
    print(f"{job:52}{ours:9.4f} s  {peer:11}{theirs:9.4f} s{theirs / ours:8.2f}×", flush=True)


def tree_of(method, matrix):
    return method(matrix).tree


def matrices():
    for kind, taxa in [(simulated.tree_like, 50), *((kind, 2000) for kind in simulated.KINDS)]:
        matrix = ps.read_matrix(kind(taxa))
        ours = seconds(partial(tree_of, ps.neighbor_joining, matrix))
        theirs = seconds(partial(nj, DistanceMatrix(matrix.values.copy())))
        report(f"NJ, {taxa} taxa, {kind.__name__}", ours, "scikit-bio", theirs)
    matrix = ps.read_matrix(simulated.tree_like(5000))
    theirs = seconds(partial(nj, DistanceMatrix(matrix.values.copy())))
    ours = seconds(partial(tree_of, ps.neighbor_joining, matrix))
    report("NJ, 5000 taxa, tree_like", ours, "scikit-bio", theirs)
    theirs = seconds(partial(linkage, squareform(matrix.values), "average"))
    report(
        "UPGMA, 5000 taxa, tree_like", seconds(partial(tree_of, ps.upgma, matrix)), "SciPy", theirs
    )


def command_line(folder):
    for taxa in (50, 2000):
        path = folder / "distances.csv"
        ps.read_matrix(simulated.tree_like(taxa).round(6)).to_pandas().to_csv(path)
        ours, theirs = (
            seconds(partial(subprocess.run, [*command, path], check=True, capture_output=True))
            for command in (
                [Path(sys.executable).with_name("phylostep"), "nj"],
                [sys.executable, "-c", SCIKIT_BIO_SCRIPT],
            )
        )
        report(f"NJ, CSV to Newick in a new process, {taxa} taxa", ours, "scikit-bio", theirs)


def in_ape(alignment, work, folder):
    path = folder / "sequences.fasta"
    path.write_text("".join(f">{name}\n{bases}\n" for name, bases in alignment.sequences.items()))
    script = f'library(ape); x <- as.matrix(read.FASTA("{path}")); cat(system.time({work})[3])'
    return float(subprocess.check_output(["Rscript", "-e", script]))


def sequences(folder):
    def evolved(taxa, sites):
        return ps.simulate(ps.upgma(simulated.tree_like(taxa) / 10), sites)

    alignment = evolved(1000, 10_000)
    theirs = in_ape(alignment, 'dist.dna(x, "K80", pairwise.deletion = TRUE)', folder)
    ours = seconds(partial(ps.distances, alignment, "k2p"))
    report("Kimura distances, 1000 × 10000 sites", ours, "ape", theirs)
    alignment = evolved(33, 2700)
    build = 'function(x) nj(dist.dna(x, "raw", pairwise.deletion = TRUE))'
    theirs = in_ape(
        alignment, f"{{f <- {build}; boot.phylo(f(x), x, f, 1000, quiet = TRUE)}}", folder
    )
    ours = seconds(partial(ps.bootstrap, alignment, 1000))
    report("1000 bootstrap replicates, 33 × 2700 sites", ours, "ape", theirs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        matrices()
        command_line(Path(temporary))
        if shutil.which("Rscript"):
            sequences(Path(temporary))
