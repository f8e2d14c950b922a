"""The steps of a progressive alignment, its trimming, its files, and what it leads to."""

import io
from dataclasses import replace
from xml.etree import ElementTree

import contract
import pytest
from align.indels import family
from Bio import AlignIO
from frames import assert_every_line_is_true

import phylostep as ps
from phylostep.api.app import Selection
from phylostep.api.inputs import ALIGNMENT, TREE
from phylostep.cli import main
from phylostep.exports.downloads import downloads
from phylostep.methods.align import METHOD
from phylostep.methods.distance_input import DISTANCES
from phylostep.stepping.discovery import every_method
from phylostep.views.frames import encode_frames

SHORT, APES = ps.examples.short_unaligned, ps.examples.unaligned_mitochondrial_dna
RAGGED = {"a": "GGGACGTTTACGTA", "b": "ACGTACGTA", "c": "ACGTACGTAC"}


def fasta(sequences):
    return "".join(f">{name}\n{text}\n" for name, text in sequences.items())


def shown(step):
    panel = step.panels[0]
    rows = panel.alignment.sequences
    return {name: rows[name] for name in (panel.alignment.labels[row] for row in panel.rows)}


@pytest.mark.parametrize(
    "check",
    [check for check in contract.CHECKS if check is not contract.is_practised_and_printed],
    ids=lambda check: check.__name__,
)
def test_many_sequences_keep_the_contract_too(check, tmp_path):
    """Only two sequences can be practised."""
    check(replace(METHOD, examples=("short_unaligned",)), tmp_path)


def test_profiles_merge_and_a_gap_once_made_stays():
    steps = ps.align(SHORT).steps
    assert shown(steps[4]) == {"ant": "G-ATTACAGT", "wasp": "GCATTACAGT"}
    assert shown(steps[-3]) == {
        "ant": "G-ATTACAGT",
        "wasp": "GCATTACAGT",
        "bee": "G-AT--CAGT",
        "fly": "CATTGCTGT",
        "moth": "CATTGC-GT",
    }
    merged = steps[-2]
    assert shown(merged) == shown(steps[-3]) | {"fly": "-CATTGCTGT", "moth": "-CATTGC-GT"}
    assert "needs 1 new gap" in merged.sentence
    assert "Earlier gaps, in 4 columns, stay where they are" in merged.sentence
    cells = [(row, column) for row in range(5) for column in range(10)]
    assert [cell for cell in cells if merged.panels[0].counted_by(*cell)] == [(3, 0), (4, 0)]
    assert "column 2 = (the pairs' scores) / pairs = [4 × (−1) + 2 × 1] / 6 ≈ −0.3" in repr(merged)


def test_conservation_is_the_share_of_the_commonest_letter():
    last = ps.align(SHORT).steps[-1]
    bars = last.panels[0].bars
    assert [bars.cell(column).value for column in range(5)] == [60, 60, 100, 100, 80]
    assert "agree in 5 of the 10 columns" in last.sentence


@pytest.mark.parametrize("data", [APES, family("protein", 4, 60, 0.4, 1).sequences])
def test_every_line_is_true(data):
    assert_every_line_is_true(ps.align(data, trim="gappy"), tolerance=0.6, relative=0.01)


def test_both_groups_are_on_show_however_many_there_are():
    walk = ps.align(family("dna", 30, 80, 0.1, 1).sequences).steps
    batch = encode_frames(walk, [len(walk) - 2])
    panel = batch["parts"][batch["frames"][len(walk) - 2]["panels"][0]]
    assert 0 < len(panel["secondGroup"]) < len(panel["nodes"]) == 12
    assert len(panel["overview"]) == 30


@pytest.mark.parametrize("position", [0, 1, 2, -3, -2, -1])
def test_a_step_is_a_slide(position, tmp_path):
    run = ps.align(APES, trim="ends")
    run.go_to(position)
    run.save(tmp_path / "step.svg")
    assert run.step.title in "".join(ElementTree.parse(tmp_path / "step.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("settings", "rows", "words"),
    [
        ({"trim": "ends"}, "ACGTTTACGTA ACG--TACGTA ACG--TACGTA", "4 columns at the ends"),
        (
            {"trim": "gappy"},
            "ACGTACGTA ACGTACGTA ACGTACGTA",
            "1–3, 7–8 and 15. That leaves 9 of 15",
        ),
        (
            {"trim": "gappy", "most_gaps": 70},
            "GGGACGTTTACGTA- ---ACG--TACGTA- ---ACG--TACGTAC",
            "nothing is trimmed",
        ),
    ],
)
def test_trimming_says_what_went(settings, rows, words):
    run = ps.align(RAGGED, gap=-1, gap_open=-2, ends="free", **settings)
    assert " ".join(run.alignment.sequences.values()) == rows
    assert all(words in each for each in (run.alignment.notes[-1], run.steps[-1].sentence))
    assert run.score == ps.align(RAGGED, gap=-1, gap_open=-2, ends="free").score


def test_trimming_that_would_leave_nothing_is_refused():
    whole = family("dna", 2, 300, 0.01, 1).sequences["s1"]
    with pytest.raises(ps.InputError, match="trimming would leave nothing"):
        ps.align([whole, whole[:100], whole[200:]], trim="gappy", most_gaps=0)


def test_the_widgets_menu_trims_without_aligning_again():
    before = ps.align(APES).steps
    after = before.with_setting("trim", "ragged ends")
    assert after.done is before.done
    assert after.alignment.sequences == ps.align(APES, trim="ends").alignment.sequences
    assert after.same_place(before, len(before) - 1) == len(after) - 1
    assert [each.name for each in after.controls] == ["guide", "trim", "most_gaps"]


NAMES = ["XX1.1 Homo sapiens (cytb), partial; 5' end", "a b", "a_b", "7", "Ærø[x]"]


@pytest.mark.parametrize("kind", ["dna", "rna", "protein"])
@pytest.mark.parametrize(
    ("suffix", "format_"), [("fasta", "fasta"), ("phy", "phylip-relaxed"), ("nex", "nexus")]
)
def test_files_are_read_back_by_us_and_by_biopython(suffix, format_, kind, tmp_path, capsys):
    texts = family("protein" if kind == "protein" else "dna", 5, 70, 0.2, 1).sequences.values()
    texts = [text + ("X*" if kind == "protein" else "NR") for text in texts]
    texts = [text.replace("T", "U") for text in texts] if kind == "rna" else texts
    run, path = ps.align(dict(zip(NAMES, texts, strict=True))), tmp_path / f"out.{suffix}"
    run.save(path)
    names, rows = NAMES, list(run.alignment.sequences.values())
    if suffix == "phy":
        names = ["XX1.1_Homo_sapiens_cytb_partial_5_end", "a_b_", "a_b", "7", "Ærø_x_"]
    assert ("they became _" in capsys.readouterr().err) == (suffix == "phy")
    ours = ps.read_alignment(path)
    assert (ours.kind, ours.sequences) == (kind, dict(zip(names, rows, strict=True)))
    theirs = AlignIO.read(io.StringIO(path.read_text(encoding="utf-8")), format_)
    assert [str(record.seq) for record in theirs] == rows
    assert [record.description if suffix == "fasta" else record.id for record in theirs] == names


def test_the_download_menu_has_the_three_files_and_says_where_names_change():
    def offered(data):
        files = downloads(ps.align(data).steps, 0)[:3]
        return [(each.title, each.offer()["label"]) for each in files]

    assert offered(SHORT) == [("Alignment", each) for each in ("FASTA", "NEXUS", "PHYLIP")]
    assert offered(SHORT.rename({"ant": "red ant"}))[2] == ("Alignment, with _ in names", "PHYLIP")


def test_the_run_feeds_every_method_of_alignments_or_distances():
    run, fed = ps.align(APES), []
    tree = ps.upgma(run.alignment).tree

    def ending(method, wanted, data):
        try:
            return (
                method.function(*(tree if each is TREE else data for each in wanted))
                .steps[-1]
                .sentence
            )
        except ps.InputError as error:
            return str(error)

    for method in every_method():
        wanted = [each for each in method.inputs if not each.is_optional]
        if {ALIGNMENT, DISTANCES} & {*wanted} or method.name == "bootstrap":
            assert ending(method, wanted, run) == ending(method, wanted, run.alignment)
            fed.append(method.name)
    assert {"nj", "parsimony", "fitch", "distances", "bootstrap", "mds"} < set(fed)


def test_the_refusal_of_unaligned_sequences_points_here():
    for data in (APES, fasta(APES.sequences)):
        with pytest.raises(ps.InputError, match=r"ps\.align\(…\) or the command phylostep align"):
            ps.neighbor_joining(data)


def test_the_command_prints_fasta_that_the_next_command_reads(tmp_path, capsys):
    (tmp_path / "in.fasta").write_text(fasta(APES.sequences))
    assert main(["align", str(tmp_path / "in.fasta"), "--trim", "ends"]) == 0
    printed = capsys.readouterr()
    assert printed.out == fasta(ps.align(APES, trim="ends").alignment.sequences)
    assert "We trimmed 5 columns" in printed.err
    assert '"Gorilla" was on the opposite strand' in printed.err
    assert main(["align", str(tmp_path / "in.fasta"), "-o", str(tmp_path / "out.nex")]) == 0
    assert main(["nj", str(tmp_path / "out.nex")]) == 0


def test_in_the_app_an_upload_leads_through_align_to_a_tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "apes.fasta").write_text(fasta(APES.sequences))
    app = Selection()
    app.read("apes.fasta", fasta(APES.sequences))
    links = [(each["title"], each["summary"]) for each in app.menus()["links"][:4]]
    assert links == [
        ("Data", "5 taxa, not aligned"),
        ("Align", "234 sites"),
        ("Distances", "p-distance"),
        ("Tree", "Neighbor joining"),
    ]
    app.pick("link", "align")
    app.start()._set("trim", "ragged ends")
    app.keep_changes()
    app.pick("keep", ["Chimp", False])
    app.pick("link", "method")
    python, names = app.menus()["python"], {}
    assert 'aligned = ps.align(data, trim="ends")' in python
    exec(python, names)
    assert names["run"].tree.to_newick() == app.start().tree.to_newick()
    files = {each.name: each for each in app.files()}
    assert files["alignment.fasta"].content().decode() == fasta(
        names["aligned"].alignment.sequences
    )


def test_the_command_says_that_most_gaps_alone_cuts_nothing(tmp_path, capsys):
    (tmp_path / "ragged.fasta").write_text(fasta(RAGGED))
    assert main(["align", str(tmp_path / "ragged.fasta"), "--most-gaps", "10"]) == 0
    assert "Nothing was cut" in capsys.readouterr().err
