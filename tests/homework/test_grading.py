import csv
import json
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import openpyxl
import pytest
from classroom import answer_text, hand_in, joined
from shared_files import lacking

import phylostep as ps
from phylostep.cli import main

FROZEN = Path(__file__).parent / "version-1"
MANUAL = Path(__file__).parents[2] / "docs/problem-sets.md"


def fill_sheet(source, target, *answers):
    book = openpyxl.load_workbook(source)
    pending = [{k: [v] if isinstance(v, str) else list(v) for k, v in a.items()} for a in answers]
    for (entry,) in book["phylostep"].iter_rows(min_row=2, values_only=True):
        name, problem, place = json.loads(entry)
        ((title, cell),) = book.defined_names[name].destinations
        if texts := pending[problem].get(place):
            book[title][cell.replace("$", "")] = texts.pop(0)
    book.save(target)


def test_two_hundred_students_from_roster_to_marks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (f'"Number {at}, Simulated",{at},,s{at},A\n' for at in range(200))
    Path("roster.csv").write_text("Student,ID,SIS User ID,SIS Login ID,Section\n" + "".join(rows))
    assert main(["problems", "nj", "--students", "roster.csv", "--formats=html", "--seed=1"]) == 0
    kinds = hand_in(ps.read_problem_set("nj"), tmp_path / "in")
    assert main(["grade", "nj", "in"]) == 0
    # Five taxa have 47 blanks and the tree, so one mark is 10/48 of a point.
    expected = {"slip": ("9.79", "marked"), "blank": ("", "blank"), "broken": ("", "corrupt")}
    with Path("nj/marks/gradebook.csv").open() as file:
        got = {row["SIS Login ID"]: (row["Total"], row["Status"]) for row in csv.DictReader(file)}
    assert got == {who: expected.get(kind, ("10.0", "marked")) for who, kind in kinds.items()}
    assert len(list(Path("nj/marks/feedback").iterdir())) == 134
    assert "134 of 200 students" in Path("nj/marks/report.html").read_text()


def test_each_bad_file_is_listed_with_its_cause_and_stops_nothing(tmp_path):
    names = ["absent", "twice", "huge", "lastweek", "page", "newer", "odd", "deep", "zip", "vain"]
    homework = ps.problem_set(students=names, seed=1)
    right = joined(homework["twice"].matrix)
    files = {
        "twice.json": answer_text(homework, "twice", right, saved="2026-03-02T00:00:00Z"),
        "twice (1).json": answer_text(homework, "twice", {"tree": "(A"}),
        "twice (2).json": answer_text(homework, "twice", {}, saved="2026-03-09T00:00:00Z"),
        "huge_17_answers.json": " " * 2_000_001,
        "a.json": answer_text(ps.problem_set(students=names, seed=2), "lastweek", right),
        "b.json": answer_text(homework, "odd", right).replace('"odd"', '"stranger"'),
        "page.html": "<html>",
        "newer.json": answer_text(homework, "newer", {}, version=2),
        "odd.json": answer_text(homework, "odd", {"tree": {"a": 1}}),
        "deep.json": "[" * 100_000,
        "zip.xlsx": "PK\x03\x04 and no more",
        "Vain_1_assignsubmission_file/x.txt": answer_text(homework, "vain", {}, points=10),
        ".DS_Store": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    marks = homework.grade(tmp_path)
    assert sorted(marks.troubles[["student", "cause"]].itertuples(index=False)) == [
        ("", "wrong assignment"),
        ("absent", "missing"),
        ("deep", "corrupt"),
        ("huge", "oversized"),
        ("lastweek", "wrong assignment"),
        ("newer", "corrupt"),
        ("odd", "corrupt"),
        ("page", "not answers"),
        ("twice", "blank"),
        ("twice", "duplicate"),
        ("vain", "blank"),
        ("zip", "corrupt"),
    ]
    assert "newer.json was saved by a newer phylostep" in repr(marks)
    assert marks.gradebook["Total"].dropna().to_dict() == {"twice": 10}


def test_answers_under_names_that_no_blank_has_are_a_trouble(tmp_path):
    homework = ps.problem_set(taxa=4, students=["renamed", "stray", "shifted"], seed=1)
    right = {student: joined(homework[student].matrix) for student in homework}
    answers = {
        "renamed": [{place.replace("round", "Runde"): a for place, a in right["renamed"].items()}],
        "stray": [right["stray"] | {"note": "hello"}],
        "shifted": [{}, right["shifted"]],
    }
    for student, each in answers.items():
        (tmp_path / f"{student}.json").write_text(answer_text(homework, student, *each))
    marks = homework.grade(tmp_path)
    statuses = ["unknown blanks", "marked (unknown blanks)", "unknown blanks"]
    assert list(marks.gradebook["Status"]) == statuses
    assert marks.gradebook["Total"].dropna().to_dict() == {"stray": 10}
    assert '"Runde 1, divergence 1"' in repr(marks)


def test_dropped_signs_are_named_in_the_feedback_and_the_report(tmp_path):
    homework = ps.problem_set(data=ps.examples.wikipedia_nj, students=["ana", "ben"], seed=1)
    for student in homework:
        answers = joined(homework[student].matrix)
        answers |= {place: each[1:] for place, each in answers.items() if "adjusted" in place}
        (tmp_path / f"{student}.json").write_text(answer_text(homework, student, answers))
    homework.grade(tmp_path).save(tmp_path / "marks")
    assert "dropped the minus sign" in (tmp_path / "marks/feedback/ana-feedback.html").read_text()
    report = (tmp_path / "marks/report.html").read_text()
    assert re.search("Adjusted distances:</span> dropped the minus sign.*2 students", report, re.S)


def test_names_and_answers_stay_text(tmp_path):
    name, markup = "=1+1<img src=x>", "<script>alert(1)</script>"
    data = ps.read_matrix(ps.examples.harrison_additive.values, ["=A1", "<img>", 'a"b', "(d"])
    homework = ps.problem_set(data=data, students=[name], title=markup, instructions="=2+2")
    homework.save(tmp_path, "html xlsx")
    (tmp_path / "in").mkdir()
    answers = joined(data) | {"round 1, distance 1": markup}
    (tmp_path / "in/<img>.json").write_text(answer_text(homework, name, answers))
    (tmp_path / "in/=<img>.txt").write_text("")
    marks = homework.grade(tmp_path / "in")
    marks.save(tmp_path / "marks")
    assert marks[name].points == round(10 * 26 / 27, 2)
    for page in tmp_path.rglob("*.html"):
        assert not re.search("<img|<script>", page.read_text())
    assert "\n'=1+1" in (tmp_path / "marks/gradebook.csv").read_text()
    for path in tmp_path.rglob("*.xlsx"):
        cells = [cell for page in openpyxl.load_workbook(path) for row in page for cell in row]
        own = [c for c in cells if str(c.value).startswith(("=1+1", "=A1", "=2+2", "=<"))]
        assert {cell.data_type for cell in own} == {"s"}


def test_a_name_that_looks_like_a_workbooks_own_markup_stays_text(tmp_path):
    name = "<r>Ana & Ben</r>"
    ps.problem_set(students=[name]).grade(tmp_path).save(tmp_path)
    assert openpyxl.load_workbook(tmp_path / "gradebook.xlsx")["Gradebook"]["A2"].value == name


@pytest.fixture
def sheet(tmp_path):
    """Filled in with a wrong first pair in one problem, and a slip in the other."""
    (tmp_path / "in").mkdir()
    (tmp_path / "w.toml").write_text('[[problem]]\n[[problem]]\nmethod = "upgma"\n')
    homework = ps.problem_set(tmp_path / "w.toml", students=["ana"], seed=1)
    homework.save(tmp_path, "xlsx")
    first, second = (problem.data["matrix"] for problem in homework["ana"].problems)
    answers = (
        joined(first, slips={"round 1, pair 1": (1, 3)}, rounding="carried"),
        joined(second, "upgma", {"round 1, distance 2": lambda value: value + 1}),
    )
    fill_sheet(tmp_path / "students/ana.xlsx", tmp_path / "in/ana.xlsx", *answers)
    return homework, answers


def test_a_filled_sheet_is_marked(sheet, tmp_path):
    problems = sheet[0].grade(tmp_path / "in")["ana"].problems
    assert [len(each.marks) - each.earned for each in problems] == [1, 1]


def recalculate(folder):
    """From its folder "in" to "out"."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out"]
    subprocess.run([*command, *folder.glob("in/*")], cwd=folder, check=True, capture_output=True)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_sheet_takes_a_name_for_itself_alone(tmp_path):
    cases = [
        (["A*0102", "A*02", "B?", "BC"], ["a*02", " B? "], ["A*02", "B?"]),
        (["A", "a", "B", "b"], ["a", "b"], ["a", "b"]),
        (["A*0102", "A*02", "B?", "BC"], ["A*", "BC"], ["?", "?"]),
    ]
    (tmp_path / "in").mkdir()
    for at, (labels, typed, _) in enumerate(cases):
        data = ps.read_matrix(ps.examples.harrison_additive.values, labels)
        ps.problem_set(data=data, students=["ana"]).save(tmp_path / str(at), "xlsx")
        blank = tmp_path / f"{at}/students/ana.xlsx"
        fill_sheet(blank, tmp_path / f"in/{at}.xlsx", {"round 1, pair 1": typed})
    recalculate(tmp_path)
    for at, (*_, joins) in enumerate(cases):
        page = openpyxl.load_workbook(tmp_path / f"out/{at}.xlsx", data_only=True)["Problem 1"]
        assert [f"d({name},Z)" for name in joins] in [list(row[:2]) for row in page.values]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_sheets_labels_follow_the_picks_in_libreoffice(sheet, tmp_path):
    homework, (answers, _) = sheet
    recalculate(tmp_path)
    book = openpyxl.load_workbook(tmp_path / "out/ana.xlsx", data_only=True)
    rows = [[cell for cell in row if cell is not None] for row in book["Problem 1"].values]
    assert ["d(Z,A)", "d(Z,C)", "d(Z,E)"] in rows
    top = rows.index(["d", "A", "Z", "C", "E", "r"])
    a, c, e = (answers[f"round 1, distance {at}"] for at in (1, 2, 3))
    assert rows[top + 2][:5] == ["Z", a, 0, c, e]
    assert rows[top + 1][3] == homework["ana"].matrix.values[0, 2]
    shown = [
        str(cell) for name in ("Problem 1", "Problem 2") for r in book[name].values for cell in r
    ]
    assert [cell for cell in shown if "?" in cell or "#" in cell] == []
    assert homework.grade(tmp_path / "out")["ana"].points == 9.79 + 9.55


def test_version_1_files_still_open_and_get_the_same_marks(tmp_path, monkeypatch):
    homework = ps.read_problem_set(FROZEN / "problem-set.json")
    marks = homework.grade(FROZEN / "submissions")
    assert [marks[student].scores for student in homework] == [(9.63, 5, 3), (10, 4.67, 3)]
    monkeypatch.chdir(tmp_path)
    form = ps.homework((FROZEN / "homework.json").read_text())
    assert json.loads(form.state)["blank"]["code"] == homework["ana"].code
    newer = (FROZEN / "problem-set.json").read_text().replace('"version": 1', '"version": 2')
    Path("newer.json").write_text(newer)
    with pytest.raises(ps.InputError, match="saved by a newer phylostep"):
        ps.read_problem_set("newer.json")


@pytest.fixture
def course(tmp_path):
    """An nbgrader course with one submission, and the test cell that the manual gives."""
    homework = ps.problem_set(students=["ana", "ben"], seed=1)
    homework.save(tmp_path / "week3", "html")
    answers = joined(homework["ana"].matrix, slips={"round 1, branch 1": lambda value: -value})
    folder = tmp_path / "submitted/ana/week3"
    folder.mkdir(parents=True)
    (folder / "answers.json").write_text(answer_text(homework, "ana", answers))
    cell = re.search(r"```python\n(### BEGIN HIDDEN.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    return folder, cell.replace("/srv/course", tmp_path.as_posix())


def test_the_manuals_nbgrader_cell_gives_the_points(course, monkeypatch):
    folder, cell = course
    monkeypatch.chdir(folder)
    *statements, last = (line for line in cell.splitlines() if not line.startswith("#"))
    exec("\n".join(statements), names := {})
    assert eval(last, names) == 9.79


def test_marking_inside_nbgrader(course, tmp_path):
    if not shutil.which("nbgrader"):
        lacking("nbgrader is not on the PATH: make test puts it there")

    def nbgrader(*arguments):
        subprocess.run(["nbgrader", *arguments], cwd=tmp_path, check=True, capture_output=True)

    folder, source = course
    grading = {"grade": True, "grade_id": "trees", "points": 10, "schema_version": 3}
    grading |= {"locked": True, "solution": False, "task": False}
    cell = nbformat.v4.new_code_cell(source, metadata={"nbgrader": grading})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    (tmp_path / "source/week3").mkdir(parents=True)
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    nbformat.write(notebook, tmp_path / "source/week3/trees.ipynb")
    nbgrader("generate_assignment", "week3")
    released = shutil.copy(tmp_path / "release/week3/trees.ipynb", folder)
    assert "read_problem_set" not in Path(released).read_text()
    nbgrader("autograde", "week3")
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        assert [(r["student_id"], r["score"]) for r in csv.DictReader(file)] == [("ana", "9.79")]
