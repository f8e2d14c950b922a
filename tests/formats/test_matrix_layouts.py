"""One matrix, written in every way that people write one, always reads the same."""

import io
import itertools
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from phylostep.data.errors import InputError
from phylostep.formats.matrices import read_matrix

FOUR = [[0, 4, 5, 10], [4, 0, 7, 12], [5, 7, 0, 9], [10, 12, 9, 0]]
SHAPES = {
    "square": lambda row, column: True,
    "lower": lambda row, column: column <= row,
    "bare lower": lambda row, column: column < row,
    "upper": lambda row, column: column >= row,
    "bare upper": lambda row, column: column > row,
}
NAMES = {
    "words": lambda n: [f"t_{k}" for k in range(n)],
    "spaced": lambda n: [f"Mus m{k}" for k in range(n)],
    "numbered": lambda n: [str(k + 1) for k in range(n)],
}


def random_matrix(taxa, seed=0):
    half = np.triu(np.random.default_rng(seed).integers(11, 999, (taxa, taxa)) / 100, 1)
    return half + half.T


def written(values, names, shape, separator, header, side, diagonal="0", decimal="."):
    lines = [["", *names] if side else names] if header else []
    for row, name in enumerate(names):
        cells = [
            (diagonal if row == column else f"{value:g}".replace(".", decimal))
            if SHAPES[shape](row, column)
            else ""
            for column, value in enumerate(values[row])
        ]
        lines.append([name, *cells] if side else cells)
    return "\n".join(separator.join(line) for line in lines) + "\n"


def assert_reads(source, values, names=None, **options):
    try:
        matrix = read_matrix(source, **options)
    except InputError as error:
        pytest.fail(f"{source!r:.150}: {error}")
    assert matrix.values.dtype == np.float64
    assert matrix.values.tolist() == np.asarray(values, dtype=float).tolist(), repr(source)
    assert names is None or list(matrix.labels) == list(names), repr(source)
    return matrix


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", " | "])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("style", NAMES)
def test_every_layout(style, shape, separator):
    places = itertools.product([2, 3, 4, 7], [True, False], [True, False], ["0", "-"])
    for taxa, header, side, diagonal in places:
        if style == "numbered" and not (header and side):
            continue  # Covered below where it is not ambiguous.
        if style == "spaced" and separator == " " and header and not side:
            continue
        values, names = random_matrix(taxa), NAMES[style](taxa)
        decimal = "," if separator == ";" else "."
        text = written(values, names, shape, separator, header, side, diagonal, decimal)
        if separator == " | ":
            text = "".join(f"| {line} |\n" for line in text.splitlines())
        assert_reads(text.encode(), values, names if header or side else None)


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("style", ["words", "numbered"])
def test_long_rows_read_like_short_ones(style, shape, separator):
    values, names = random_matrix(110), NAMES[style](110)
    decimal = "," if separator == ";" else "."
    assert_reads(written(values, names, shape, separator, True, True, "0", decimal), values, names)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("wrap", [3, 99])
@pytest.mark.parametrize(
    "names",
    [
        ["ant", "bee", "cat", "dog", "eel"],
        ["1", "2", "3", "4", "5"],
        ["Sample 1", "Sample 2", "E. coli", "tenletters", "x"],
        ["a_very_long_name", "another_long_name", "b", "c", "d"],
    ],
)
def test_phylip(names, wrap, shape):
    values = random_matrix(5)
    text = "    5\n"
    for row, name in enumerate(names):
        cells = [f"{values[row, at]:.4f}" for at in range(5) if SHAPES[shape](row, at)]
        chunks = [" ".join(cells[at : at + wrap]) for at in range(0, len(cells), wrap)]
        text += name.ljust(10 if len(name) <= 10 else 20) + "\n  ".join(chunks) + "\n"
    assert_reads(text, values, names)


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C\nB,4\nC,5,7\nD,10,12,9",
        "A B C\nB 4\nC 5 7\nD 10 12 9",
        ",B,C,D\nA,4,5,10\nB,,7,12\nC,,,9",
        "B C D\nA 4 5 10\nB 7 12\nC 9",
        "Taxon A B C D\nA 0 4 5 10\nB 4 0 7 12\nC 5 7 0 9\nD 10 12 9 0",
        "A,B,C,D\nA,,4,5,10\nB,4,,7,12\nC,5,7,,9\nD,10,12,9,",
        "A,,4,5,10\nB,4,,7,12\nC,5,7,,9\nD,10,12,9,",
        ",4,5,10\n4,,7,12\n5,7,,9\n10,12,9,",
        ",A,B,C,D\nA,x,4,5,10\nB,4,x,7,12\nC,5,7,x,9\nD,10,12,9,x",
        "Table 1\nA 0 4 5 10\nB 4 0 7 12\nC 5 7 0 9\nD 10 12 9 0\nFrom a lecture",
        "Table 1\nA 0\nB 4 0\nC 5 7 0\nD 10 12 9 0",
        "# 4 taxa\n0 4 5 10\n4 0 7 12\n5 7 0 9\n10 12 9 0",
        "Week,3\n\n,,,\n,,A,B,,C,D\n,A,0,4,,5,10\n,B,4,0,,7,12\n\n,C,5,7,,0,9\n,D,10,12,,9,0\n,,",
        ",d,c,b,a\nA,10,5,4,0\nB,12,7,0,4\nC,9,0,7,5\nD,0,9,12,10",
        ",A,B,C,D,Sum\nA,0,4,5,10,19\nB,4,0,7,12,23\nC,5,7,0,9,21\nD,10,12,9,0,31\nSum,19,23,21",
        ",1,2,3,4\nA,0,4,5,10\nB,4,0,7,12\nC,5,7,0,9\nD,10,12,9,0",
        ",,1,2,3,4\n1,A\n2,B,4\n3,C,5,7\n4,D,10,12,9",
        "Species,1,2,3,4\nA,0\nB,4,0\nC,5,7,0\nD,10,12,9,0",
        "| |A|B|C|D|\n|-|:-:|--|--|--|\n|**A**|0|\n|**B**|4|0|\n|**C**|5|7|0|\n|**D**|10|12|9|0|",
        "```\nA\nB 8/2\nC 5 7e0\nD 10 12 9\n```",
        "from,to,distance\nA,B,4\nA,C,5\nD,A,10\nB,C,7\nB,D,12\nC,D,9",
        ",from,to,d\n0,A,B,4\n1,A,C,5\n2,D,A,10\n3,B,C,7\n4,B,D,12\n5,C,D,9",
        "4\n5 7\n10 12 9",
        "D;C;B;A;\n10,0;5;4;0;A\n12;7;0;4;B\n9;0;7;5;C\n0;9;12;10;D",
        "\n     A  B  C  D\n  A  0  4  5 10\n  B  4  0  7 12\n  C  5  7  0  9\n  D 10 12 9 0",
    ],
)
def test_as_people_type_it(text):
    assert_reads(text, FOUR, "ABCD")


@pytest.mark.parametrize(
    "text",
    [
        "OTU 1 2 3\n2 4\n3 5 7\n4 10 12 9",
        "1 2 3\n2 4\n3 5 7\n4 10 12 9",
        "1 0 4 5 10\n2 4 0 7 12\n3 5 7 0 9\n4 10 12 9 0",
        "1,0\n2,4,0\n3,5,7,0\n4,10,12,9,0",
        "1,2,3,4\n0,4,5,10\n4,0,7,12\n5,7,0,9\n10,12,9,0",
        ",1,2,3,4\n1,,4,5,10\n2,4,,7,12\n3,5,7,,9\n4,10,12,9,",
        '"X1" "X2" "X3" "X4"\n"1" 0 4 5 10\n"2" 4 0 7 12\n"3" 5 7 0 9\n"4" 10 12 9 0',
        "1 2 4\n1 3 5\n1 4 10\n2 3 7\n2 4 12\n3 4 9",
    ],
)
def test_numbered_taxa(text):
    assert_reads(text, FOUR, "1234")


def test_small_whole_numbers_are_never_taken_for_names():
    rng = np.random.default_rng(1)
    for _ in range(150):
        taxa = int(rng.integers(2, 6))
        half = np.triu(rng.integers(0, 5, (taxa, taxa)), 1)
        names = list("ABCDE"[:taxa])
        for shape, header, side in itertools.product(["square", "lower", "upper"], [0, 1], [0, 1]):
            text = written(half + half.T, names, shape, rng.choice([",", " "]), header, side)
            assert_reads(text, half + half.T, names)


@pytest.mark.parametrize("source", [",A\nA,0", "A 0", "0", "1\nA 0.0", "1\nA", [[0]]])
def test_one_taxon(source):
    assert_reads(source, [[0]], "A")


@pytest.mark.parametrize("names", [["a", "A", "A+"], ["NA", "Inf", "nan"], ["007", "x", "1e3"]])
def test_names_that_resemble_each_other_or_numbers(names):
    values = random_matrix(3)
    assert_reads(written(values, names, "square", ",", True, True), values, names)


def test_names_with_spaces_and_numbers():
    for gap in ("\t", "   ", ","):
        names = ["Sample 1", "Sample 2", "Sample 3", "Sample 4"]
        for header, shape in itertools.product([True, False], ["square", "bare lower"]):
            assert_reads(written(FOUR, names, shape, gap, header, True), FOUR, names)


@pytest.mark.parametrize(
    ("cell", "value"),
    [("1/3", 1 / 3), ("7%", 0.07), ("1 234", 1234), ("1,234.5", 1234.5), ("1.234,5", 1234.5)],
)
def test_spellings_of_a_number(cell, value):
    assert_reads(f"A\t0\t{cell}\nB\t{cell}\t0", [[0, value], [value, 0]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, end):
    names = ["Mädler", "Zoë", "São Tomé", "D"]
    path = tmp_path / "m.csv"
    text = written(FOUR, names, "square", ",", True, True)
    path.write_bytes(text.replace("\n", end).encode(encoding))
    for source in (path, str(path), memoryview(path.read_bytes()), io.BytesIO(path.read_bytes())):
        assert_reads(source, FOUR, names)


@pytest.mark.parametrize("name", ["澄懊瓣躲" * 3, "Saë Rölé-Naçfâné", "Жук"])
def test_utf8_is_never_taken_for_another_encoding(name):
    assert_reads(f"{name};0\nRat, brown;0,1;0".encode(), [[0, 0.1], [0.1, 0]], [name, "Rat, brown"])


def test_long_rows_keep_every_digit_and_refuse_words():
    values = random_matrix(60) * np.pi
    text = pd.DataFrame(values).to_csv()
    assert_reads(text, values)
    for word in ("true", "null", "[1]", "1e999"):
        with pytest.raises(InputError, match='row "20", column "30"'):
            read_matrix(text.replace(repr(values[20, 30].item()), word))


def test_python_objects():
    frame = pd.DataFrame(FOUR, index=list("ABCD"), columns=list("ABCD"))
    csv = frame.to_csv()
    pairs = frame.stack().reset_index()
    for source in (
        FOUR,
        np.array(FOUR),
        np.tril(FOUR),
        np.array(FOUR, dtype="float32"),
        [[4], [5, 7], [10, 12, 9]],
        [[], [4], [5, 7], [10, 12, 9]],
        [[4, 5, 10], [7, 12], [9]],
        [[None], [Fraction(4), None], ["5", 7, "-"], [10, 12, 9, None]],
        [line.split(",") for line in csv.splitlines()],
        frame,
        frame[list("DBCA")],
        frame.astype("Int64"),
        frame.where(np.tri(4, dtype=bool)),
        pd.DataFrame(FOUR),
        pd.read_csv(io.StringIO(csv)),
        pd.read_csv(io.StringIO(csv), header=None),
        pd.read_csv(io.StringIO(frame.to_csv(index=False))),
        pairs,
        pairs.to_numpy().tolist(),
        frame.to_dict(),
        frame.to_dict("list"),
        frame.stack().to_dict(),
        str(frame),
    ):
        assert_reads(source, FOUR, "ABCD")
    numbered = pd.DataFrame(FOUR, index=range(1, 5), columns=range(1, 5))
    assert_reads(numbered, FOUR, "1234")
    assert_reads(pd.read_csv(io.StringIO(numbered.to_csv())), FOUR, "1234")
    assert_reads(pd.DataFrame(FOUR).to_csv(), FOUR, "0123")
    assert_reads(str(pd.DataFrame(FOUR)), FOUR, "0123")


def test_other_libraries_matrices():
    import skbio
    from Bio.Phylo.TreeConstruction import DistanceMatrix

    assert_reads(skbio.DistanceMatrix(FOUR, list("wxyz")), FOUR, "wxyz")
    lower = [row[: at + 1] for at, row in enumerate(FOUR)]
    assert_reads(DistanceMatrix(list("wxyz"), lower), FOUR, "wxyz")


def test_labels():
    for labels in ("wxyz", "w x y z", "w, x, y, z", np.array(list("wxyz"))):
        assert_reads(FOUR, FOUR, "wxyz", labels=labels)
    matrix = read_matrix(FOUR)
    assert read_matrix(matrix) is matrix
    assert_reads(matrix, FOUR, "wxyz", labels="wxyz")
    order = [2, 0, 3, 1]
    assert_reads(matrix, np.array(FOUR)[order][:, order], "CADB", labels="CADB")
    assert_reads([[0], [0, 0]], np.zeros((3, 3)), "xyz", labels="xyz")
    assert read_matrix(np.zeros((27, 27))).labels[::26] == ("T1", "T27")


def test_the_callers_array_is_neither_shared_nor_frozen():
    values = np.array(FOUR, dtype=float)
    matrix = read_matrix(values)
    values[0, 1] = 99
    assert matrix.values[0, 1] == 4


def test_rounding_noise_is_accepted_and_removed():
    values = random_matrix(300)
    noisy = values + np.random.default_rng(0).uniform(-1e-10, 1e-10, values.shape)
    read = read_matrix(noisy).values
    assert (read == read.T).all() and not read.diagonal().any()
    assert np.allclose(read, values, atol=1e-9, rtol=0)


def test_a_plain_matrix_imports_no_heavy_library():
    script = (
        "import sys; from phylostep.formats.matrices import read_matrix;"
        "read_matrix(b',A,B\\nA,0,1\\nB,1,0'); read_matrix('A 0\\nB 1 0'); read_matrix([[1]]);"
        "print(*{'pandas', 'scipy', 'Bio', 'openpyxl'} & set(sys.modules))"
    )
    source = Path(__file__).parents[2] / "src"
    done = subprocess.run([sys.executable, "-c", script], cwd=source, capture_output=True)
    assert (done.returncode, done.stdout.strip()) == (0, b"")
