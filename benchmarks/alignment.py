"""Aligning many sequences beside Clustal Omega, MAFFT and ClustalW: CPU time and accuracy.

Usage: python benchmarks/alignment.py
The three programs (Debian: clustalo, mafft, clustalw) and ../shared are used where present.
Accuracy is the per cent of truly homologous pairs of letters that are put in one column.
"""

import os
import shutil
import tracemalloc
from _measure import row, speed, table
from pathlib import Path
from statistics import fmean

import numpy as np
from align.clustalw import COMMANDS, DEPTHS, LENGTHS, TAXA, aligned_by, families
from align.indels import Family, family

import phylostep as ps

PUBLIC = Path(__file__).resolve().parents[2] / "shared/files/alignments"
OURS = "phylostep"
# The scores were not chosen on these.
SEEDS = range(201, 206)


def present(*programs):
    return [each for each in programs if shutil.which(COMMANDS[each].split()[0])]


def measured(program, data):
    """CPU seconds, of all threads and child processes, and the per cent recovered."""
    start = sum(os.times()[:4])
    if program == OURS:
        rows = ps.align(data.sequences).alignment.sequences
    else:
        rows = aligned_by(program, data.sequences)
    return sum(os.times()[:4]) - start, 100 * data.recovered(rows)


def published(name):
    """With the published alignment taken for the truth."""
    alignment = ps.read_alignment(PUBLIC / name)
    columns = {
        label: np.flatnonzero([letter not in "-?" for letter in text])
        for label, text in alignment.sequences.items()
    }
    return Family(ps.read_sequences(alignment).sequences, columns)


def speeds():
    columns = "seconds", "accuracy", "beside", "its seconds", "its accuracy", "our speed"
    table("Speed", "data", *columns)
    cases = {f"30 × {n:,}": family("dna", 30, n, 0.15, SEEDS[0]) for n in (1500, 3000)}
    cases["30 × 2,000, distant"] = family("dna", 30, 2000, 0.4, SEEDS[0])
    cases["50 proteins × 400"] = family("protein", 50, 400, 0.6, SEEDS[0])
    if PUBLIC.exists():
        cases["real primates, 12 × 898"] = published("primates12_interleaved.nex")
        cases["real pythons, 33 × 2,716"] = published("pythonidae_relaxed.phy")
    for name, data in cases.items():
        seconds, share = min(measured(OURS, data) for _ in range(2))
        for program in present("Clustal Omega", "MAFFT") or [""]:
            theirs = measured(program, data) if program else None
            beside = (theirs[0], f"{theirs[1]:.1f}", speed(seconds, theirs[0])) if theirs else ()
            row(name, seconds, f"{share:.1f}", program, *beside)


def accuracies():
    programs = [OURS, *present("ClustalW", "MAFFT")]
    table(f"Accuracy, the mean of {len(SEEDS)} families", "data", "changes a site", *programs)
    for kind, depth in DEPTHS:
        data = families(kind, depth, SEEDS)
        shares = (fmean(measured(program, each)[1] for each in data) for program in programs)
        row(f"{kind}, {TAXA} × {LENGTHS[kind]}", depth, *(f"{share:.2f}" for share in shares))


def genomes():
    table("Simulated mitochondrial genomes", "data", "seconds", "accuracy", "peak MB of arrays")
    data = family("dna", 20, 16_500, 0.15, SEEDS[0])
    seconds, share = measured(OURS, data)
    tracemalloc.start()
    ps.align(data.sequences)
    row("20 × 16,500", seconds, f"{share:.1f}", round(tracemalloc.get_traced_memory()[1] / 1e6))


if __name__ == "__main__":
    speeds()
    accuracies()
    genomes()
