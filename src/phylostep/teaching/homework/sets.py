"""An assignment, and who has which problems."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from annotated_types import Interval, Predicate

from phylostep.data.errors import InputError
from phylostep.data.student import Student
from phylostep.teaching.subjects import Problem

MOST_POINTS = 10_000
Points = Annotated[int | float, Interval(gt=0, le=MOST_POINTS)]


def in_points(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


@dataclass(frozen=True)
class Task:
    """One problem of an assignment, before it is dealt."""

    model: Problem
    """Its method and settings, and the instructor's own data if there are any."""
    points: Points = 10
    taxa: int | None = 5
    """None gives everyone the whole of the instructor's data."""
    difficulty: str = "medium"
    twist: str | None = None
    checksum: str = ""
    """Of the instructor's whole matrix, if `model` has only the part that a saved set keeps."""


@dataclass(frozen=True)
class Assignment:
    title: str
    tasks: tuple[Task, ...]
    instructions: str = ""
    seed: int = 0

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks)


@dataclass(frozen=True)
class Hand:
    """What one student is dealt."""

    student: Student
    problems: tuple[Problem, ...]
    code: str
    """Ties an answer file to these problems. It is made from them, and tells nothing more."""
    file_name: Annotated[str, Predicate(lambda name: name == Path(name).name)]

    def _first(self, kind: str) -> Any:
        for problem in self.problems:
            if kind in problem.data:
                return problem.data[kind]
        raise AttributeError(f"None of these problems has a {kind}.")

    @property
    def matrix(self) -> Any:
        """Of the first problem that has one; so is `alignment`."""
        return self._first("matrix")

    @property
    def alignment(self) -> Any:
        return self._first("alignment")

    def __repr__(self) -> str:
        data = [repr(each) for problem in self.problems for each in problem.data.values()]
        return "\n\n".join([self.student.label, *data])


@dataclass(frozen=True)
class Dealt:
    assignment: Assignment
    hands: Mapping[str, Hand] = field(default_factory=dict)
    """By the student's id."""

    def hand_of(self, student: str) -> Hand:
        """By id, or by anything else on the roster that only one student has."""
        if student in self.hands:
            return self.hands[student]
        wanted = str(student).casefold()
        found = [
            hand
            for hand in self.hands.values()
            if wanted in map(str.casefold, (hand.student.name, *hand.student.columns.values()))
        ]
        if len(found) != 1:
            how_many = "More than one student" if found else "No student"
            example = found[0].student.id if found else next(iter(self.hands))
            raise InputError(f'{how_many} here is "{student}". Use an id, such as "{example}".')
        return found[0]
