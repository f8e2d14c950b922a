"""An assignment, and who has which problems."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from phylostep.data.student import Student
from phylostep.methods.linkage.rules import LINKAGES
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.exercises.linkage import LinkageExercise
from phylostep.teaching.subjects import Problem

JOINING = ("nj", *(rule.name for rule in LINKAGES))
METHODS = (*JOINING, "distances")


class EveryBranchExercise(LinkageExercise):
    """So that a form has the same blanks, and marks, whatever is picked."""

    asks_leaf_branches = True


def homework_exercise(problem: Problem) -> Exercise:
    exercise = problem.exercise()
    return EveryBranchExercise(exercise.walk) if isinstance(exercise, LinkageExercise) else exercise


@dataclass(frozen=True)
class Task:
    """One problem of an assignment, before it is dealt."""

    model: Problem
    """Its method and settings, and the instructor's own data if there are any."""
    points: float = 10
    taxa: int | None = 5
    """None gives everyone the whole of the instructor's data."""
    difficulty: str = "medium"
    twist: str | None = None


@dataclass(frozen=True)
class Assignment:
    title: str
    tasks: tuple[Task, ...]
    instructions: str = ""
    seed: int = 0


class Hand(NamedTuple):
    """What one student is dealt."""

    student: Student
    problems: tuple[Problem, ...]
    code: str
    """Ties an answer file to these problems. It is made from them, and tells nothing more."""
    file_name: str


@dataclass(frozen=True)
class Dealt:
    assignment: Assignment
    hands: Mapping[str, Hand] = field(default_factory=dict)
    """By the student's id."""


