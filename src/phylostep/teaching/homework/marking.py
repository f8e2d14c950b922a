"""Marking one problem along the student's own choices, so that each error costs its mark once."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.calculation.worked_line import as_text
from phylostep.data.exact import Number
from phylostep.data.tree import Tree
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.teaching.arithmetic import Unreadable, read_arithmetic
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.exercises.joining import JoiningExercise
from phylostep.teaching.homework.brackets import groups_of, read_groups, written
from phylostep.teaching.homework.forms import TREE, lineups, place, placed
from phylostep.teaching.questions import NOT_YET, ChoiceQuestion, NumberQuestion, Verdict

LARGEST_ANSWER = 10**15
MOST_ALIKE, SHARE_ALIKE = 6, 0.6
Answers = Mapping[str, str | list[str]]
Outcome = Literal["right", "carried", "wrong", "blank"]


class Mark(NamedTuple):
    kind: str
    given: str
    outcome: Outcome
    comment: str = ""
    working: str = ""
    """Of the right answer, where the mark was lost."""
    mistake: tuple[str, str] | None = None
    """Its name, and what the student seems to have done."""

    @property
    def is_earned(self) -> bool:
        return self.outcome in ("right", "carried")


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


@dataclass
class Working:
    """The student's values. What they left blank is worked out from the rest."""

    places: int | None
    """Those to which they saw the input, if they are taken to have used it so."""
    values: dict[str, Number] = field(default_factory=dict)

    def value_of(self, quantity: Quantity) -> Number:
        if quantity.key not in self.values:
            self.values[quantity.key] = self.following(quantity)
        return self.values[quantity.key]

    def following(self, quantity: Quantity) -> Number:
        if quantity.derive is None:
            value = quantity.value
            return value if self.places is None else round(Fraction(value), self.places)
        # A wrong share of sites can leave a logarithm with no value.
        with np.errstate(all="ignore"):
            return evaluated(quantity.derive(), self.value_of)


def _lost(kind: str, given: str, verdict: Verdict, working: str) -> Mark:
    names = " or ".join(dict.fromkeys(each.name for each in verdict.mistakes))
    causes = ", or ".join(dict.fromkeys(each.cause for each in verdict.mistakes))
    comment = verdict.message if given and verdict is not NOT_YET else ""
    mistake = (names, causes) if names else None
    return Mark(kind, given, "wrong" if given else "blank", comment, working, mistake)


class Marker:
    def __init__(self, exercise: Exercise, carries: bool) -> None:
        self.exercise, self.style, self.carries = exercise, exercise.walk.style, carries
        # Some go on from the rounded numbers that they wrote, others from those in the calculator.
        self.written = Working(None if self.style.prefers_fractions else self.style.places)
        self.meant = Working(None)
        self.is_astray = False
        """Whether a pair has been joined that the method would not join."""

    def number(self, question: NumberQuestion, given: str) -> Mark:
        quantity = question.quantity
        try:
            value = read_arithmetic(given).value
            if not -LARGEST_ANSWER < value < LARGEST_ANSWER:
                raise Unreadable("That number is far too large.")
        except Unreadable:
            verdict = Verdict(False, "This could not be read as a number.")
            return _lost(question.kind, given, verdict, as_text(quantity, self.style))
        verdict = Verdict(True, "") if value == quantity.value else question.judge(given)
        outcome: Outcome = "carried" if self.is_astray else "right"
        meant: Number | None = quantity.value
        if not verdict.correct:
            meant = self._carried(question, given) if self.carries else None
            if self.meant.following(quantity) != quantity.value:
                outcome = "carried"
        self.written.values[quantity.key] = value
        self.meant.values[quantity.key] = value if meant is None else meant
        if meant is not None:
            return Mark(question.kind, given, outcome)
        working, own = as_text(quantity, self.style), self.meant.following(quantity)
        if math.isfinite(own) and self.style.text(own) != self.style.text(quantity.value):
            working += f". From your own earlier numbers it would be {self.style.text(own)}"
        return _lost(question.kind, given, verdict, working)

    def _carried(self, question: NumberQuestion, given: str) -> Number | None:
        """The value that follows from the student's own numbers, if that is what they gave."""
        quantity = question.quantity
        meant = self.meant.following(quantity)
        for target in filter(math.isfinite, (meant, self.written.following(quantity))):
            own = replace(quantity, value=target, derive=None)
            if replace(question, quantity=own, mistakes=()).judge(given).correct:
                return meant
        return None

    def pair(self, question: ChoiceQuestion, given: str) -> Mark:
        exercise, round_ = self.exercise, int(str(question.group))
        assert isinstance(exercise, JoiningExercise)
        verdict, walk = question.judge(given), exercise.walk
        if verdict.correct:
            return Mark("pair", given, "carried" if self.is_astray else "right")
        if verdict.counted:
            self.is_astray = True
            score: Callable[[int, int], Quantity] = walk.distance
            if isinstance(walk, NeighborJoiningWalk):
                score = partial(walk.criterion, round_)
            for own in (self.meant, self.written) if self.carries else ():
                scores = {pair: own.value_of(score(*pair)) for pair in exercise.pairs(round_)}
                if scores[walk.pair(round_)] <= min(scores.values()) + self.style.noise:
                    return Mark("pair", given, "carried")
        else:
            verdict = Verdict(False, "This could not be read as two of the round's names.")
        right = " or ".join(map(question.say, question.right))
        return _lost("pair", given, verdict, f"The pair to join is {right}")

    def tree(self, own: Tree, method: Tree, given: str) -> Mark:
        working = f"{'Your picks make' if self.is_astray else 'The tree is'} {written(own)}"
        try:
            groups = read_groups(given, own)
        except Unreadable as problem:
            return _lost(TREE, given, Verdict(False, str(problem)), working)
        if groups == groups_of(method) or (groups == groups_of(own) and not self.is_astray):
            return Mark(TREE, given, "right")
        if groups == groups_of(own):
            return Mark(TREE, given, "carried")
        return _lost(
            TREE, given, Verdict(False, "These are not the groups that you joined."), working
        )


def _is_filler(given: Iterable[str]) -> bool:
    """One number in blank after blank would agree with itself, and earn carried marks."""
    counts = Counter(filter(None, given))
    return max(counts.values(), default=0) > max(MOST_ALIKE, counts.total() * SHARE_ALIKE)


def _with_picks(exercise: JoiningExercise, given: Mapping[str, str]) -> JoiningExercise:
    """Where a pick is missing or unreadable, the method's own is taken."""
    for round_ in range(exercise.history.rounds):
        with suppress(Unreadable):
            pair = exercise.read_pair(round_, given.get(place(round_, "pair"), ""))
            exercise = exercise.joining(round_, pair)
    return exercise


def mark(exercise: Exercise, answers: Answers) -> Marked:
    given = {
        name: (each if isinstance(each, str) else " and ".join(filter(None, each))).strip()
        for name, each in answers.items()
    }
    own = _with_picks(exercise, given) if isinstance(exercise, JoiningExercise) else exercise
    marker = Marker(own, carries=not (own.walk.trees and _is_filler(given.values())))
    marks, has_picks = {}, True
    for name, question in placed(own):
        answer = given.get(name, "")
        if isinstance(question, NumberQuestion):
            marks[name] = marker.number(question, answer)
        else:
            assert isinstance(question, ChoiceQuestion)
            marks[name] = marker.pair(question, answer)
            has_picks &= marks[name].is_earned or question.judge(answer).counted
    if not own.walk.trees:
        return Marked(marks, [])
    tree, method = own.walk.trees[0], exercise.walk.trees[0]
    marks[TREE] = marker.tree(tree, method, given.get(TREE, ""))
    is_right = not marker.is_astray or groups_of(tree) == groups_of(method)
    return Marked(marks, lineups(own), tree if has_picks else None, has_picks and is_right, method)
