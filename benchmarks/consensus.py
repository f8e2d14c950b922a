"""Consensus and the parsimony bootstrap beside R's ape and phangorn, in CPU time.

Usage: python benchmarks/consensus.py
phangorn (Debian: r-cran-phangorn) and the public alignments in ../shared are used where present.
"""

import shutil
import subprocess
import tempfile
from _measure import quickest, row, speed, table
from pathlib import Path

import numpy as np
from parsimony import PHANGORN, PUBLIC, simulated

import phylostep as ps
from phylostep.stepping.resamples import Resamples

TREES, TIPS = 1000, 200
# On dissimilar trees R takes minutes, so it is stopped here, and the speed is only a bound.
MOST_SECONDS = 10
PRELUDE = """
suppressMessages(library(phangorn)); set.seed(1); files <- commandArgs(TRUE)
cpu <- function(work) sum(system.time(work)[1:2])
"""
CONSENSUS_IN_R = {
    "ape": "consensus(trees, p = {share}, rooted = FALSE)",
    "phangorn": "allCompat(trees, rooted = FALSE)",
}
SUM_UP = """
reading <- cpu(trees <- read.tree(files[1])); cat(reading, sum(proc.time()[1:2]), "")
summing <- cpu(found <- {call}); cat(summing, found$Nnode - 1)
"""
# The timed bootstrap draws its own resamples. The scores are those of ours, searched untimed.
BOOTSTRAP = """
read <- function(file) read.phyDat(file, format = "fasta")
data <- read(files[1]); search <- function(x) {call}; tree <- search(data)
cat(cpu(prop.clades(tree, bootstrap.phyDat(data, search, bs = {replicates}))), "")
cat(mean(sapply(files[-1], function(file) {{ x <- read(file); min(parsimony(search(x), x)) }})))
"""
RESAMPLES_SCORED = 40


def in_r(script, *files, most_seconds=None):
    """Its exit status, below 0 if it was stopped, and the numbers that it had printed."""
    if not shutil.which("Rscript"):
        return 1, []
    limit = ["prlimit", f"--cpu={most_seconds}"] if most_seconds else []
    command = [*limit, "Rscript", "-e", PRELUDE + script, *files]
    done = subprocess.run(command, capture_output=True)
    return done.returncode, list(map(float, done.stdout.split()))


def newick_lines(is_similar):
    """Simulated trees with lengths: one tree with a few neighbours swapped, or all at random."""
    random = np.random.default_rng(0)
    usual = random.random(TIPS - 3)
    for _ in range(TREES):
        tips = list(range(TIPS)) if is_similar else random.permutation(TIPS).tolist()
        for at in random.integers(TIPS - 1, size=15):
            tips[at], tips[at + 1] = tips[at + 1], tips[at]
        lengths = iter(random.exponential(0.05, 2 * TIPS).round(6).tolist())
        parts = [f"taxon{tip}:{next(lengths)}" for tip in tips]
        for place in usual if is_similar else random.random(TIPS - 3):
            at = int(place * (len(parts) - 1))
            parts[at : at + 2] = [f"({parts[at]},{parts[at + 1]}):{next(lengths)}"]
        yield f"({','.join(parts)});\n"


def consensus_rows(file, kind, rule, rival):
    """ape has only the strict and the majority rule, and phangorn only the extended one."""
    trees = list(ps.read_trees(file))
    in_memory, tree = quickest(lambda: ps.consensus(trees, rule).tree)
    from_file, _ = quickest(lambda: ps.consensus(file, rule).tree)
    call = CONSENSUS_IN_R[rival].format(share=1 if rule == "strict" else 0.5)
    status, found = in_r(SUM_UP.format(call=call), file, most_seconds=MOST_SECONDS)
    reading, so_far, summing, kept = [*found, 0, 0, 0, 0][:4]
    for source, ours, first in (("memory", in_memory, 0), ("file", from_file, reading)):
        if summing:
            theirs = first + summing, int(kept), speed(ours, first + summing)
        elif status < 0 and reading:
            least = first + MOST_SECONDS - so_far
            theirs = f"over {least:.1f}", "–", f"over {speed(ours, least)}"
        else:
            theirs = "fails" if reading else "not available", "–", "–"
        row(kind, rule, source, ours, len(tree.parents) - TIPS - 1, rival, *theirs)


def write_fasta(alignment, file):
    file.write_text("".join(f">{name}\n{each}\n" for name, each in alignment.sequences.items()))
    return file


def resamples(alignment, count):
    random, sites = np.random.default_rng(0), alignment.n_sites
    times = random.multinomial(sites, np.full(sites, 1 / sites), count)
    orders = np.array([random.permutation(len(alignment)) for _ in range(count)])
    return map(Resamples(alignment, times, orders).alignment_of, range(count))


def bootstrap_cases():
    for name, searches in [
        ("primates12_interleaved.nex", {"nni": 500, "spr": 200, "ratchet": 10}),
        ("pythonidae_relaxed.phy", {"nni": 200, "spr": 100}),
    ]:
        if (PUBLIC / name).exists():
            for search, replicates in searches.items():
                yield name, ps.read_alignment(PUBLIC / name), search, replicates
    for taxa, sites, replicates in [
        (20, 500, 300),
        (50, 5000, 100),
        (80, 1000, 100),
        (200, 2000, 50),
    ]:
        yield f"simulated {taxa} × {sites}", simulated(taxa, sites), "nni", replicates
    yield "simulated 20 × 500", simulated(20, 500), "spr", 100


def bootstrap_row(folder, name, alignment, search, replicates):
    """With the usual settings, so ties are looked into. phangorn keeps one tree of a resample."""
    run = ps.parsimony(alignment, search)
    seconds, _ = quickest(lambda: ps.bootstrap(run, replicates), 2)
    drawn = list(resamples(alignment, min(RESAMPLES_SCORED, replicates // 4)))
    score = np.mean([ps.parsimony(each, search, max_trees=1).score for each in drawn])
    files = [
        write_fasta(each, folder / f"{at}.fasta") for at, each in enumerate([alignment, *drawn])
    ]
    _, found = in_r(BOOTSTRAP.format(call=PHANGORN[search], replicates=replicates), *files)
    theirs = ["not available", "–", "–"]
    if len(found) == 2:
        theirs = [found[0], f"{found[1]:.1f}", speed(seconds, found[0])]
    row(name, search, replicates, seconds, f"{score:.1f}", *theirs)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours = "trees", "rule", "from", "seconds", "splits kept"
        title = f"Consensus of {TREES:,} simulated trees of {TIPS} tips"
        table(title, *ours, "beside", "its seconds", "its splits", "speed")
        for kind in ("similar", "dissimilar"):
            file = folder / f"{kind}.nwk"
            file.write_text("".join(newick_lines(kind == "similar")))
            for rule, rival in [("strict", "ape"), ("majority", "ape"), ("extended", "phangorn")]:
                consensus_rows(file, kind, rule, rival)
        ours = "data", "search", "replicates", "seconds", "mean score"
        theirs = "phangorn's seconds", "its score", "speed"
        table("The parsimony bootstrap", *ours, *theirs)
        for case in bootstrap_cases():
            bootstrap_row(folder, *case)


if __name__ == "__main__":
    main()
