"""Each format is recognised from its content, and the wrong kind of thing is named as such."""

import io
import random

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


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        junk = rng.choice([*"\n\n\t ,,;:|\"'[]()#>=-.019eA/?\0é²ß", "nan", "1e999", "9" * 30])
        start, stop = sorted(rng.randrange(len(data) + 1) for _ in range(2))
        match rng.randrange(6):
            case 0 | 1:
                data[at : at + rng.randrange(2)] = junk.encode()
            case 2:
                del data[at : at + rng.choice([1, 3, 12])]
            case 3:
                del data[at:]
            case 4:
                data[at:at] = data[start:stop]
            case 5:
                del data[start:stop]
    return bytes(data)


def assert_sound(result):
    if hasattr(result, "values"):
        values = result.values
        assert (values == values.T).all() and (values >= 0).all() and not values.diagonal().any()
    if hasattr(result, "codes"):
        assert result.codes.shape[0] == len(result) and result.codes.max() < len(result.symbols)
    if hasattr(result, "parents"):
        assert read_tree(to_newick(result)).labels == result.labels
    else:
        assert len(set(result.labels)) == len(result.labels)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text", [*MATRICES.values(), *ALIGNMENTS.values(), *TREES.values()], ids=lambda text: text[:12]
)
def test_damaged_input_gives_a_result_or_an_input_error(text):
    rng = random.Random(text)
    for _ in range(50):
        data = damaged(text.encode(), rng)
        for reader in (read_data, read_alignment, read_tree):
            try:
                assert_sound(reader(io.BytesIO(data)))
            except InputError as error:
                assert str(error).startswith("the file"), data
