"""Input that could be read as something that it is not."""

import pytest

import phylostep as ps

APES = ",Human,Chimp,Gorilla\nHuman,0,1,5\nChimp,1,0,7\nGorilla,5,7,0"


@pytest.mark.parametrize(
    "text",
    [
        "Bos taurus ACGTAC\nSus scrofa ACGTAA\nMus ACGTTT",
        "Bos taurus acgtac\nSus scrofa acgtaa\nMus acgttt",
        "Bos taurus ACG TAC\nSus scrofa ACG TAA\nMus ACG TTT",
        "Taxon\tLetters\nBos taurus\tACGTAC\nSus scrofa\tACGTAA\nMus\tACGTTT",
        ",1,2,3,4,5,6\nBos taurus,A,C,G,T,A,C\nSus scrofa,A,C,G,T,A,A\nMus,A,C,G,T,T,T",
    ],
)
def test_names_and_headings_are_not_taken_for_sequence(text):
    expected = {"Bos taurus": "ACGTAC", "Sus scrofa": "ACGTAA", "Mus": "ACGTTT"}
    assert ps.read_alignment(text).sequences == expected


def test_labels_never_move_a_name_to_another_taxon():
    assert ps.read_matrix(APES, ["gorilla", "chimp", "human"]).values[1, 2] == 1
    with pytest.raises(ps.InputError, match='rename "Gorilla" to "Human"'):
        ps.read_matrix(APES, ["Gorila", "Chimp", "Human"])


def test_a_list_of_pairs_heeds_its_headings():
    matrix = ps.read_matrix("s1,s2,sites,dist\nA,B,600,0.1\nA,C,598,0.2\nB,C,590,0.3")
    assert matrix.values.max() == 0.3
    with pytest.raises(ps.InputError, match="similarities"):
        ps.read_matrix("s1,s2,identity\nA,B,98\nA,C,95\nB,C,94")


def test_decimal_commas_in_newick_are_not_taken_for_tips():
    with pytest.raises(ps.InputError, match="decimal comma"):
        ps.read_tree("((A:0,15,B:0,25):0,35,C:0,45);")
    assert ps.read_tree("(1:2,3:4,5:1);").labels == ("1", "3", "5")


def test_missing_lengths_are_not_taken_for_zero():
    with pytest.raises(ps.InputError, match="no length"):
        ps.read_tree("((A:1,B),C:1);").distances()
