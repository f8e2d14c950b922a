"""The engine for many sequences, against Biopython, brute force and ClustalW."""

import json
from itertools import combinations
from random import Random
from statistics import fmean

import numpy as np
import pytest
from align.clustalw import DEPTHS, FIGURES, families
from align.indels import family
from Bio.Align import PairwiseAligner, substitution_matrices
from shared_files import shared_file

import phylostep as ps
from phylostep.methods.align import merging
from phylostep.methods.align.anchors import Anchors
from phylostep.methods.align.merge_numbers import MergeNumbers
from phylostep.methods.align.profiles import Profile
from phylostep.methods.align.progressive import Merged
from phylostep.methods.align.scores import Scores
from phylostep.methods.align.settings import AlignSettings


def merge_of_two(texts, kind, **settings):
    scores = Scores.chosen(AlignSettings(**settings), texts, kind)
    first, second = (Profile.of(at, text, scores) for at, text in enumerate(texts))
    best = merging.best_merge(first, second, kind == "protein")
    return best.score, scores.of_rows(*first.merged(second, best.moves).rows)


def by_biopython(texts, kind, ends):
    aligner = PairwiseAligner(match_score=5, mismatch_score=-4)
    aligner.open_gap_score, aligner.extend_gap_score = -16, -2
    if kind == "protein":
        aligner.substitution_matrix = substitution_matrices.load("BLOSUM62")
        aligner.open_gap_score, aligner.extend_gap_score = -12, -1
    if ends == "free":
        aligner.end_gap_score = 0
    return aligner.score(*texts)


@pytest.mark.parametrize("ends", ["free", "scored"])
@pytest.mark.parametrize(("kind", "depth"), [("dna", 0.05), ("dna", 0.3), ("protein", 0.4)])
def test_the_corridor_finds_the_score_of_the_whole_table(kind, depth, ends):
    for seed in range(4):
        first, second = family(kind, 2, 600, depth, seed).sequences.values()
        texts = first[40 * seed :], second[: 300 + 100 * seed]
        expected = by_biopython(texts, kind, ends)
        assert merge_of_two(texts, kind, ends=ends) == (expected, expected)


def test_a_corridor_that_leads_astray_is_widened(monkeypatch):
    texts = tuple(family("dna", 2, 400, 0.05, 1).sequences.values())
    places = np.arange(100, 300, 5)
    monkeypatch.setattr(merging, "anchors_of", lambda *_: Anchors(places, places + 45))
    assert merge_of_two(texts, "dna")[0] == by_biopython(texts, "dna", "free")


def every_way(first, second):
    ways = [[]]
    while ways:
        way = ways.pop()
        used = [sum(move[side] for move in way) for side in (0, 1)]
        if used == [first, second]:
            yield np.array(way, dtype=bool).T
        moves = (1, 1), (1, 0), (0, 1)
        ways += [[*way, (a, b)] for a, b in moves if used[0] + a <= first and used[1] + b <= second]


@pytest.mark.parametrize("ends", ["free", "scored"])
@pytest.mark.parametrize("seed", range(6))
def test_a_merge_is_the_best_of_all_by_the_lessons_own_arithmetic(seed, ends):
    random = Random(seed)
    settings = AlignSettings(match=4, mismatch=-3, gap=-1, gap_open=-2, ends=ends)
    scores = Scores.chosen(settings, ["ACG"], "dna")

    def profile(members, columns):
        codes = np.array([random.choices(range(4), k=columns) for _ in members], dtype=np.uint8)
        for column in range(columns):
            codes[column % 2, column] = random.randrange(3)
        return Profile(members, codes, scores)

    first, second = profile((0, 1), 4), profile((2, 3), 3)

    def score(moves):
        merged = Merged(first.members, second.members, moves, False)
        return float(MergeNumbers(merged, first.merged(second, moves), "Z").score.value)

    best = merging.best_merge(first, second, is_protein=False)
    assert best.score == score(best.moves) == max(map(score, every_way(4, 3)))


@pytest.mark.parametrize("ends", ["free", "scored"])
@pytest.mark.parametrize("kind", ["dna", "protein"])
def test_the_score_is_that_of_every_two_rows_and_no_letter_is_lost(kind, ends):
    sequences = family(kind, 7, 120, 0.4, 5).sequences
    sequences = {name: text[5 * at :] for at, (name, text) in enumerate(sequences.items())}
    run = ps.align(sequences, ends=ends, guide="nj")
    rows = run.alignment.sequences
    assert {name: row.replace("-", "") for name, row in rows.items()} == sequences
    assert list(rows) == list(sequences)
    scores = run.steps.done.scores
    assert run.score == sum(scores.of_rows(*pair) for pair in combinations(rows.values(), 2))


@pytest.mark.parametrize(("kind", "depth"), DEPTHS)
def test_it_recovers_as_many_homologous_pairs_as_clustalw(kind, depth):
    ours = [f.recovered(ps.align(f.sequences).alignment.sequences) for f in families(kind, depth)]
    assert fmean(ours) >= fmean(json.loads(FIGURES.read_text())[f"{kind} {depth}"])


@pytest.mark.parametrize(
    ("name", "longest_lost"), [("primates12_interleaved.nex", 0), ("pythonidae_relaxed.phy", 0.003)]
)
def test_without_their_gaps_real_alignments_give_nearly_their_trees(name, longest_lost):
    published = ps.read_alignment(shared_file(f"alignments/{name}"))
    theirs, ours = (ps.neighbor_joining(each).tree for each in (published, ps.align(published)))
    kept = set(ours.splits().values())
    lost = [theirs.lengths[node] for node, split in theirs.splits().items() if split not in kept]
    assert len(lost) <= 3
    assert max(lost, default=0) <= longest_lost
