"""Renaming taxa, leaving them out, and taking a range of sites."""

import random
from pathlib import Path

import dendropy
import pytest
from random_trees import caterpillar, clades_of, random_newick

import phylostep as ps

DNA = ps.examples.mitochondrial_dna
MEN = ps.read_haplotypes(Path(__file__).parent / "ystr/surname_project.csv")
KINDS = [ps.examples.carnivores, DNA, MEN, ps.read_tree(ps.examples.tree_without_a_clock)]
BEETLES = """#NEXUS
begin data; dimensions ntax=4 nchar=5; format datatype=standard symbols="0123";
charstatelabels 1 wings, 2 horn, 3 size / tiny small big huge, 4 spots, 5 legs;
matrix
a 00000
b 00001
c 11310
d 11311
;
end;
begin assumptions;
typeset * mine = ord: 3; wtset * mine = 5: 4; exset * drop = 2;
end;"""


def every_kind(test):
    return pytest.mark.parametrize("data", KINDS, ids=lambda data: type(data).__name__)(test)


@every_kind
def test_names_can_be_swapped_and_the_original_stays(data):
    one, two, *rest = data.labels
    assert data.rename({one: two, two: f" {one}\n"}).labels == (two, one, *rest)
    assert data.labels == (one, two, *rest)


@every_kind
def test_what_is_left_out_is_noted(data):
    one, two, *rest = data.labels
    for less in data.without(two, one), data.without([one, two, one]):
        assert (less.labels, less.notes[-1]) == (tuple(rest), f'Left out: "{one}" and "{two}".')
    assert data.without([]) is data


@every_kind
def test_mistakes_are_refused(data):
    one, two, *rest = data.labels
    for change, complaint in [
        (lambda: data.rename({one: two}), f'Two taxa would be called "{two}"'),
        (lambda: data.rename({one: "x_y"}).rename({two: "x y"}), 'would be called "x y"'),
        (lambda: data.rename({one: " "}), "is blank"),
        (lambda: data.rename({one: float("nan")}), "is blank"),
        (lambda: data.rename([one]), "old name with its new"),
        (lambda: data.rename({"yeti": "x"}), 'no taxon "yeti"'),
        (lambda: data.without("yeti"), 'no taxon "yeti"'),
        (lambda: data.without(two, *rest), "fewer than two"),
    ]:
        with pytest.raises(ps.InputError, match=complaint):
            change()


def test_a_part_of_a_header_will_do():
    dna = ps.read_alignment({"NC_012920.1 Homo sapiens": "AC", "NC_001643.1 Pan troglodytes": "AT"})
    renamed = dna.rename({"Homo sapiens": "Human"})
    assert renamed.labels[0] == "Human"
    assert "is taken to mean" in renamed.notes[-1]


def test_the_rest_are_as_if_read_alone():
    table = ps.examples.carnivores.to_pandas().drop(index="seal", columns="seal")
    assert ps.examples.carnivores.without("seal").to_pandas().equals(table)
    rest = {name: bases[10:90] for name, bases in DNA.sequences.items() if name != "Chimp"}
    assert DNA.without("Chimp").sites(11, 90).sequences == rest
    text = "ID,place,DYS19,DYS390,DYS391\nA,x,14,24,\nB,y,15,23,10\nC,z,14,22,\nD,x,16,24,"
    less, alone = ps.read_haplotypes(text).without("B"), text.replace("B,y,15,23,10\n", "")
    assert less.to_pandas().equals(ps.read_haplotypes(alone).to_pandas())
    assert "DYS391" in less.notes[-2]


def test_a_range_takes_names_orders_weights_and_numbers_along():
    beetles = ps.read_alignment(BEETLES)
    part = beetles.sites(2, 4)
    assert [part.spoken(site) for site in (0, 1)] == ["character 3 (size)", "character 4 (spots)"]
    assert part.in_words(0, part.codes[2, 0]) == "huge"
    assert [ps.parsimony(each).score for each in (part, part.sites(4), part.sites(1, 3))] == [
        8,
        5,
        3,
    ]
    assert beetles.sites(1, 5) is beetles
    with pytest.raises(ps.InputError, match="all excluded"):
        beetles.sites(2, 2)


@pytest.mark.parametrize("ends", [(0, 5), (9, 8), (1, 233), (1.5, 9), ("a", 9), (-5, None)])
def test_a_range_must_be_there(ends):
    with pytest.raises(ps.InputError, match="from 1 to 232, the smaller first"):
        DNA.sites(*ends)


@pytest.mark.parametrize("seed", range(40))
def test_a_tree_is_pruned_as_dendropy_prunes_it(seed):
    chance = random.Random(seed)
    tree = ps.read_tree(newick := random_newick(chance, 9))
    gone = chance.sample(tree.labels, chance.randint(1, 6))
    theirs = dendropy.Tree.get(data=newick, schema="newick", rooting="force-rooted")
    theirs.prune_taxa_with_labels(gone)
    ours = tree.without(gone)
    assert ours.distances().equals(tree.distances().drop(index=gone, columns=gone))
    assert ps.compare(ours, theirs.as_string("newick")).robinson_foulds == 0
    assert ours.rooted == tree.rooted
    if tree.rooted:
        assert clades_of(ours).keys() == clades_of(ps.read_tree(theirs.as_string("newick"))).keys()
    else:
        assert len(ours.children[-1]) > 2


def test_pruning_says_what_became_of_names_and_supports():
    tree = ps.read_tree("(((human,chimp)Apes/97,macaque)Primates/88,(mouse,rat)Rodents,cow);")
    less = tree.without("chimp")
    assert less.to_newick() == "((human,macaque)Primates/88,(mouse,rat)Rodents,cow);"
    assert '"Apes"' in less.notes[0]
    assert "found with all the taxa" in less.notes[1]


def test_a_deep_tree_is_pruned():
    names = [f"t{tip}" for tip in range(3000)]
    assert len(ps.read_tree(caterpillar(names)).without(names[::2]).parents) == 2999


@pytest.mark.parametrize(
    "start",
    [
        lambda change: ps.neighbor_joining(change(ps.examples.carnivores)),
        lambda change: ps.upgma(change(ps.ystr(MEN).matrix)),
        lambda change: ps.bootstrap(change(DNA).sites(50, 150), 5),
        lambda change: ps.parsimony(change(ps.read_alignment(BEETLES)).sites(3)),
        lambda change: ps.fitch(change(ps.upgma(DNA).tree), change(DNA).sites(7, 9)),
        lambda change: ps.ystr(change(MEN)),
        lambda change: ps.root(change(ps.bootstrap(DNA, 5).tree)),
    ],
)
def test_a_run_on_changed_data_saves_and_loads(start, tmp_path):
    run = start(lambda data: data.without(data.labels[1]).rename({data.labels[0]: 'Ö "x" (1)'}))
    run.save(tmp_path / "run.json")
    again = ps.load(tmp_path / "run.json")
    assert again.steps.notes == run.steps.notes
    assert any(note.startswith("Left out: ") for note in again.steps.notes)
    for at in (1, -1):
        assert again.steps[at].sentence == run.steps[at].sentence
        assert again.steps[at].stage == run.steps[at].stage
