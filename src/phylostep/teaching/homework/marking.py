"""Marking one problem along the student's own choices, so that each error costs its mark once."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.methods.joining.exercise import JoiningExercise
from phylostep.methods.joining.history import History
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.homework.brackets import groups_of
from phylostep.teaching.homework.forms import TREE, lineups, place, shown
from phylostep.teaching.homework.marker import Mark, Marker

MOST_PAIRS_TRIED, MOST_READINGS_KEPT = 10, 3
Answers = Mapping[str, str | list[str]]


class Marked(NamedTuple):
    marks: dict[str, Mark]
    lineups: list[list[int]]
    tree: Tree | None = None
    """The one that the student's picks make, if they made them all."""
    is_right_tree: bool = False
    method_tree: Tree | None = None

    @property
    def earned(self) -> int:
        return sum(mark.is_earned for mark in self.marks.values())


class Reading(NamedTuple):
    """One way to take a student's answers, and what they earn by it."""

    marker: Marker
    marked: Marked


def _read(
    own: Exercise, method: Exercise, given: Mapping[str, str], borrowed: Collection[str]
) -> Reading:
    marker = Marker(own, given, borrowed)
    if filler := marker.seems_filler:
        marker = Marker(own, given, borrowed, filler)
    if not own.walk.trees:
        return Reading(marker, Marked(marker.marks, []))
    tree, right = own.walk.trees[0], method.walk.trees[0]
    marks = marker.marks | {
        TREE: marker.tree(tree, right, given.get(TREE, ""), TREE not in borrowed)
    }
    is_right = marker.has_picks and (not marker.is_astray or groups_of(tree) == groups_of(right))
    picked = tree if marker.has_picks else None
    return Reading(marker, Marked(marks, lineups(own), picked, is_right, right))


def _with_picks(exercise: JoiningExercise, given: Mapping[str, str], start: int) -> JoiningExercise:
    """Where a pick is missing or unreadable, the method's own is taken."""
    for round_ in range(start, exercise.history.rounds):
        with suppress(Unreadable):
            pair = exercise.read_pair(round_, given.get(place(round_, "pair"), ""))
            exercise = exercise.joining(round_, pair)
    return exercise


def _best_reading(
    exercise: JoiningExercise, given: Mapping[str, str], borrowed: Collection[str]
) -> Marked:
    """A lost pick may hide working for a right pair. Of equal readings, the written one wins."""
    readings = [_read(_with_picks(exercise, given, 0), exercise, given, borrowed)]
    for round_ in range(exercise.history.rounds):
        if all(each.is_earned or not each.given for each in readings[0].marked.marks.values()):
            break
        for marker, _ in list(readings):
            assert isinstance(marker.exercise, JoiningExercise)
            for pair in marker.other_pairs.get(round_, [])[:MOST_PAIRS_TRIED]:
                own = _with_picks(marker.exercise.joining(round_, pair), given, round_ + 1)
                readings.append(_read(own, exercise, given, borrowed))
        readings = sorted(readings, key=lambda each: -each.marked.earned)[:MOST_READINGS_KEPT]
    return readings[0].marked


def _versions(exercise: JoiningExercise) -> Iterator[JoiningExercise]:
    """With the numbers that the form shows, and then with the data in full if those are rounded."""
    matrix, rule = exercise.history.matrix, exercise.history.rule
    rows = [[float(Fraction(text.replace("−", "-"))) for text in row] for row in shown(exercise)]
    if rows != matrix.values.tolist():
        rounded = DistanceMatrix(matrix.labels, np.array(rows), matrix.notes)
        yield type(exercise)(exercise.walk.with_history(History(rounded, rule)))
    yield exercise


def mark(exercise: Exercise, answers: Answers, borrowed: Collection[str] = ()) -> Marked:
    """Nothing is carried into the blanks that are `borrowed` from another problem."""
    given = {
        name: (each if isinstance(each, str) else " and ".join(filter(None, each))).strip()
        for name, each in answers.items()
    }
    if not isinstance(exercise, JoiningExercise):
        return _read(exercise, exercise, given, borrowed).marked
    versions = (_best_reading(each, given, borrowed) for each in _versions(exercise))
    return max(versions, key=lambda marked: marked.earned)
