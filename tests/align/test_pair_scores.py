"""What the keywords mean, what is chosen for the user, and tables of scores as people have them."""

from random import Random

import pandas as pd
import pytest
from Bio.Align import substitution_matrices

import phylostep as ps
from phylostep.methods.align.settings import AlignSettings
from phylostep.methods.align.strands import reverse_complement
from phylostep.methods.align.substitution import BLOSUM62, pairs_in

WORDS = ["GATTACA", "GCATGCT"]
GENE = "".join(Random(0).choices("ACGT", k=200))
PROTEIN = "".join(Random(0).choices("ACDEFGHIKLMNPQRSTVWY", k=60))


def used(sequences, **settings):
    full = ps.align(sequences, **settings).steps.scores.settings
    return full.matrix or (full.match, full.mismatch), full.gap, full.gap_open, full.ends


def test_blosum62_is_the_published_table():
    assert pairs_in(BLOSUM62) == dict(substitution_matrices.load("BLOSUM62").items())


def test_durbins_example():
    """Biological Sequence Analysis, figures 2.5 and 2.6."""
    pair, scores = ["HEAGAWGHEE", "PAWHEAE"], {"matrix": substitution_matrices.load("BLOSUM50")}
    assert ps.align(pair, gap=-8, **scores).score == 1
    local = ps.align(pair, gap=-8, local=True, **scores)
    assert (local.score, list(local.alignment.sequences.values())) == (28, ["AWGHE", "AW-HE"])


def test_what_is_not_given_suits_the_sequences():
    assert used(WORDS) == ((1, -1), -1, 0, "scored")
    assert used(WORDS, match=2, gap_open=-3) == ((2, -1), -1, -3, "scored")
    assert used(WORDS, matrix="BLOSUM 62") == (BLOSUM62, -4, 0, "scored")
    assert used([PROTEIN] * 2) == (BLOSUM62, -1, -11, "free")
    assert used([GENE] * 2, gap=-3)[1:] == (-3, 0, "scored")
    (match, mismatch), gap, gap_open, _ = used([GENE] * 2)
    tenth = used([GENE] * 2, match=match / 10, mismatch=mismatch / 10)
    assert tenth[1:] == (gap / 10, gap_open / 10, "free")


def test_the_first_step_says_what_was_chosen():
    sentence = ps.align(WORDS).step.sentence
    assert "A match scores +1 and a mismatch −1. Each site of a gap scores −1." in sentence
    assert "did not give" in sentence
    assert "did not give" not in ps.align(WORDS, match=1, mismatch=-1, gap=-1).step.sentence
    assert "Henikoff and Henikoff 1992" in ps.align([PROTEIN] * 2).step.sentence


def test_a_fragment_from_the_other_strand_is_turned_and_kept_in_one_piece():
    run = ps.align({"whole": GENE, "part": reverse_complement(GENE[50:130])})
    assert run.alignment.sequences["part"] == "-" * 50 + GENE[50:130] + "-" * 70
    assert "opposite strand" in run.steps.notes[0]


def test_unsure_letters_are_scored_by_a_rule_that_is_said():
    run = ps.align([GENE, "NN" + GENE[2:]], match=1, mismatch=-1, gap=-2)
    assert (run.score, run.steps.notes) == (
        198,
        ("A base that is not known for sure (N) scores 0.",),
    )
    assert "no U, so it is scored as X" in ps.align([PROTEIN, PROTEIN + "U"]).steps.notes[0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"gap": 2}, "a penalty of 2 is written gap=-2"),
        ({"gap_open": 10.5}, "gap_open=-10.5"),
        ({"mismatch": 3}, "mismatch=-3"),
        ({"match": float("nan")}, "match must be a number"),
        ({"match": 2, "matrix": "blosum62"}, "either matrix, or match"),
        ({"local": True, "ends": "scored"}, "leaves the ends out"),
        ({"matrix": "pam250"}, 'no matrix or file "pam250"'),
        ({"matrix": 5}, "must be a table"),
        ({"matrix": [[1, 0], [0, 1]]}, "not a table of scores with letters"),
        ({"matrix": "A C\nA 1 0\nC 0 1"}, "have the letter G"),
        ({"matrix": "A C\nA 1 x\nC 0 1"}, 'line 2, column C: "x" is not a score'),
        ({"matrix": "A C\nA 1 0 4\nC 0 1"}, "line 2: A has 3 scores"),
        ({"matrix": "A C G\nA 1 0 0\nC 0 1\nG 0 0 1"}, "line 3: C has 2 scores"),
        ({"matrix": "A C\nA 1 0\nA 0 1"}, '"A" has two rows'),
        ({"matrix": "A C\nA 1 0"}, "no score for C with C"),
        ({"matrix": "A -\nA 1 -2\n- -2 0"}, "with gap="),
    ],
)
def test_a_wrong_score_is_explained(settings, message):
    with pytest.raises(ps.InputError, match=message):
        ps.align(WORDS, **settings)


ROWS = [[2, -1, -0.5], [-1, 3, -2], [-0.5, -2, 1]]
FRAME = pd.DataFrame(ROWS, index=list("ACG"), columns=list("ACG"))


@pytest.mark.parametrize(
    "matrix",
    [
        FRAME,
        FRAME.loc[list("GAC")],
        FRAME.to_csv(),
        FRAME.to_csv(sep=";", decimal=",", index_label="s").encode("utf-16"),
        FRAME.to_csv(sep="\t", index_label="letter").lower().replace("-", "−"),
        FRAME.to_dict(),
        FRAME.stack().to_dict(),
        "# As NCBI has it, with a comment\n   A  C  G\nA 2 -1 -0.5\nC -1 +3 -2\nG -0.5 -2 1\n",
        "My scores\nA C G\nA 2\nC -1 3\nG -0.5 -2 1",
        "A C G\nA 2 -1 -0.5\nC 3 -2\nG 1",
        ",A,C,G\nA,2,-1,-0.5\nC,,3,-2\nG,,,1",
    ],
)
def test_a_table_reads_the_same_however_it_is_kept(matrix):
    assert pairs_in(AlignSettings(matrix=matrix).matrix) == FRAME.stack().to_dict()


def test_a_saved_run_holds_the_table_of_a_file(tmp_path):
    FRAME.to_excel(tmp_path / "scores.xlsx")
    ps.align(["ACG", "AG"], matrix=tmp_path / "scores.xlsx").save(tmp_path / "run.json")
    (tmp_path / "scores.xlsx").unlink()
    assert ps.load(tmp_path / "run.json").score == 2 - 2 + 1


def test_words_that_could_be_bases_or_amino_acids_need_no_question():
    run = ps.align(["WHAT", "THAW"])
    assert (run.score, run.alignment.kind) == (0, "protein")
    assert "We read them as amino acids" in run.steps.notes[0]
    with pytest.raises(ps.InputError, match='add read_as="dna"'):
        ps.align(["WHAT" * 10, "THAW"])
