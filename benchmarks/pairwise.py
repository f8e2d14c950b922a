"""Aligning two simulated sequences beside Biopython's PairwiseAligner: CPU time and memory.

Usage: python benchmarks/pairwise.py
Both find the score and one best alignment. Each runs in a process of its own, for its peak memory.
"""

import resource
import time
from _measure import row, speed, table
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

from Bio.Align import PairwiseAligner

import phylostep as ps

CASES = [(300, -16, False), (2_700, 0, False), (2_700, -16, False), (2_700, -16, True)]
CASES += [(16_500, -16, False)]
MATCH, MISMATCH, GAP = 5, -4, -4


def related(length):
    """The second has a fifth of its bases drawn again, and one in a hundred lost or doubled."""
    random = Random(length)
    first = random.choices("ACGT", k=length)
    changed = (random.choice("ACGT") if random.random() < 0.2 else base for base in first)
    second = (base * random.choices([0, 1, 2], [1, 198, 1])[0] for base in changed)
    return ["".join(first), "".join(second)]


def ours(pair, gap_open, local):
    scores = {"match": MATCH, "mismatch": MISMATCH, "gap": GAP, "gap_open": gap_open}
    run = ps.align(pair, local=local, **scores)
    assert run.alignment
    return run.score


def biopython(pair, gap_open, local):
    aligner = PairwiseAligner(mode="local" if local else "global")
    aligner.match_score, aligner.mismatch_score = MATCH, MISMATCH
    aligner.open_gap_score, aligner.extend_gap_score = gap_open + GAP, GAP
    return aligner.align(*pair)[0].score


def measured(aligner, length, *settings):
    aligner(related(50), *settings)
    pair, start = related(length), time.process_time()
    score = aligner(pair, *settings)
    spent = time.process_time() - start
    return score, spent, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


if __name__ == "__main__":
    columns = "phylostep, s", "Biopython, s", "speed", "phylostep, MB", "Biopython, MB"
    table("Two sequences", "bases", "kind", *columns)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for length, gap_open, local in CASES:
            (score, seconds, memory), (their_score, their_seconds, their_memory) = (
                pool.submit(measured, each, length, gap_open, local).result()
                for each in (ours, biopython)
            )
            assert score == their_score
            kind = f"{'local' if local else 'global'}, {'affine' if gap_open else 'linear'}"
            times = seconds, their_seconds, speed(seconds, their_seconds)
            row(f"{length:,}", kind, *times, memory, their_memory)
