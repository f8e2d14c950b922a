"""Characters on a handled tree: the score, the indices, and what each change is."""

import csv
import math
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest
from frames import assert_every_line_is_true
from random_trees import caterpillar, random_newick

import phylostep as ps
from phylostep.data.alignment import Character

APE = Path(__file__).parents[1] / "ape"
TRAITS, TREE = ps.examples.vertebrate_traits, ps.examples.vertebrate_tree


def written(run):
    return [each.text for on in run.step.panels[0].scoring.jottings.values() for each in on]


def states(rows, **character):
    alignment = ps.read_alignment(rows)
    return replace(alignment, characters=(Character(**character),) * alignment.n_sites)


def test_the_indices_are_those_of_phangorn():
    rows = list(csv.DictReader((APE / "indices.csv").read_text().splitlines()))
    assert len(rows) == 7
    for row in rows:
        run = ps.explore(row["tree"], APE / "simulated.fasta")
        ours = run.score, run.consistency_index, run.retention_index
        assert ours == pytest.approx([float(row[name]) for name in ("score", "ci", "ri")])


def test_shared_derived_traits_are_told_from_homoplasy():
    run = ps.explore(TREE, TRAITS)
    kinds = run.changes.groupby("kind").character.agg(set)
    assert kinds["homoplasy"] == {"wings", "warm blood"}
    assert kinds["unique"] == {"feathers"}
    assert run.changes.certain.all() and set(run.changes["to"]) == {"present"}
    assert {"● jaws", "○ wings", "■ feathers"} < set(written(run))
    assert (run.consistency_index, run.retention_index) == pytest.approx((11 / 13, 12 / 14))


def test_a_loss_is_homoplasy_but_the_gain_before_it_is_not():
    limbs = dict(zip("abcdef", "001110", strict=True))
    run = ps.explore(caterpillar("fedcba"), states(limbs, name="limbs", state_names=("no", "yes")))
    assert sorted(written(run)) == ["○ limbs lost", "● limbs"]


def test_a_student_is_told_of_a_shortest_tree_only_when_that_is_proved():
    run = ps.explore(TREE, TRAITS)
    run.move("pigeon", beside="bat")
    assert "rises from 13 to 15. There is a shorter tree." in run.step.sentence
    assert "○ hair ?" in written(run)
    run.move("pigeon", beside="crocodile")
    assert "falls from 15 to 13. This is a shortest tree" in run.step.sentence
    assert_every_line_is_true(run, tolerance=0.005)
    tree = caterpillar([f"t{tip}" for tip in range(11)])
    summary = ps.explore(tree, ps.simulate(tree.replace(":1", ":0.03"), 400, seed=1)).steps.summary
    assert "as short as the best" in summary and "shortest" not in summary


def test_without_a_root_nothing_is_derived():
    assert set(ps.explore(ps.parsimony(TRAITS), TRAITS).changes.kind) == {"undirected", "homoplasy"}


def test_indices_that_would_divide_by_zero():
    run = ps.explore("(a,b);", {"a": "AC", "b": "AC"})
    assert math.isnan(run.consistency_index) and math.isnan(run.retention_index)
    assert run.steps.summary.startswith("score 0, CI none, RI none.")
    with pytest.raises(ps.InputError, match="no characters"):
        _ = ps.explore("(a,b);").score


@pytest.mark.parametrize("seed", range(30))
def test_against_every_possible_history(seed):
    chance = Random(seed)
    tree, is_ordered = ps.read_tree(random_newick(chance, 6)), seed % 2
    tips = chance.sample([0, 1, 2, *chance.choices(range(3), k=3)], 6)
    rows = dict(zip(tree.labels, map(str, tips), strict=True))
    data = states(rows, weight=2, ranks=(0, 1, 2) if is_ordered else ())
    run = ps.explore(tree, data)

    def cost(a, b):
        return abs(a - b) if is_ordered else a != b

    def length(history):
        return sum(cost(history[node], history[up]) for node, up in enumerate(tree.parents[:-1]))

    histories = [(*tips, *inner) for inner in product(range(3), repeat=len(tree.parents) - 6)]
    least = min(map(length, histories))
    shortest = [each for each in histories if length(each) == least]
    outgroups = [tip for tip in tree.children[-1] if tip < 6 and tree.rooted]
    if len(outgroups) == 1:
        shortest = [each for each in shortest if each[-1] == tips[outgroups[0]]] or shortest
    most = min(sum(cost(tip, centre) for tip in tips) for centre in range(3))
    assert run.score == 2 * least == ps.fitch(tree, data).score
    assert run.consistency_index == pytest.approx(2 / least)
    assert most == 2 or run.retention_index == pytest.approx((most - least) / (most - 2))
    assert ("homoplasy" in set(run.changes.kind)) == (least > 2)
    below = {tuple(tree.labels[t] for t in tree.tips_below(n)): n for n in range(tree.root)}
    for _, before, now, names, _, is_certain in run.changes.itertuples(index=False):
        ends = {(each[tree.parents[below[names]]], each[below[names]]) for each in shortest}
        assert (int(before), int(now)) in ends and is_certain == (len(ends) == 1)


@pytest.mark.parametrize("last", ["AC", "AT"], ids=["no change", "nothing informative"])
def test_an_index_that_does_not_exist_is_shown_as_none(last, tmp_path):
    run = ps.explore("((a,b),c,d);", {"a": "AC", "b": "AC", "c": "AC", "d": last})
    assert '"decimal":"none"' in run.conversation().state["lesson"]
    run.save(tmp_path / "page.html")
    run.save(tmp_path / "slide.svg")
