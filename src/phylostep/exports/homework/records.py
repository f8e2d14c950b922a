"""The JSON formats of homework: the instructor's set, a student's problems, and their answers."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.json_text import Json
from phylostep.data.student import Student
from phylostep.exports.codecs import problem_json, read_problem
from phylostep.exports.stored import expect, is_number, is_whole, stored, texts
from phylostep.teaching.homework.dealing import part_of, safe_name
from phylostep.teaching.homework.forms import form_for
from phylostep.teaching.homework.marking import Answers
from phylostep.teaching.homework.sets import Assignment, Dealt, Hand, Task, homework_exercise
from phylostep.teaching.subjects import Problem


class Format(NamedTuple):
    name: str
    version: int
    what: str

    @property
    def stamp(self) -> Json:
        return {"format": self.name, "version": self.version}

    def opened(self, text: str | bytes, name: str) -> AbstractContextManager[Json]:
        refusal = f"{name} is not {self.what}, or is damaged."
        return stored(text, name, self.name, self.version, refusal)


SET = Format("phylostep-problem-set", 1, "a problem set")
HOMEWORK = Format("phylostep-homework", 1, "homework")
ANSWERS = Format("phylostep-answers", 1, "an answer file")
SHEET = Format("phylostep-answer-sheet", 1, "an answer sheet")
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


def set_text(dealt: Dealt) -> str:
    assignment = dealt.assignment
    hands = [
        hand._asdict()
        | {"student": asdict(hand.student), "problems": list(map(problem_json, hand.problems))}
        for hand in dealt.hands.values()
    ]
    tasks = list(map(task_json, assignment.tasks))
    # Outside the tasks, where a reader that knows nothing of them passes them over.
    checksums = [task.pop("checksum") for task in tasks]
    parts = {"tasks": tasks, "checksums": checksums, "hands": hands}
    return json.dumps(SET.stamp | vars(assignment) | parts)


def read_set(text: bytes, name: str) -> Dealt:
    with SET.opened(text, name) as saved:
        checksums = texts(saved.get("checksums", [""] * len(saved["tasks"])))
        tasks = tuple(
            Task(**each | {"model": read_problem(each["model"]), "checksum": checksum})
            for each, checksum in zip(saved["tasks"], checksums, strict=True)
        )
        hands = [
            Hand(
                Student(**each["student"]),
                tuple(map(read_problem, each["problems"])),
                each["code"],
                each["file_name"],
            )
            for each in saved["hands"]
        ]
        assignment = Assignment(saved["title"], tasks, saved["instructions"], saved["seed"])
        texts([assignment.title, assignment.instructions])
        expect(tasks and is_whole(assignment.seed) and all(is_number(t.points) for t in tasks))
        for hand in hands:
            student = hand.student
            texts([student.id, student.name, hand.code, hand.file_name, *student.columns.values()])
            expect(hand.file_name == Path(hand.file_name).name)
            expect([each.method for each in hand.problems] == [t.model.method for t in tasks])
        return Dealt(assignment, {hand.student.id: hand for hand in hands})


class Homework(NamedTuple):
    """All that one student is given. It has no seed, and nothing about anyone else."""

    title: str
    instructions: str
    student: str
    name: str
    code: str
    points: Sequence[float]
    problems: Sequence[Problem]

    @classmethod
    def of(cls, assignment: Assignment, hand: Hand) -> Homework:
        points, student = [task.points for task in assignment.tasks], hand.student
        heading = assignment.title, assignment.instructions, student.id, student.label
        return cls(*heading, hand.code, points, hand.problems)

    @classmethod
    def read(cls, text: str, name: str) -> Homework:
        with HOMEWORK.opened(text, name) as saved:
            saved["problems"] = list(map(read_problem, saved["problems"]))
            texts([saved[field] for field in ("title", "instructions", "student", "name", "code")])
            expect(len(saved["points"]) == len(saved["problems"]))
            expect(all(map(is_number, saved["points"])))
            for problem in saved["problems"]:
                homework_exercise(problem)
            return cls(*(saved[field] for field in cls._fields))

    def text(self) -> str:
        problems = list(map(problem_json, self.problems))
        return json.dumps(HOMEWORK.stamp | self._asdict() | {"problems": problems})

    @property
    def owner(self) -> Json:
        """What an answer file or sheet says of itself."""
        return {"title": self.title, "student": self.student, "code": self.code}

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
            "forms": [vars(form_for(homework_exercise(each))) for each in self.problems],
            "fileName": f"{self.file_stem}.json",
            "blank": ANSWERS.stamp | self.owner,
        }


class Submission(NamedTuple):
    title: str
    student: str
    code: str
    saved: datetime
    answers: list[Answers]
    """For each problem, by place."""
    uncalculated: int = 0
    """How many of a sheet's blanks have a formula that was saved without its value."""

    @classmethod
    def of(cls, saved: Json) -> Submission:
        answers: list[Answers] = [
            {place: given for place, given in each.items() if any(_texts(given))}
            for each in saved["answers"]
        ]
        time = datetime.fromisoformat(saved["saved"]).astimezone(UTC)
        title, student, code = _texts([saved["title"], saved["student"], saved["code"]])
        return cls(title, student, code, time, answers)


def _texts(given: str | list[str]) -> tuple[str, ...]:
    return texts(given if isinstance(given, list) else [given])


def read_answers(text: str | bytes, name: str) -> Submission:
    with ANSWERS.opened(text, name) as saved:
        return Submission.of(saved)


def answer_file(homework: Homework, folder: Path) -> Path:
    """Where a notebook keeps its answers: never in a file that holds anything else."""
    for number in count(1):
        path = folder / f"{homework.file_stem}{f'-{number}' * (number > 1)}.json"
        with suppress(InputError):
            if not path.exists() or read_answers(path.read_bytes(), "").code == homework.code:
                break
    return path
