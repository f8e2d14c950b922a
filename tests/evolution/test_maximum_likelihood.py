import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from frames import assert_every_line_is_true
from shared_files import shared_file

import phylostep as ps
from phylostep.cli import main
from phylostep.methods.evolution import fitting
from phylostep.methods.evolution.fitting import fit_model
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.maximum_likelihood import METHOD, scorer
from phylostep.methods.maximum_likelihood.moves import relocation
from phylostep.stepping.resamples import Resamples
from phylostep.substitution.model import SubstitutionModel
from phylostep.substitution.settings import ModelSettings
from phylostep.trees import topology as shapes
from phylostep.trees.splits import inner_splits

MITOCHONDRIAL = ps.examples.mitochondrial_dna
LADDER = "(A:0.1,B:0.1,(C:0.1,(D:0.1,(E:0.1,(F:0.1,(G:0.1,H:0.1):0.1):0.1):0.1):0.1):0.1);"
EIGHT = ps.simulate(LADDER, 300, seed=1)
# IQ-TREE 2.0.7's best, with -m JC, GTR+F+G4, HKY+F+I+G4 and LG+G4.
IQ_TREE = [
    ("primates12_interleaved.nex", "jc69", -6424.202),
    ("primates12_interleaved.nex", "gtr+g", -5719.410),
    ("pythonidae_relaxed.phy", "jc69", -26213.425),
    ("pythonidae_relaxed.phy", "gtr+g", -21953.735),
    ("woodmouse15.fasta", "gtr+g", -1742.848),
    ("woodmouse15.fasta", "hky+i+g", -1743.592),
    ("rfam_rna3.sto", "gtr+g", -493.485),
    ("rfam_rna3.sto", "hky+i+g", -497.011),
    ("primatesAA_aligned.fasta", "lg+g", -5447.198),
]


def groups(tree):
    return set(inner_splits(tree.with_tips(tuple(sorted(tree.labels)))).values())


def scores_of(walk):
    return [each.log_likelihood for each in (walk.first, *walk.rounds, walk.best)]


@pytest.mark.parametrize(("name", "model", "theirs"), IQ_TREE)
def test_the_search_reaches_iq_trees_score(name, model, theirs):
    run = ps.maximum_likelihood(shared_file(f"alignments/{name}"), model)
    assert theirs - 0.005 < run.log_likelihood < theirs + 0.5


def test_two_sequences_are_fitted_at_their_jukes_cantor_distance():
    pair = EIGHT.among([0, 7])
    fit = fit_model(ps.read_tree("(A,H);"), pair, ModelSettings())
    distance = ps.distances(pair, "jc69").matrix.values[0, 1]
    assert sum(fit.tree.lengths[:2]) == pytest.approx(distance, rel=1e-3)
    assert fit.n_parameters == 1


def test_a_fit_counts_what_it_estimates_and_keeps_what_is_given():
    fit = fit_model(ps.read_tree(LADDER), EIGHT, ModelSettings("gtr+i+g", alpha=0.7))
    assert (fit.n_parameters, fit.model.alpha) == (13 + 5 + 3 + 1, 0.7)


def test_a_fit_in_parts_is_the_same(monkeypatch):
    whole = fit_model(ps.read_tree(LADDER), EIGHT, ModelSettings("hky+i"))
    monkeypatch.setattr(fitting, "CELLS_AT_ONCE", 5000)
    in_parts = fit_model(ps.read_tree(LADDER), EIGHT, ModelSettings("hky+i"))
    assert in_parts.log_likelihood == pytest.approx(whole.log_likelihood, abs=1e-4)


def test_no_nudge_improves_the_result_and_its_parameters_give_its_score():
    run = ps.maximum_likelihood(MITOCHONDRIAL, "hky+g")
    model = SubstitutionModel.of(ModelSettings(run.model, **run.parameters), MITOCHONDRIAL)
    best = Pruned.of(Sites.of(MITOCHONDRIAL), model, run.tree)
    assert best.log_likelihood == pytest.approx(run.log_likelihood)
    assert run.sites["log_likelihood"].sum() == pytest.approx(run.log_likelihood)
    for factor in (0.95, 1.05):
        models = [replace(model, **{n: getattr(model, n) * factor}) for n in ("kappa", "alpha")]
        nudged = [replace(best, model=each) for each in models]
        for branch in np.eye(len(best.lengths)):
            nudged.append(replace(best, lengths=best.lengths * factor**branch))
        assert max(each.log_likelihood for each in nudged) < run.log_likelihood + 1e-4


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_the_best_of_all_trees_of_five(seed):
    data = ps.simulate("((A:0.3,B:0.02):0.03,C:0.2,(D:0.4,E:0.05):0.02);", 80, seed=seed)
    every = []
    for fourth, fifth in product(range(3), range(5)):
        topology = shapes.first_tree(5)
        for taxon, place in ((3, fourth), (4, fifth)):
            topology = shapes.with_taxon(topology, taxon, shapes.branches(topology)[place])
        every.append(fit_model(shapes.as_tree(topology, data.labels), data, ModelSettings()))
    run = ps.maximum_likelihood(data, "jc69", start="random", seed=seed)
    assert run.log_likelihood == pytest.approx(max(fit.log_likelihood for fit in every), abs=0.01)


def test_long_branches_attract_in_parsimony_but_not_in_likelihood():
    true = ps.read_tree("((A:0.8,B:0.05):0.025,(C:0.8,D:0.05):0.025);")
    data = ps.simulate(true, 3000, seed=1)
    assert groups(ps.parsimony(data).tree) != groups(true)
    assert groups(ps.maximum_likelihood(data, "k2p").tree) == groups(true)


def test_two_genes_in_conflict_do_not_hide_the_better_swap(monkeypatch):
    """It looks far worse than it is until the branches around it are fitted."""
    monkeypatch.setattr(scorer, "MOST_TAXA_ALL_FITTED", 0)
    trees = "((A:0.05,B:0.3):0.2,C:0.05,D:0.4);", "((A:0.05,C:0.05):0.2,B:0.3,D:0.4);"
    one, other = ps.simulate(trees[0], 5000).sequences, ps.simulate(trees[1], 7000).sequences
    data = ps.read_alignment({name: one[name] + other[name] for name in one})
    assert groups(ps.neighbor_joining(data).tree) == groups(ps.read_tree(trees[1]))
    assert groups(ps.maximum_likelihood(data, "jc69").tree) == groups(ps.read_tree(trees[0]))


def test_the_lesson_tells_a_true_climb():
    run = ps.maximum_likelihood(EIGHT, "hky+g", start="random")
    walk, titles = run.steps, [step.title for step in run.steps]
    assert scores_of(walk) == sorted(scores_of(walk))
    assert groups(run.tree) == groups(ps.read_tree(LADDER))
    assert titles[3] == "Swap neighbors"
    assert titles[-5:-3] == ["No swap helps", "No move helps"]
    assert re.search(r"puts .+ next to .+ The score rises to −\d+\.\d\d\.", walk[3].sentence)
    assert "ln L(best tree) = sum of sites × ln L of each pattern" in repr(walk[-3])
    assert_every_line_is_true(run, tolerance=0.02, relative=0.002)


def test_a_move_is_told_as_it_was_made():
    woodmice = shared_file("alignments/woodmouse15.fasta")
    laps = ps.maximum_likelihood(woodmice, "jc69", start="random").steps.climb.laps
    assert any(lap.is_spr and lap.made for lap in laps)
    for lap in laps:
        for move in lap.made:
            change = shapes.regrafted if lap.is_spr else shapes.swapped
            after = shapes.sides(change(move.before, move.end, move.target)).values()
            mover, neighbor = relocation(move, lap.is_spr)
            assert {mover, neighbor, mover | neighbor} <= set(after)
            assert not {neighbor, mover | neighbor} <= set(shapes.sides(move.before).values())


@pytest.mark.parametrize("name", ["protein", "morphology"])
def test_each_kind_of_data_has_its_usual_model(name):
    run = ps.maximum_likelihood(Path(__file__).parent / f"phangorn/{name}.fasta")
    assert run.model == {"protein": "lg+g", "morphology": "mk"}[name]
    assert any("never varies" in note for note in run.steps.notes) == (name == "morphology")


@pytest.mark.parametrize(
    "rows",
    [
        ["ACGT"] * 5,
        ["A", "C", "G", "T"],
        ["AC--", "--GT", "ACGT", "ACGA", "NNNN"],
        ["AAAAAA", "CCCCCC", "GGGGGG"],
    ],
)
def test_data_that_say_little_still_give_a_tree(rows):
    run = ps.maximum_likelihood(dict(zip("vwxyz", rows, strict=False)), "gtr+i+g")
    assert np.diff(scores_of(run.steps)).min() > -1e-6
    assert all(step.sentence for step in run.steps)
    assert min(run.tree.lengths[:-1]) >= 0
    assert ModelSettings(run.model, **run.parameters).given


@pytest.mark.parametrize("start", ["NJ", "random"])
def test_unrelated_sequences_do_not_send_the_search_round_in_circles(start):
    rows = [
        "ACACCGATG",
        "ACCGGTGAC",
        "ATCCAATTA",
        "ATAGAGACT",
        "ATATCAAGT",
        "ACCATCTTG",
        "AGCTCATAG",
    ]
    run = ps.maximum_likelihood(dict(zip("tuvwxyz", rows, strict=True)), "f81+g", start=start)
    assert np.diff(scores_of(run.steps)).min() > -1e-5


def test_another_model_drops_only_the_parameters_that_it_lacks():
    run = ps.maximum_likelihood(MITOCHONDRIAL, "hky+g", kappa=8, alpha=0.5)
    run.model = "K2P"
    assert (run.model, run.parameters) == ("k2p", {"kappa": 8})


def test_the_bootstraps_quick_trees_are_those_of_whole_runs():
    random, settings = np.random.default_rng(0), METHOD.settings("k2p")
    times = random.multinomial(300, np.full(300, 1 / 300), size=3)
    drawn = Resamples(EIGHT, times, np.array([random.permutation(8) for _ in times]))
    for at, quick in enumerate(METHOD.resampled_trees(drawn, settings)):
        assert groups(quick) == groups(METHOD.start(drawn.alignment_of(at), settings).trees[0])


def test_the_bootstrap_gives_no_support_to_a_branch_of_no_length():
    rows = {"a": "AAAACCCCGT", "b": "AAAACCCCGT", "c": "AAAACCCCGT", "d": "GGGGTTCCGT"}
    run = ps.maximum_likelihood(rows | {"e": rows["d"]}, "jc69")
    assert sorted(ps.bootstrap(run, 10).tree.inner_labels)[-2:] == ["0", "100"]


def test_the_tree_is_rooted_and_compared():
    run = ps.maximum_likelihood(EIGHT, "jc69")
    assert ps.root(run, "A").tree.rooted
    assert ps.compare(run, ps.neighbor_joining(EIGHT)).robinson_foulds == 0


def test_the_command_takes_a_model_and_reports_the_fit(tmp_path, capsys):
    file = tmp_path / "eight.fasta"
    file.write_text("".join(f">{name}\n{row}\n" for name, row in EIGHT.sequences.items()))
    options = ["--model", "GTR+G", "--rates", "1,2,1,1,2,1", "--sites", str(tmp_path / "s.csv")]
    assert main(["maximum-likelihood", str(file), *options]) == 0
    printed = capsys.readouterr()
    assert groups(ps.read_tree(printed.out)) == groups(ps.read_tree(LADDER))
    assert "under GTR+G, rate A–C 1, rate A–G 2," in printed.err
    assert len((tmp_path / "s.csv").read_text().splitlines()) == 301


@pytest.mark.parametrize(
    ("taxa", "sites", "start", "said"),
    [
        (2, 9, "NJ", "at least 3 taxa"),
        (1001, 9, "NJ", "up to 1,000 taxa"),
        (61, 9, "random", "up to 60 taxa"),
        (1000, 2001, "NJ", "can be up to 2,000,000"),
    ],
)
def test_data_past_a_limit_are_refused(taxa, sites, start, said):
    codes = np.random.default_rng(0).integers(4, size=(taxa, sites), dtype=np.uint8)
    data = replace(EIGHT, labels=tuple(f"t{at}" for at in range(taxa)), codes=codes)
    with pytest.raises(ps.InputError, match=said):
        ps.maximum_likelihood(data, start=start)
