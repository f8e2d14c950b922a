"""Supports belong to branches, and names to clades."""

import random
from dataclasses import replace

import pytest
from random_trees import clades_of, random_newick

import phylostep as ps
from phylostep.data.inner_labels import inner_label, name_and_support

MAMMALS = "(((human,chimp)Apes,macaque)Primates,(mouse,rat)Rodents,cow);"
BOTH = "(((human:1,chimp:1)Apes/97:1,macaque:2)Primates/88:1,(mouse:1,rat:1)Rodents:2,cow:3)All;"


@pytest.mark.parametrize(
    ("name", "support"),
    [
        ("", "97"),
        ("", "0.9966703662597114"),
        ("", "98.5/100"),
        ("", "-/73"),
        ("", "<50%"),
        ("2.3.4.4b", ""),
        ("H5N1/2004", ""),
        ("Node12", ""),
        ("Apes", "98.5/100"),
        ("Apes", "970"),
        ("clade 1/2", "97"),
    ],
)
def test_a_label_is_taken_apart_again(name, support):
    assert name_and_support(inner_label(name, support)) == (name, support)


def test_a_name_goes_when_its_clade_is_broken_up():
    run = ps.root(MAMMALS, outgroup="human")
    assert run.tree.to_newick() == "(human,(chimp,(macaque,((mouse,rat)Rodents,cow))));"
    assert run.steps.notes == (
        'With this root, "Apes" and "Primates" are no longer clades, so their names are left out.',
    )
    run = ps.root(MAMMALS, outgroup=["mouse", "rat", "cow"])
    assert run.tree.to_newick() == "(((human,chimp)Apes,macaque)Primates,((mouse,rat)Rodents,cow));"
    assert run.steps.notes == ()


@pytest.mark.parametrize("seed", range(30))
def test_every_name_keeps_its_tips_and_every_support_its_split(seed):
    chance = random.Random(seed)
    tree = ps.read_tree(random_newick(chance, chance.randint(4, 12)))
    inner = range(len(tree.labels), len(tree.parents))
    tree = replace(tree, inner_labels=(*(f"N{node}/{node}" for node in inner[:-1]), "All"))
    before = {label: tips for tips, label in clades_of(tree).items()}
    everything = before["All"]
    for outgroup in (None, *tree.labels):
        run = ps.root(tree, outgroup)
        after = clades_of(run.tree)
        for label, tips in before.items():
            name, support = name_and_support(label)
            holders = [each for each in after if name_and_support(after[each])[0] == name]
            assert holders == ([tips] if tips in after else [])
            assert (f'"{name}"' in " ".join(run.steps.notes)) == (tips not in after)
            bearers = {each for each in after if name_and_support(after[each])[1] == support}
            if support:
                assert bearers <= {tips, everything - tips}
                assert bearers or f"support {support} " in " ".join(run.steps.notes)


def test_both_survive_saving_newick_and_drawing(tmp_path):
    run = ps.root(BOTH, "macaque")
    expected = "(((human:1,chimp:1)Apes/97:1,((mouse:1,rat:1)Rodents:2,cow:3)88:1):1,macaque:1)All;"
    assert run.tree.to_newick() == ps.read_tree(expected).to_newick() == expected
    run.go_to(2)
    run.save(tmp_path / "run.json")
    loaded = ps.load(tmp_path / "run.json")
    assert (loaded.tree.to_newick(), loaded.steps.notes) == (expected, run.steps.notes)
    run.save(tmp_path / "step.svg")
    slide = (tmp_path / "step.svg").read_text()
    assert all(f">{label}<" in slide for label in ("Apes/97", "Rodents", "88", "All"))
    plotted = [text for trace in run.tree.plot().data for text in trace.text or ()]
    assert {"<b>Apes</b>", "97", "<b>Rodents</b>", "88", "<b>All</b>"} <= set(plotted)
    for label in ("Apes", "97", "Rodents", "88", "All"):
        assert f">{label}<" in run.tree._repr_html_()


def test_a_long_support_is_drawn_short_and_written_whole():
    tree = ps.read_tree("((a,b)0.9966703662597114,c,d);")
    assert ">0.997<" in tree._repr_html_()
    assert "(support 0.997)" in tree._repr_html_()
    assert "0.9966703662597114" in tree.to_newick()


def test_a_comparison_draws_names_on_their_own_clades():
    tree = ps.read_tree(BOTH.replace("human:1", "human:50"))
    assert clades_of(ps.compare(tree, tree).step.panels[0].tree) == clades_of(tree)


@pytest.mark.parametrize("score", [ps.fitch, ps.sankoff])
def test_scoring_keeps_names_on_their_clades(score):
    tree = ps.read_tree(BOTH)
    run = score(tree, dict(zip(tree.labels, "AACGGT", strict=True)))
    assert {tips: label for tips, label in clades_of(run.tree).items() if label} == clades_of(tree)
    assert run.ancestors()["children"].to_dict() == {
        "Apes": ("human", "chimp"),
        "Primates": ("Apes", "macaque"),
        "Rodents": ("mouse", "rat"),
        "Z": ("Rodents", "cow"),
        "All": ("Primates", "Z"),
    }


@pytest.mark.parametrize("outgroup", [*ps.examples.mitochondrial_dna.labels, None])
def test_a_support_that_was_counted_for_a_clade_goes_to_no_other_group(outgroup):
    def supports(tree):
        pairs = zip(tree.clades(), map(tree.label, range(len(tree.parents))), strict=True)
        return {clade: label for clade, label in list(pairs)[len(tree.labels) :] if label}

    counted = ps.bootstrap(ps.examples.mitochondrial_dna, method="upgma").tree
    run = ps.root(counted, outgroup)
    whole = {clade: n for clade, n in supports(counted).items() if clade in run.tree.clades()}
    assert supports(run.tree) == whole
    has_note = any("a support is that of a clade" in note for note in run.steps.notes)
    assert has_note == (whole != supports(counted))
