"""The table and the ways back, held to Biopython and to trying every alignment."""

import tracemalloc
from fractions import Fraction
from random import Random

import pytest
from Bio.Align import PairwiseAligner, substitution_matrices

import phylostep as ps
from phylostep.methods.align import paths, table

MODES = [{}, {"local": True}, {"ends": "free"}]
AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"


def words(random, letters, most):
    return ["".join(random.choices(letters, k=random.randint(1, most))) for _ in range(2)]


def biopython(gap, gap_open=0, local=False, ends=None, matrix=None, match=None, mismatch=None):
    aligner = PairwiseAligner(mode="local" if local else "global")
    if matrix is None:
        aligner.match_score, aligner.mismatch_score = match, mismatch
    else:
        aligner.substitution_matrix = matrix
    aligner.open_gap_score, aligner.extend_gap_score = gap_open + gap, gap
    if ends == "free":
        aligner.end_gap_score = 0
    return aligner


def random_case(random, scoring):
    gaps = {
        "gap": random.choice([0, -0.1, -1, -2, -7]),
        "gap_open": random.choice([0, 0, -0.3, -4]),
    }
    if scoring == "blosum62":
        return AMINO_ACIDS, gaps | {"matrix": substitution_matrices.load("BLOSUM62")}
    if scoring == "own":
        matrix = substitution_matrices.Array("ACGT", dims=2)
        for pair in matrix.keys():  # noqa: SIM118
            matrix[pair] = random.randint(-12, 8) / 4
        return "ACGT", gaps | {"matrix": matrix}
    return "ACGT", gaps | {"match": random.choice([0.7, 1, 5]), "mismatch": -random.randint(0, 4)}


@pytest.mark.parametrize("mode", MODES, ids=str)
@pytest.mark.parametrize("scoring", ["plain", "blosum62", "own"])
def test_scores_equal_biopythons_and_the_alignment_adds_up_to_them(mode, scoring):
    random = Random(f"{mode}{scoring}")
    for case in range(30):
        letters, scores = random_case(random, scoring)
        pair = words(random, letters, 160 if case % 5 == 0 else 20)
        walk = ps.align(pair, **scores, **mode).steps
        assert walk.score == pytest.approx(biopython(**scores, **mode).score(*pair))
        assert walk.scores.of_rows(*walk.rows) == walk.lesson.score().value == walk.score
        for row, word in zip(walk.rows, pair, strict=True):
            letters = row.replace("-", "")
            assert letters in word if "local" in mode else letters == word


def every_alignment(first, second):
    if not (first or second):
        yield "", ""
    for a, b in [(first[:1], second[:1]), (first[:1], "-"), ("-", second[:1])]:
        if a and b:
            for upper, lower in every_alignment(first[a != "-" :], second[b != "-" :]):
                yield a + upper, b + lower


def reached_by_the_buttons(walk):
    found, waiting = {walk.recipe.choices: walk.rows}, [walk]
    for each in waiting:
        for position in range(each.positions["start"], len(each)):
            for option in each[position].options:
                other = each.choose(position, option.choice)
                if other.recipe.choices not in found:
                    found[other.recipe.choices] = other.rows
                    waiting.append(other)
    return sorted(found.values())


@pytest.mark.parametrize("ends", ["scored", "free"])
def test_every_best_alignment_is_counted_once_and_can_be_taken(ends):
    random = Random(ends)
    for _ in range(40):
        pair, (_, scores) = words(random, "AC", 4), random_case(random, "plain")
        walk = ps.align(pair, **scores, ends=ends).steps
        scored = {rows: walk.scores.of_rows(*rows) for rows in every_alignment(*pair)}
        best = sorted(rows for rows, score in scored.items() if score == max(scored.values()))
        assert reached_by_the_buttons(walk) == best
        assert walk.ways.ties[:2] == (len(best), True)


def test_local_ties_start_from_every_best_cell():
    walk = ps.align(["ACGTTTACG", "ACG"], local=True).steps
    assert walk.ways.starts == [(3, 3), (9, 3)]
    assert reached_by_the_buttons(walk) == [("ACG", "ACG")] * 2


def test_decimals_keep_ties_exact():
    tenths = ps.align(["GATTACA", "GCATGCT"], match=0.1, mismatch=-0.1, gap=-0.1).steps
    whole = ps.align(["GATTACA", "GCATGCT"]).steps
    assert reached_by_the_buttons(tenths) == reached_by_the_buttons(whole)
    assert ps.align(["AAA", "AAA"], match=0.1).steps.score == Fraction(3, 10)


def test_scores_too_large_for_32_bits():
    pair, scores = (
        words(Random(1), "ACGT", 90),
        {"match": 999.000001, "mismatch": -1000, "gap": -900},
    )
    assert ps.align(pair, **scores).score == pytest.approx(biopython(**scores).score(*pair), 1e-12)


def test_too_many_ties_to_count_give_a_lower_bound(monkeypatch):
    pair = ["A" * 20, "A" * 14]
    assert ps.align(pair).steps.ways.ties[:2] == (38_760, True)  # 20 choose 6
    monkeypatch.setattr(paths, "MOST_PLACES_EXPLORED", 0)
    walk = ps.align(pair).steps
    assert 1 < walk.ways.ties.alignments < 38_760
    assert "at least" in walk[walk.positions["end"]].sentence


def test_a_long_table_is_not_kept_and_any_cell_can_be_read():
    random = Random(2)
    first = "".join(random.choices("ACGT", k=2500))
    second = first[:900] + first[930:]
    scores = {"match": 2, "mismatch": -3, "gap": -2, "gap_open": -5}
    sequences = ps.read_sequences([first, second])
    ps.align(["A", "C"])
    tracemalloc.start()
    walk = ps.align(sequences, **scores).steps
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * len(first) * len(second)
    for i, j in [(64, 3), (65, 700), (63, 2470), (1200, 1), (2500, 40)]:
        assert walk.ways.table.best(i, j) == biopython(**scores).score(first[:i], second[:j])


@pytest.mark.parametrize("lengths", [(table.MOST_LETTERS + 1, 40), (40_000, 30_000)])
def test_too_large_a_table_is_refused(lengths):
    with pytest.raises(ps.InputError, match="Align a part of them"):
        ps.align(["A" * each for each in lengths])
