import hashlib
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.stats import chisquare

import phylostep as ps
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.substitution.families import models_for, parameters_of
from phylostep.substitution.model import SubstitutionModel
from phylostep.substitution.settings import ModelSettings

TREE = "((a:0.3,b:0.5):0.1,c:0.4);"
VALUES = {
    "kappa": 5,
    "rates": (2, 7, 0.5, 1.5, 9, 1),
    "frequencies": (0.35, 0.15, 0.1, 0.4),
    "alpha": 0.6,
    "invariable": 0.3,
}
MODELS = [name for kind in ("dna", "protein", "morphology") for name in models_for(kind)]


@pytest.mark.parametrize("name", MODELS)
def test_patterns_are_as_common_as_their_likelihoods_say(name):
    given, sites = {each: VALUES[each] for each in parameters_of(name)}, 100_000
    states = 3 if name.startswith("mk") else None
    data = ps.simulate(TREE, sites, seed=MODELS.index(name), model=name, states=states, **given)
    model = SubstitutionModel.of(ModelSettings(name, **given), data)
    size = len(model.states)
    every = np.array(list(product(range(size), repeat=3))).T
    allowed = np.eye(size)[every].swapaxes(1, 2)
    pruned = Pruned.of(Sites(allowed, np.ones(size**3)), model, ps.read_tree(TREE))
    expected = sites * np.exp(pruned.pattern_log_likelihoods)
    seen = np.bincount(np.ravel_multi_index(data.codes, (size,) * 3), minlength=size**3)
    # Rare patterns are pooled, as the test needs.
    pools = np.where(expected < 5, 0, np.arange(size**3))
    seen, expected = (np.bincount(pools, each)[np.unique(pools)] for each in (seen, expected))
    assert chisquare(seen, expected).pvalue > 0.001


def test_a_seed_gives_the_data_that_it_always_gave():
    assert ps.simulate(TREE, 24, seed=1).sequences["b"] == "CATTGTAACACCGGCATATAGATA"
    kimura = ps.simulate(TREE, 24, seed=2, kappa=4)
    assert kimura.sequences["c"] == "TCCTTACCCCTGCCCTAGTCAACA"
    assert kimura.notes == ("Simulated DNA, from seed 2.",)
    assert ps.simulate(TREE, 24, seed=2, model="k2p", kappa=4).sequences == kimura.sequences
    codes = ps.examples.simulated_without_a_clock.codes
    assert hashlib.sha256(codes.tobytes()).hexdigest().startswith("ac7490907baab4fe")


def test_the_note_gives_the_values_that_were_not_asked_for():
    assert ps.simulate(TREE, 5, model="K80+G", kappa=4).notes == (
        "Simulated DNA, from seed 0, under K2P+G with kappa 4 and alpha 1.",
    )


def test_no_branch_of_length_0_changes_anything():
    tree = ps.read_tree(TREE)
    still = replace(tree, lengths=(0, 0, 0, 0, None))
    assert len(set(ps.simulate(still, 500, model="lg+i+g").sequences.values())) == 1


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"model": "jc69", "kappa": 3}, "JC69 takes no kappa"),
        ({"alpha": 1}, 'a model with "\\+g"'),
        ({"model": "hky", "states": 3}, 'Only the model "mk"'),
        ({"model": "mk", "states": 1}, "states must be a whole number from 2 to 10"),
        ({"model": "lg+f", "frequencies": [0.25] * 4}, "Give 20"),
        ({"kappa": 0}, "kappa must be a number above 0"),
    ],
)
def test_what_a_model_cannot_take_is_refused(given, words):
    with pytest.raises(ps.InputError, match=words):
        ps.simulate(TREE, **given)
