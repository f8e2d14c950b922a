"""Each format is recognised from its content, and the wrong kind of thing is named as such."""

import pytest
from format_samples import ALIGNMENTS, DISTANCES, MATRICES, NAMES, NEWICK, SEQUENCES, TREES

from phylostep.data.errors import InputError
from phylostep.formats import read_data
from phylostep.formats.alignments import read_alignment
from phylostep.formats.matrices import read_matrix
from phylostep.formats.newick import read_tree, to_newick


@pytest.mark.parametrize("name", MATRICES)
def test_matrix_formats(name):
    matrix = read_data(MATRICES[name])
    assert (list(matrix.labels), matrix.values.tolist()) == (NAMES, DISTANCES)
    with pytest.raises(InputError, match="holds a distance matrix, not an alignment"):
        read_alignment(MATRICES[name])
    with pytest.raises(InputError, match="neighbor_joining"):
        read_tree(MATRICES[name])


@pytest.mark.parametrize("name", ALIGNMENTS)
def test_alignment_formats(name):
    assert read_data(ALIGNMENTS[name]).sequences == SEQUENCES
    with pytest.raises(InputError, match="holds an alignment, not a distance matrix"):
        read_matrix(ALIGNMENTS[name])
    with pytest.raises(InputError, match="holds an alignment, not a tree"):
        read_tree(ALIGNMENTS[name])


@pytest.mark.parametrize("name", TREES)
def test_tree_formats(name):
    tree = read_tree(TREES[name])
    assert to_newick(tree) == NEWICK
    for reader in (read_matrix, read_alignment, read_data):
        for source in (TREES[name], tree):
            with pytest.raises(InputError, match="holds a tree, not a"):
                reader(source)


def test_objects_are_told_apart():
    assert read_data(SEQUENCES).sequences == SEQUENCES
    assert read_data(list(SEQUENCES.values()), NAMES).sequences == SEQUENCES
    assert read_data(DISTANCES).values.tolist() == DISTANCES
    for matrix in (DISTANCES, read_matrix(DISTANCES), read_matrix(DISTANCES).to_pandas()):
        with pytest.raises(InputError, match="holds a distance matrix"):
            read_alignment(matrix)
    with pytest.raises(InputError, match="holds an alignment"):
        read_matrix(SEQUENCES)


def test_a_nexus_file_gives_each_reader_its_own_block():
    text = MATRICES["nexus lower"] + (ALIGNMENTS["nexus interleaved"] + TREES["nexus"])
    text = text.replace("\n#nexus", "").replace("\n#NEXUS", "")
    assert read_data(text).values.tolist() == DISTANCES
    assert read_alignment(text).sequences == SEQUENCES
    assert to_newick(read_tree(text)) == NEWICK


@pytest.mark.parametrize(
    "title",
    [
        "(Table 1, p. 3)",
        "> dist(x)",
        "Clustal alignment distances",
        "Distance Matrix\n-----",
    ],
)
@pytest.mark.parametrize("separator", [",", " ", "\t"])
def test_a_title_does_not_make_a_matrix_something_else(title, separator):
    text = f"{title}\n{MATRICES['csv'].replace(',', separator)}"
    assert read_data(text).values.tolist() == DISTANCES
