"""The numbers printed in the sources that `ps.examples` credits, intermediate ones included."""

from fractions import Fraction
from itertools import combinations

import pytest
from naive import canonical_side, split_lengths

import phylostep as ps

DIVERGENCES, CRITERION, PICK, BRANCHES, NEW_MATRIX = range(1, 6)

# Every tree that some way through the ties gives, as the length of each split.
TREES = {
    "harrison_additive": ["A=1 B=3 C=2 D=7 C,D=2"],
    "harrison_near_additive": [
        "A=3/4 B=5/4 C=5/4 D=3/4 C,D=1/4",
        "A=3/4 C=5/4 B=5/4 D=3/4 B,D=1/4",
    ],
    "wikipedia_nj": ["a=2 b=3 c=4 c,d,e=3 d=2 e=1 d,e=2"],
    "saitou_nei_1987": [
        "1=5 2=2 5=1 6=4 3=1 3,4,5,6,7,8=2 4=3 4,5,6,7,8=1 7=2 8=6 5,6=2 5,6,7,8=2 7,8=1"
    ],
    "carnivores": [
        "cat=565/12 monkey=1211/12 seal=247/20 sea_lion=233/20 bear=55/8 raccoon=153/8 "
        "dog=101/4 bear,raccoon=7/4 weasel=313/16 cat,monkey=327/16 seal,sea_lion=125/16 "
        "weasel,seal,sea_lion,cat,monkey=55/16 weasel,cat,monkey=25/16"
    ],
    "lakshman_distances": [
        "1=4/3 2=2/3 3=4 3,4,5=2 4=1 5=1 4,5=2",
        "4=4/3 5=2/3 1=1 2=1 3=4 4,5=2 3,4,5=2",
    ],
    "rosalind_ba7abc": ["0=11 1=2 2=6 3=7 2,3=4"],
    "rosalind_ba7e_nj": ["0=8 3=12 1=27/2 2=33/2 1,2=2"],
}


def step(run, round_, phase):
    return run.steps[5 * (round_ - 1) + phase]


def margin(run, round_, symbol="r"):
    shown = step(run, round_, DIVERGENCES)
    return [shown.number(symbol, name).value for name in shown.matrix.index]


def upper(run, round_, symbol="D"):
    shown = step(run, round_, CRITERION)
    return [shown.number(symbol, *pair).value for pair in combinations(shown.matrix.index, 2)]


def runs_through_every_tie(run, round_=1):
    if round_ > len(run.joins):
        return [run]
    run.go_to(5 * (round_ - 1) + PICK)
    forks = [run, *(run.choose(*option.choice) for option in run.step.options)]
    return [end for fork in forks for end in runs_through_every_tie(fork, round_ + 1)]


def test_harrison_additive():
    run = ps.neighbor_joining(ps.examples.harrison_additive)
    assert margin(run, 1) == [9.5, 11.5, 10.5, 15.5]
    assert upper(run, 1) == [-17, -15, -15, -15, -15, -17]
    second = step(run, 1, NEW_MATRIX).matrix
    assert list(second.index) == ["Z", "C", "D"]
    assert second.values.tolist() == [[0, 4, 9], [4, 0, 9], [9, 9, 0]]
    assert margin(run, 2) == [13, 13, 18]
    assert upper(run, 2) == [-22] * 3
    assert run.joins.values.tolist() == [["A", "B", "Z", 1, 3], ["Z", "C", "Y", 2, 2]]
    assert run.steps[-3].number("d", "Y", "D").value == 7


def test_harrison_near_additive():
    run = ps.neighbor_joining(ps.examples.harrison_near_additive)
    assert margin(run, 1) == [3, 3.5, 3.5, 3]
    assert upper(run, 1) == [-4.5, -4.5, -4, -4, -4.5, -4.5]
    assert step(run, 1, NEW_MATRIX).matrix.values.tolist() == [[0, 1.5, 1], [1.5, 0, 2], [1, 2, 0]]
    assert margin(run, 2) == [2.5, 3.5, 3]
    assert upper(run, 2) == [-4.5] * 3
    assert run.joins.values.tolist() == [["A", "B", "Z", 0.75, 1.25], ["Z", "C", "Y", 0.25, 1.25]]
    assert run.steps[-3].number("d", "Y", "D").value == 0.75


def test_harrisons_general_formula_is_not_copied():
    branches = step(ps.neighbor_joining(ps.examples.harrison_additive), 1, BRANCHES)
    assert branches.explain("d", "A", "Z") == (
        "d(A,Z) = [d(A,B) + r(A) − r(B)] / 2 = (4 + 9.5 − 11.5) / 2 = 1"
    )


def test_wikipedia():
    run = ps.neighbor_joining(ps.examples.wikipedia_nj, notation="Q")
    assert upper(run, 1, "Q") == [-50, -38, -34, -34, -38, -34, -34, -40, -40, -48]
    assert step(run, 1, NEW_MATRIX).matrix.values.tolist() == [
        [0, 7, 7, 6],
        [7, 0, 8, 7],
        [7, 8, 0, 3],
        [6, 7, 3, 0],
    ]
    assert upper(run, 2, "Q") == [-28, -24, -24, -24, -24, -28]
    assert [option.choice for option in step(run, 2, PICK).options] == [["d", "e"]]
    assert run.joins.values.tolist()[:2] == [["a", "b", "Z", 2, 3], ["Z", "c", "Y", 3, 4]]


def test_lakshman_without_his_swapped_lengths():
    run = ps.neighbor_joining(ps.examples.lakshman_distances, notation="Q")
    assert margin(run, 1, "R")[:2] == [22, 20]
    assert upper(run, 1, "Q") == [-36, -32, -20, -24, -24, -24, -28, -32, -24, -36]
    lengths = [branch.value for branch in step(run, 1, BRANCHES).featured]
    assert lengths == [Fraction(4, 3), Fraction(2, 3)]


def test_saitou_and_nei():
    run = ps.neighbor_joining(ps.examples.saitou_nei_1987, notation="Q")
    assert " ".join(str(-q) for q in upper(run, 1, "Q")) == (
        "110 90 82 66 66 68 68 90 82 66 66 68 68 86 70 70 72 72 74 74 76 76 106 84 84 84 84 98"
    )


@pytest.mark.parametrize("notation", ["r/D", "Q"])
@pytest.mark.parametrize("name", TREES)
def test_the_ties_give_exactly_the_known_trees(name, notation):
    matrix = getattr(ps.examples, name)
    expected = {
        frozenset(
            (canonical_side(side.split(","), matrix.labels), Fraction(length))
            for side, length in (split.split("=") for split in tree.split())
        )
        for tree in TREES[name]
    }
    runs = runs_through_every_tie(ps.neighbor_joining(matrix, notation=notation))
    assert {frozenset(split_lengths(run.tree).items()) for run in runs} == expected


def test_every_example_is_credited():
    everything = [getattr(ps.examples, name) for name in dir(ps.examples)]
    examples = [each for each in everything if hasattr(each, "labels")]
    assert len(examples) >= 11
    assert all(example.notes for example in examples)
