"""Branch and bound as it is shown: held to a naive search, and to the fast engine."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdf
import pytest
from frames import assert_every_line_is_true
from hypothesis import given
from parsimony import cases
from students import answer_rightly

import phylostep as ps
from phylostep.data.alignment import Character
from phylostep.trees.topology import renumbered, splits

FALLING = ps.examples.falling_bound


def assert_is_a_true_branch_and_bound(alignment):
    search = ps.parsimony(alignment, "exact", max_trees=1000).steps.search
    pruning, n_taxa = search.pruning, len(alignment)
    found = [splits(renumbered(each.topology(n_taxa), search.proof.order)) for each in pruning.best]
    scores = cases.scores_of_all(alignment)
    best = {tree for tree, score in scores.items() if score == min(scores.values())}
    assert set(found) == set(map(splits, search.best.topologies)) == best
    assert len(found) == len(best)
    for visit in pruning.visits:
        trial = visit.trial
        tree = cases.as_tree(trial.topology(n_taxa), pruning.patterns.alignment.labels)
        assert trial.score == ps.fitch(tree, alignment).score
        below = [trial]
        for each in below:
            below += each.offspring
        least = trial.score + pruning.to_come[trial.taxa]
        assert all(each.score >= least for each in below if each.taxa == n_taxa)


@cases.quick(25)
@given(cases.alignments(fewest=4))
def test_it_finds_the_best_trees_of_all(alignment):
    assert_is_a_true_branch_and_bound(alignment)


@pytest.mark.parametrize("seed", range(4))
def test_it_does_so_with_ordered_and_weighted_characters(seed):
    data = cases.characters(np.random.default_rng(seed).integers(4, size=(6, 6)), 4)
    kinds = Character(ranks=(0, 1, 2, 3)), Character(weight=3), Character()
    assert_is_a_true_branch_and_bound(replace(data, characters=kinds * 2))


def test_the_example_is_cut_at_two_sizes_after_its_bound_falls():
    run = ps.parsimony(FALLING, "exact")
    steps = [step for step in run.steps if step.stage == "Branch and bound"]
    assert steps[0].sentence.startswith("NNI’s tree scores 11: that is the bound to beat.")
    assert [step.panels[0].bound.value for step in steps[1:6]] == [11, 11, 11, 10, 10]
    assert steps[4].title == "The bound falls"
    assert [step.featured[-1].value for step in steps if step.title == "Cut"] == [7, 7, 7, 35]
    assert "14 partial trees and 49 of the 105 complete ones" in steps[-1].sentence
    assert_every_line_is_true(run)


@pytest.mark.parametrize(("taxa", "sites", "most"), [(7, 30, 100), (12, 200, 100), (11, 4, 5)])
def test_every_complete_tree_is_scored_or_spared(taxa, sites, most):
    run = ps.parsimony(cases.simulated(taxa, sites, seed=1), "exact", max_trees=most)
    last = [step for step in run.steps if step.stage == "Branch and bound"][-1]
    *partial, complete = last.panels[0].rows
    spared = sum(row.cells[2].value for row in partial)
    assert spared == last.featured[0].value > 0
    assert spared + complete.cells[0].value == math.prod(range(3, 2 * taxa - 4, 2))


def test_boxes_keep_apart_and_each_step_shows_its_own():
    for step in ps.parsimony(cases.simulated(8, 40, seed=2), "exact").steps:
        if step.title == "Cut" or step.title.startswith("Go on"):
            panel = step.panels[0]
            for level in panel.levels:
                places = [0, *(box.x for box in level.boxes), 1]
                assert min(np.diff(places)) > 0.49 / panel.slots
                assert all(np.diff(places[1:-1]) > 0.99 / panel.slots)
            assert step.marks.keys() <= {b.score.key for each in panel.levels for b in each.boxes}


def test_a_run_that_was_saved_without_these_steps_opens_at_its_own():
    run = ps.load(Path(__file__).parent / "exact-1.json")
    assert run.step.title == "Tree 2 of 3"


def test_a_result_stays_in_view_when_the_search_changes():
    nni = ps.parsimony(ps.examples.lakshman_five_sequences).steps
    exact = nni.with_setting("search", "exact")
    assert exact[exact.same_place(nni, 11)].title == nni[11].title == "Tree 2 of 3"
    assert nni[nni.same_place(exact, 11)].title == "Equally good trees"


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("taxa", [5, 6, 7])
def test_made_up_problems_can_be_finished_and_restored(taxa, difficulty, tmp_path):
    tutor = ps.practice("parsimony", taxa, search="exact", difficulty=difficulty, seed=1)
    answer_rightly(tutor)
    assert list(tutor.summary.index) == ["Cut or go on", "Trees spared", "The bound"]
    tutor.save(tmp_path / "progress.json")
    again = ps.practice()
    again.restore(tmp_path / "progress.json")
    assert again.question is None


@pytest.mark.parametrize(
    ("count", "answer", "cause"),
    [
        (0, "cut", "took a low score to be bad"),
        (2, "11", "kept the old bound"),
        (3, "cut", "only equals the bound"),
        (9, "go on", "used the first bound"),
        (11, "cut", "as stepwise addition does"),
        (18, "go on", "hoped that the score could fall"),
        (21, "12", "added the numbers of branches"),
        (21, "5", "the next taxon only"),
        (21, "63", "miscounted the branches"),
        (22, "4", "counted the cuts"),
    ],
)
def test_mistakes_are_named(count, answer, cause):
    tutor = ps.parsimony(FALLING).practice(search="exact")
    answer_rightly(tutor, count)
    assert cause in tutor.answer(answer).message


def test_leaving_out_the_changes_to_come_is_named():
    tutor = ps.practice("parsimony", 5, search="exact", difficulty="hard", ask="cut")
    while "forgets to come" not in [each.name for each in tutor.question.mistakes]:
        answer_rightly(tutor, 1)
    assert "left out the changes to come" in tutor.answer("Go on").message


def test_practice_on_an_exact_run_is_addition_and_nni_unless_asked():
    assert ps.parsimony(FALLING, "exact").practice().question.kind == "score"
    with pytest.raises(ps.InputError, match="taxa can be 5, 6 or 7"):
        ps.practice("parsimony", 4, search="exact")
    with pytest.raises(ps.InputError, match='no practice in the search "spr"'):
        ps.practice("parsimony", search="spr")


def test_only_the_key_says_what_is_cut(tmp_path):
    run = ps.parsimony(FALLING, "exact")
    for worksheet in (False, True):
        run.save(tmp_path / f"{worksheet}.pdf", worksheet=worksheet)
        text = "".join(
            each.extract_text() for each in pypdf.PdfReader(tmp_path / f"{worksheet}.pdf").pages
        )
        assert "Branch and bound" in text
        assert ("next to" in text) != worksheet
