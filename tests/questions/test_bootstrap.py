import json
from dataclasses import replace

import numpy as np
import pytest
import simulated
from frames import assert_every_line_is_true
from scipy.stats import binom
from shared_files import shared_file

import phylostep as ps
from phylostep.cli import main
from phylostep.data.alignment import Character
from phylostep.methods.bootstrap.analysis import Analysis, groups_found
from phylostep.methods.bootstrap.resampling import Resampler
from phylostep.trees.splits import groups_by_branch

DNA = ps.examples.mitochondrial_dna
TIED = ">A\nAAAAAAAAAACCAAGAA\n>B\nAAAAAAAAAACCTTACA\n>C\nAAAAAAAAAAAATTAAG\n>D\nCAAAAAAAAAAAAAAAA"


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


@pytest.mark.parametrize(
    "method",
    [ps.neighbor_joining, ps.bionj, ps.upgma, ps.wpgma, ps.single_linkage, ps.complete_linkage],
)
@pytest.mark.parametrize(("sites", "model"), [(25, "p"), (300, "k2p"), (12, "jc69")])
def test_stacked_resamples_give_the_trees_of_the_engine(method, sites, model):
    """Few sites give ties and, with Jukes-Cantor, resamples that must be drawn again."""
    data = ps.simulate(ps.upgma(simulated.tree_like(9) / 2), sites, seed=sites)
    analysis = Analysis.of(method(data).steps)
    analysis = replace(analysis, measuring=replace(analysis.measuring, model=model))
    stacked, single = (Resampler(analysis, 7, 1000) for _ in range(2))
    for tree in stacked.trees(40):
        expected = single.one_by_distances(analysis.model)
        assert tree.parents == expected.parents
        assert tree.lengths[:-1] == pytest.approx(expected.lengths[:-1], abs=1e-12)
        assert groups_found(tree) == groups_found(expected)
    assert stacked.redrawn == single.redrawn


def characters(ranks=(), weights=(1, 1)):
    codes = np.random.default_rng(2).choice(list("012"), (8, 30))
    data = ps.read_alignment({f"t{at}": "".join(row) for at, row in enumerate(codes)})
    kinds = [Character(ranks=ranks, weight=weights[0]), Character(weight=weights[1])]
    return replace(data, characters=tuple(kinds * 15))


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (ps.simulate(ps.upgma(simulated.tree_like(12) / 2), 25), {"max_trees": 2}),
        (ps.simulate(ps.upgma(simulated.tree_like(12) / 2), 25), {"max_trees": 1}),
        (ps.examples.local_optimum, {}),
        (DNA, {"search": "spr"}),
        (DNA.sites(1, 40), {"search": "exact"}),
        (DNA.sites(1, 15), {"search": "exact", "max_trees": 2}),
        (characters(), {"search": "ratchet", "rounds": 2, "seed": 5}),
        (characters(weights=(3, 1)), {}),
        (characters(weights=(1000, 1)), {}),
        (characters(ranks=(0, 1, 2), weights=(2, 1)), {}),
        (DNA.without("Mouse", "Bovine", "Gibbon", "Orang"), {}),
    ],
)
def test_each_parsimony_replicate_is_the_consensus_of_the_same_search(data, settings):
    replicates = ps.bootstrap(ps.parsimony(data, **settings), 12, seed=4).replicates
    random, n = np.random.default_rng(4), data.n_sites
    for tree in replicates:
        sites, order = np.sort(random.integers(n, size=n)), random.permutation(len(data))
        drawn = replace(
            data,
            labels=tuple(data.labels[at] for at in order),
            codes=data.codes[np.ix_(order, sites)],
            characters=tuple(data.characters[at] for at in sites if data.characters),
        )
        assert ps.compare(tree, ps.parsimony(drawn, **settings).consensus).robinson_foulds == 0


def test_a_method_needs_no_fast_path():
    data = characters(weights=(2, 1))
    analysis = Analysis.of(ps.parsimony(data).steps)
    plain = replace(analysis, method=replace(analysis.method, resampled_trees=None))
    quick, slow = (list(Resampler(each, 1, 0).trees(10)) for each in (analysis, plain))
    assert list(map(groups_found, quick)) == list(map(groups_found, slow))
    assert any(len(groups_found(tree)) < 5 for tree in slow)


def test_parsimony_gives_no_support_for_a_tie():
    """Three sites favour ab|cd and one ac|bd."""
    same = "A" * 16
    sequences = {"a": "AAAA" + same, "b": "AAAC" + same, "c": "CCCA" + same, "d": "CCCC" + same}
    (support,) = ps.bootstrap(ps.parsimony(sequences), 2000).support.support
    drawn = np.arange(1, 21)
    wins = binom.pmf(drawn, 20, 4 / 20) @ binom.sf(drawn // 2, drawn, 3 / 4)
    assert support == pytest.approx(100 * wins, abs=2.5)


RUNS = {
    "nj": lambda: ps.neighbor_joining(DNA),
    "upgma": lambda: ps.upgma(ps.distances(DNA, "k2p")),
    "wpgma": lambda: ps.wpgma(ps.distances(DNA, "k2p+g", alpha=2)),
    "bionj": lambda: ps.bionj(ps.distances(DNA, "jc69").matrix),
    "parsimony": lambda: ps.parsimony(DNA),
}


@pytest.mark.parametrize("method", RUNS)
def test_a_run_is_repeated_with_its_method_and_model_also_once_saved(method, tmp_path):
    model = {"upgma": "k2p", "bionj": "jc69", "wpgma": "k2p+g"}.get(method)
    alpha = 2 if model == "k2p+g" else None
    expected = ps.bootstrap(DNA, 20, method=method, model=model, alpha=alpha, seed=2)
    RUNS[method]().save(tmp_path / "run.json")
    for run in (RUNS[method](), ps.load(tmp_path / "run.json")):
        support = ps.bootstrap(run, 20, seed=2)
        assert support.steps.settings == expected.steps.settings
        assert support.tree.to_newick() == expected.tree.to_newick()
    assert_every_line_is_true(support)


def test_resamples_clamp_their_branches_if_the_run_does():
    data = ps.distances(DNA.sites(1, 100), "jc69")
    kept, clamped = (
        ps.bootstrap(ps.neighbor_joining(data, clamp_negative=clamp), 30).replicates
        for clamp in (False, True)
    )
    assert min(min(tree.lengths[:-1]) for tree in kept) < 0
    assert min(min(tree.lengths[:-1]) for tree in clamped) == 0


def test_supports_go_on_the_users_own_tree_and_are_saved_with_it(tmp_path):
    run = ps.neighbor_joining(TIED)
    run.go_to(3)
    other = run.choose("A", "D")
    search = ps.parsimony(characters(ranks=(0, 1, 2)), "spr", max_trees=7)
    for number, own in enumerate([other, search]):
        support = ps.bootstrap(own, 30)
        assert ps.compare(support, own).robinson_foulds == 0
        support.save(tmp_path / f"{number}.json")
        loaded = ps.load(tmp_path / f"{number}.json")
        assert loaded.tree.to_newick() == support.tree.to_newick()
        assert loaded.steps.source.walk.recipe.decided == own.steps.recipe.decided
    assert ps.compare(run, other).robinson_foulds == 2
    assert "your own choices" in ps.bootstrap(other, 3).steps.notes[-1]


@pytest.mark.parametrize("kept", [0, 10_000])
def test_the_replicates_are_the_trees_that_were_counted(kept, monkeypatch):
    monkeypatch.setattr("phylostep.methods.bootstrap.engine.MOST_TIPS_KEPT", kept)
    run = ps.bootstrap(DNA.sites(1, 20), 50, method="upgma")
    found = [set(groups_by_branch(tree).values()) for tree in run.replicates]
    for node, group in groups_by_branch(run.tree).items():
        assert run.tree.label(node) == str(2 * sum(group in each for each in found))


def test_a_run_that_cannot_be_repeated_is_refused_with_the_remedy():
    search = ps.parsimony(DNA)
    for run in (ps.fitch(search, DNA), ps.root(ps.upgma(DNA)), ps.mds(DNA), ps.bootstrap(DNA, 1)):
        with pytest.raises(ps.InputError, match=r"cannot repeat .* run that builds the tree"):
            ps.bootstrap(run)
    for matrix in (ps.examples.carnivores, ps.distances(DNA).matrix.changed(0, 1, 0.3)):
        with pytest.raises(ps.InputError, match=r"has none.* Make the run from aligned"):
            ps.bootstrap(ps.upgma(matrix))
    for asked in ({"method": "nj"}, {"model": "k2p"}):
        with pytest.raises(ps.InputError, match="own method and model"):
            ps.bootstrap(search, **asked)
    with pytest.raises(ps.InputError, match="uses no distances"):
        ps.bootstrap(DNA, method="parsimony", model="k2p")
    with pytest.raises(ps.InputError, match=r'no method "fitch". Use one of "nj"'):
        ps.bootstrap(DNA, method="fitch")


def test_stored_sites_must_be_those_of_the_stored_distances(tmp_path):
    ps.upgma(DNA).save(tmp_path / "run.json")
    saved = json.loads((tmp_path / "run.json").read_bytes())
    saved["data"]["alignment"]["labels"].reverse()
    with pytest.raises(ps.InputError, match=r"damage is at data\.alignment"):
        ps.load(json.dumps(saved).encode())


def test_a_command_that_builds_a_tree_goes_on_to_its_support(tmp_path, capsys):
    path = tmp_path / "dna.fasta"
    path.write_text("".join(f">{name}\n{row}\n" for name, row in DNA.sequences.items()))
    asked = [str(path), "--bootstrap", "20", "--bootstrap-seed", "1"]
    for command, run in [
        (["parsimony", "--search", "spr"], ps.bootstrap(ps.parsimony(DNA, "spr"), 20, seed=1)),
        (
            ["upgma", "--model", "k2p", "--outgroup", "Mouse"],
            ps.root(ps.bootstrap(RUNS["upgma"](), 20, seed=1), "Mouse"),
        ),
    ]:
        assert main([*command, *asked]) == 0
        assert capsys.readouterr().out.strip() == run.tree.to_newick()


def test_another_model_than_the_runs_is_refused_as_that_whatever_its_alpha():
    run = ps.neighbor_joining(ps.distances(ps.examples.mitochondrial_dna, "k2p", alpha=2))
    with pytest.raises(ps.InputError, match="the run’s own method and model"):
        ps.bootstrap(run, model="p")
