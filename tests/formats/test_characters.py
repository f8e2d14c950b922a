"""A table of characters reads the same however it is saved, and is never taken for distances."""

import io
import itertools
import json

import numpy as np
import pandas as pd
import pytest
from formats.test_matrix_layouts import SHAPES, written
from formats.test_workbooks import workbook
from shared_files import shared_file

import phylostep as ps
from phylostep.data.readings import AmbiguousInput
from phylostep.exports.homework.forms import form_for
from phylostep.formats import read_data

TAXA = ["lamprey", "shark", "frog", "lizard", "mouse"]
TRAITS = ["jaws", "lungs", "amnion", "hair"]
STATES = np.tri(5, 4, -1, dtype=int)
SEQUENCES = dict(zip(TAXA, ["0000", "1000", "1100", "1110", "1111"], strict=True))
FRAME = pd.DataFrame(STATES, TAXA, TRAITS)


def table(separator=",", words=("0", "1"), header=("taxon", *TRAITS), taxa=TAXA):
    rows = [
        [taxon, *(words[each] for each in row)] for taxon, row in zip(taxa, STATES, strict=True)
    ]
    return "".join(separator.join(row) + "\n" for row in [header, *rows] if row)


def names_in(alignment):
    return [character.name for character in alignment.characters]


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", "   ", " | "])
@pytest.mark.parametrize(
    "words",
    [("0", "1"), ("no", "yes"), ("Absent", "Present"), ("N", "Y"), ("-", "+"), ("red", "blue")],
)
@pytest.mark.parametrize(
    "header", [("taxon", *TRAITS), ("", *TRAITS), TRAITS, ("Tier", *TRAITS), ("taxon", *"1234"), ()]
)
def test_every_way_of_typing_it(separator, words, header):
    text = table(separator, words, header)
    for found in (ps.read_alignment(text), read_data(text)):
        assert (found.kind, found.sequences) == ("morphology", SEQUENCES)
        if "jaws" in header:
            assert names_in(found) == TRAITS
        if words[0][0].isalpha():
            assert [each.state_names for each in found.characters] == [words] * 4


@pytest.mark.parametrize(
    "source",
    [
        table(),
        table(header=("taxon", *"1234")),
        table(header=()),
        table(words=("", "x")),
        table(words=("0.0", "1.0")),
        "Chordates\nWeek,3\n\n" + table() + "Total,4,3,2,1\n\nFrom the lecture\n",
        "".join(f",,{line},\n" for line in table().splitlines()),
        table(words=("0E+00", "1E+00"), header=()),
        FRAME.assign(species=TAXA).to_csv(index=False),
        FRAME,
        FRAME.astype(bool),
        FRAME.astype(float),
        FRAME.rename_axis("taxon").reset_index(),
        FRAME.rename_axis("taxon").reset_index().to_csv(),
        FRAME.rename_axis("taxon").reset_index().to_dict("list"),
        table(words=("O", "X"), header=("Species", *map(str.title, TRAITS))),
        table(words=("0", "X")),
        table(words=("", "✅")),
        table(words=("✗", "✓")).replace("✓", "✔️", 1),
        table(words=("no", "sí")).replace("sí", "si", 1),
        ",1,2,3,4\n" + table(),
        table().replace("\n", "\n,1,2,3,4\n", 1),
        "Name:,Ann,Section:,3\n\n" + table() + "Summe,4,3,2,1",
        table(words=("", "x")) + "x = present,,,,",
        FRAME.replace({0: "", 1: "x"}).assign(Total=range(5)).to_csv(),
        FRAME.assign(
            **{"# of derived traits": range(5), "Key": ["0 = absent", *[""] * 4]}
        ).to_csv(),
        pd.read_csv(io.StringIO(FRAME.to_csv())),
        str(FRAME),
        dict(zip(TAXA, STATES.tolist(), strict=True)),
        [line.split(",") for line in table().splitlines()],
        workbook(
            Notes=[["Read me"]],
            Data=[["Week 3"], *FRAME.reset_index().T.reset_index().T.values.tolist()],
        ),
    ],
    ids=lambda source: type(source).__name__,
)
def test_every_method_gets_characters(source):
    assert ps.read_alignment(source).sequences == SEQUENCES
    assert ps.parsimony(source).score == 4
    assert ps.upgma(source).matrix.to_pandas().loc["lamprey"].tolist() == [0, 0.25, 0.5, 0.75, 1]
    with pytest.raises(ps.InputError, match="table of characters, not a distance matrix"):
        ps.read_matrix(source)


@pytest.mark.parametrize("words", [("0", "1"), ("red", "blue")])
@pytest.mark.parametrize("separator", [",", " "])
def test_species_keep_both_their_words(separator, words):
    taxa = [
        "Lampetra planeri",
        "Squalus acanthias",
        "Rana temporaria",
        "Anolis sagrei",
        "Mus musculus",
    ]
    found = ps.read_alignment(table(separator, words, taxa=taxa))
    assert (list(found.labels), names_in(found)) == (taxa, TRAITS)


def test_an_array_takes_labels():
    assert ps.read_alignment(STATES, TAXA).sequences == SEQUENCES
    assert ps.upgma(STATES, TAXA).matrix.values[0].tolist() == [0, 0.25, 0.5, 0.75, 1]


def test_unknown_and_several_states():
    found = ps.read_alignment(
        "species,common name,tail,colour,legs,wings\n"
        "Aa a,ant,none,red,6,Yes\nBb b,bee,NA,Red,0/1,y\nCc c,cat,long,red/blue,?,no\n"
        "Dd d,dog,short,blue,100,\n"
    )
    assert [each.state_names for each in found.characters] == [
        ("none", "long", "short"),
        ("red", "blue"),
        (),
        ("no", "Yes"),
    ]
    assert list(found.sequences.values()) == ["0 0 6 1", "? 0 (01) 1", "1 (01) ? 0", "2 1 100 ?"]
    assert '"common name"' in " ".join(found.notes)


def test_the_taxa_can_be_the_columns():
    genes = ",S1,S2,S3,S4\ng1,1,1,0,0\ng2,0,1,1,0\ng3,1,0,0,1\ng4,1,1,0,1\ng5,0,0,1,1\n"
    found = ps.read_alignment(genes)
    assert found.labels[0] == "g1" and "taxa-in-columns" in found.notes[0]
    turned = ps.read_alignment(genes, read_as="taxa-in-columns")
    assert turned.sequences == {"S1": "10110", "S2": "11010", "S3": "01001", "S4": "00111"}
    assert names_in(turned) == ["g1", "g2", "g3", "g4", "g5"]


def test_bases_in_named_columns_are_dna():
    found = ps.read_alignment("taxon,pos12,pos40,pos77\nant,A,C,G\nbee,A,T,-\ncat,G,T,R")
    assert (found.kind, found.sequences["cat"], names_in(found)[0]) == ("dna", "GTR", "pos12")


def test_names_and_sequences_in_two_columns_of_a_sheet():
    rows = [["name", "sequence"], ["ant", "ACGT"], ["bee", "ACGT"], ["cat", "ACGA"]]
    for source in (workbook(One=rows), pd.DataFrame(rows[1:], columns=rows[0])):
        assert read_data(source).sequences == dict(rows[1:])


def test_a_dot_is_the_state_of_the_first_taxon():
    found = ps.read_alignment("species,42,43,44\nhuman,Q,A,P\nhorse,.,.,F\ntuna,.,S,F")
    assert list(found.sequences.values()) == ["000", "001", "011"]


def test_blanks_are_absent_only_beside_ticks():
    found = ps.read_alignment("species,hair,legs\nfish,,0\nfrog,,\nmouse,x,4\nbat,x,2")
    assert list(found.sequences.values()) == ["00", "0?", "14", "12"]
    assert "1 empty cell" in found.notes[-1]


def test_random_tables_of_words_and_digits_are_all_read():
    rng = np.random.default_rng(1)
    kinds = [("no", "yes"), ("red", "blue", "green"), "01", "0246", ("absent", "present"), "012"]
    for _ in range(400):
        taxa = list("ABCDEFG" if rng.random() < 0.5 else [*TAXA, "bat"])[: rng.integers(3, 8)]
        picked = rng.integers(0, len(kinds), rng.integers(2, 7))
        frame = pd.DataFrame(
            {f"Trait {at}": rng.choice(list(kinds[k]), len(taxa)) for at, k in enumerate(picked)},
            pd.Index(taxa, name=rng.choice(["Species", ""])),
        )
        if frame.nunique().isin(range(2, len(taxa))).any():
            text = frame.to_csv(sep=rng.choice([",", "\t", ";"]))
            cells = frame.to_numpy()
            apart = (cells[:, None] != cells).mean(axis=2)
            if not np.array_equal(cells, cells.T):
                assert np.allclose(ps.upgma(text).matrix.values, apart), text


def test_the_mites():
    found = ps.read_alignment(shared_file("alignments/mites.csv"))
    assert (len(found), found.n_sites) == (12, 79)
    assert ps.parsimony(found, "spr").score == 139


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (table().replace("frog,1,1,0,0", "frog,1,1,0"), 'line 4: the row of "frog" has 3 states'),
        (table().replace("frog,1,1,0,0", "frog,1,1,0,0,1"), '"frog" has 5 states for 4'),
        (table(header=()).replace("y,0", "y,#DIV/0!"), '1: "#DIV/0!" stands among digits'),
        (table(taxa=[""] * 5), "row 1 has no name"),
        (table().replace("frog", "shark"), '"shark" is repeated'),
        ("taxon,jaws,mass\na,0,1.5\nb,1,2\nc,1,3\nd,0,2\ne,1,1", '"mass": "1.5" is a measurement'),
        ("taxon,jaws,mass\na,0,15\nb,1,200\nc,1,31\nd,0,2\ne,1,18", "look like measurements"),
        (
            FRAME.T.rename_axis("Derived trait").to_csv(),
            "could be said of its rows or of its columns",
        ),
        (table() + "Weight,2,1,1,1", '"Weight" is no taxon'),
        ("lamprey,red,tiny\nshark,blue,big\nfrog,blue,big", "could be headings or a taxon"),
    ],
)
def test_faults(text, fault):
    for read in (ps.read_alignment, ps.upgma):
        with pytest.raises(ps.InputError, match=fault):
            read(text)


def test_no_random_table_of_characters_becomes_distances():
    rng = np.random.default_rng(0)
    for _ in range(400):
        taxa, traits = int(rng.integers(3, 8)), int(rng.integers(2, 8))
        states = rng.integers(0, rng.integers(2, 4), (taxa, traits))
        states *= np.tri(taxa, traits, -1, dtype=int) if rng.random() < 0.4 else 1
        is_symmetric = taxa == traits and (states == states.T).all()
        if is_symmetric or not np.ptp(states, axis=0).any():
            continue
        frame = pd.DataFrame(states, [f"sp{row}" for row in range(taxa)]).add_prefix("trait")
        expected = {name: "".join(map(str, row)) for name, row in frame.iterrows()}
        assert read_data(frame.to_csv()).sequences == expected
        try:
            assert read_data(frame.to_csv(header=False)).sequences == expected
        except AmbiguousInput:
            found = read_data(frame.to_csv(header=False), read_as="characters, no-header")
            assert found.sequences == expected


def test_no_random_matrix_of_small_distances_becomes_characters():
    rng = np.random.default_rng(0)
    for _ in range(60):
        taxa = int(rng.integers(3, 7))
        half = np.triu(rng.integers(1, rng.integers(2, 6), (taxa, taxa)), 1)
        values, names = half + half.T, [f"sp{row}" for row in range(taxa)]
        assert ps.read_matrix(values).values.tolist() == values.tolist()
        for shape, header, diagonal in itertools.product(SHAPES, [0, 1], "0-"):
            text = written(values, names, shape, rng.choice([",", " ", "\t"]), header, 1, diagonal)
            assert read_data(text).values.tolist() == values.tolist(), text


def test_homework_and_progress_keep_the_names_of_characters(tmp_path):
    traits = table(words=("no", "yes"))
    ps.problem_set("distances", students=["ana"], data=traits).save(tmp_path / "week", ["ipynb"])
    hand = ps.read_problem_set(tmp_path / "week")["ana"]
    (data,) = form_for(hand.problems[0].exercise()).sections[0][1]
    assert [cell.text[0] for cell in data.rows[0][1:]] == [
        f"{n} {t}" for n, t in enumerate(TRAITS, 1)
    ]
    assert [cell.text[0] for cell in data.rows[2]] == ["shark", "yes", "no", "no", "no"]
    ps.distances(traits).practice().save(tmp_path / "progress.json")
    assert json.loads((tmp_path / "progress.json").read_text())["version"] == 2
