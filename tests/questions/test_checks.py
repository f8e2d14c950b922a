from itertools import combinations, permutations

import numpy as np
import pytest
import simulated
from frames import assert_every_line_is_true, shown_lines
from hypothesis import given
from hypothesis import strategies as st
from strategies import tie_heavy_matrices

import phylostep as ps
from phylostep.methods.checks import conditions
from phylostep.teaching.arithmetic import read_arithmetic


def is_additive(d):
    taxa = range(len(d))
    quartets = (
        sorted([d[a, b] + d[c, e], d[a, c] + d[b, e], d[a, e] + d[b, c]])
        for a, b, c, e in combinations(taxa, 4)
    )
    return all(np.isclose(sums[1], sums[2]) for sums in quartets) and all(
        d[a, c] <= d[a, b] + d[b, c] + 1e-9 for a, b, c in permutations(taxa, 3)
    )


def is_ultrametric(d):
    return all(d[a, c] <= max(d[a, b], d[b, c]) for a, b, c in permutations(range(len(d)), 3))


@st.composite
def nearly_fitting(draw):
    taxa, seed = draw(st.integers(3, 9)), draw(st.integers(0, 999))
    values = simulated.additive(taxa, seed, lambda random: random.integers(0, 4))
    if draw(st.booleans()):
        values = ps.complete_linkage(values).tree.distances().to_numpy(copy=True)
    a, b = draw(st.permutations(range(taxa)))[:2]
    values[a, b] = values[b, a] = abs(values[a, b] + draw(st.integers(-2, 2)))
    return values


@pytest.mark.parametrize("tried_all", [0, conditions.MOST_GROUPS_TRIED_ALL])
@given(st.one_of(tie_heavy_matrices(fewest=1, most=5), nearly_fitting()))
def test_both_searches_agree_with_the_definitions(tried_all, values):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(conditions, "MOST_GROUPS_TRIED_ALL", tried_all)
        for check, holds in (
            (ps.check_additive, is_additive),
            (ps.check_ultrametric, is_ultrametric),
        ):
            run = check(values)
            assert bool(run) == run.holds == holds(values)
            if run.offender:
                names = list(run.offender)
                assert not holds(run.matrix.to_pandas().loc[names, names].values)
                assert run.steps[-1].title.startswith("Not")


def test_freiburgs_four_matrices():
    matrices = [
        ps.examples.freiburg_wpgma,
        [[2], [4, 4], [6, 6, 6], [8, 8, 8, 8]],
        [[10], [17, 15], [16, 14, 9], [16, 14, 15, 14]],
        [[2], [2, 4], [2, 4, 6], [2, 4, 6, 8]],
    ]
    assert [ps.check_ultrametric(each).holds for each in matrices] == [False, True, False, False]


def test_the_offending_quartet_is_shown_with_its_sums():
    assert ps.check_additive(ps.examples.harrison_additive)
    run = ps.check_additive(ps.examples.harrison_near_additive)
    assert run.offender == ("A", "B", "C", "D")
    assert shown_lines(run.steps[-1]) == [
        "A–B | C–D = d(A,B) + d(C,D) = 2 + 2 = 4",
        "A–C | B–D = d(A,C) + d(B,D) = 2 + 2 = 4",
        "A–D | B–C = d(A,D) + d(B,C) = 2 + 3 = 5",
    ]
    assert ps.check_additive(run, tolerance=1)
    assert_every_line_is_true(run)


def test_a_shortcut_is_not_additive():
    run = ps.check_additive([[0, 1, 1], [1, 0, 5], [1, 5, 0]])
    assert "by way of A takes only 2, less than the direct distance of 5" in run.steps[-1].sentence


def test_one_wrong_cell_among_hundreds_of_taxa_is_found():
    values = simulated.additive(300)
    assert ps.check_additive(values)
    values[123, 250] = values[250, 123] = values[123, 250] + 0.001
    run = ps.check_additive(values)
    assert {run.matrix.labels[123], run.matrix.labels[250]} < set(run.offender)
    assert_every_line_is_true(run, tolerance=0.002)


def clock_but_for(gap, scale=1):
    """Four taxa of a tree with a clock, but for one distance."""
    return [[scale * 50.25], [scale * 193, scale * 193], [scale * (193 + gap), scale * 193, scale]]


@pytest.mark.parametrize("check", [ps.check_additive, ps.check_ultrametric])
@pytest.mark.parametrize("scale", [1, 1e-9, 1e4])
def test_rounding_passes_and_a_reason_shows_numbers_that_differ(check, scale):
    rounded = check(clock_but_for(1e-8, scale))
    assert rounded.holds
    assert "put down to rounding" in rounded.steps[-1].sentence
    assert not any("breaks" in step.sentence for step in rounded.steps)
    for run in check(clock_but_for(1e-4, scale)), check(rounded.matrix, tolerance=0):
        assert not run.holds
        for step in run.steps:
            if "breaks" in step.sentence:
                larger, smaller, gap = (
                    part.written(step.style) for part in step.prose if not isinstance(part, str)
                )
                assert read_arithmetic(larger).value > read_arithmetic(smaller).value
                assert read_arithmetic(gap).value > 0


def test_whole_numbers_are_never_put_down_to_rounding():
    assert not ps.check_ultrametric([[5], [10**9, 10**9 + 1]])


def test_a_saved_check_keeps_its_verdict(tmp_path):
    for tolerance, holds in ((None, True), (0, False)):
        path = tmp_path / f"{holds}.json"
        ps.check_ultrametric(clock_but_for(1e-8), tolerance=tolerance).save(path)
        assert ps.load(path).holds == holds


def test_a_trees_own_check_does_not_set_a_number_against_itself():
    sentence = ps.upgma(clock_but_for(4e-8)).steps[-2].sentence
    assert "match the input to the places shown" in sentence
    assert "residual, is −3×10⁻⁸" in sentence
