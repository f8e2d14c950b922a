import numpy as np
import pytest
import simulated
from frames import assert_every_line_is_true
from scipy.stats import binom
from shared_files import shared_file

import phylostep as ps
from phylostep.methods.bootstrap.engine import groups_found
from phylostep.methods.bootstrap.lesson import BUILDERS
from phylostep.methods.bootstrap.resampling import Resampler
from phylostep.methods.distances.models import MODELS


def percentages(run):
    return {frozenset(group): support for group, support in run.support.values.tolist()}


def test_support_is_what_probability_says():
    """Three sites favour ab|cd and one ac|bd: the first wins if it is drawn more often."""
    same = "A" * 16
    sequences = {"a": "AAAA" + same, "b": "AAAC" + same, "c": "CCCA" + same, "d": "CCCC" + same}
    (support,) = ps.bootstrap(sequences, 2000).support.support
    drawn = np.arange(1, 21)
    chance = binom.pmf(drawn, 20, 4 / 20)
    wins = (chance * binom.sf(drawn // 2, drawn, 3 / 4)).sum()
    ties = (chance * binom.pmf(drawn / 2, drawn, 3 / 4)).sum()
    assert support == pytest.approx(100 * (wins + ties / 2), abs=2.5)


def test_it_is_seeded():
    data = ps.simulate(ps.examples.tree_without_a_clock, 60)
    first, again, other = (ps.bootstrap(data, 40, seed=seed).tree.to_newick() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_identical_sequences_support_nothing(method):
    run = ps.bootstrap(dict.fromkeys("abcde", "ACGTACGT"), 20, method=method)
    assert set(run.support.support) == {0}


def test_the_steps_show_the_resamples_that_were_counted():
    data = ps.simulate(ps.examples.tree_without_a_clock, 40, seed=3)
    run = ps.bootstrap(data, 3)
    found = dict.fromkeys(percentages(run), 0)
    for drawing, counting in zip(run.steps[1:-1:2], run.steps[2:-1:2], strict=True):
        resample, tree = drawing.panels[1], counting.panels[0].tree
        assert (resample.alignment.codes == data.codes[:, resample.site_numbers]).all()
        assert np.allclose(
            tree.path_lengths(), ps.neighbor_joining(resample.alignment).tree.distances(), atol=0.03
        )
        missing = ps.compare(run, tree).only_in_first
        for group in found:
            found[group] += group not in missing
    assert all(percentages(run)[group] <= 100 * times / 3 for group, times in found.items())
    assert sum(percentages(run).values()) > 0
    assert_every_line_is_true(run)


def test_the_primates():
    path = shared_file("alignments/primates12_interleaved.nex")
    run = ps.bootstrap(ps.distances(path, "k2p"), 200)
    assert "Kimura" in run.steps.notes[-1]
    assert percentages(run)[frozenset({"Homo_sapiens", "Pan", "Gorilla"})] > 95
    assert 60 < percentages(run)[frozenset({"Homo_sapiens", "Pan"})] < 97
    assert ps.read_tree(run.tree.to_newick()).inner_labels.count("100") >= 4


def test_resamples_without_distances_are_drawn_again_and_told():
    run = ps.bootstrap({"a": "AC--", "b": "A-GT", "c": "ACGT", "d": "ACGA"}, 30)
    assert "drawn again" in run.steps.notes[-1]


@pytest.mark.parametrize("taxa", [1, 2, 3])
def test_too_few_taxa_for_an_inner_branch(taxa):
    run = ps.bootstrap(dict(zip("abc"[:taxa], ["ACGT", "ACGA", "ACTT"], strict=False)), 5)
    assert run.support.empty
    assert "no inner branch" in run.steps[-1].sentence


def test_a_matrix_cannot_be_bootstrapped():
    with pytest.raises(ps.InputError, match=r"alignment|sequences"):
        ps.bootstrap(ps.examples.carnivores)
    with pytest.raises(ps.InputError, match="replicates must be a whole number"):
        ps.bootstrap(ps.examples.lakshman_five_sequences, 0)


@pytest.mark.parametrize("method", BUILDERS)
@pytest.mark.parametrize(("sites", "model"), [(25, "p"), (300, "k2p"), (12, "jc69")])
def test_stacked_resamples_give_the_trees_of_the_engine(method, sites, model):
    """Few sites give ties and, with Jukes-Cantor, resamples that must be drawn again."""
    data = ps.simulate(ps.upgma(simulated.tree_like(9) / 2), sites, seed=sites)
    rule = BUILDERS[method].function(data).steps.history.rule
    stacked, single = (Resampler(data, MODELS[model], rule, 7, 1000) for _ in range(2))
    for tree in stacked.trees(40):
        expected = single.resample().tree
        assert tree.parents == expected.parents
        assert tree.lengths[:-1] == pytest.approx(expected.lengths[:-1], abs=1e-12)
        assert groups_found(tree) == groups_found(expected)
    assert stacked.redrawn == single.redrawn


def test_a_run_is_not_bootstrapped_by_another_method():
    data = ps.examples.lakshman_five_sequences
    search = ps.parsimony(data)
    for run in (search, ps.fitch(search, data), ps.sankoff(search, data), ps.root(ps.upgma(data))):
        with pytest.raises(ps.InputError, match=f'cannot repeat "{run.steps.title}"'):
            ps.bootstrap(run)
    with pytest.raises(ps.InputError, match='alignment, method="upgma"'):
        ps.bootstrap(ps.upgma(data))
