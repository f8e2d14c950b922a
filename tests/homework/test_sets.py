import json
import re
import zipfile
from itertools import permutations
from pathlib import Path

import nbformat
import numpy as np
import pytest
from classroom import joined

import phylostep as ps
from phylostep.cli import main

ROSTERS = Path(__file__).parent / "rosters"
CLASS = [f"s{at}" for at in range(100)]


def matrices(homework):
    return {student: homework[student].matrix.values.tolist() for student in homework}


def unlabelled(values):
    values = np.array(values)
    return min(tuple(values[np.ix_(p, p)].flat) for p in permutations(range(len(values))))


@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_even_the_smallest_problems_are_never_relabellings(method):
    homework = ps.problem_set(method, 4, difficulty="easy", students=CLASS, seed=1)
    before = matrices(homework)
    after = matrices(homework.add(["late", "S7"]))
    assert after == before | {"late": after["late"]}
    assert len(set(map(unlabelled, after.values()))) == 101


def test_everyone_has_a_tree_of_one_shape():
    homework = ps.problem_set("upgma", 6, students=CLASS[:12], seed=1)
    trees = [ps.upgma(homework[student].matrix).tree for student in homework]
    assert len({tuple(sorted(map(int.bit_count, tree.clades()))) for tree in trees}) == 1


def test_a_seed_repeats_a_set_in_any_order_and_without_one_it_is_new_each_time():
    def deal(students=CLASS[:3], **options):
        return matrices(ps.problem_set(students=students, **options))

    assert deal(seed=1) == deal(CLASS[2::-1], seed=1)
    others = deal(), deal(), deal(seed=0), deal(seed=1), deal(seed=1, title="Week 2")
    assert len(set(map(str, others))) == 5


def test_running_a_cell_again_keeps_the_saved_problems_and_adds_to_them(tmp_path):
    def cell(students, **options):
        homework = ps.problem_set(students=students, **options)
        homework.save(tmp_path, "html ipynb")
        return homework

    first = matrices(cell(["ana", "ben"]))
    assert matrices(cell(["ana", "ben"])) == first
    later = cell(["cy", "Ana"])
    assert matrices(later) == matrices(ps.read_problem_set(tmp_path))
    assert matrices(later) == first | {"cy": matrices(later)["cy"]}
    assert "keeps its problems.\nAdded: cy." in repr(later)
    with pytest.raises(ps.InputError, match="taxa 5, not 4"):
        cell(["ana"], taxa=4)
    seed = json.loads((tmp_path / "keys/problem-set.json").read_text())["seed"]
    assert matrices(ps.problem_set(students=["ana", "ben"], seed=seed)) == first
    assert not any(str(seed) in path.read_text() for path in (tmp_path / "students").iterdir())


def test_a_set_that_was_handed_out_never_turns_into_another(tmp_path):
    one, other = (ps.problem_set(students=CLASS[:3]) for _ in range(2))
    one.save(tmp_path / "one", "html")
    other.save(tmp_path / "other", "html")
    with pytest.raises(ps.InputError, match="holds a different problem set"):
        one.save(tmp_path / "other")


def test_last_weeks_answers_earn_nothing(tmp_path):
    last_week, this_week = (ps.problem_set(students=["ana"], taxa=6) for _ in range(2))
    ps.examples.simulate_submissions(last_week, tmp_path)
    marks = this_week.grade(tmp_path)
    assert (marks["ana"].status, marks["ana"].points) == ("wrong assignment", 0)
    assert "ps.read_problem_set" in repr(marks)


def test_a_set_from_a_large_matrix_stays_small_and_knows_its_data(tmp_path):
    upper = np.triu(np.random.default_rng(1).random((900, 900)), 1)

    def cell(students):
        homework = ps.problem_set(taxa=4, data=ps.read_matrix(upper + upper.T), students=students)
        homework.save(tmp_path, "html")
        return matrices(homework)

    first = cell(["ana"])
    assert (tmp_path / "keys/problem-set.json").stat().st_size < 2_500_000
    ps.read_problem_set(tmp_path).add(["ben"]).save(tmp_path)
    assert cell(["cy"]).items() > first.items()
    assert list(ps.read_problem_set(tmp_path)) == ["ana", "ben", "cy"]
    upper[1, 2] += 1
    with pytest.raises(ps.InputError, match="other data"):
        cell(["ana"])


def test_own_data_whole_or_a_different_part_each():
    data = "a\nb 7\nc 11 13\nd 17 10 8\ne 19 23 12 5"
    assert ps.problem_set(data=data, students=CLASS)["s9"].matrix.labels == tuple("abcde")
    parts = ps.problem_set(taxa=4, data=data, students=CLASS[:5])
    assert len({parts[student].matrix.labels for student in parts}) == 5
    with pytest.raises(ps.InputError, match="only about 5 different problems"):
        parts.add(["late"])


def test_students_files_hold_no_answer_seed_or_classmate(tmp_path):
    data = ps.read_matrix("a\nb 7013\nc 11171 13327\nd 17431 10559 8677\ne 19739 23831 12953 5099")
    homework = ps.problem_set(data=data, students=["ana", "classmate"], seed=987654321)
    homework.save(tmp_path, "html ipynb xlsx")
    numbers = [each for place, each in joined(data, rounding="written").items() if "round" in place]
    answers = {each.lstrip("-").partition(".")[0] for each in numbers if isinstance(each, str)}
    secrets = {each for each in answers if len(each) > 3} | {"987654321", "classmate"}
    page = (tmp_path / "students/ana.html").read_text().partition('<script type="module">')[0]
    notebook = nbformat.read(tmp_path / "students/ana.ipynb", 4)
    nbformat.validate(notebook)
    with zipfile.ZipFile(tmp_path / "students/ana.xlsx") as book:
        sheets = "".join(
            book.read(n).decode() for n in book.namelist() if re.search("sheet|Str", n)
        )
    for text in (page, str(notebook), sheets):
        assert "7013" in text
        assert [each for each in secrets if each in text] == []


def test_the_form_is_the_same_whatever_the_tree(tmp_path):
    ps.problem_set("upgma", students=CLASS[:6]).save(tmp_path, "html")
    pages = [path.read_text() for path in (tmp_path / "students").iterdir()]
    shown = [json.loads(page.split('json">')[1].partition("</script>")[0]) for page in pages]
    assert len({str(each["forms"][0] | {"given": None}) for each in shown}) == 1


@pytest.mark.parametrize(
    "options",
    [
        {"method": "nj", "notation": "Q", "symbols": {"Q": "M"}},
        {"method": "upgma"},
        {"method": "distances", "model": "k2p"},
    ],
)
def test_the_form_gives_the_formulas_that_the_worksheet_does(options, tmp_path):
    homework = ps.problem_set(students=["ana"], **options)
    homework.save(tmp_path, "html")
    page = (tmp_path / "students/ana.html").read_text()
    formulas = homework["ana"].problems[0].exercise().formulas
    assert [kind for kind, each in formulas.items() if each not in page] == []


def test_names_make_safe_and_distinct_files(tmp_path):
    ps.problem_set(students=["../a", "a/", "A?", "con", "???", "李 明"]).save(tmp_path, "html")
    names = {path.stem.casefold() for path in (tmp_path / "students").iterdir()}
    assert names == {"a", "a-2", "a-3", "con-", "student", "李-明"}


def test_saving_never_replaces_another_set_or_a_students_file(tmp_path):
    ps.problem_set(students=["ana", "ben"], seed=1).save(tmp_path, "html")
    (tmp_path / "students/ana.html").write_text("edited")
    for change in ({"seed": 2}, {"taxa": 4}, {"students": ["ana"]}):
        with pytest.raises(ps.InputError, match="holds a different problem set"):
            ps.problem_set(**{"students": ["ana", "ben"], "seed": 1} | change).save(tmp_path)
    ps.read_problem_set(tmp_path).add(["cy"]).save(tmp_path)
    assert len(list((tmp_path / "students").iterdir())) == 3
    assert (tmp_path / "students/ana.html").read_text() == "edited"


def test_the_command_deals_an_assignment_and_later_adds_a_student(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_bytes((ROSTERS / "canvas.csv").read_bytes())
    Path("own.csv").write_text(ps.examples.harrison_additive.to_pandas().to_csv())
    Path("week3.toml").write_text(
        'students = "roster.csv"\nformats = ["html", "pdf", "moodle", "qti"]\n'
        '[[problem]]\nmethod = "nj"\ntaxa = 4\npoints = 6\n'
        '[[problem]]\nmethod = "UPGMA"\ndata = "own.csv"\n'
    )
    assert main(["problems", "week3.toml"]) == 0
    before = matrices(ps.read_problem_set("week3"))
    with Path("roster.csv").open("a") as roster:
        roster.write('"Dog, Di",104,,aaa,BIO 200,,\n')
    assert main(["problems", "week3.toml"]) == 0
    homework = ps.read_problem_set("week3")
    assert repr(homework).startswith("week3: 2 problems, 16 points, 4 students\n")
    assert matrices(homework).items() > before.items()
    assert homework["dog, di"].problems[1].method == "upgma"
    assert sorted(p.name for p in Path("week3/students").glob("aaa*")) == ["aaa.html", "aaa.pdf"]
    keys = {path.name for path in Path("week3/keys").iterdir()}
    assert {"aaa-key.pdf", "moodle.xml", "qti.zip", "problem-set.json"} < keys
    assert Path("week3/keys/replaced-1/moodle.xml").exists()
    assert main(["problems", "week3.toml", "--seed", "5"]) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[problem]]\nmethod = nj", "line 2.*words in quotes"),
        ('title = "x"', r"with \[\[problem\]\]"),
        ("[[problem]]\n[[problem]]\ntaxon = 5", 'problem 2: .*Did you mean "taxa"'),
        ('[[problem]]\nmethod = "bionj"', 'no homework on "bionj"'),
        ("[[problem]]\npoints = 0", "points must be a number above 0"),
        ("[[problem]]\ntaxa = 12", "from 4 to 7"),
        ('[[problem]]\nnotation = "X"', 'no notation "X"'),
        ('[[problem]]\ndata = "absent.csv"', 'no file "absent.csv"'),
        ('formats = ["doc"]\n[[problem]]', 'no format "doc"'),
    ],
)
def test_a_bad_assignment_is_refused_with_its_place(tmp_path, text, message):
    (tmp_path / "week.toml").write_text(text)
    with pytest.raises(ps.InputError, match=message):
        ps.problem_set(tmp_path / "week.toml", students=["ana"])
