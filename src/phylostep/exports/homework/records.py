"""The JSON formats of homework: the instructor's set, a student's problems, and their answers."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Annotated

from annotated_types import MinLen

from phylostep.data.errors import InputError
from phylostep.data.json_text import Json
from phylostep.exports.codecs import NonNegative, problem_json, read_problem
from phylostep.exports.downloads import homework_downloads
from phylostep.exports.homework.forms import form_for
from phylostep.exports.stored import Format, ensure, read_each, within
from phylostep.teaching.homework.dealing import part_of, safe_name
from phylostep.teaching.homework.marking import GivenAnswers
from phylostep.teaching.homework.sets import Assignment, Dealt, Hand, Points, Task
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Problem, subject_named

# The hidden sheet of a workbook that has its header, and then a row for each blank.
SHEET_INDEX = "phylostep"
MOST_TAXA_KEPT = 300


def _abridged(task: Task) -> Task:
    """Only students who are added later need its matrix, and a part of a large one will do."""
    matrix = task.model.data.get("matrix")
    if matrix is None or len(matrix) <= MOST_TAXA_KEPT:
        return task
    kept = [at * len(matrix) // MOST_TAXA_KEPT for at in range(MOST_TAXA_KEPT)]
    checksum = sha256(json.dumps(matrix.labels).encode())
    for row in matrix.values:
        checksum.update(row.astype("<f8").tobytes())
    model = replace(task.model, data={"matrix": part_of(matrix, kept)})
    return replace(task, model=model, checksum=checksum.hexdigest())


def task_json(task: Task) -> Json:
    task = _abridged(task)
    return vars(task) | {"model": problem_json(task.model)}


@dataclass
class StoredSet:
    title: str
    tasks: Annotated[list[Task], MinLen(1)]
    instructions: str
    seed: NonNegative
    hands: Annotated[list[Hand], MinLen(1)]
    checksums: Sequence[str] = ()


def set_text(dealt: Dealt) -> str:
    assignment = dealt.assignment
    hands = [
        vars(hand)
        | {"student": asdict(hand.student), "problems": list(map(problem_json, hand.problems))}
        for hand in dealt.hands.values()
    ]
    tasks = list(map(task_json, assignment.tasks))
    # Outside the tasks, where a reader that knows nothing of them passes them over.
    checksums = [task.pop("checksum") for task in tasks]
    parts = {"tasks": tasks, "checksums": checksums, "hands": hands}
    return json.dumps(SET.stamp | vars(assignment) | parts)


def _read_task(saved: Task) -> Task:
    with within("model"):
        model = read_problem(saved.model, may_be_empty=True)
        subject = subject_named(model.method)
        ensure(subject.has_homework, "method")
    if not model.data:
        order = Order(saved.taxa or 0, saved.difficulty, saved.twist)
        order.checked(subject.twists, subject.sizes)
    for data in model.data.values():
        ensure(saved.taxa is None or 0 < saved.taxa <= len(data), "taxa")
    return replace(saved, model=model)


def _read_hand(tasks: Sequence[Task], saved: Hand) -> Hand:
    wanted = [(task.model.method, task.model.settings) for task in tasks]
    ensure([(each.method, each.settings) for each in saved.problems] == wanted, "problems")
    problems = tuple(read_each("problems", read_problem, saved.problems))
    return replace(saved, problems=problems)


def read_set(text: bytes, name: str) -> Dealt:
    with SET.opened(text, name) as saved:
        ensure(len(saved.checksums) in (0, len(saved.tasks)), "checksums")
        tasks = read_each("tasks", _read_task, saved.tasks)
        for at, checksum in enumerate(saved.checksums):
            tasks[at] = replace(tasks[at], checksum=checksum)
        hands = read_each("hands", partial(_read_hand, tasks), saved.hands)
    assignment = Assignment(saved.title, tuple(tasks), saved.instructions, saved.seed)
    return Dealt(assignment, {hand.student.id: hand for hand in hands})


@dataclass(frozen=True)
class Homework:
    """All that one student is given. It has no seed, and nothing about anyone else."""

    title: str
    instructions: str
    student: str
    name: str
    code: str
    points: Sequence[Points]
    problems: Sequence[Problem]

    @classmethod
    def of(cls, assignment: Assignment, hand: Hand) -> Homework:
        points, student = [task.points for task in assignment.tasks], hand.student
        heading = assignment.title, assignment.instructions, student.id, student.label
        return cls(*heading, hand.code, points, hand.problems)

    @classmethod
    def read(cls, text: str, name: str) -> Homework:
        with HOMEWORK.opened(text, name) as saved:
            ensure(len(saved.points) == len(saved.problems), "points")
            problems = read_each("problems", read_problem, saved.problems)
            for problem in problems:
                ensure(subject_named(problem.method).has_homework, "problems")
                problem.exercise()
            return replace(saved, problems=problems)

    def text(self) -> str:
        problems = list(map(problem_json, self.problems))
        return json.dumps(HOMEWORK.stamp | vars(self) | {"problems": problems})

    @property
    def owner(self) -> Json:
        return vars(Owner(self.title, self.student, self.code))

    @property
    def file_stem(self) -> str:
        return f"{safe_name(self.student)}-{safe_name(self.title)}-answers"

    def shown(self) -> Json:
        """As js/src/homework/shape.ts declares it."""
        return {
            "title": self.title,
            "instructions": self.instructions,
            "name": self.name,
            "points": self.points,
            "forms": [form_for(each.exercise().for_homework())._asdict() for each in self.problems],
            "downloads": homework_downloads(self.problems, self.title),
            "fileName": f"{self.file_stem}.json",
            "blank": ANSWERS.stamp | self.owner,
        }


@dataclass
class Owner:
    """What an answer file or sheet says of itself."""

    title: str
    student: str
    code: str


@dataclass
class Submission(Owner):
    saved: datetime
    answers: list[GivenAnswers]
    """For each problem, by place."""
    uncalculated: int = field(default=0, init=False)
    """How many of a sheet's blanks have a formula that was saved without its value."""

    def __post_init__(self) -> None:
        self.saved = self.saved.replace(tzinfo=self.saved.tzinfo or UTC)
        self.answers = [
            {place: given for place, given in each.items() if any(given)} for each in self.answers
        ]


SET = Format("phylostep-problem-set", 1, StoredSet, "a problem set")
HOMEWORK = Format("phylostep-homework", 1, Homework, "homework")
ANSWERS = Format("phylostep-answers", 1, Submission, "an answer file")
SHEET = Format("phylostep-answer-sheet", 1, Owner, "an answer sheet")


def answer_file(homework: Homework, folder: Path) -> Path:
    """Where a notebook keeps its answers: never in a file that holds anything else."""
    for number in count(1):
        stem = homework.file_stem if number == 1 else f"{homework.file_stem}-{number}"
        path = folder / f"{stem}.json"
        if not path.exists():
            break
        with suppress(InputError), ANSWERS.opened(path.read_bytes(), path.name) as earlier:
            if earlier.code == homework.code:
                break
    return path
