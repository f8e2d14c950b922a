import io
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shared_files import shared_file

from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.formats.newick import read_tree, to_newick

AWKWARD = ("a_2", "O'Brien", "x (y); z", "[b]", 'say "hi"', " two  spaces", "a:b,c", "é\\", "''")


def star(labels, lengths=None):
    count = len(labels)
    return Tree(tuple(labels), (*[count] * count, -1), (*(lengths or [None] * count), None), False)


def test_numbering_follows_the_contract():
    tree = read_tree("((A:1,B:3)95:2,C:2,(D,E)x:7)top;")
    assert tree.labels == tuple("ABCDE")
    assert all(node < parent for node, parent in enumerate(tree.parents[:-1]))
    assert tree.parents[-1] == -1 and not tree.rooted
    assert [tree.label(tree.parents[tip]) for tip in range(5)] == ["95", "95", "top", "x", "x"]
    assert tree.path_lengths()[0].tolist() == [0, 4, 5, 10, 10]
    assert read_tree("((A,B),C);").rooted and not read_tree("[&U] ((A,B),C);").rooted
    assert read_tree("(A,B);").inner_labels == ()


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("A;", "A;"),
        ("(A,B)", "(A,B);"),
        ("( Homo sapiens : 1.50 ,\n B:-2e-1 ) 100\n:3;", "('Homo sapiens':1.5,B:-0.2)100;"),
        ("[c](A[&&NHX:S=x,y]:1[d],B:[e]2)[f];", "(A:1,B:2);"),
        ('("a, b",O\'Brien,(C));', "('a, b','O''Brien',(C));"),
    ],
)
def test_reads_and_writes(text, tidy):
    assert to_newick(read_tree(text)) == tidy


def test_numbers_are_tidy_and_lose_nothing():
    lengths = [2.0, Fraction(3, 4), 0.1 + 0.2, Fraction(1, 3), -0.0, 0.1234567890123456, None, 1e-9]
    assert to_newick(star("abcdefgh", lengths)) == (
        "(a:2,b:0.75,c:0.3,d:0.3333333333333333,e:0,f:0.1234567890123456,g,h:1e-09);"
    )


def test_awkward_labels_survive_a_trip_through_dendropy():
    import dendropy

    other = dendropy.Tree.get(data=to_newick(star(AWKWARD)), schema="newick")
    assert tuple(leaf.taxon.label for leaf in other.leaf_nodes()) == AWKWARD
    assert read_tree(other.as_string("newick", preserve_spaces=True)).labels == AWKWARD


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.text("ab_ '\"()[]:;,\t\\é", min_size=1), min_size=2, unique=True))
def test_any_labels_round_trip(labels):
    assert read_tree(to_newick(star(labels))).labels == tuple(labels)


def test_a_caterpillar_of_5000_tips():
    text = "(" * 4999 + "t0:1" + "".join(f",t{tip}:1):2" for tip in range(1, 5000))[:-2] + ";"
    assert to_newick(read_tree(text)) == text


def test_other_libraries_trees():
    import skbio
    from Bio import Phylo

    text = "((A:1,B:3)95:2,C:2,D:7);"
    biopython = Phylo.read(io.StringIO(text), "newick")
    for tree in (biopython, biopython.root, skbio.TreeNode.read([text])):
        assert to_newick(read_tree(tree)) == text


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("((A,B),C;", 'character 9: the tree ends with a "\\(" still open'),
        ("(A,B));", "outside all brackets"),
        ("(A:x,B);", '"x" is no branch length'),
        ("(A:nan,B);", "no branch length"),
        ("(A,\n'B,C);", "line 2, character 1: this ' has no partner"),
        ("(A,,B);", "tip 2 of the tree has no name"),
        ("((A,B)(C,D));", "cannot stand here"),
        ("(" * 200_001, "more than 200,000 nodes"),
        (7, "not a tree"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults(source, expected):
    with pytest.raises(InputError, match=expected):
        read_tree(source)


def test_public_trees():
    nhx = read_tree(shared_file("trees/adh.nhx"))
    assert nhx.labels == ("ADH2", "ADH1", "ADHY", "ADHX", "ADH4", "ADH3", "ADH2", "ADH1")
    assert nhx.lengths[:2] == (0.1, 0.11)
    path = shared_file("trees/puzzle_two_trees.tre")
    assert read_tree(path).lengths[0] == 0.11568
    assert read_tree(path).inner_labels == ("100", "100", "100", "")
    assert read_tree(path, index=1).lengths[0] == 0.09945


def test_of_several_trees_the_first_is_read():
    assert read_tree("(A,B);(C,D);").labels == ("A", "B")
    with pytest.raises(InputError, match="holds 2 trees"):
        read_tree("(A,B);(C,D);", index=2)
