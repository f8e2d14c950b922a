"""The likelihood search beside R's phangorn and IQ-TREE: CPU time, and the score reached.

Usage: python benchmarks/likelihood.py
phangorn and IQ-TREE (Debian: r-cran-phangorn, iqtree) and the public alignments in ../shared are
used where present. All fit GTR+G with counted frequencies, on one core.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import re
import shutil
import subprocess
import sys
import tempfile
from _measure import output_of, row, speed, table
from pathlib import Path

import numpy as np

import phylostep as ps

PUBLIC = Path(__file__).resolve().parents[2] / "shared/files/alignments"
# phangorn would take many minutes.
MOST_TAXA_FOR_PHANGORN = 100
MEASURE_OURS = """
import resource, sys, time, scipy.optimize, phylostep as ps
alignment, search = ps.read_alignment(sys.argv[1]), ps.maximum_likelihood
start = time.process_time()
score = search(alignment, "gtr+g").log_likelihood
print(time.process_time() - start, score, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
MEASURE_IN_R = """
suppressMessages(library(phangorn))
x <- read.phyDat(commandArgs(TRUE)[1], format = "fasta")
spent <- system.time(fit <- optim.pml(
  pml(NJ(dist.ml(x)), x, k = 4, bf = baseFreq(x)),
  optNni = TRUE, optQ = TRUE, optGamma = TRUE, control = pml.control(trace = 0)
))
cat(spent[["user.self"]] + spent[["sys.self"]], sprintf("%.3f", fit$logLik))
"""
WRITE_YEAST = """
suppressMessages(library(phangorn)); data(yeast)
write.phyDat(yeast, commandArgs(TRUE)[1], format = "fasta")
"""


def simulated(taxa, sites, branch):
    """Along a random tree, with its taxa in no helpful order."""
    random = np.random.default_rng(taxa)
    parts = [f"t{taxon}" for taxon in range(taxa)]
    while len(parts) > 1:
        pair = [parts.pop(random.integers(len(parts))) for _ in range(2)]
        parts.append("({},{})".format(*(f"{p}:{random.exponential(branch):.6f}" for p in pair)))
    model = {"rates": (1.5, 5, 0.8, 1.2, 7, 1), "frequencies": (0.2, 0.3, 0.28, 0.22), "alpha": 0.7}
    rows = ps.simulate(parts[0] + ";", sites, seed=1, model="gtr+g", **model).sequences
    return ps.read_alignment({name: rows[name] for name in sorted(rows)})


def in_r(script, fasta):
    """What it prints, or None without phangorn."""
    if not shutil.which("Rscript"):
        return None
    done = subprocess.run(["Rscript", "-e", script, fasta], capture_output=True, text=True)
    return None if done.returncode else done.stdout


def cases(fasta):
    for name in ("primates12_interleaved.nex", "woodmouse15.fasta", "pythonidae_relaxed.phy"):
        if (PUBLIC / name).exists():
            yield name, ps.read_alignment(PUBLIC / name)
    if in_r(WRITE_YEAST, fasta) is not None:
        yield "phangorn's yeast", ps.read_alignment(fasta)
    for taxa, sites, branch in [(25, 5000, 0.1), (70, 800, 0.03), (200, 2000, 0.05)]:
        yield "simulated", simulated(taxa, sites, branch)


def phangorn(fasta):
    printed = in_r(MEASURE_IN_R, fasta)
    return printed and tuple(map(float, printed.split()[-2:]))


def iq_tree(fasta):
    """With -fast. Its time includes reading the file."""
    if not shutil.which("iqtree2"):
        return None
    log = output_of(
        "iqtree2", "-s", fasta, *["-m", "GTR+F+G4", "-fast", "-nt", "1", "-seed", "1", "-redo"]
    )
    labels = "Total CPU time used:", "BEST SCORE FOUND :"
    return tuple(float(re.search(rf"{label} (\S+)", log)[1]) for label in labels)


def main():
    columns = "data", "seconds", "MB", "score", "beside", "its seconds", "its score", "speed"
    table("Maximum likelihood under GTR+G, in CPU time", *columns)
    with tempfile.TemporaryDirectory() as folder:
        fasta = Path(folder) / "alignment.fasta"
        for name, alignment in cases(fasta):
            rows = enumerate(alignment.sequences.values())
            fasta.write_text("".join(f">t{at}\n{each}\n" for at, each in rows))
            printed = output_of(sys.executable, "-c", MEASURE_OURS, fasta)
            seconds, score, kilobytes = map(float, printed.split())
            ours = seconds, round(kilobytes / 1024), f"{score:.3f}"
            title = f"{name}, {len(alignment)} × {alignment.n_sites:,}"
            rivals = [phangorn, iq_tree] if len(alignment) <= MOST_TAXA_FOR_PHANGORN else [iq_tree]
            for rival in rivals:
                theirs = "not available", "–", "–"
                if found := rival(fasta):
                    theirs = found[0], f"{found[1]:.3f}", speed(seconds, found[0])
                row(title, *ours, rival.__name__, *theirs)


if __name__ == "__main__":
    main()
