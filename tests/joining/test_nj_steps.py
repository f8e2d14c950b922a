import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import simulated
from browser.lab import SOURCE
from frames import assert_every_line_is_true, shown_lines
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import tie_heavy_matrices

import phylostep as ps

NEGATIVE = [[0, 1, 2, 2], [1, 0, 9, 9], [2, 9, 0, 3], [2, 9, 3, 0]]


@pytest.fixture
def run():
    return ps.neighbor_joining(ps.examples.harrison_additive)


def test_stepping_stops_at_either_end(run):
    run.step_back()
    assert run.position == 0
    run.go_to(99)
    run.step_forward()
    assert run.position == len(run.steps) - 1 == 13


def test_stepping_back_shows_what_was_there(run):
    seen = []
    for _ in run.steps:
        seen.append((repr(run.step), run.step.matrix.to_dict()))
        run.step_forward()
    for expected in reversed(seen):
        assert (repr(run.step), run.step.matrix.to_dict()) == expected
        run.step_back()


def test_a_round_has_five_steps(run):
    assert [step.title for step in run.steps[:6]] == [
        "The leaves",
        "Divergences",
        "Adjusted distances",
        "Pick the pair",
        "Branch lengths",
        "New matrix",
    ]


def test_choosing_gives_a_new_run(run):
    run.go_to(3)
    other = run.choose("D", "C")
    assert other.position == 3
    assert other.joins.loc[0].tolist() == ["C", "D", "Z", 2, 7]
    assert run.joins.loc[0].tolist() == ["A", "B", "Z", 1, 3]
    assert [option.label for option in other.step.options] == ["Join A–B instead"]


def test_a_pair_that_is_not_lowest_is_explained(run):
    run.go_to(3)
    other = run.choose("A", "C")
    assert "You chose A–C, whose D is −15. The method itself would join A–B" in other.step.sentence
    assert "not the lowest, which may well be the cause" in other.steps[-2].sentence


@pytest.mark.parametrize(
    ("position", "pair", "message"),
    [
        (8, "AC", 'Round 2 has no node "A". Choose two of Z, C and D'),
        (3, "AA", "cannot be joined to itself"),
        (12, "AB", "No pair is left"),
    ],
)
def test_an_impossible_choice_is_refused(run, position, pair, message):
    run.go_to(position)
    with pytest.raises(ps.InputError, match=message):
        run.choose(*pair)


def test_ties_say_whether_they_matter(run):
    assert "same shape" in run.steps[3].sentence
    assert "same tree" in run.steps[8].sentence
    near = ps.neighbor_joining(ps.examples.harrison_near_additive)
    assert "different tree" in near.steps[3].sentence
    assert "At least" in ps.neighbor_joining(simulated.star(100)).steps[3].sentence


def test_notation_switches_in_place(run):
    run.go_to(2)
    run.notation = "q"
    assert (run.notation, run.position) == ("Q", 2)
    assert run.step.explain("Q", "A", "B") == (
        "Q(A,B) = (L − 2) × d(A,B) − R(A) − R(B) = (4 − 2) × 4 − 19 − 23 = −34"
    )
    assert run.steps[4].explain("d", "A", "Z") == (
        "d(A,Z) = d(A,B) / 2 + [R(A) − R(B)] / [2 × (L − 2)]"
        " = 4 / 2 + (19 − 23) / [2 × (4 − 2)] = 1"
    )


def test_symbols_can_be_renamed():
    run = ps.neighbor_joining(ps.examples.harrison_additive, symbols={"r": "u", "D": "M", "L": "n"})
    assert run.steps[2].explain("M", "A", "B").startswith("M(A,B) = d(A,B) − [u(A) + u(B)]")
    assert "n − 2" in run.steps[1].sentence
    with pytest.raises(ps.InputError, match='no symbol "x"'):
        ps.neighbor_joining(ps.examples.harrison_additive, symbols={"x": "y"})


def test_new_nodes_skip_names_in_use():
    run = ps.neighbor_joining(ps.examples.wikipedia_nj.values, labels=["Z", "x", "c", "d", "e"])
    assert list(run.joins.node) == ["Y", "W", "V"]
    labels = [f"N{number}" for number in range(2, 42)]
    assert list(ps.neighbor_joining(simulated.uniform(40), labels).joins.node[:2]) == ["N1", "N42"]


@pytest.mark.parametrize(
    ("values", "newick", "words"),
    [
        ([[0]], "A;", "only leaf"),
        ([[0, 3], [3, 0]], "(A:1.5,B:1.5);", "only two leaves"),
        ([[0, 3, 4], [3, 0, 5], [4, 5, 0]], "(A:1,B:2,C:3);", "L = 3"),
        (np.zeros((4, 4)), "((A:0,B:0):0,C:0,D:0);", "A and B are 0 apart"),
    ],
)
def test_the_smallest_inputs_work_and_are_explained(values, newick, words):
    run = ps.neighbor_joining(values)
    assert run.tree.to_newick() == newick
    assert words in run.step.sentence
    assert run.tree.distances().values.tolist() == np.array(values).tolist()
    assert_every_line_is_true(run)


def test_a_negative_branch_is_kept_and_explained():
    run = ps.neighbor_joining(NEGATIVE)
    assert run.joins.left_length[0] == -3
    assert "The branch to A comes out negative" in run.steps[4].sentence
    assert run.steps[4].marks[run.steps[4].featured[0].key] == "notable"


def test_clamping_is_an_option_and_shows_in_the_arithmetic():
    run = ps.neighbor_joining(NEGATIVE, clamp_negative=True)
    assert run.joins.left_length[0] == 0
    assert "= max((1 + 2.5 − 9.5) / 2, 0) = 0" in run.steps[4].explain("d", "A", "Z")
    assert "set to 0" in run.steps[4].sentence


def test_rounding_makes_no_negative_branches():
    run = ps.neighbor_joining(simulated.star(60))
    assert min(run.tree.lengths[:-1]) == 0


@settings(max_examples=25)
@given(tie_heavy_matrices(most=6), st.sampled_from(["r/D", "Q"]), st.booleans())
def test_every_worked_line_is_true_arithmetic(values, notation, clamp):
    run = ps.neighbor_joining(values, notation=notation, clamp_negative=clamp)
    assert_every_line_is_true(run)
    walk = run.steps
    assert [walk.branch(node).value for node in range(run.tree.root)] == list(run.tree.lengths[:-1])


def test_the_check_finds_the_largest_residual():
    run = ps.neighbor_joining(simulated.uniform(70))
    residuals = run.tree.distances() - run.matrix.to_pandas()
    assert abs(run.steps[-2].featured[1].value) == pytest.approx(residuals.abs().max(axis=None))


def test_large_steps_equal_a_replay():
    values = simulated.uniform(90)
    run = ps.neighbor_joining(values)
    frame = run.matrix.to_pandas()
    for round_, (left, right, node, *_) in enumerate(run.joins.values.tolist()):
        new = (frame[left] + frame[right] - frame.loc[left, right]) / 2
        frame[left], frame.loc[left] = new, new
        frame = frame.drop(index=right, columns=right).rename(
            index={left: node}, columns={left: node}
        )
        shown = run.steps[5 * round_ + 5].matrix
        assert list(shown.index) == list(frame.index)
        assert np.allclose(shown, frame)


def test_long_sums_are_shortened():
    (line,) = shown_lines(ps.neighbor_joining(simulated.all_equal(50)).steps[1])
    assert re.search(r"\(1 \+ 1 \+ 1 \+ … \+ 1\) / \(50 − 2\) ≈ 1\.021$", line)


def test_decimals_are_read_exactly():
    run = ps.neighbor_joining("A,B,C\n0,0.1,0.2\n0.1,0,0.3\n0.2,0.3,0")
    assert run.tree.lengths[:3] == (0, Fraction(1, 10), Fraction(1, 5))


def test_showing_a_plain_run_imports_nothing_heavy():
    program = (
        "import sys, phylostep as ps;"
        "ps.neighbor_joining('A,B,C\\n0,1,2\\n1,0,3\\n2,3,0')._repr_mimebundle_();"
        "print([name for name in ('pandas', 'scipy', 'Bio', 'plotly') if name in sys.modules])"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=SOURCE, text=True)
    assert printed.strip() == "[]"


def test_a_fit_that_needs_a_negative_branch_is_not_called_additive():
    assert "takes a negative branch" in ps.neighbor_joining(NEGATIVE).steps[-2].sentence


def test_tiny_distances_are_written_with_exponents():
    run = ps.neighbor_joining(ps.examples.harrison_additive.values * 1e-11)
    line = run.steps[2].explain("D", "A", "B")
    assert line.endswith("4×10⁻¹¹ − (9.5×10⁻¹¹ + 1.15×10⁻¹⁰) = −1.7×10⁻¹⁰")
