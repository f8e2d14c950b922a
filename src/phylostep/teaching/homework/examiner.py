"""Marking each blank by the student's own earlier numbers, along one series of picks."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.calculation.worked_line import as_text
from phylostep.data.exact import Number
from phylostep.data.tree import Tree
from phylostep.stepping.step import Choice
from phylostep.teaching.arithmetic import Unreadable, read_arithmetic
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.homework.brackets import groups_of, read_groups, written
from phylostep.teaching.questions import NOT_YET, ChoiceQuestion, NumberQuestion, Verdict
from phylostep.teaching.sheet import TREE

LARGEST_ANSWER = 10**15
MOST_ROUNDING = 1
ECHO = Verdict(False, "This only repeats earlier numbers that were not worked out.")
NOT_OWN = Verdict(False, "This does not come from the numbers in your problem.")
OTHER_GROUPS = Verdict(False, "These are not the groups that you joined.")
Outcome = Literal["right", "carried", "wrong", "blank"]


class BlankMark(NamedTuple):
    kind: str
    given: str
    outcome: Outcome
    comment: str = ""
    working: str = ""
    """Of the right answer, where the mark was lost."""
    mistake: tuple[str, str] | None = None
    """Its name, and what the student seems to have done."""
    value: float = math.nan
    """The number that was given, if it could be read."""
    expected: float = math.nan
    """What follows from the student's own earlier numbers, where `value` does not."""
    is_pick: bool = False

    @property
    def is_earned(self) -> bool:
        return self.outcome in ("right", "carried")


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
        # A wrong share of sites can leave a logarithm or a quotient with no value.
        try:
            with np.errstate(all="ignore"):
                return evaluated(quantity.derive(), self.value_of)
        except ZeroDivisionError:
            return math.nan


def _is_about(value: Number, target: Number) -> bool:
    """Of a size that rounding could have left it, whatever its sign."""
    return abs(math.fabs(value) - math.fabs(target)) <= MOST_ROUNDING


def _judged(question: NumberQuestion, given: str, value: Number) -> Verdict:
    """As `question.judge`, which is slow, so it is spared the answers that are nowhere near."""
    if value == question.quantity.value:
        return Verdict(True, "")
    near = [m for m in question.mistakes if any(_is_about(value, each) for each in m.answers)]
    if near or _is_about(value, question.quantity.value):
        return replace(question, mistakes=near).judge(given)
    return NOT_YET


def _lost(kind: str, given: str, verdict: Verdict, working: str) -> BlankMark:
    names = " or ".join(dict.fromkeys(each.name for each in verdict.mistakes))
    causes = ", or ".join(dict.fromkeys(each.cause for each in verdict.mistakes))
    comment = verdict.message if given and verdict is not NOT_YET else ""
    mistake = (names, causes) if names else None
    return BlankMark(kind, given, "wrong" if given else "blank", comment, working, mistake)


class Examiner:
    """Marks the answers as working for the picks that `exercise` goes on from.

    The blanks that are `borrowed` from another problem earn their marks only by being right.
    """

    def __init__(
        self,
        exercise: Exercise,
        given: Mapping[str, str],
        borrowed: Collection[str],
        filler: Collection[Number] = (),
    ) -> None:
        self.exercise, self.style, self.filler = exercise, exercise.walk.style, filler
        # Some go on from the rounded numbers that they wrote, others from those in the calculator.
        self.written, self.meant = Working(), Working()
        self.is_astray = False
        """Whether the exercise has gone on from a pick that the method would not make."""
        self.is_hollow: dict[str, bool] = {}
        """By the key of each number so far, whether it is filler or only stands for some."""
        self.unexplained: Counter[Number] = Counter()
        """The wrong numbers that no known mistake gives, and the wrong zeros."""
        self.ends_in_zeros = False
        """Whether no number but 0 has earned its mark since the last wrong 0."""
        self.other_picks: dict[str, list[Choice]] = {}
        """For the place of each pick that is lost, the choices that would have earned it."""
        self.has_picks = True
        self.marks: dict[str, BlankMark] = {}
        for name, question in exercise.placed.items():
            answer, may_carry = given.get(name, ""), name not in borrowed
            if isinstance(question, NumberQuestion):
                self.marks[name] = self.number(question, answer, may_carry)
            else:
                assert isinstance(question, ChoiceQuestion)
                mark = self.pick(name, question, answer, may_carry)
                self.marks[name] = mark._replace(is_pick=True)

    @property
    def seems_filler(self) -> set[Number]:
        """A lone wrong 0 is a slip like any other, if the student goes on working after it."""
        repeated = {value for value, times in self.unexplained.items() if times > 1}
        return repeated | {0} if self.ends_in_zeros else repeated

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
        """With 5 in every blank, the mean of 5 and 5 is 5 again, and that shows no working."""
        return self._rests_on_filler(quantity) and (
            value in (0, *self.filler, *map(self.written.value_of, self._operands(quantity)))
        )

    def number(self, question: NumberQuestion, given: str, may_carry: bool) -> BlankMark:
        quantity = question.quantity
        try:
            value = read_arithmetic(given).value
            if not -LARGEST_ANSWER < value < LARGEST_ANSWER:
                raise Unreadable("That number is far too large.")
        except Unreadable:
            self.is_hollow[quantity.key] = self._rests_on_filler(quantity)
            verdict = Verdict(False, "This could not be read as a number.")
            return _lost(question.kind, given, verdict, as_text(quantity, self.style))
        by_own = [] if value == quantity.value else self._own_verdicts(question, given, value)
        follows = any(each.correct for each in by_own)
        # A carried number that is far from right needs no name for a mistake.
        is_plainly_carried = follows and not _is_about(value, quantity.value)
        verdict = NOT_YET if is_plainly_carried else _judged(question, given, value)
        outcome: Outcome = "carried" if self.is_astray else "right"
        meant: Number | None = quantity.value
        is_echo = False
        if not verdict.correct:
            meant = None
            if not follows:
                # A wrong sign is known in any number, be it one that was carried.
                verdict = next((each for each in (verdict, *by_own) if each.mistakes), verdict)
            elif self._echoes_filler(quantity, value):
                is_echo, verdict = True, ECHO
            elif not may_carry:
                verdict = NOT_OWN
            else:
                meant = self.meant.following(quantity)
                outcome = outcome if meant == quantity.value else "carried"
        self.written.values[quantity.key] = value
        self.meant.values[quantity.key] = value if meant is None else meant
        self.is_hollow[quantity.key] = is_echo or (meant is None and value in self.filler)
        if meant is not None:
            self.ends_in_zeros &= value == 0
            return BlankMark(question.kind, given, outcome, value=float(value))
        self.ends_in_zeros |= value == 0
        if value == 0 or not (verdict.mistakes or verdict is NOT_OWN):
            self.unexplained[value] += 1
        working, own = as_text(quantity, self.style), self.meant.following(quantity)
        is_worth_saying = may_carry and math.isfinite(own) and not self._rests_on_filler(quantity)
        if is_worth_saying and self.style.text(own) != self.style.text(quantity.value):
            working += f". From your own earlier numbers it would be {self.style.text(own)}"
        mark = _lost(question.kind, given, verdict, working)
        return mark._replace(value=float(value), expected=float(own))

    def _own_verdicts(self, question: NumberQuestion, given: str, value: Number) -> list[Verdict]:
        """Against what follows from the student's own numbers, if that is of about its size."""
        quantity = question.quantity
        targets = dict.fromkeys(each.following(quantity) for each in (self.meant, self.written))
        near = (each for each in targets if _is_about(value, each))
        own = (replace(quantity, value=target, derive=None) for target in near)
        return [_judged(replace(question, quantity=q, mistakes=()), given, value) for q in own]

    def _own_lowest(self, question: ChoiceQuestion) -> Iterator[Choice]:
        """The choices that are lowest by the student's own numbers, other than by filler."""
        for own in (self.meant, self.written):
            values = [own.value_of(score) for _, score in question.scores]
            lowest = min(values, default=0) + self.style.noise
            for (choice, score), value in zip(question.scores, values, strict=True):
                if value <= lowest and not self.is_hollow.get(score.key):
                    yield choice

    def pick(self, place: str, question: ChoiceQuestion, given: str, may_carry: bool) -> BlankMark:
        answer, followed, wording = question.pressed(given), question.followed, question.wording
        verdict = question.judge(answer)
        self.is_astray |= followed not in question.right
        if verdict.correct:
            return BlankMark(question.kind, given, "carried" if self.is_astray else "right")
        picked = question.read(answer) if verdict.counted else None
        lowest = list(self._own_lowest(question)) if may_carry else []
        if picked in lowest:
            return BlankMark(question.kind, given, "carried")
        if picked is None:
            self.has_picks = False
            verdict = Verdict(False, wording.unread)
        others = self.other_picks.setdefault(place, [])
        for choice in (*question.right, *lowest):
            if choice != followed and choice not in others:
                others.append(choice)
        working = wording.right.format(" or ".join(map(question.say, question.right)))
        if picked != followed and (question.can_follow(picked) or others):
            working += f". {wording.assumed.format(question.say(followed))}"
        return _lost(question.kind, given, verdict, working)

    def tree(self, own: Tree, method: Tree, given: str, may_carry: bool) -> BlankMark:
        working = f"{'Your picks make' if self.is_astray else 'The tree is'} {written(own)}"
        try:
            groups = read_groups(given, own)
        except Unreadable as problem:
            return _lost(TREE, given, Verdict(False, str(problem)), working)
        is_own = groups == groups_of(own)
        if groups == groups_of(method) or (is_own and not self.is_astray):
            return BlankMark(TREE, given, "right")
        if not is_own:
            return _lost(TREE, given, OTHER_GROUPS, working)
        if not may_carry:
            return _lost(TREE, given, NOT_OWN, f"The tree is {written(method)}")
        return BlankMark(TREE, given, "carried")
