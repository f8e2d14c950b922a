from pathlib import Path

import openpyxl
import pytest
from classroom import answer_text, joined
from homework.test_grading import fill_sheet

import phylostep as ps
from phylostep.cli import main
from phylostep.formats.rosters import read_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID
"García, José",101,109,jgarcia
"Smith, John",102,,jsmith
"Smith, John",103,,jsmith2
"Nguyen, T",108,,
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def test_a_later_and_worse_file_costs_nothing():
    homework = ps.problem_set(students=["ed"], seed=1)
    right = joined(homework["ed"].matrix)
    Path("in/ed.json").write_text(answer_text(homework, "ed", right))
    later = answer_text(homework, "ed", {"tree": "A"}, saved="2026-04-01T00:00:00Z")
    Path("in/ed(1).json").write_text(later)
    marks = homework.grade("in")
    assert (marks["ed"].points, marks["ed"].status) == (10, "marked (duplicate)")
    assert "ed, duplicate: ed(1).json: It scores 0. ed.json scores 10" in repr(marks)


def test_untouched_and_uncalculated_sheets_get_a_remedy_and_no_points():
    homework = ps.problem_set(students=["ana", "ben"], seed=1)
    homework.save("set", "xlsx")
    fill_sheet("set/students/ana.xlsx", "in/ana.xlsx", {"round 1, divergence 1": "=19/4"})
    fill_sheet("set/students/ben.xlsx", "in/ben.xlsx", {})
    marks = homework.grade("in")
    assert list(marks.gradebook["Status"]) == ["uncalculated", "blank"]
    assert marks.gradebook["Total"].isna().all()
    assert "1 formula. Open it in Excel" in repr(marks)


def test_students_are_recognised_by_any_identifier(capsys):
    command = ["problems", "nj", "--students", "roster.csv", "--formats", "html"]
    later = CANVAS.replace("108,,", "108,,tnguyen") + '"Smith, John",109,,jsmith3\n'
    for roster in (CANVAS, later):
        Path("roster.csv").write_text(roster, encoding="utf-8")
        assert main(command) == 0
    assert "Added: Smith, John (jsmith3).\n" in capsys.readouterr().out
    homework = ps.read_problem_set("nj")
    assert homework["tnguyen"].student.id == "108"
    for names in (["García, José"], ["josé garcía", "TNguyen"]):
        assert len(homework.add(names)) == 5
    with pytest.raises(ps.InputError, match=r"not clear.*\(jsmith2\)"):
        homework.add(["Smith, John"])


def test_namesakes_are_shown_with_their_ids_and_pdfs_with_instructions():
    pypdf = pytest.importorskip("pypdf")
    homework = ps.problem_set(taxa=4, students=CANVAS, instructions="Due #Monday")
    homework.save("set", "html xlsx pdf")
    answers = joined(homework["jsmith2"].matrix)
    Path("in/a.json").write_text(answer_text(homework, "jsmith2", answers))
    homework.grade("in").save("marks")
    pdf = pypdf.PdfReader("set/students/jsmith2.pdf").pages[0].extract_text()
    sheet = openpyxl.load_workbook("set/students/jsmith2.xlsx")["Problem 1"]["A1"].value
    pages = "set/students/jsmith2.html", "marks/feedback/jsmith2-feedback.html"
    for text in (pdf, sheet, *(Path(page).read_text() for page in pages)):
        assert "Smith, John (jsmith2)" in text
    assert "Smith, John (jsmith)" in Path("marks/report.html").read_text()
    assert "Due #Monday" in pdf


def test_instructions_and_points_are_updated_and_other_changes_named(capsys):
    def run(instructions, setting):
        heading = f'students = ["ana"]\nformats = ["html"]\ninstructions = "{instructions}"'
        Path("w.toml").write_text(f"{heading}\n[[problem]]\n{setting}")
        return main(["problems", "w.toml"])

    assert run("Due Friday", "") == 0
    first = ps.read_problem_set("w")
    Path("in/a.json").write_text(answer_text(first, "ana", joined(first["ana"].matrix)))
    assert run("Due Monday", "points = 4") == 0
    assert "Updated the instructions and points" in capsys.readouterr().out
    assert "Due Monday" in Path("w/students/ana.html").read_text()
    assert "Due Friday" in Path("w/keys/replaced-1/ana.html").read_text()
    assert ps.read_problem_set("w").grade("in")["ana"].points == 4
    assert run("Due Monday", "taxa = 4") == 1
    assert "problem 1 has taxa 5, not 4" in capsys.readouterr().err
    assert main(["grade", "w.toml", "in"]) == 1
    assert "Give the folder that they were saved in, such as w." in capsys.readouterr().err


@pytest.mark.parametrize("heading", ["Student No.", "User ID", "NetID"])
def test_other_headings_for_an_id(heading):
    assert [each.id for each in read_roster(f"Name,{heading}\nJo,1\nJo,2")] == ["1", "2"]


def test_a_title_above_a_plain_list_is_no_student():
    for title in ("Class list BIO301", "BIO 301\nName"):
        assert [each.id for each in read_roster(f"{title}\nAna\nBo")] == ["Ana", "Bo"]
    with pytest.raises(ps.InputError, match="may be a title or a student"):
        read_roster("BIO301\nAna\nBo")
    assert len(read_roster("Ana List\nbo123\ncy456")) == 3


@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_everyone_has_about_as_many_fractional_answers(method):
    homework = ps.problem_set(method, students=[f"s{at}" for at in range(12)], seed=1)
    work = (joined(homework[student].matrix, method).values() for student in homework)
    counts = [sum("/" in answer for answer in answers) for answers in work]
    assert max(counts) - min(counts) <= 2


def test_it_is_said_when_everyone_has_the_same_problem():
    homework = ps.problem_set(taxa=3, data="a\nb 7\nc 11 13", students=["ana", "ben"])
    assert "Everyone has the same problem 1" in repr(homework)
