"""Marking one problem along the student's own choices, so that each error costs its mark once."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from phylostep.data.tree import Tree
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.homework.brackets import groups_of
from phylostep.teaching.homework.examiner import BlankMark, Examiner
from phylostep.teaching.sheet import TREE, TreeToDraw

MOST_PICKS_TRIED, MOST_INTERPRETATIONS_KEPT = 10, 3
GivenAnswers = Mapping[str, str | list[str]]


class Marked(NamedTuple):
    marks: dict[str, BlankMark]
    lineups: Sequence[Sequence[int]]
    tree: Tree | None = None
    """The one that the student's picks make, if they made them all."""
    is_right_tree: bool = False
    method_tree: Tree | None = None

    @property
    def earned(self) -> int:
        return sum(mark.is_earned for mark in self.marks.values())


class Interpretation(NamedTuple):
    """One way to take a student's answers, and what they earn by it."""

    examiner: Examiner
    marked: Marked


def tree_asked(exercise: Exercise) -> Tree | None:
    parts = (each for section in exercise.sections for each in section.parts)
    asked = (each for each in parts if isinstance(each, TreeToDraw) and each.is_marked)
    return next((each.answer.tree for each in asked), None)


def _interpreted(
    own: Exercise, method: Exercise, given: Mapping[str, str], borrowed: Collection[str]
) -> Interpretation:
    examiner = Examiner(own, given, borrowed)
    if filler := examiner.seems_filler:
        examiner = Examiner(own, given, borrowed, filler)
    tree, right, lineups = tree_asked(own), tree_asked(method), own.merges.lineups
    if tree is None or right is None:
        return Interpretation(examiner, Marked(examiner.marks, lineups))
    last = examiner.tree(tree, right, given.get(TREE, ""), TREE not in borrowed)
    picked = tree if examiner.has_picks else None
    is_right = examiner.has_picks and (
        not examiner.is_astray or groups_of(tree) == groups_of(right)
    )
    marks = examiner.marks | {TREE: last}
    return Interpretation(examiner, Marked(marks, lineups, picked, is_right, right))


def _with_picks(exercise: Exercise, given: Mapping[str, str], at: int) -> Exercise:
    """From the pick numbered `at` on. Where one cannot be followed, the method's own is taken."""
    while at < len(exercise.picks):
        place, question = exercise.picks[at]
        with suppress(Unreadable):
            choice = question.read(question.pressed(given.get(place, "")))
            if question.can_follow(choice):
                exercise = exercise.after(question, choice)
        at += 1
    return exercise


def _best_marks(exercise: Exercise, given: Mapping[str, str], borrowed: Collection[str]) -> Marked:
    """A lost pick may hide working for a right one. If they earn the same, what is written wins."""
    best = [_interpreted(_with_picks(exercise, given, 0), exercise, given, borrowed)]
    for at in range(len(exercise.picks)):
        if all(each.is_earned or not each.given for each in best[0].marked.marks.values()):
            break
        for examiner, _ in list(best):
            for place, question in examiner.exercise.picks[at : at + 1]:
                for choice in examiner.other_picks.get(place, [])[:MOST_PICKS_TRIED]:
                    own = _with_picks(examiner.exercise.after(question, choice), given, at + 1)
                    best.append(_interpreted(own, exercise, given, borrowed))
        best = sorted(best, key=lambda each: -each.marked.earned)[:MOST_INTERPRETATIONS_KEPT]
    return best[0].marked


def mark(exercise: Exercise, answers: GivenAnswers, borrowed: Collection[str] = ()) -> Marked:
    """Nothing is carried into the blanks that are `borrowed` from another problem."""
    given = {
        name: (each if isinstance(each, str) else " and ".join(filter(None, each))).strip()
        for name, each in answers.items()
    }
    versions = (_best_marks(each, given, borrowed) for each in exercise.versions())
    return max(versions, key=lambda marked: marked.earned)
