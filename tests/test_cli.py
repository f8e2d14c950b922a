import io
import sys

import pytest
from random_trees import clades_of

import phylostep as ps
from phylostep.cli import main
from phylostep.cli.lab import copy_lessons

TABLE = ",A,B,C,D\nA,0,4,5,10\nB,4,0,7,12\nC,5,7,0,9\nD,10,12,9,0\n"
NEWICK = "((A:1,B:3):2,C:2,D:7);\n"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "distances.csv"
    path.write_text(TABLE)
    return path


def test_nj_prints_newick(table, capsys):
    assert main(["nj", str(table)]) == 0
    assert capsys.readouterr().out == NEWICK


def test_nj_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TABLE.encode())))
    assert main(["nj", "-"]) == 0
    assert capsys.readouterr().out == NEWICK


def test_nj_saves_by_suffix(table, tmp_path, capsys):
    assert main(["nj", str(table), "-o", str(tmp_path / "tree.nwk")]) == 0
    assert (tmp_path / "tree.nwk").read_text() == NEWICK
    assert main(["nj", str(table), "-o", str(table)]) == 1
    assert "is the input" in capsys.readouterr().err
    assert main(["nj", str(table), "-o", str(tmp_path / "tree.doc")]) == 1
    assert ".nwk" in capsys.readouterr().err
    assert table.read_text() == TABLE


def test_bad_input_is_a_message_and_not_a_traceback(table, capsys):
    table.write_text(TABLE.replace("C,5,7", "C,5,8"))
    assert main(["nj", str(table)]) == 1
    message = capsys.readouterr().err
    assert all(part in message for part in ("distances.csv", '"B"', '"C"', "7", "8"))


def test_lessons_are_never_copied_over_a_students_work(tmp_path):
    copy_lessons(tmp_path / "lessons")
    lesson = tmp_path / "lessons/02-upgma.ipynb"
    assert "UPGMA" in lesson.read_text(encoding="utf-8")
    lesson.write_text("my answers")
    copy_lessons(tmp_path / "lessons")
    assert lesson.read_text() == "my answers"


@pytest.mark.parametrize(("options", "view"), [([], "lab/tree"), (["--voila"], "voila/render")])
def test_a_folder_from_before_the_course_is_kept_and_opens_on_the_start_page(
    options, view, tmp_path, monkeypatch
):
    earlier, started = tmp_path / "01-neighbor-joining.ipynb", []
    earlier.write_text("my answers")
    monkeypatch.setattr("phylostep.cli.lab._serve", started.extend)
    assert main(["lab", *options, str(tmp_path), "--port=8890"]) == 0
    assert started[-2:] == [f"--LabApp.default_url=/{view}/00-start.ipynb", "--port=8890"]
    assert earlier.read_text() == "my answers"
    assert (tmp_path / "03-neighbor-joining.ipynb").is_file()


def test_a_bootstrap_is_rooted_with_each_support_on_its_own_branch(tmp_path, capsys):
    dna, path = ps.examples.mitochondrial_dna, tmp_path / "dna.fasta"
    path.write_text("".join(f">{name}\n{bases}\n" for name, bases in dna.sequences.items()))
    assert main(["bootstrap", str(path), "--replicates", "20", "--outgroup", "Chimp"]) == 0
    clades, taxa = clades_of(ps.read_tree(capsys.readouterr().out)), frozenset(dna.labels)
    assert taxa - {"Chimp"} in clades
    for group, support in ps.bootstrap(dna, 20).support.values:
        assert float(clades[taxa - set(group) if "Chimp" in group else frozenset(group)]) == support


def test_other_methods_and_rooting(table, capsys):
    assert main(["single-linkage", str(table)]) == main(["nj", str(table), "--outgroup", "D"]) == 0
    assert capsys.readouterr().out.split() == [
        "(((A:2,B:2):0.5,C:2.5):2,D:4.5);",
        "(((A:1,B:3):2,C:2):3.5,D:3.5);",
    ]


def test_a_model_that_does_not_exist_is_refused_even_with_a_matrix(table, capsys):
    with pytest.raises(SystemExit):
        main(["nj", str(table), "--model", "k3p"])
    assert "k2p" in capsys.readouterr().err


def test_commands_on_a_tree_say_their_result(tmp_path, capsys):
    one, other, fasta = (tmp_path / name for name in ("one.nwk", "other.nwk", "four.fasta"))
    one.write_text("((a,b),(c,d));")
    other.write_text("((a,c),(b,d));")
    fasta.write_text(">a\nAG\n>b\nAT\n>c\nCG\n>d\nCT\n")
    for command, said in [
        (["fitch", one, fasta], "Score 3."),
        (["sankoff", one, fasta], "Score 7.5."),
        (["sankoff", one, fasta, "equal"], "Score 3."),
        (["compare", one, other], "The Robinson-Foulds distance is 2."),
    ]:
        assert main(list(map(str, command))) == 0
        assert capsys.readouterr().err.startswith(said)
    assert main(["distances", str(fasta), "--model", "differences"]) == 0
    assert capsys.readouterr().out.split()[:2] == [",a,b,c,d", "a,0.0,1.0,1.0,2.0"]


def test_an_alignment_with_a_model_and_a_bootstrap(tmp_path, capsys):
    path = tmp_path / "four.fasta"
    path.write_text(">a\nAAAAAAAA\n>b\nAAAAAAAA\n>c\nCCCCCCCC\n>d\nCCCCCCCC\n")
    assert main(["upgma", str(path), "--model", "differences"]) == 0
    printed = capsys.readouterr()
    assert printed.out == "((a:0,b:0):4,(c:0,d:0):4);\n"
    assert "number of differences" in printed.err
    assert main(["bootstrap", str(path), "--replicates", "10"]) == 0
    assert capsys.readouterr().out == "((a:0,b:0)100:1,c:0,d:0);\n"


@pytest.mark.parametrize(
    ("command", "title"),
    [
        ("nj --outgroup D", "The finished tree"),
        ("upgma --midpoint", "The finished tree"),
        ("nj", "The finished tree"),
        ("nj --outgroup D --step 3", "The rooted tree"),
        ("nj --outgroup D --step 1", "The tree"),
    ],
)
def test_a_picture_shows_the_result_unless_a_step_is_asked_for(command, title, table, tmp_path):
    assert main([*command.split(), str(table), "-o", str(tmp_path / "tree.svg")]) == 0
    assert f": {title}</title>" in (tmp_path / "tree.svg").read_text(encoding="utf-8")


def test_a_saved_run_is_read_from_standard_input(table, tmp_path, monkeypatch, capsys):
    assert main(["nj", str(table), "-o", str(tmp_path / "run.json")]) == 0
    piped = io.BytesIO((tmp_path / "run.json").read_bytes())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped))
    assert main(["load", "-"]) == 0
    assert capsys.readouterr().out == NEWICK


def test_what_is_no_saved_run_is_called_by_where_it_came_from(monkeypatch, capsys):
    piped = io.BytesIO(b"{}")
    piped.name = "<stdin>"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped))
    assert main(["load", "-"]) == 1
    assert "standard input is not a saved run" in capsys.readouterr().err


def test_redirected_output_is_utf_8_whatever_the_systems_encoding(table, monkeypatch):
    table.write_text(TABLE.replace("A", "Łódź"), encoding="utf-8")
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    assert main(["nj", str(table)]) == 0
    assert main(["nj", str(table), "--outgroup", "Kraków"]) == 1
    assert "Łódź".encode() in sys.stdout.buffer.getvalue()
    assert "Łódź".encode() in sys.stderr.buffer.getvalue()
