"""Nothing that the data leave open passes for a finding, and nothing is lost between runs."""

import pytest

import phylostep as ps
from phylostep.api.app import Selection
from phylostep.cli import main

DNA = {"a": "ACGTACGTAC", "b": "ACGTACGAAC", "c": "ACTTACGAGC", "d": "ACTTACCAGC"}
FASTA = "".join(f">{name}\n{letters}\n" for name, letters in DNA.items())


def notes(run):
    return " ".join(run.steps.notes)


def test_clear_data_get_no_caution():
    assert not notes(ps.maximum_likelihood(DNA, "jc69"))


@pytest.mark.parametrize("make", [ps.maximum_likelihood, lambda d: ps.bayesian(d, rounds=100)])
def test_a_taxon_with_no_data_is_named(make):
    run = make(DNA | {"blank": "--NN??----", "vague": "---------R"})
    assert 'only gaps and unknowns for "blank".' in notes(run)


def test_groups_of_identical_sequences_are_said_to_rest_on_nothing():
    run = ps.maximum_likelihood(dict.fromkeys("abcde", "ACGTAC"), "jc69")
    assert "2 inner branches have length 0" in notes(run)


def test_a_branch_too_long_to_measure_is_pointed_out():
    run = ps.maximum_likelihood({"a": "ACGTACGT", "b": "ACGTACGT", "c": "CGTACGTA"}, "jc69")
    assert "One branch has over 5 changes per site" in notes(run)


def test_a_parameter_at_the_limit_is_named_unless_it_was_given():
    assert "alpha stopped at its upper limit" in notes(ps.maximum_likelihood(DNA, "jc69+g"))
    assert not notes(ps.maximum_likelihood(DNA, "jc69+g", alpha=1000))


def test_a_search_brings_its_model_to_the_pruning():
    search = ps.maximum_likelihood(ps.examples.mitochondrial_dna, "hky+g")
    data = search.alignment
    assert ps.likelihood(search, data).log_likelihood == pytest.approx(search.log_likelihood)
    assert ps.likelihood(search, data, kappa=3).parameters == search.parameters | {"kappa": 3}
    assert ps.likelihood(search, data, "k2p").parameters == {"kappa": 2}


def test_the_app_does_not_take_counts_of_changes_for_lengths():
    app = Selection()
    app.read(None, FASTA)
    app.pick("tool", "Likelihood")
    best = ps.maximum_likelihood(DNA, "jc69")
    assert app.start().log_likelihood == pytest.approx(best.log_likelihood, abs=0.001)
    assert "only the shape of its tree" in notes(app.start())


def test_the_app_keeps_a_model_for_the_data_that_it_suits():
    app = Selection()
    app.read("gene.fasta", FASTA)
    app.pick("tool", "Maximum likelihood")
    app.start().model = "hky"
    app.keep_changes()
    app.read("gene.fasta", FASTA.replace("G", "E"))
    assert app.start().model == "lg+g"
    app.read("gene.fasta", FASTA)
    assert app.start().model == "hky"


def test_the_apps_script_keeps_the_lengths_fitted_before_a_change_of_model():
    app = Selection()
    app.read(None, FASTA)
    app.pick("tool", "Likelihood")
    shown = app.start()
    shown.model = "hky+g"
    app.keep_changes()
    exec(app.menus()["python"], names := {})
    assert names["run"].model == "hky+g"
    assert names["run"].log_likelihood == pytest.approx(shown.log_likelihood, abs=1e-9)


def test_a_bootstrap_says_where_a_likelihoods_model_belongs():
    with pytest.raises(ps.InputError, match="make its run first"):
        ps.bootstrap(DNA, method="maximum_likelihood", model="hky")


def test_an_explored_tree_keeps_its_lengths():
    tree = "((a:0.1,b:0.2):0.3,c:0.4,d:0.5);"
    explored = ps.likelihood(ps.explore(tree, DNA), DNA)
    assert explored.log_likelihood == pytest.approx(ps.likelihood(tree, DNA).log_likelihood)


def test_the_command_saves_the_sites_beside_a_bootstrap(tmp_path, capsys):
    source, table = tmp_path / "dna.fasta", tmp_path / "sites.csv"
    source.write_text(FASTA)
    options = ["--model", "jc69", "--bootstrap", "2", "--sites", str(table)]
    assert main(["maximum-likelihood", str(source), *options]) == 0
    assert len(table.read_text("utf-8").splitlines()) == 11
    assert ps.read_tree(capsys.readouterr().out).labels == tuple(DNA)
