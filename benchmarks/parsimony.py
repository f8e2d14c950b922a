"""Parsimony searches beside R's phangorn and Biopython: CPU time, and the score reached.

Usage: python benchmarks/parsimony.py
phangorn (Debian: r-cran-phangorn) and the public alignments in ../shared are used where present.
"""

import shutil
import subprocess
import tempfile
import time
from _measure import quickest, row, speed, table
from pathlib import Path

import numpy as np
from Bio import AlignIO
from Bio.Phylo.TreeConstruction import NNITreeSearcher, ParsimonyScorer, ParsimonyTreeConstructor

import phylostep as ps

PUBLIC = Path(__file__).resolve().parents[2] / "shared/files/alignments"
REPEATS = 3
PHANGORN = {
    "nni": 'optim.parsimony(random.addition(x), x, rearrangements = "NNI", trace = 0)',
    "spr": 'optim.parsimony(random.addition(x), x, rearrangements = "SPR", trace = 0)',
    "ratchet": "pratchet(x, trace = 0)",
    "exact": "bab(x, trace = 0)",
}
MEASURE_IN_R = """
suppressMessages(library(phangorn)); set.seed(1)
x <- read.phyDat(commandArgs(TRUE)[1], format = "fasta")
runs <- replicate({repeats}, {{
  spent <- system.time(found <- {call})
  c(spent[["user.self"]] + spent[["sys.self"]], min(parsimony(found, x)))
}})
cat(min(runs[1, ]), min(runs[2, ]))
"""


def simulated(taxa, sites, branch=0.03):
    """DNA evolved along a random tree, with its taxa in no helpful order."""
    random = np.random.default_rng(taxa)
    parts = [f"t{taxon}" for taxon in range(taxa)]
    while len(parts) > 1:
        pair = [parts.pop(random.integers(len(parts))) for _ in range(2)]
        parts.append("({},{})".format(*(f"{p}:{random.exponential(branch):.6f}" for p in pair)))
    rows = ps.simulate(parts[0] + ";", sites=sites, seed=1).sequences
    return ps.read_alignment({name: rows[name] for name in sorted(rows)})


def cases():
    for name, search, rivals in [
        ("primates12_interleaved.nex", "exact", [phangorn]),
        ("pythonidae_relaxed.phy", "ratchet", [phangorn]),
        ("primates12_interleaved.nex", "nni", [biopython, phangorn]),
    ]:
        if (PUBLIC / name).exists():
            yield name, ps.read_alignment(PUBLIC / name), search, rivals
    for taxa, sites, search in [
        (11, 500, "exact"),
        (20, 500, "ratchet"),
        (80, 1000, "ratchet"),
        (200, 2000, "nni"),
        (200, 2000, "spr"),
        (1000, 2000, "nni"),
        (20, 200_000, "nni"),
    ]:
        yield f"simulated {taxa} × {sites}", simulated(taxa, sites), search, [phangorn]


def ours(alignment, search):
    """From the alignment in memory to the first best tree with its branch lengths."""
    return quickest(lambda: sum(ps.parsimony(alignment, search).tree.lengths[:-1]), REPEATS)


def phangorn(fasta, search):
    if not shutil.which("Rscript"):
        return None
    script = MEASURE_IN_R.format(repeats=REPEATS, call=PHANGORN[search])
    done = subprocess.run(["Rscript", "-e", script, fasta], capture_output=True, text=True)
    if done.returncode:
        return None
    seconds, score = map(float, done.stdout.split()[-2:])
    return seconds, int(score)


def biopython(fasta, _search):
    """It counts a gap as a state, so its tree is scored again by our rule."""
    alignment = AlignIO.read(fasta, "fasta")
    constructor = ParsimonyTreeConstructor(NNITreeSearcher(ParsimonyScorer()))
    start = time.process_time()
    tree = constructor.build_tree(alignment)
    return time.process_time() - start, ps.fitch(tree, fasta).score


def main():
    columns = "data", "search", "seconds", "score", "beside", "its seconds", "its score", "speed"
    table("Parsimony searches, in CPU time", *columns)
    with tempfile.TemporaryDirectory() as folder:
        fasta = Path(folder) / "alignment.fasta"
        for name, alignment, search, rivals in cases():
            fasta.write_text("".join(f">{n}\n{each}\n" for n, each in alignment.sequences.items()))
            seconds, score = ours(alignment, search)
            for rival in rivals:
                found = rival(fasta, search)
                theirs = (
                    (*found, speed(seconds, found[0])) if found else ("not available", "–", "–")
                )
                row(name, search, seconds, score, rival.__name__, *theirs)


if __name__ == "__main__":
    main()
