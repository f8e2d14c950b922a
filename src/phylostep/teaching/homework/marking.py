"""Marking one problem along the student's own choices, so that each error costs its mark once."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from heapq import nlargest
from typing import NamedTuple

from phylostep.data.tree import Tree
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.homework.brackets import groups_of
from phylostep.teaching.homework.examiner import BlankMark, Examiner
from phylostep.teaching.sheet import TREE, TreeToDraw

MOST_PICKS_TRIED, MOST_INTERPRETATIONS_KEPT = 10, 3
GivenAnswers = Mapping[str, str | list[str]]


def _earned(marks: Mapping[str, BlankMark]) -> int:
    return sum(mark.is_earned for mark in marks.values())


class Marked(NamedTuple):
    marks: dict[str, BlankMark]
    lineups: Sequence[Sequence[int]]
    tree: Tree | None = None
    """The one that the student's picks make, if they made them all."""
    is_right_tree: bool = False
    method_tree: Tree | None = None

    @property
    def earned(self) -> int:
        return _earned(self.marks)


def tree_asked(exercise: Exercise) -> Tree | None:
    parts = (each for section in exercise.sections for each in section.parts)
    asked = (each for each in parts if isinstance(each, TreeToDraw) and each.is_marked)
    return next((each.answer.tree for each in asked), None)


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
    right = tree_asked(exercise)

    def examined(own: Exercise) -> Examiner:
        examiner = Examiner(own, given, borrowed)
        if filler := examiner.seems_filler:
            examiner = Examiner(own, given, borrowed, filler)
        if right and (tree := tree_asked(own)):
            answer, may_carry = given.get(TREE, ""), TREE not in borrowed
            examiner.marks[TREE] = examiner.tree(tree, right, answer, may_carry)
        return examiner

    kept = [examined(_with_picks(exercise, given, 0))]
    for at in range(len(exercise.picks)):
        if all(each.is_earned or not each.given for each in kept[0].marks.values()):
            break
        for examiner in list(kept):
            for place, question in examiner.exercise.picks[at : at + 1]:
                for choice in examiner.other_picks.get(place, [])[:MOST_PICKS_TRIED]:
                    own = _with_picks(examiner.exercise.after(question, choice), given, at + 1)
                    kept.append(examined(own))
        kept = nlargest(MOST_INTERPRETATIONS_KEPT, kept, lambda each: _earned(each.marks))
    best = kept[0]
    tree, lineups = tree_asked(best.exercise), best.exercise.merges.lineups
    if tree is None or right is None or not best.has_picks:
        return Marked(best.marks, lineups, method_tree=right)
    is_right = not best.is_astray or groups_of(tree) == groups_of(right)
    return Marked(best.marks, lineups, tree, is_right, right)


def mark(exercise: Exercise, answers: GivenAnswers, borrowed: Collection[str] = ()) -> Marked:
    """Nothing is carried into the blanks that are `borrowed` from another problem."""
    given = {
        name: (each if isinstance(each, str) else " and ".join(filter(None, each))).strip()
        for name, each in answers.items()
    }
    versions = (_best_marks(each, given, borrowed) for each in exercise.versions())
    return max(versions, key=lambda marked: marked.earned)
