"""Trees as MrBayes, BEAST, FigTree, RAxML and TNT write them."""

import io

import pytest
from random_trees import clades_of
from shared_files import shared_file

import phylostep as ps

OAKS = ("Quercus alba", "Quercus rubra", "Abies alba")
MRBAYES = '[&prob={0},prob_range={{0.4,1.0}},prob(percent)="97",prob+-sd="97+-1"]'
TNT_TITLE = "tread 'tree(s) from TNT, for data in C:\\beetles; (new).tnt'\n"
NUMBERED = TNT_TITLE + "(0 (1 (2 3 )))*\n(0 (2 (1 3 )));\nproc-;\n"
BEETLES = {"out": "00000", "red": "10110", "blue": "11110", "green": "11111"}


def nexus(*commands):
    return "#NEXUS\nbegin trees;\n" + "".join(f"{each};\n" for each in commands) + "end;\n"


@pytest.mark.parametrize(
    "table",
    [
        '1 "Quercus alba", 2 "Quercus rubra", 3 "Abies alba"',
        '1 "Quercus alba" [white]\n2 \'Quercus rubra\'\n3 "Abies alba"',
        "\n1 Quercus alba,\n2 Quercus rubra ,\n3 Abies alba\n",
    ],
)
def test_translated_names_keep_their_spaces(table):
    assert ps.read_tree(nexus(f"translate {table}", "tree t = ((1:1,2:1):1,3:2)")).labels == OAKS


def test_double_quotes_hold_any_punctuation():
    names = ("Quercus 'Fastigiata", "oak [sp. 1]; red, tall", "fir")
    quoted = [f'"{name}"' for name in names]
    table = ", ".join(f"{number} {name}" for number, name in enumerate(quoted, 1))
    taxa = f"begin taxa; taxlabels {' '.join(quoted)}; end;\nbegin trees;"
    for text in (
        nexus(f"translate {table}", "tree 'a = b' = (1,2,3)"),
        nexus(f"tree t = ({','.join(quoted)})"),
        nexus("tree t = (1,2,3)").replace("begin trees;", taxa),
    ):
        assert ps.read_tree(text).labels == names


def test_a_number_that_is_not_translated_is_refused():
    with pytest.raises(ps.InputError, match=r"tip 3, but no taxon has that number.*TRANSLATE"):
        ps.read_tree(nexus("translate 1 a, 2 b 3 c", "tree t = (1,2,3)"))


@pytest.mark.parametrize("wrapped", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "labels"),
    [
        (":0.05[97]", ":0.02[48]", ["97", "48"]),
        ("[97]:0.05", "[ 48 ]:0.02", ["97", "48"]),
        (
            MRBAYES.format("9.70000000e-01") + ":0.05[&length_mean=0.05]",
            MRBAYES.format("1.00000000e+00") + ":0.02",
            ["0.97", "1"],
        ),
        ("[&height_95%_HPD={1,2},posterior=0.97]:0.05", "[&posterior=0.48]:0.02", ["0.97", "0.48"]),
        ("[&label=97]:0.05", '[&!color=#ff0000,label="48/50"]:0.02', ["97", "48/50"]),
        ('[&!name="Oaks, red",label=97]:0.05', "[&label=Firs]:0.02", ["Oaks, red/97", "Firs"]),
        (":0.05[&&NHX:S=Fagus:B=97]", "Firs:0.02[&&NHX:B=48:D=N]", ["97", "Firs/48"]),
        ("97[&posterior=0.9]:0.05", "0.50[&posterior=0.5]:0.02", ["97/0.9", "0.50"]),
        ("[&posterior=0.9,bootstrap=97]:0.05", "[&bootstrap=48]:0.02", ["0.9", ""]),
        ("[&height=97]:0.05", "[see figure 4]:0.02", ["", ""]),
    ],
)
def test_supports_in_comments(first, second, labels, wrapped):
    text = f"((a[&prob=1]:0.1,b:0.2[5]){first},(c:0.1,d:0.3){second},e:0.4)"
    tree = ps.read_tree(nexus(f"tree t [&lnP=-1.5] = [&U] {text}") if wrapped else text)
    assert tree.labels == tuple("abcde")
    assert [clades_of(tree)[frozenset(tips)] for tips in ("ab", "cd")] == labels
    assert tree.distances().loc["a", "c"] == pytest.approx(0.27)
    assert ps.read_tree(tree.to_newick()).inner_labels == tree.inner_labels


def test_the_notes_say_what_was_taken_and_what_was_left():
    assert ps.read_tree("((a,b)[&height=2,Posterior=0.9],c,d);").notes == (
        'Supports are the "Posterior" values in the tree\'s square brackets.',
        'Left out of the tree\'s annotations: "height".',
    )


def test_beasts_posteriors_equal_dendropys():
    import dendropy

    path = shared_file("trees/beast_mcc.tree")
    other = dendropy.Tree.get(path=path, schema="nexus", preserve_underscores=True)
    expected = {
        frozenset(leaf.taxon.label for leaf in node.leaf_iter()): float(
            node.annotations.get_value("posterior")
        )
        for node in other.internal_nodes(exclude_seed_node=True)
    }
    found = clades_of(ps.read_tree(path))
    assert {tips: float(label) for tips, label in found.items() if label} == expected
    assert len(expected) == 10


def test_biopython_trees_keep_names_and_supports():
    from Bio import Phylo

    tree = Phylo.read(io.StringIO("((a,b)Oaks,(c,d)[&posterior=0.5],e);"), "newick")
    tree.root[0].confidence = 97
    assert ps.read_tree(tree).to_newick() == "((a,b)Oaks/97,(c,d)0.5,e);"


@pytest.mark.parametrize(
    ("text", "newick"),
    [
        (TNT_TITLE + "(out (red (blue green )));\nproc-;", "(out,(red,(blue,green)));"),
        ("tread (out ((red blue)(green\n gold)));", "(out,((red,blue),(green,gold)));"),
        ("mxram 100;\nTREAD\n(out ,(red ,blue ))*\n", "(out,(red,blue));"),
        (TNT_TITLE + "(a= (b=/ (c d )=97 )=[19]/? );", "(a,(b,(c,d)97)'[19]/?');"),
    ],
)
def test_tnt_trees_with_names(text, newick):
    assert ps.read_tree(text).to_newick() == newick


def test_tnt_numbers_are_named_by_a_matrix_far_below_the_tree():
    text = "tread (0 (1 2));\n" + "mxram 9;\n" * 25 + "xread 2 3\na 00\nb 01\nc 11;"
    assert ps.read_tree(text).to_newick() == "(a,(b,c));"


def test_tnt_numbers_count_the_taxa_from_0():
    first = ps.read_tree(NUMBERED, taxa=BEETLES)
    assert first.to_newick() == "(out,(red,(blue,green)));"
    assert "several trees" in first.notes[0]
    second = ps.read_tree(NUMBERED, index=1, taxa=list(BEETLES))
    assert second.to_newick() == "(out,(blue,(red,green)));"


@pytest.mark.parametrize(
    ("text", "taxa", "message"),
    [
        (NUMBERED, None, "numbers its taxa and does not name them"),
        (NUMBERED, ["a", "b", "c"], "has a taxon 3, but there are only 3 taxa"),
        (TNT_TITLE + "(a (b c)*\n(a b c);", None, "tree 1 ends with"),
        (TNT_TITLE + "(a (b c);", None, "still open"),
        (TNT_TITLE + "(a b c));", None, "outside all the brackets of tree 1"),
        (TNT_TITLE + ";", None, "holds 0 trees"),
    ],
)
def test_faults_in_tnt_trees(text, taxa, message):
    with pytest.raises(ps.InputError, match=message):
        ps.read_tree(text, taxa=taxa)


def test_a_numbered_tree_is_scored_with_its_matrix():
    rows = "".join(f"{name} {states}\n" for name, states in BEETLES.items())
    matrix = f"xread\n'made-up beetles'\n5 4\n{rows};\n"
    both = matrix + NUMBERED
    assert ps.read_tree(both, taxa=list("wxyz")).to_newick() == "(out,(red,(blue,green)));"
    for run in (ps.fitch(NUMBERED, matrix), ps.fitch(both, both), ps.sankoff(NUMBERED, BEETLES)):
        assert (run.score, run.tree.labels) == (5, tuple(BEETLES))
    with pytest.raises(ps.InputError, match="holds an alignment, not a tree"):
        ps.read_tree(matrix)
