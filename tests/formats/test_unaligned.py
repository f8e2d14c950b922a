import io

import pytest
from Bio import SeqIO
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord

import phylostep as ps

WANTED = {"A": "GATTACA", "B": "GATNRCATT"}


@pytest.mark.parametrize(
    "source",
    [
        ">A\ngatt\naca\n\n>B\r\nGATNR CATT\r\n",
        b"\xef\xbb\xbf>A\nGATTACA\n>B\nGATNRCATT",
        "A GATTACA\nB GATNRCATT",
        "GATTACA\ngatnrcatt\n",
        WANTED,
        list(WANTED.values()),
        [SeqRecord(Seq(text), id=name) for name, text in WANTED.items()],
    ],
)
def test_every_form_gives_the_same(source):
    found = ps.read_sequences(source)
    assert (found.sequences, found.kind, found.notes) == (WANTED, "dna", ())


def test_genbank_records_are_named_as_in_its_fasta():
    file, about = io.StringIO(), {"molecule_type": "DNA"}
    records = [
        SeqRecord(Seq(text), f"XX{at}.1", f"XX{at}", "Pan paniscus", annotations=about)
        for at, text in enumerate(WANTED.values())
    ]
    SeqIO.write(records, file, "genbank")
    found = ps.read_sequences(file.getvalue())
    assert found.sequences == {"XX0.1 Pan paniscus": "GATTACA", "XX1.1 Pan paniscus": "GATNRCATT"}


@pytest.mark.parametrize(
    ("texts", "kind"), [(["GAUUACA", "GAUCA"], "rna"), (["MKVLE*", "MK*BZXE"], "protein")]
)
def test_rna_and_proteins_with_stops(texts, kind):
    found = ps.read_sequences(texts)
    assert (found.kind, list(found.letters)) == (kind, texts)


@pytest.mark.parametrize(
    ("source", "letters", "words"),
    [
        (["AC-GT", "A-GT-"], ("ACGT", "AGT"), "came with 3 gaps, which we removed"),
        (["AC.GT", "A?GTTTT"], ("ACGT", "AGTTTT"), "came with 2 gaps and ?s"),
        (["ACGT-", ".{AG}..A"], ("ACGT", "ARGTA"), "came with 1 gap,"),
    ],
)
def test_gaps_are_removed_with_a_word(source, letters, words):
    found = ps.read_sequences(source)
    assert found.letters == letters
    assert words in found.notes[-1]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (">a\nACGT\n>b\n>c\nACG", '"b" has no letters'),
        (">a\nACGT\n>a\nACG", 'the name "a" is repeated'),
        (">a\nACGTACGT\n>b\nAC$G", 'sequence "b", site 3: "\\$" has no meaning in DNA'),
        ({"a": "0101", "b": "011"}, "holds characters, not sequences"),
        ("(a,b,c);", "holds a tree"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(ps.InputError, match=message):
        ps.read_sequences(source)


def test_they_can_be_renamed_and_left_out():
    changed = ps.examples.short_unaligned.without("ant", "bee", "wasp").rename({"fly": "gnat"})
    assert changed.sequences == {"gnat": "CATTGCTGT", "moth": "CATTGCGT"}
