"""Joining methods, distances and the bootstrap beside the libraries that show no steps.

The rows on sequences need R with ape.
"""

import shutil
import sys
import tempfile
from _measure import COMMAND, output_of, row, seconds, speed, table
from functools import partial
from pathlib import Path

import anjl
import numpy as np
import skbio
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from simulated import KINDS, all_equal, caterpillar, haplotypes, star, tree_like, uniform

import phylostep as ps

# Other seeds than the engine was tuned on.
SEED = 2027
READ = "import sys, pandas\ntable = pandas.read_csv(sys.argv[1], index_col=0)\n"
SCRIPTS = {
    "scikit-bio": READ
    + "import skbio\nprint(skbio.tree.nj(skbio.DistanceMatrix(table.to_numpy(), table.index)))",
    # It has no Newick writer, so it is let off with its table of joins.
    "anjl": READ + "import anjl\nprint(anjl.dynamic_nj(table.to_numpy('float32')))",
}


def compare(job, ours, peers):
    for peer, theirs in peers.items():
        row(job, ours, peer, theirs, speed(ours, theirs))


def tree_seconds(method, matrix):
    return seconds(lambda: method(matrix).tree)


def neighbor_joining():
    for kind, taxa in [(tree_like, 50), (tree_like, 500)] + [
        (kind, 5000) for kind in (tree_like, uniform, haplotypes)
    ]:
        matrix = ps.read_matrix(kind(taxa, SEED))
        singles = matrix.values.astype(np.float32)
        warm = (partial(anjl.dynamic_nj, singles, parallel=choice) for choice in (False, True))
        peers = {
            "anjl": min(map(seconds, warm)),
            "scikit-bio": seconds(partial(skbio.tree.nj, skbio.DistanceMatrix(matrix.values + 0))),
        }
        job = f"NJ, {taxa:,} taxa, {kind.__name__}"
        compare(job, tree_seconds(ps.neighbor_joining, matrix), peers)


def upgma():
    for kind, taxa in [(tree_like, 50), (tree_like, 5000), (uniform, 5000), (haplotypes, 5000)]:
        matrix = ps.read_matrix(kind(taxa, SEED))
        peers = {"SciPy": seconds(partial(linkage, squareform(matrix.values), "average"))}
        compare(f"UPGMA, {taxa:,} taxa, {kind.__name__}", tree_seconds(ps.upgma, matrix), peers)


def new_process(folder):
    for taxa in (50, 2000):
        path = folder / "distances.csv"
        ps.read_matrix(tree_like(taxa, SEED).round(6)).to_pandas().to_csv(path)
        peers = {
            peer: seconds(partial(output_of, sys.executable, "-c", script, path), budget=5)
            for peer, script in SCRIPTS.items()
        }
        ours = seconds(partial(output_of, COMMAND, "nj", path))
        compare(f"NJ in a new process, CSV to Newick, {taxa:,} taxa", ours, peers)


def in_ape(alignment, work, folder):
    path = folder / "sequences.fasta"
    path.write_text("".join(f">{name}\n{bases}\n" for name, bases in alignment.sequences.items()))
    script = f'library(ape); x <- as.matrix(read.FASTA("{path}")); cat(system.time({work})[3])'
    return float(output_of("Rscript", "-e", script))


def sequences(folder):
    def evolved(taxa, sites):
        return ps.simulate(ps.upgma(tree_like(taxa, SEED) / 10), sites)

    alignment = evolved(1000, 10_000)
    for ours, theirs in (("p", "raw"), ("k2p", "K80")):
        calls = (f'dist.dna(x, "{theirs}", pairwise.deletion = {flag})' for flag in "TF")
        peers = {"ape": min(in_ape(alignment, call, folder) for call in calls)}
        job = f'distances "{ours}", 1,000 × 10,000 sites'
        compare(job, seconds(partial(ps.distances, alignment, ours)), peers)
    for taxa, replicates in ((33, 1000), (200, 100)):
        alignment = evolved(taxa, 2700)
        build = 'f <- function(x) nj(dist.dna(x, "raw"))'
        work = f"{{{build}; boot.phylo(f(x), x, f, {replicates}, quiet = TRUE)}}"
        compare(
            f"{replicates:,} bootstrap replicates, {taxa} × 2,700 sites",
            seconds(partial(ps.bootstrap, alignment, replicates)),
            {"ape": in_ape(alignment, work, folder)},
        )


def growth():
    table("Growth of NJ", "input", "1,250 taxa", "2,500", "5,000", "power of n, 2,500 to 5,000")
    for kind in sorted(KINDS, key=lambda kind: kind not in (star, all_equal, caterpillar)):
        matrices = (ps.read_matrix(kind(taxa, SEED)) for taxa in (1250, 2500, 5000))
        times = [tree_seconds(ps.neighbor_joining, matrix) for matrix in matrices]
        row(kind.__name__, *times, float(np.log2(times[2] / times[1])))


if __name__ == "__main__":
    table("Distance methods", "job", "seconds", "beside", "its seconds", "our speed")
    neighbor_joining()
    upgma()
    with tempfile.TemporaryDirectory() as temporary:
        new_process(Path(temporary))
        if shutil.which("Rscript"):
            sequences(Path(temporary))
    growth()
