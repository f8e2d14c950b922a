"""Sequences as they are downloaded: partial, on either strand, circular, or the wrong gene."""

from random import Random

import pytest
from align.indels import Family, family
from Bio.Seq import reverse_complement

import phylostep as ps
from phylostep.methods.align import merging
from phylostep.methods.align.strands import opposite_strands

GENE = family("dna", 6, 600, 0.1, 7)


def junk(length, seed=0, weights=None):
    return "".join(Random(seed).choices("ACGT", weights, k=length))


def said(run):
    return " ".join(run.steps.notes)


def test_partial_sequences_are_not_torn_apart():
    parts = {
        "s1": slice(0, 200),
        "s2": slice(380, None),
        "s3": slice(150, 420),
        "s4": slice(60, 130),
    }
    cut = Family(*({n: each[parts.get(n, slice(None))] for n, each in d.items()} for d in GENE))
    run = ps.align(cut.sequences)
    rows = run.alignment.sequences
    assert cut.recovered(rows) > 0.97
    assert all(len(rows[name].strip("-")) < 1.15 * len(cut.sequences[name]) for name in parts)
    assert run.steps.notes == ()


@pytest.mark.parametrize("names", [["s1"], ["s2", "s5"]])
def test_the_fewer_are_turned_round_and_named(names):
    given = GENE.sequences | {name: reverse_complement(GENE.sequences[name]) for name in names}
    run = ps.align(given)
    assert run.alignment.sequences == ps.align(GENE.sequences).alignment.sequences
    assert [name for name in given if f'"{name}"' in said(run)] == names
    assert "opposite strand" in run.steps[0].sentence
    assert run.sequences.sequences == given


def test_rna_and_ambiguity_codes_are_turned_too():
    rna = {name: f"RKB{text}".replace("T", "U") for name, text in GENE.sequences.items()}
    given = rna | {"s3": reverse_complement(rna["s3"]).replace("T", "U")}
    assert ps.align(given).alignment.sequences["s3"].replace("-", "") == rna["s3"]


def test_a_relative_too_distant_for_its_words_to_tell_is_turned():
    sequences = family("dna", 5, 200, 0.4, 1).sequences
    given = sequences | {"s2": reverse_complement(sequences["s2"])}
    assert opposite_strands(ps.read_sequences(given)) == set()
    assert ps.align(given).alignment.sequences["s2"].replace("-", "") == sequences["s2"]


@pytest.mark.parametrize("settings", [{}, {"gap": -1}])
def test_an_unrelated_sequence_is_named_and_spoils_no_other(settings):
    run = ps.align(GENE.sequences | {"stray": junk(600)}, **settings)
    assert 'The likeness of "stray" to the rest is no more than chance' in run.steps[-1].sentence
    assert "do not trust" in run.steps[-2].sentence
    assert "strand" not in said(run)
    alone = ps.align(GENE.sequences, **settings).alignment.sequences
    assert GENE.recovered(run.alignment.sequences) == GENE.recovered(alone)
    assert '"stray"' in " ".join(ps.neighbor_joining(run).steps.notes)


def test_being_rich_in_a_and_t_is_not_taken_for_being_related():
    assert "chance" in said(ps.align([junk(700, seed, [4, 1, 1, 4]) for seed in range(3)]))


def test_long_sequences_with_nothing_in_common_are_refused(monkeypatch):
    monkeypatch.setattr(merging, "MOST_CELLS", 200_000)
    with pytest.raises(ps.InputError, match='likeness of "stray" to the rest is too slight'):
        ps.align(GENE.sequences | {"stray": junk(600)})


CIRCLES = family("dna", 4, 1500, 0.05, 2).sequences


@pytest.mark.parametrize("name", ["s1", "s3"])
def test_a_circular_genome_is_started_where_the_others_start(name):
    text = CIRCLES[name]
    run = ps.align(CIRCLES | {name: reverse_complement(text[500:] + text[:500])})
    assert [each for each in CIRCLES if f'"{each}" at its base' in said(run)] == [name]
    assert (text + text).find(run.alignment.sequences[name].replace("-", "")[40:]) < 80
    assert run.alignment.n_sites < ps.align(CIRCLES).alignment.n_sites + 20


def test_a_part_that_lies_across_the_start_is_named():
    run = ps.align(CIRCLES | {"loop": CIRCLES["s2"][-250:] + CIRCLES["s2"][:300]})
    assert said(run).endswith('aligned on one side only. Check "loop".')


@pytest.mark.parametrize(
    "texts",
    [["A", "C", "G"], ["A" * 90, "A" * 70, "A" * 80], ["N" * 50, junk(60), "N"], [junk(80)] * 4],
)
@pytest.mark.parametrize("guide", ["upgma", "nj"])
def test_odd_sequences_keep_their_letters_and_can_be_stepped(texts, guide):
    run = ps.align(texts, guide=guide)
    assert [row.replace("-", "") for row in run.alignment.sequences.values()] == texts
    assert all(step.sentence for step in run.steps)


@pytest.mark.parametrize(
    ("texts", "settings", "message"),
    [
        (["ACGT"], {}, '"A" is the only sequence'),
        (["ACGT"] * 501, {}, "There are 501 sequences, and 500 is the most"),
        (["AC", "A" * 50_001, "AC"], {}, '"B" has 50,001 letters, and 50,000 is the most'),
        (["A" * 40_000] * 26, {}, "1,040,000 letters in all, and 1,000,000 is the most"),
        (["AC" * 500] * 3, {"match": 999.123457, "gap": -1}, "too many digits"),
        (["AC"] * 3, {"local": True}, "A local alignment is of two sequences"),
        (["AC"] * 3, {"matrix": "  A C\nA 1 0\nC -1 1"}, "Make it symmetric"),
    ],
)
def test_refusals(texts, settings, message):
    with pytest.raises(ps.InputError, match=message):
        ps.align(texts, **settings)
