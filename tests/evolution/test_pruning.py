import csv
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.linalg import expm

import phylostep as ps
from phylostep.calculation.expression import Quantity
from phylostep.data.alignment import Character
from phylostep.data.tree import Tree
from phylostep.methods.evolution import formulas
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.evolution.unrooted import Unrooted
from phylostep.substitution.families import family_of, model_named, parameters_of
from phylostep.substitution.model import SubstitutionModel, gamma_rates, notes_on
from phylostep.substitution.settings import ModelSettings
from phylostep.trees import topology as shapes

HERE = Path(__file__).parent / "phangorn"
FIGURES = dict(list(csv.reader((HERE / "figures.csv").read_text().splitlines()))[1:])
VALUES = {
    "kappa": 3.5,
    "rates": (2, 5, 0.5, 1.5, 7, 1),
    "frequencies": (0.1, 0.2, 0.3, 0.4),
    "alpha": 0.6,
    "invariable": 0.3,
}


def data_and_model(name):
    kind = family_of(name).kinds[0]
    alignment = ps.read_alignment(HERE / f"{kind}.fasta")
    assert alignment.kind == kind
    settings = ModelSettings(name, **{each: VALUES[each] for each in parameters_of(name)})
    return alignment, SubstitutionModel.of(settings, alignment)


def pruning_of(name, newick=HERE / "tree.nwk"):
    alignment, model = data_and_model(name)
    tree = ps.read_tree(newick)
    return Pruned.of(Sites.of(alignment.among(range(len(tree.labels)))), model, tree), tree


@pytest.mark.parametrize("name", FIGURES)
def test_likelihoods_are_phangorns(name):
    assert pruning_of(name)[0].log_likelihood == pytest.approx(float(FIGURES[name]), abs=1e-5)


@pytest.mark.parametrize("name", FIGURES)
def test_likelihoods_and_ancestors_are_the_sum_over_all_ancestors(name):
    pruning, tree = pruning_of(name, "((A:0.1,B:0.3):0.2,C:0,D:0.5,E:0.05);")
    model, allowed = pruning.model, pruning.sites.allowed
    joint = np.zeros((len(model.states), len(model.states), allowed.shape[2]))
    for share, rate in zip(model.class_shares, model.class_rates, strict=True):
        chances = [expm(model.rate_matrix * rate * t) for t in pruning.lengths]
        for inner, root in product(range(len(model.states)), repeat=2):
            term = share * model.frequencies[root] * chances[5][root, inner]
            for tip in range(5):
                term = term * (chances[tip][inner if tip < 2 else root] @ allowed[tip])
            joint[inner, root] += term
    total = joint.sum(axis=(0, 1))
    assert tree.parents[:2] == (5, 5)
    assert pruning.pattern_log_likelihoods == pytest.approx(np.log(total))
    assert pruning.ancestors[5] == pytest.approx(joint.sum(axis=1) / total)
    assert pruning.ancestors[6] == pytest.approx(joint.sum(axis=0) / total)


def test_the_place_of_the_root_does_not_matter():
    rooted = pruning_of("gtr+g", "((A:0.1,B:0.2):0.05,(C:0.3,D:0.1):0.15);")[0]
    unrooted = pruning_of("gtr+g", "(A:0.1,B:0.2,(C:0.3,D:0.1):0.2);")[0]
    assert rooted.log_likelihood == pytest.approx(unrooted.log_likelihood)


def test_slopes_are_those_of_the_log_likelihood():
    pruning = pruning_of("gtr+i+g")[0]
    nudges = np.eye(len(pruning.lengths)) * 1e-8
    nudged = [replace(pruning, lengths=pruning.lengths + each).log_likelihood for each in nudges]
    slopes = (np.array(nudged) - pruning.log_likelihood) / 1e-8
    assert pruning.length_slopes == pytest.approx(slopes, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("is_star", [True, False])
def test_two_thousand_taxa_do_not_underflow(is_star):
    count = 2000
    alignment = ps.read_alignment({f"t{at}": "ACGT"[at % 4] + "A" for at in range(count)})
    ladder = (count, *range(count, 2 * count - 1), *range(count + 1, 2 * count - 1))
    parents = (count,) * count if is_star else ladder
    tree = Tree(alignment.labels, (*parents, -1), (*[50] * len(parents), None), rooted=True)
    pruning = Pruned.of(Sites.of(alignment), SubstitutionModel.of(ModelSettings(), alignment), tree)
    assert pruning.log_likelihood == pytest.approx(2 * count * np.log(1 / 4))
    assert pruning.ancestors[count:] == pytest.approx(1 / 4)
    assert pruning.length_slopes == pytest.approx(0, abs=1e-9)


def test_a_change_on_a_branch_of_no_length_is_impossible():
    alignment, tree = ps.read_alignment({"A": "AC", "B": "AG"}), ps.read_tree("(A:0,B:0);")
    pruning = Pruned.of(Sites.of(alignment), SubstitutionModel.of(ModelSettings(), alignment), tree)
    assert list(pruning.pattern_log_likelihoods) == [np.log(1 / 4), -np.inf]
    assert pruning.log_likelihood == -np.inf


def test_a_weight_counts_a_site_again():
    twice = ps.read_alignment({"A": "AAC", "B": "GGC"})
    weighted = replace(twice.sites(2, 3), characters=(Character(weight=2), Character()))
    tree, model = ps.read_tree("(A:0.1,B:0.2);"), SubstitutionModel.of(ModelSettings(), twice)
    scores = {Pruned.of(Sites.of(each), model, tree).log_likelihood for each in (twice, weighted)}
    assert len(scores) == 1


def test_the_formulas_make_worked_lines():
    named = np.vectorize(lambda value: Quantity("", "", value), otypes=[object])
    pruning = pruning_of("hky", "(A:0.1,B:0.2);")[0]
    sent = [
        formulas.along_branch(
            named(pruning.changes[tip, 0]), named(pruning.sites.allowed[tip, :, 0])
        )
        for tip in (0, 1)
    ]
    site = formulas.at_root(named(pruning.model.frequencies), formulas.at_node(*sent))
    assert np.log(site.value) == pytest.approx(pruning.pattern_log_likelihoods[0])


def test_a_tree_changed_again_and_again_scores_as_if_new():
    alignment, model = data_and_model("hky+g")
    random, topology = np.random.default_rng(1), shapes.first_tree(8)
    for taxon in range(3, 8):
        topology = shapes.with_taxon(topology, taxon, random.choice(shapes.branches(topology)))
    state = Unrooted(Sites.of(alignment), model, topology, np.full(32, 0.1))
    for _ in range(60):
        end = int(random.choice(shapes.inner_branches(state.topology)))
        if random.random() < 0.5:
            swapped = shapes.swapped(state.topology, end, random.integers(2))
            tried = state.with_tree(swapped, (state.lengths + state.lengths[swapped]) / 2)
        else:
            tried = state.with_length(int(random.choice([end, 0, 20])), random.random())
        fresh = Pruned.of(state.sites, model, tried.tree(alignment.labels))
        assert tried.log_likelihood == pytest.approx(fresh.log_likelihood, abs=1e-9)
        state = tried if random.random() < 0.5 else state


def test_gamma_rates_are_yangs():
    assert gamma_rates(0.5) == pytest.approx([0.0334, 0.2519, 0.8203, 2.8944], abs=1e-4)


def test_models_are_named_as_people_write_them():
    written = ["GTR+F+G4+I", "hky85 + Γ", "JC", "LG+G+F"]
    named = [model_named("model", each) for each in written]
    assert named == [
        "gtr+i+g",
        "hky+g",
        "jc69",
        "lg+f+g",
    ]


def test_parameters_give_the_model_again():
    alignment, model = data_and_model("gtr+i+g")
    again = SubstitutionModel.of(ModelSettings(model.name, **model.parameters), alignment)
    assert again.changes(0.3) == pytest.approx(model.changes(0.3))
    assert ModelSettings("gtr", rates="2, 5, 0.5, 1.5, 7, 1").rates == VALUES["rates"]


def test_an_absent_base_is_noted():
    alignment, settings = ps.read_alignment({"A": "AAC", "B": "AG-"}), ModelSettings("f81")
    model = SubstitutionModel.of(settings, alignment)
    assert model.frequencies == pytest.approx(np.array([4, 2, 2, 1]) / 9)
    assert "no T" in notes_on(model, settings, alignment)[0]


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"model": "tn93"}, 'no model "tn93"'),
        ({"model": "gtr+x"}, 'has "\\+x"'),
        ({"model": "wag"}, "not a model for DNA"),
        ({"kappa": 2}, "JC69 takes no kappa"),
        ({"model": "hky", "alpha": 2}, 'with "\\+g"'),
        ({"model": "gtr", "rates": [1, 2]}, "6 numbers"),
        ({"model": "f81", "frequencies": [0.5] * 4}, "add up to 2"),
        ({"model": "f81", "frequencies": [0.05] * 20}, "Give 4"),
    ],
)
def test_bad_settings_are_explained(asked, said):
    with pytest.raises(ps.InputError, match=said):
        SubstitutionModel.of(ModelSettings(**asked), ps.read_alignment({"A": "ACGT", "B": "ACGA"}))
