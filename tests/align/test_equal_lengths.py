"""Sequences that have one length without being aligned, and adding Align to any."""

import random

import pytest
from align.indels import AMINO_ACIDS
from Bio.Seq import reverse_complement

import phylostep as ps
from phylostep.api.app import Selection
from phylostep.cli import main

TREE = "((a:0.03,b:0.03):0.05,(c:0.03,d:0.03):0.05,(e:0.03,f:0.03):0.05);"
GENES = ps.simulate(TREE, sites=700, seed=1).sequences
BARCODES = {name: text[:658] for name, text in GENES.items()}
FAULTS = {
    "reversed": (lambda text: reverse_complement(text[:658]), "is on the opposite strand to"),
    "reversed and shifted": (lambda text: reverse_complement(text[9:667]), "opposite strand"),
    "shifted by one": (lambda text: text[1:659], "is shifted against"),
    "shifted from the middle": (lambda text: text[:330] + text[333:661], "is shifted against"),
}


def fasta(sequences):
    return "".join(f">{name}\n{text}\n" for name, text in sequences.items())


def spoilt(fault, name="c"):
    return BARCODES | {name: FAULTS[fault][0](GENES[name])}


def links(app):
    return {each["title"]: each["state"] for each in app.menus()["links"]}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", "acf")
def test_they_are_refused_by_name_until_aligned_or_vouched_for(fault, name):
    data = spoilt(fault, name)
    for method in (ps.neighbor_joining, ps.parsimony):
        with pytest.raises(ps.InputError, match=FAULTS[fault][1]) as refusal:
            method(data)
        assert f'"{name}"' in str(refusal.value)
    assert ps.read_alignment(data, read_as="aligned").sequences == data
    assert ps.compare(ps.neighbor_joining(ps.align(data)), TREE).robinson_foulds == 0


def test_a_shifted_protein_is_refused():
    text = "".join(random.Random(1).choices(AMINO_ACIDS, k=130))
    with pytest.raises(ps.InputError, match="shifted"):
        ps.read_alignment({"a": text[:120], "b": text[:120], "c": text[4:124]})


def test_the_command_refuses_them_and_a_run_that_was_vouched_for_loads(tmp_path, capsys):
    file, saved = tmp_path / "barcodes.fasta", tmp_path / "run.json"
    file.write_text(fasta(spoilt("reversed")))
    assert main(["nj", str(file)]) != 0
    assert "--read-as aligned" in capsys.readouterr().err
    assert main(["nj", str(file), "--read-as", "aligned", "-o", str(saved)]) == 0
    assert len(ps.bootstrap(ps.load(saved), replicates=2).replicates) == 2


@pytest.mark.parametrize("letters", ["ACGT", "AT", "AAAAAAATTC", "ACGTN", AMINO_ACIDS])
def test_unrelated_sequences_are_still_an_alignment(letters):
    chance = random.Random(2)
    for sites in (1, 9, 25, 30, 60, 200, 3000) * 5:
        rows = {name: "".join(chance.choices(letters, k=sites)) for name in "abcde"}
        kind = "protein" if letters == AMINO_ACIDS else "dna"
        assert ps.read_alignment(rows, kind=kind).sequences == rows


@pytest.mark.parametrize(
    "rows",
    [
        ["A" * 100, "T" * 100],
        ["ACGT" * 50, "CGTA" * 50],
        ["A" * 50 + "G" * 50, "C" * 50 + "T" * 50],
        [GENES["a"] + "-", "-" + GENES["a"]],
    ],
    ids=["one letter", "repeats", "blocks", "with gaps"],
)
def test_made_up_patterns_and_anything_with_gaps_are_taken_as_given(rows):
    assert list(ps.read_alignment(rows).sequences.values()) == rows


def test_the_app_aligns_them_unasked():
    app = Selection()
    app.read("barcodes.fasta", fasta(spoilt("reversed")))
    assert links(app)["Align"] == "made"
    assert ps.compare(app.start(), TREE).robinson_foulds == 0
    assert any("opposite strand" in note for note in app.start().steps.notes)


@pytest.mark.parametrize("method", ["Neighbor joining", "Maximum parsimony"])
def test_align_can_be_added_to_any_sequences_and_removed(method):
    app = Selection()
    app.read("barcodes.fasta", fasta(BARCODES | {"c": GENES["c"][:600] + GENES["c"][603:661]}))
    app.pick("tool", method)
    assert list(links(app).items())[1] == ("Align", "offered")
    plain = app.menus()["python"]
    app.pick("link", "align")
    assert "---" in app.start().alignment.sequences["c"]
    assert app.menus()["panel"]["canRemove"]
    app.start().set(trim="ends")
    app.keep_changes()
    app.pick("link", "method")
    names = {"data": app.chain.links["data"].made.value, "ps": ps}
    exec(app.menus()["python"].split("beside the notebook.")[1], names)
    assert names["aligned"].alignment.n_sites == 658
    assert names["run"].tree.to_newick() == app.start().tree.to_newick()
    app.read("other.fasta", fasta(BARCODES))
    assert links(app)["Align"] == "offered"
    app.pick("source", "barcodes.fasta")
    assert links(app)["Align"] == "made"
    app.pick("remove", "align")
    assert (links(app)["Align"], app.menus()["python"]) == ("offered", plain)


def test_align_is_not_offered_for_distances_or_characters():
    app = Selection()
    assert "Align" not in links(app)
    app.read(None, ">a\n0101\n>b\n0110\n>c\n1110")
    assert links(app)["Tree"] == "made"
    assert "Align" not in links(app)


@pytest.mark.parametrize("text", ["GATTACA\nGCATGCT", "gattaca\r\n\r\ngcatct\r\n"])
def test_two_pasted_sequences_need_no_names(text):
    app = Selection()
    app.read(None, text)
    app.pick("link", "align")
    assert app.start().alignment.sequences == ps.align(text.split()).alignment.sequences
