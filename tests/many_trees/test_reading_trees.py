import gzip
import io
from fractions import Fraction

import dendropy
import pytest
from Bio import Phylo
from hypothesis import given, settings
from hypothesis import strategies as st
from shared_files import shared_file

import phylostep as ps
from phylostep.formats import newick

HALF = Fraction(1, 2)
FIVE = ps.examples.lakshman_five_sequences
TRANSLATE = "translate\n 1 Homo_sapiens,\n 2 'Pan paniscus',\n 3 Gorilla,\n 4 Pongo;\n"
NAMES = ["Gorilla", "Homo_sapiens", "Pan paniscus", "Pongo"]
FILES = {
    "MrBayes": (
        f"#NEXUS\n[ID: 1]\n[Param: tree]\nbegin trees;\n{TRANSLATE}"
        " tree gen.0 = [&U] ((1:2.0e-02,2:2.0e-02):1.0e-01,3:2.0e-02,4:2.0e-02);\n"
        " tree gen.500 = [&U] ((1:1.0e-02,3:2.0e-02):1.0e-01,2:2.0e-02,4:2.0e-02);\n",
        (1, 1),
    ),
    "MrBayes probabilities": (
        f"#NEXUS\nbegin trees;\n{TRANSLATE}"
        " tree tree_1 [p = 0.750, P = 0.750] = [&W 0.750000] ((1,2),3,4);\n"
        " tree tree_2 [p = 0.250, P = 1.000] = [&W 0.250000] ((1,3),2,4);\nend;",
        (0.75, 0.25),
    ),
    "BEAST": (
        f"#NEXUS\nBegin trees;\n{TRANSLATE}"
        "tree STATE_0 [&lnP=-5.1] = [&R] ((1[&rate=1]:1,2:1)[&rate=2]:1,(3:1,4:1):1);\n"
        "tree STATE_9 [&lnP=-4.2] = [&R] ((1[&rate=1]:1,3:1)[&rate=2]:1,(2:1,4:1):1);\nEnd;",
        (1, 1),
    ),
    "PAUP": (
        f"#NEXUS\nBegin trees; [Treefile saved]\n[!\n>Data file = a.nex\n]\n{TRANSLATE}"
        "tree B_1.1 = [&W 1/2] [&U] ((1,2),3,4);\ntree B_1.2 [&W 1/2] = [&U] ((1,3),2,4);\nEnd;",
        (HALF, HALF),
    ),
    "two blocks": (
        f"#NEXUS\nbegin trees;\n{TRANSLATE}tree a = ((1,2),3,4);\nend;\nbegin trees;\n"
        "translate 1 Pongo, 2 Gorilla, 3 'Pan paniscus', 4 Homo_sapiens;\n"
        "tree b = ((4,2),3,1);\nend;",
        (1, 1),
    ),
    "PHYLIP": (
        "((Homo_sapiens:0.1,'Pan paniscus':0.1):0.2,\nGorilla:0.1,Pongo:0.3)[0.5000];\n"
        "((Homo_sapiens:0.1,Gorilla:0.1):0.2,\n'Pan paniscus':0.1,Pongo:0.3)[0.5000];\n",
        (HALF, HALF),
    ),
}


@pytest.mark.parametrize("program", FILES)
@pytest.mark.parametrize("saved", [str, lambda text: gzip.compress(text.encode("utf-16"))])
def test_files_as_programs_write_them(program, saved):
    text, weights = FILES[program]
    trees = ps.read_trees(saved(text.replace("\n", "\r\n")))
    assert (len(trees), sorted(trees.labels), trees.weights) == (2, NAMES, weights)
    assert ps.compare(trees[0], "((Gorilla,Pongo),Homo_sapiens,Pan_paniscus);").robinson_foulds == 0
    assert ps.compare(trees[0], trees[1]).robinson_foulds == 2
    assert any("Weights" in note for note in trees.notes) == (weights != (1, 1))
    assert not any("Supports" in note for note in trees.notes)
    assert trees[1].to_newick() == ps.read_tree(text, index=1).to_newick()


def test_a_file_of_tree_puzzle():
    path = shared_file("trees/puzzle_two_trees.tre")
    theirs = dendropy.TreeList.get(path=path, schema="newick", preserve_underscores=True)
    for ours, tree in zip(ps.read_trees(path), theirs, strict=True):
        assert sum(ours.lengths[:-1]) == pytest.approx(tree.length())


def test_a_file_that_is_still_being_written_says_what_is_left_out():
    trees = ps.read_trees(FILES["MrBayes"][0] + " tree gen.1000 = [&U] ((1:1.0e-0")
    assert len(trees) == 2
    assert "ends in the middle of a tree" in trees.notes[0]


def test_tnt_trees_take_their_names_from_the_matrix():
    trees = ps.read_trees("tread (0 (1 (2 3)))*(0 (2 (1 3)));", taxa=list("abcd"))
    assert [tree.to_newick() for tree in trees] == ["(a,(b,(c,d)));", "(a,(c,(b,d)));"]


def test_runs_lists_and_other_libraries():
    search, support = ps.parsimony(FIVE), ps.bootstrap(FIVE, 7)
    assert [t.to_newick() for t in ps.read_trees(search)] == [t.to_newick() for t in search.trees]
    assert len(ps.read_trees(support)) == len(ps.read_trees(support.replicates)) == 7
    text = "[&W 2] ((1,2),3,(4,5)); ((1,3),2,(4,5));"
    mixed = ps.read_trees([ps.upgma(FIVE), search, text, ps.read_trees(text)[:1]])
    assert mixed.weights == (1, 1, 1, 1, 2, 1, 2)
    assert any(
        "Maximum parsimony: Score 7 (the best found), 3 trees" in note for note in mixed.notes
    )
    assert len(ps.read_trees(Phylo.parse(io.StringIO("(a,b,c);\n(b,a,c);"), "newick"))) == 2
    assert len(ps.read_trees(io.StringIO("(a,b,c);\n(b,a,c);"))) == 2


def test_taxa_are_renamed_and_left_out_in_every_tree():
    trees = ps.read_trees("((a,b),c,d,e); ((e,c),b,a,D);").without("e").rename({"a": "ant"})
    assert [tree.to_newick() for tree in trees] == ["((ant,b),c,d);", "(c,b,ant,d);"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("(ant,bee,cat); (ant,bee,cat); (ant,bee,dog);", 'tree 3 has "dog", which the first'),
        ("(ant,bee,cat); (ant,bee);", 'tree 2 lacks "cat", which the first'),
        ([ps.read_tree("(a,b,c);"), ps.read_tree("(a,b);")], 'Item 2 of the list lacks "c"'),
        ("(a,b,c); (a,b,b);", 'tree 2: two tips are called "b"'),
        ("(a,b,c); (a,,c);", "tree 2: tip 2 of the tree has no name"),
        ("(a,b,c);\n(a,(b,c);", 'line 2, character 9: the tree ends with a "\\(" still open'),
        ("(a,b,c); [&W -1] (a,b,c);", 'tree 2: "-1" is no weight'),
        ("[&W 1/0] (a,b,c);", "is no weight"),
        ([], "no trees here"),
        (FIVE, "holds an alignment"),
        (ps.distances(FIVE), '"Distances" has no trees'),
    ],
)
def test_a_fault_is_placed(source, message):
    with pytest.raises(ps.InputError, match=message):
        ps.read_trees(source)


def test_too_many_are_refused(monkeypatch):
    monkeypatch.setattr("phylostep.formats.tree_lists.MOST_TREES_READ", 2)
    with pytest.raises(ps.InputError, match="more than 2 trees"):
        ps.read_trees("(a,b);" * 3)


def outcome(text):
    try:
        return [vars(nodes) for nodes in newick._parsed("it", text)]
    except ps.InputError as error:
        return str(error)


NAME = st.sampled_from(["a", "b_1", "'c d'", "'e,('", "''", "25", "", '"f"', "'g''h'", "i j"])
LENGTH = st.sampled_from([":1", ":0", ":2.5e-1", ":-3", ":1e999", ""])
SLIP = st.sampled_from(["", "", " ", "\n", "(", ")", ",", ":", ";", "[1]", "'"])


@st.composite
def nearly_newick(draw):
    lengths = draw(st.sampled_from([st.just(""), st.just(":0"), LENGTH]))

    def fork(below):
        return st.lists(below, min_size=1, max_size=3).map(lambda parts: f"({','.join(parts)})")

    def node(start):
        return st.tuples(start, NAME, lengths).map("".join)

    text = draw(
        fork(st.recursive(node(st.just("")), lambda below: node(fork(below)), max_leaves=5))
    )
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(SLIP) + text[at:] + ";"


@settings(max_examples=120, derandomize=True)
@given(nearly_newick())
def test_the_short_cut_changes_nothing(text):
    quick = outcome(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(newick, "read_plain", lambda *_: None)
        assert outcome(text) == quick


def test_what_needs_one_tree_says_how_to_get_one_from_many():
    with pytest.raises(ps.InputError, match=r"trees\[0\], or sum them up with consensus"):
        ps.root(ps.read_trees("((a,b),c,d); ((a,c),b,d);"), outgroup="a")


def test_a_run_with_several_trees_says_that_only_its_first_is_used():
    data = ps.examples.lakshman_five_sequences
    search = ps.parsimony(data)
    for run in (
        ps.root(search, outgroup="1"),
        ps.explore(search),
        ps.explore(search, data),
        ps.least_squares(search, data),
    ):
        assert "Maximum parsimony found 3 equally good trees. This is the first." in run.steps.notes
    assert "first" not in " ".join(ps.root(ps.consensus(search), outgroup="1").steps.notes)
