"""Minimum evolution beside R's ape and scikit-bio: CPU time, and the length reached.

Usage: python benchmarks/fitting.py
ape (Debian: r-cran-ape) is used where present. The distances are simulated.
"""

import shutil
import tempfile
from _measure import output_of, quickest, row, speed, table
from pathlib import Path

import numpy as np
import simulated
import skbio

import phylostep as ps

APE = {"OLS": "fastme.ols(d)", "balanced": "fastme.bal(d, spr = FALSE, tbr = FALSE)"}
MEASURE_IN_R = """
library(ape); d <- as.dist(read.table(commandArgs(TRUE)[1]))
spent <- min(replicate(3, sum(system.time(found <<- {call})[1:2])))
cat(spent, format(sum(found$edge.length), digits = 10))
"""


def ours(matrix, criterion):
    return quickest(lambda: ps.minimum_evolution(matrix, criterion=criterion).length)


def ape(matrix, criterion):
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder) / "distances.txt", matrix.values)
        script = MEASURE_IN_R.format(call=APE[criterion])
        return tuple(map(float, output_of("Rscript", "-e", script, path).split()))


def scikit_bio(matrix, criterion):
    distances = skbio.DistanceMatrix(matrix.values.copy(), matrix.labels)
    add, is_balanced = (skbio.tree.gme, False) if criterion == "OLS" else (skbio.tree.bme, True)

    def search():
        tree = skbio.tree.nni(add(distances), distances, balanced=is_balanced, neg_as_zero=False)
        return tree.total_length()

    return quickest(search)


def main():
    columns = "taxa", "lengths", "seconds", "length", "beside", "its seconds", "its length", "speed"
    table("Minimum evolution with NNI, in CPU time", *columns)
    for taxa in (100, 300, 1000):
        matrix = ps.read_matrix(simulated.tree_like(taxa))
        for criterion in APE:
            seconds, length = ours(matrix, criterion)
            for rival in (ape, scikit_bio) if shutil.which("Rscript") else (scikit_bio,):
                theirs, reached = rival(matrix, criterion)
                beside = rival.__name__, theirs, f"{reached:.5f}", speed(seconds, theirs)
                row(taxa, criterion, seconds, f"{length:.5f}", *beside)


if __name__ == "__main__":
    main()
