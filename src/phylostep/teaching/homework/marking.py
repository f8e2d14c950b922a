"""Marking one problem along the student's own choices, so that each error costs its mark once."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.calculation.worked_line import as_text
from phylostep.data.exact import Number
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.methods.joining.history import History
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.teaching.arithmetic import Unreadable, read_arithmetic
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.exercises.joining import JoiningExercise, Pair
from phylostep.teaching.homework.brackets import groups_of, read_groups, written
from phylostep.teaching.homework.forms import TREE, lineups, place, placed, shown
from phylostep.teaching.questions import NOT_YET, ChoiceQuestion, NumberQuestion, Verdict

LARGEST_ANSWER = 10**15
MOST_PAIRS_TRIED, MOST_READINGS_KEPT = 10, 3
Answers = Mapping[str, str | list[str]]
ECHO = Verdict(False, "This only repeats earlier numbers that were not worked out.")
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

    values: dict[str, Number] = field(default_factory=dict)

    def value_of(self, quantity: Quantity) -> Number:
        if quantity.key not in self.values:
            self.values[quantity.key] = self.following(quantity)
        return self.values[quantity.key]

    def following(self, quantity: Quantity) -> Number:
        if quantity.derive is None:
            return quantity.value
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
    """Marks the answers as working for the pairs that `exercise` joins."""

    def __init__(
        self, exercise: Exercise, given: Mapping[str, str], filler: Collection[Number] = ()
    ) -> None:
        self.exercise, self.style, self.filler = exercise, exercise.walk.style, filler
        # Some go on from the rounded numbers that they wrote, others from those in the calculator.
        self.written, self.meant = Working(), Working()
        self.is_astray = False
        """Whether a pair has been joined that the method would not join."""
        self.is_hollow: dict[str, bool] = {}
        """By the key of each number so far, whether it is filler or only stands for some."""
        self.unexplained: Counter[Number] = Counter()
        """The wrong numbers that no known mistake gives, and the wrong zeros."""
        self.other_pairs: dict[int, list[Pair]] = {}
        """For each round whose pick is lost, those that would have earned it."""
        self.has_picks = True
        self.marks: dict[str, Mark] = {}
        for name, question in placed(exercise):
            if isinstance(question, NumberQuestion):
                self.marks[name] = self.number(question, given.get(name, ""))
            else:
                assert isinstance(question, ChoiceQuestion)
                self.marks[name] = self.pair(question, given.get(name, ""))

    def _operands(self, quantity: Quantity) -> list[Quantity]:
        """The blanks and given numbers that it is worked from."""
        found: list[Quantity] = []
        waiting = [quantity]

        def note(operand: Quantity) -> Number:
            is_source = operand.key in self.is_hollow or operand.derive is None
            (found if is_source else waiting).append(operand)
            return operand.value

        while waiting:
            if derive := waiting.pop().derive:
                evaluated(derive(), note)
        return found

    def _rests_on_filler(self, quantity: Quantity) -> bool:
        return bool(self.filler) and any(
            self.is_hollow.get(each.key) for each in self._operands(quantity)
        )

    def _echoes_filler(self, quantity: Quantity, value: Number) -> bool:
        """Filler agrees with itself: what follows from it shows working only if it is new."""
        return self._rests_on_filler(quantity) and (
            value in (0, *self.filler, *map(self.written.value_of, self._operands(quantity)))
        )

    def number(self, question: NumberQuestion, given: str) -> Mark:
        quantity = question.quantity
        try:
            value = read_arithmetic(given).value
            if not -LARGEST_ANSWER < value < LARGEST_ANSWER:
                raise Unreadable("That number is far too large.")
        except Unreadable:
            self.is_hollow[quantity.key] = self._rests_on_filler(quantity)
            verdict = Verdict(False, "This could not be read as a number.")
            return _lost(question.kind, given, verdict, as_text(quantity, self.style))
        verdict = Verdict(True, "") if value == quantity.value else question.judge(given)
        outcome: Outcome = "carried" if self.is_astray else "right"
        meant: Number | None = quantity.value
        is_echo = False
        if not verdict.correct:
            meant = self._carried(question, given)
            if meant is not None and self._echoes_filler(quantity, value):
                meant, is_echo, verdict = None, True, ECHO
            if self.meant.following(quantity) != quantity.value:
                outcome = "carried"
        self.written.values[quantity.key] = value
        self.meant.values[quantity.key] = value if meant is None else meant
        self.is_hollow[quantity.key] = is_echo or (meant is None and value in self.filler)
        if meant is not None:
            return Mark(question.kind, given, outcome)
        if value == 0 or not verdict.mistakes:
            self.unexplained[value] += 1
        working, own = as_text(quantity, self.style), self.meant.following(quantity)
        is_worth_saying = math.isfinite(own) and not self._rests_on_filler(quantity)
        if is_worth_saying and self.style.text(own) != self.style.text(quantity.value):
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

    def _own_lowest(self, round_: int) -> Iterator[Pair]:
        """The pairs that are lowest in the student's own table, other than by filler."""
        exercise = self.exercise
        assert isinstance(exercise, JoiningExercise)
        score: Callable[[int, int], Quantity] = exercise.walk.distance
        if isinstance(exercise.walk, NeighborJoiningWalk):
            score = partial(exercise.walk.criterion, round_)
        for own in (self.meant, self.written):
            scores = {pair: own.value_of(score(*pair)) for pair in exercise.pairs(round_)}
            lowest = min(scores.values()) + self.style.noise
            for pair, value in scores.items():
                if value <= lowest and not self.is_hollow.get(score(*pair).key):
                    yield pair

    def pair(self, question: ChoiceQuestion, given: str) -> Mark:
        exercise, round_ = self.exercise, int(str(question.group))
        assert isinstance(exercise, JoiningExercise)
        verdict, joined = question.judge(given), exercise.walk.pair(round_)
        self.is_astray |= joined not in question.right
        if verdict.correct:
            return Mark("pair", given, "carried" if self.is_astray else "right")
        picked = question.read(given) if verdict.counted else None
        lowest = list(self._own_lowest(round_))
        if picked in lowest:
            return Mark("pair", given, "carried")
        if picked is None:
            self.has_picks = False
            verdict = Verdict(False, "This could not be read as two of the round's names.")
        others = dict.fromkeys([*question.right, *lowest])
        self.other_pairs[round_] = [pair for pair in others if pair != joined]
        working = f"The pair to join is {' or '.join(map(question.say, question.right))}"
        if picked != joined and (picked or len(others) > 1):
            working += f". The rest is marked as if you had joined {question.say(joined)}"
        return _lost("pair", given, verdict, working)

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


class Reading(NamedTuple):
    """One way to take a student's answers, and what they earn by it."""

    marker: Marker
    marked: Marked


def _read(own: Exercise, method: Exercise, given: Mapping[str, str]) -> Reading:
    marker = Marker(own, given)
    if filler := {value for value, times in marker.unexplained.items() if value == 0 or times > 1}:
        marker = Marker(own, given, filler)
    if not own.walk.trees:
        return Reading(marker, Marked(marker.marks, []))
    tree, right = own.walk.trees[0], method.walk.trees[0]
    marks = marker.marks | {TREE: marker.tree(tree, right, given.get(TREE, ""))}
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


def _best_reading(exercise: JoiningExercise, given: Mapping[str, str]) -> Marked:
    """A lost pick may hide working for a right pair. Of equal readings, the written one wins."""
    readings = [_read(_with_picks(exercise, given, 0), exercise, given)]
    for round_ in range(exercise.history.rounds):
        if all(each.is_earned or not each.given for each in readings[0].marked.marks.values()):
            break
        for marker, _ in list(readings):
            assert isinstance(marker.exercise, JoiningExercise)
            for pair in marker.other_pairs.get(round_, [])[:MOST_PAIRS_TRIED]:
                own = _with_picks(marker.exercise.joining(round_, pair), given, round_ + 1)
                readings.append(_read(own, exercise, given))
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


def mark(exercise: Exercise, answers: Answers) -> Marked:
    given = {
        name: (each if isinstance(each, str) else " and ".join(filter(None, each))).strip()
        for name, each in answers.items()
    }
    if not isinstance(exercise, JoiningExercise):
        return _read(exercise, exercise, given).marked
    versions = (_best_reading(each, given) for each in _versions(exercise))
    return max(versions, key=lambda marked: marked.earned)
