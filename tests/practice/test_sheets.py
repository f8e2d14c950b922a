"""An exercise that gives only a task and questions, and what every sheet must be like."""

import io
import json
from fractions import Fraction
from types import SimpleNamespace

import openpyxl
import pytest
from paper.test_pdf import says

import phylostep as ps
from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.exports.homework.answer_sheet import answer_sheet
from phylostep.exports.homework.forms import form_for
from phylostep.exports.homework.grading import Grade
from phylostep.exports.homework.records import Homework
from phylostep.exports.homework.reports import class_report, feedback_page
from phylostep.exports.pdf import key_pdf, worksheet_pdf
from phylostep.exports.quizzes.moodle import moodle_xml
from phylostep.formats.newick import read_tree
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import Option
from phylostep.stepping.step import Step
from phylostep.stepping.walk import FixedWalk
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.homework.marking import mark
from phylostep.teaching.homework.sets import Assignment, Task
from phylostep.teaching.order import Order
from phylostep.teaching.questions import ChoiceQuestion, NumberQuestion, names_in
from phylostep.teaching.sheet import blanks_in
from phylostep.teaching.subjects import Problem, practised
from phylostep.teaching.tutor import Tutor
from phylostep.views.practice import encode_practice

SIZES = {"ant": 213, "bee": 213, "cat": 457}
INPUTS = {
    "matrix": (lambda: ps.read_matrix("ant\nbee 3.25\ncat 7 8"), "3.25"),
    "alignment": (lambda: ps.read_alignment(">ant\nAC\n>bee\nAG\n>cat\nTT"), "Aligned sequences"),
    "tree": (lambda: read_tree("((ant:1.75,bee:2):1,cat:4);"), "1.75"),
}
RIGHT = {"total": "883", "smallest": "Take bee", "rest": "670", "number": "1340"}


class ToyWalk(FixedWalk):
    title, style = "Toy", NumberStyle()
    steps = (Step("The taxa", "Start", (), (), style),)
    recipe = None

    def __init__(self, kind):
        self.recipe = Recipe("toy", {kind: INPUTS[kind][0]()})


class ToyExercise(Exercise):
    task = "Add up the sizes, and take the smallest away."

    def __init__(self, walk, taken=0):
        self.walk, self.taken = walk, taken

    def after(self, question, choice):
        return ToyExercise(self.walk, choice) if question.kind == "choice" else self

    def ask(self):
        def asked(name, prompt, expression):
            quantity = Quantity.worked(name, name, expression)
            return NumberQuestion(name=name, prompt=prompt, quantity=quantity, style=NumberStyle())

        names, sizes = list(SIZES), [Quantity(n, n, Fraction(s)) for n, s in SIZES.items()]
        yield (total := asked("total", "What is the total?", sizes[0] + sizes[1] + sizes[2]))
        yield ChoiceQuestion(
            name="smallest",
            prompt="Which is smallest?",
            options=tuple(Option(f"Take {name}", [name]) for name in names),
            read=lambda answer: names_in(answer, names, "Name one.")[0],
            say=names.__getitem__,
            right=[0, 1],
            taken=self.taken,
            scores=list(enumerate(sizes)),
            rule="Compare them.",
            pointer="Look at the sizes.",
        )
        yield (rest := asked("rest", "What is left?", total.quantity - sizes[self.taken]))
        yield asked("number", "Double that.", 2 * rest.quantity)


@pytest.fixture(params=INPUTS)
def toy(request):
    return ToyExercise(ToyWalk(request.param))


def given_data(toy):
    (kind,) = toy.walk.recipe.inputs
    return INPUTS[kind][1]


def outcomes(answers):
    marks = mark(ToyExercise(ToyWalk("matrix")).for_homework(), answers).marks
    return [each.outcome for each in marks.values()]


def test_a_toy_has_a_tutor(toy):
    tutor = Tutor(toy)
    for answer in ("883", "bee", "670", "2 × 670"):
        assert encode_practice(tutor)["question"]["prompt"] == tutor.question.prompt
        assert tutor.answer(answer).correct
    assert [each.title for each in tutor.standings()] == ["Numbers", "Choices"]


def test_a_toy_has_a_worksheet_and_a_key(toy):
    worksheet, key = worksheet_pdf([toy], "Week 3"), key_pdf([toy], "Week 3")
    for pdf in (worksheet, key):
        assert says(pdf, toy.task, given_data(toy), "What is left?", "Take ant; Take bee")
    assert says(key, "rest = total − ant = 883 − 213 = 670", "A tie: bee is right too")
    assert not any(says(worksheet, answer) for answer in ("883", "670", "1340", "tie"))


def test_a_toy_has_a_quiz(toy):
    quiz = moodle_xml([("Toy", 1, [toy])]).decode()
    assert all(each in quiz for each in (toy.task, given_data(toy), "NUMERICAL:=1340:"))


def test_a_toy_has_a_form_and_an_answer_sheet_that_tell_nothing(toy):
    problem = SimpleNamespace(exercise=lambda: toy, data={})
    homework = Homework("Week 3", "", "ana", "Ana", "code", [4], [problem])
    book = openpyxl.load_workbook(io.BytesIO(answer_sheet(homework)))
    places = [json.loads(row[0])[-1] for row in list(book["phylostep"].values)[1:]]
    cells = [
        cell for _, tables in form_for(toy).sections for t in tables for r in t.rows for cell in r
    ]
    assert places == [cell.place for cell in cells if cell.place] == list(RIGHT)
    for handout in (json.dumps(homework.shown()), str(list(book["Problem 1"].values))):
        assert all(each in handout for each in (toy.task, given_data(toy), "Double that."))
        assert not any(answer in handout for answer in ("883", "670", "1340"))


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "right right right right"),
        ({"smallest": "ant"}, "right right right right"),
        ({"total": "900", "rest": "687", "number": "1374"}, "wrong right carried carried"),
        ({"smallest": "cat", "rest": "426", "number": "852"}, "right wrong carried carried"),
        ({"smallest": "cat"}, "right wrong right right"),
        ({"smallest": "", "rest": "?"}, "right blank wrong right"),
    ],
)
def test_a_toy_is_marked_with_errors_and_picks_carried_forward(changes, expected):
    assert outcomes(RIGHT | changes) == expected.split()


def test_a_toy_has_feedback_and_a_report(toy):
    problem = SimpleNamespace(exercise=lambda: toy)
    student = SimpleNamespace(id="ana", label="Ana")
    hand, assignment = (
        SimpleNamespace(student=student, problems=[problem]),
        Assignment("W", (Task(problem),)),
    )
    grade = Grade(hand, "marked", "", (mark(toy, RIGHT | {"smallest": "dog"}),), (7.5,))
    assert "The answer is ant or bee" in feedback_page(assignment, grade).decode()
    assert "100% lost" in class_report(assignment, [grade], [], []).decode()


@pytest.mark.parametrize("method", practised())
def test_every_question_has_a_place_of_its_own_and_a_blank_on_the_form(method):
    exercise = Problem(method, {}).another(Order(5, seed=1)).exercise()
    blanks = [each for section in exercise.sections for each in blanks_in(section.parts)]
    assert [each.question for each in blanks if each.question] == exercise.questions
    rows = (row for _, tables in form_for(exercise).sections for t in tables for row in t.rows)
    assert {cell.place for row in rows for cell in row} - {"", "tree"} == set(exercise.placed)


@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_a_form_that_is_reused_is_the_one_that_would_be_laid_out_afresh(method, monkeypatch):
    problems = [Problem(method, {}).another(Order(5, seed=seed)) for seed in range(4)]
    exercises = [each.exercise().for_homework() for each in problems]
    reused = list(map(form_for, exercises))
    assert all(each.sections is reused[0].sections for each in reused)
    monkeypatch.setattr(type(exercises[0]), "form_likeness", lambda _: None)
    assert list(map(form_for, exercises)) == reused
