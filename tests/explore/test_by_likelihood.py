import numpy as np
import pytest
from frames import assert_every_line_is_true

import phylostep as ps
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.explore.likelihood import Evidence
from phylostep.substitution.model import SubstitutionModel
from phylostep.substitution.settings import ModelSettings

DATA = ps.simulate("((a:0.1,b:0.2):0.1,(c:0.1,d:0.1):0.1,e:0.2);", 300, seed=1, kappa=4)
WRONG = "((a:1,c:1):1,((b:1,d:1):1,e:1):1);"


def scoring(run):
    return run.step.panels[0].scoring


def mended(run):
    run.move("b", beside="a")
    run.move("c", beside="d")
    return run


@pytest.mark.parametrize("given", [{"model": "jc69"}, {"model": "hky+g", "alpha": 2}])
def test_the_best_tree_is_told_and_scores_as_in_the_search(given):
    run, best = ps.explore(WRONG, DATA, **given), ps.maximum_likelihood(DATA, **given)
    gap = best.log_likelihood - run.log_likelihood
    assert not scoring(run).is_best
    assert float(scoring(run).standing.split("by ")[1][:-1]) == pytest.approx(gap, abs=0.01)
    assert mended(run).log_likelihood == pytest.approx(best.log_likelihood, abs=0.01)
    assert scoring(run).is_best
    assert "rises by" in run.step.sentence
    assert "left out" not in run.steps[1].sentence
    assert_every_line_is_true(run, tolerance=0.06, relative=0.01)


def test_the_tree_has_the_lengths_that_give_its_score_wherever_its_root_is():
    run = ps.explore(WRONG, DATA, model="jc69")
    first = run.log_likelihood
    assert "Fitted branch lengths take the place of the tree's own." in run.steps.notes
    run.reroot("d")
    run.rotate("a", "c")
    assert run.log_likelihood == first
    assert "stays at" in run.step.sentence
    rows = DATA.among([DATA.labels.index(name) for name in run.tree.labels])
    model = SubstitutionModel.of(ModelSettings("jc69"), rows)
    assert Pruned.of(Sites.of(rows), model, run.tree).log_likelihood == pytest.approx(first)
    run.collapse("a", "c")
    assert run.log_likelihood <= first + 0.01


def test_a_tree_that_beat_the_search_is_the_one_to_beat(monkeypatch):
    poor = ps.explore(WRONG, DATA, model="jc69").log_likelihood
    monkeypatch.setattr(Evidence, "best", poor)
    run = mended(ps.explore(WRONG, DATA, model="jc69"))
    assert "likelier than the best tree that a search found" in scoring(run).standing
    run.move("c", beside="a")
    assert run.log_likelihood > poor - 1
    assert not scoring(run).is_best


@pytest.mark.parametrize("tree", ["(a,b);", "((a,b),c);"])
def test_the_only_tree_is_the_best(tree):
    run = ps.explore(tree, DATA, model="k2p")
    assert np.isfinite(run.log_likelihood)
    assert scoring(run).is_best


def test_the_menu_keeps_the_moves_and_a_saved_run_the_model(tmp_path):
    run = mended(ps.explore(WRONG, DATA))
    by_parsimony = run.step.sentence, run.steps.notes
    run._set("model", "K2P")
    run.save(tmp_path / "run.json")
    loaded = ps.load(tmp_path / "run.json")
    assert (loaded.position, loaded.log_likelihood) == (2, run.log_likelihood)
    loaded._set("model", "parsimony")
    assert (loaded.step.sentence, loaded.steps.notes) == by_parsimony


def test_what_does_not_go_together_is_refused():
    with pytest.raises(ps.InputError, match="A model needs data"):
        ps.explore(WRONG, model="jc69")
    with pytest.raises(ps.InputError, match="Parsimony takes no kappa"):
        ps.explore(WRONG, DATA, kappa=2)
    with pytest.raises(ps.InputError, match="WAG is not a model for DNA"):
        ps.explore(WRONG, DATA, model="wag")
    with pytest.raises(ps.InputError, match="There is no model"):
        _ = ps.explore(WRONG, DATA).log_likelihood
