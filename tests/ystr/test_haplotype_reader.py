from pathlib import Path

import pandas as pd
import pytest
from shared_files import shared_file

from phylostep.data.errors import InputError
from phylostep.formats.haplotypes import read_haplotypes

PROJECT = Path(__file__).with_name("surname_project.csv")
CLEAN = "ID,DYS19,DYS385,DYS458\nA,15,11-14,17.2\nB,14,13-13,\n"


def contents(source):
    return read_haplotypes(source).to_pandas().to_dict("index")


def test_a_surname_projects_table():
    table = read_haplotypes(PROJECT)
    assert table.labels == ("K101", "K102", "K103", "K104")
    assert table.columns["Name"] == ("Müller", "Müller", "O'Neil", "Rossi")
    assert " ".join(f"{name}={call}" for name, call in contents(PROJECT)["K104"].items()) == (
        "Name=Rossi Country=Italia DYS393=14 DYS390=23 DYS19=15-16 DYS391=10 DYS385a=14 DYS385b=14"
        " DYS439=0 DYS389I=12 DYS392=11 DYS389II=28 DYS458=17 DYS464=12-13-13-14-14 Y-GATA-H4="
    )
    assert contents(table.to_pandas()) == contents(PROJECT) == contents(pd.read_csv(PROJECT))


@pytest.mark.parametrize(
    "source",
    [
        "ID;DYS19;DYS385;DYS458\nA;15,0;11,14;17,2\nB;14;13;--\n",
        "Our results\n\nid\tdys 394\tDYS385a\tDYS385b\tdys_458\n"
        "A\t15\t14\t11\t17.2\n\nB\t14\t13\t13\n",
        'Sample Name,DYS19/394,DYS385 a/b,DYS458,DYS426\nA," 15","11, 14",17.2,\nB,14,13/13,n/a,\n',
        "Kit,19,385a,385b,458\nA,15,11,14,17.2\nB,14,13,13,?\n",
        "ID DYS19 DYS385 DYS458\nA 15 11-14 17.2\nB 14 13-13 -\n",
        "Kit Number  DYS19  DYS385  DYS458\nA  15  11-14  17.2\nB  14  13-13  -\n",
        "| ID | DYS19 | DYS385 | DYS458 |\n|--|--|--|--|\n"
        "| A | 15 | 11-14 | 17.2 |\n| B | 14 | 13 | |",
        "DYS19\tDYS385.1\tDYS385.2\tDYS458\nA\t15\t11\t14\t17.2\nB\t14\t13\t13\tNA\n",
        'ID,DYS19,DYS394,DYS385,DYS458\nA,15,15,14-Nov,17.2\nB,,14,"=""13-13""",\n',
        "Marker,A,B\nDYS19,15,14\nDYS385,11-14,13-13\nDYS458,17.2,\n",
        "Sample Name,Marker,Allele 1,Allele 2\nA,DYS19,15,\nA,DYS385,11,14\nA,DYS458,17.2,\n"
        "B,DYS19,14,\nB,DYS385,13,\n",
        "ID,DYS19,DYS385,DYS458\nGroup 1\nMIN,14,11-13,17\nMAX,15,13-14,17\nMODE,14,11-13,17\n"
        "A,15,11-14,17.2\nID,DYS19,DYS385,DYS458\nB,14,13-13,\n",
        CLEAN + "Total,29,,17.2\n",
        CLEAN.encode("utf-16"),
        [["ID", "DYS19", "DYS385", "DYS458"], ["A", 15, "11-14", 17.2], ["B", 14, 13, None]],
        {"ID": ["A", "B"], "DYS19": [15.0, 14], "DYS385": ["11-14", "13"], "DYS458": [17.2, None]},
    ],
)
def test_however_it_is_saved_it_is_the_same_table(source):
    assert contents(source) == contents(CLEAN)


@pytest.mark.parametrize(
    ("spellings", "name"),
    [
        ("DYS394|DYS19 (DYS394)|dys19**|DYS 19", "DYS19"),
        ("DYS389i|DYS389-1|DYS389 I|DYS389_1", "DYS389I"),
        ("DYS389ii|DYS389-2|DYS389.II", "DYS389II"),
        ("DYS389II-I|DYS389b", "DYS389II−I"),
        ("YGATAH4|Y GATA H4|GATA_H4|H4", "Y-GATA-H4"),
        ("Y-GATA-C4", "DYS635"),
    ],
)
def test_spellings_of_a_marker(spellings, name):
    for spelling in spellings.split("|"):
        assert [marker.name for marker in read_haplotypes(f"ID,{spelling}\nA,14").markers] == [name]


def test_repeated_surnames_are_numbered():
    table = read_haplotypes("Surname,DYS19\nLee,14\nLee,15\nLee (2),15\nMax,14\nMin,14")
    assert table.labels == ("Lee", "Lee (3)", "Lee (2)", "Max", "Min")
    assert table.notes == ("Names that occur more than once were numbered: Lee.",)


def test_a_count_is_neither_a_name_nor_a_marker():
    table = read_haplotypes("n,DYS19,Origin\n1,14,Crete\n2,15,Crete")
    assert (table.labels, len(table.markers)) == (("S1", "S2"), 1)
    assert table.columns == {"n": ("1", "2"), "Origin": ("Crete", "Crete")}
    assert "name no marker: n." in table.notes[1]


def test_what_is_left_out_or_suspect_is_said():
    notes = read_haplotypes("ID,DYS19,DYS438,DYS426\nA,14,10,\nB,,,\nC,14,22,\nD,15,10,").notes
    assert [note.split(": ")[1] for note in notes] == ["B.", "DYS426.", "DYS438 = 22 in C."]


def test_one_copy_left_blank_stays_blank():
    assert contents("ID,DYS385a,DYS385b\nA,13,\nB,13,14")["A"] == {"DYS385a": "13", "DYS385b": ""}


@pytest.mark.parametrize("cell", ["OL", "1x", "-1", "14.7", "140", "99", "11.14", "14-"])
def test_an_unreadable_value_is_named_by_sample_and_marker(cell):
    with pytest.raises(InputError, match=f'sample "B", marker DYS385: "{cell}" is not a number'):
        read_haplotypes(f"ID,DYS19,DYS385\nA,14,11-14\nB,14,{cell}")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("ID,DYS385\nA,2014-11-01", "looks like a date"),
        ("ID,DYS385\nA,11/14/26", "looks like a date"),
        ("DYS19,DYS390\n14,24\n14,?!", "line 3, marker DYS390"),
        ("ID,DYS385,DYS19\nA,11-14,14\nB,11,14,14", 'line 3: the row of "B" has 4 cells'),
        ("ID DYS19 DYS390\nA 14 24\nB 24", "write - for a blank"),
        ("ID,DYS19,DYS394\nA,14,15", "DYS19 and DYS394 are all DYS19"),
        (",A,B\nA,0,19\nB,19,0", "no column headed by the name of a Y-STR marker"),
        ("ID,DYS19\nA,", "no results"),
        ("ID,DYS19\n" + "A,14\n" * 10_001, "more than 10,000 samples"),
        (3, "not a table of haplotypes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_other_mistakes_name_their_cause(source, message):
    with pytest.raises(InputError, match=message):
        read_haplotypes(source)


@pytest.mark.parametrize(
    ("name", "samples", "markers", "first", "others"),
    [
        ("danes_counts.tsv", 136, 10, "S1", ["n"]),
        ("ftdna_layout.csv", 33, 15, "G12552", ["Haplogroup"]),
        ("haplogroup_g_322.csv", 322, 16, "G12552", ["SNP", "Haplogroup"]),
        ("haplogroup_g_828_with_blanks.csv", 828, 21, "3629", ["Reference", "SNP", "Haplogroup"]),
        ("kgp7_minimal.tsv", 7, 9, "NA18530", []),
    ],
)
def test_real_tables(name, samples, markers, first, others):
    table = read_haplotypes(shared_file(f"haplotypes/{name}"))
    found = len(table), len(table.markers), table.labels[0], list(table.columns)
    assert found == (samples, markers, first, others)
