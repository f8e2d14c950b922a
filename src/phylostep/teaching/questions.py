"""Questions, and judging an answer to one."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.calculation.formula_text import in_symbols
from phylostep.calculation.number_style import NumberStyle
from phylostep.calculation.worked_line import WorkedLine, as_text, outcome
from phylostep.data.exact import Number
from phylostep.data.wording import listed
from phylostep.stepping.panels import Option
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Typed, Unreadable, read_arithmetic
from phylostep.teaching.rounding import Rounded, reach_of

FORMULA, OPERANDS, WORKED = 1, 2, 3
WRONG_SIGN, ROUNDS_EARLY = "wrong sign", "rounds early"
Screen = Callable[[int], Step]


@dataclass(frozen=True)
class Mistake:
    name: str
    answers: Collection[Any]
    """What a student who makes it would answer."""
    cause: str
    """Follows "It looks as if you"."""
    remedy: str
    screen: Callable[[], Step] | None = None
    """What the tutor shows while it names the mistake."""


class MistakesOnDemand:
    """They take longer to work out than the question, and a right answer never needs them."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self._source = mistakes

    def __iter__(self) -> Iterator[Mistake]:
        self._source = tuple(self._source)
        return iter(self._source)


@dataclass(frozen=True)
class Verdict:
    correct: bool
    message: str
    mistakes: tuple[Mistake, ...] = field(default=(), repr=False)
    counted: bool = True
    """False for an answer that could not be read, or that only needs more decimal places."""
    choice: Choice = field(default=None, repr=False)
    """What the exercise goes on from, where more than one answer may be right."""
    carried: bool = field(default=False, repr=False)
    """Whether it allows for rounding that was carried into the answer from earlier numbers."""

    @property
    def screen(self) -> Callable[[], Step] | None:
        return next((each.screen for each in self.mistakes if each.screen), None)

    @property
    def blames_rounding(self) -> bool:
        return {each.name for each in self.mistakes} == {ROUNDS_EARLY}

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True, kw_only=True, repr=False)
class Question(ABC):
    name: str
    """Unique in its exercise. Stored progress refers to it, so it must not be reworded."""
    kind: str
    prompt: str
    screen: Screen | None = None
    """What the tutor shows, given the hints taken, if not the walk's first step."""
    group: object = None
    """The same for questions that share a table, and can be filled in together."""
    quantity: Quantity | None = None
    """The blank to be filled in."""
    secrets: tuple[str, ...] = ()
    """The keys of other quantities that would give it away."""
    mistakes: Collection[Mistake] | MistakesOnDemand = ()

    @property
    @abstractmethod
    def solution(self) -> Quantity | str: ...

    @property
    def hidden_keys(self) -> tuple[str, ...]:
        return (*self.secrets, self.quantity.key) if self.quantity else self.secrets

    def judge(self, answer: object, rounded: Rounded | None = None) -> Verdict:
        """Given `rounded`, what follows from those earlier answers is right too."""
        try:
            return self._judge(answer, rounded)
        except Unreadable as problem:
            return Verdict(False, str(problem), counted=False)

    @abstractmethod
    def _judge(self, answer: object, rounded: Rounded | None) -> Verdict: ...

    @abstractmethod
    def hint(self, level: int) -> str: ...

    def _diagnosis(self, gives: Callable[[Any], bool]) -> Verdict:
        found = [each for each in self.mistakes if any(map(gives, each.answers))]
        return _naming(*found) if found else NOT_YET

    def __repr__(self) -> str:
        return self.prompt


NOT_YET = Verdict(False, "Not quite. Have another go, or take a hint.")
NOT_ZERO = Verdict(False, "It is not 0, however small. A tiny number is typed as 4.1e-13.")
ALL_PLACES = 300


def _naming(*mistakes: Mistake) -> Verdict:
    causes = ", or ".join(dict.fromkeys(each.cause for each in mistakes))
    remedies = " ".join(list(dict.fromkeys(each.remedy for each in mistakes))[:2])
    return Verdict(False, f"It looks as if you {causes}. {remedies}", mistakes)


def _wrong_sign(value: Number) -> Verdict:
    """The mistake that can be made in any number, so no exercise has to list it."""
    if is_equal(value, 0):
        return NOT_YET
    if value < 0:
        remedy = "The size is right, but more is taken away than there was, so it is below zero."
        return _naming(Mistake(WRONG_SIGN, [-value], "dropped the minus sign", remedy))
    remedy = "The size is right, but this number is above zero."
    return _naming(Mistake(WRONG_SIGN, [-value], "put in a minus sign", remedy))


def is_equal(one: Number, other: Number) -> bool:
    """But for a float's noise, which beside 0 has no size to be measured against."""
    return math.isclose(one, other, rel_tol=1e-12, abs_tol=0 if one and other else 1e-12)


def _places_for(target: Number) -> int:
    """Two decimals, but one will do from 10 up, and small numbers need two significant digits."""
    size = abs(float(target))
    return 1 if size >= 10 else max(2, 1 - math.floor(math.log10(size))) if size else 2


def tolerance(target: Number) -> Decimal:
    """One in the last place that an answer needs, which allows for rounding or cutting it off."""
    return Decimal(1).scaleb(-_places_for(target))


class Check(NamedTuple):
    """A verdict for answers near a number. js/src/page/compare.ts makes the same comparison."""

    verdict: Verdict
    target: Number
    places: int | None = None
    """It may be rounded to these decimal places or more. None asks for the number itself."""
    or_cut_off: bool = False
    """Whether a decimal may also just stop short."""
    places_typed: int = 0
    """The fewest that the answer must have."""
    one_number: bool = False
    """Whether the answer must be no sum."""

    def fits(self, typed: Typed) -> bool:
        written = typed.places or 0
        if written < self.places_typed or not math.isfinite(self.target):
            return False
        if self.one_number and not typed.is_one_number:
            return False
        if self.places is None:
            return is_equal(typed.value, self.target)
        value, target = Fraction(typed.value), Fraction(self.target)
        unit = Fraction(1, 10 ** max(self.places, written))
        is_cut_off = value * target > 0 and 0 < abs(target) - abs(value) < unit
        return abs(value - target) <= unit / 2 or (self.or_cut_off and written > 0 and is_cut_off)


@dataclass(frozen=True, kw_only=True, repr=False)
class NumberQuestion(Question):
    kind: str = "number"
    quantity: Quantity
    style: NumberStyle
    advice: str = ""
    """Said with the first hint, where the formula needs explaining."""

    @property
    def solution(self) -> Quantity:
        return self.quantity

    def _targets(self) -> list[Number]:
        """The value, and what it comes to from its operands as decimals on screen."""
        quantity, places = self.quantity, self.style.places
        if quantity.derive is None:
            return [quantity.value]

        def on_screen(operand: Quantity) -> Number:
            value = operand.value
            if operand.digits:
                return operand.own_style(self.style).as_shown(value)
            return round(Fraction(value), places) if math.isfinite(value) else value

        return list(dict.fromkeys([quantity.value, evaluated(quantity.derive(), on_screen)]))

    @property
    def refuses_zero(self) -> bool:
        """Whether it is a number that, however tiny, is not to be taken for noise."""
        return bool(self.quantity.digits and self.quantity.value)

    def checks(self) -> Iterator[Check]:
        """The first that an answer fits gives its verdict."""
        if self.refuses_zero:
            yield Check(NOT_ZERO, 0, ALL_PLACES)
        value, targets = self.quantity.value, self._targets()
        places = _places_for(value)
        right = Verdict(True, f"Right: {self.quantity.name} {outcome(self.quantity, self.style)}.")
        yield from (Check(right, target) for target in targets)
        # Of a rounding and a mistake that come to the same, two decimals make rounding likelier.
        yield Check(right, value, places, places_typed=max(places, 2))
        # Another mistake gives the right size only by chance, so the sign alone is named.
        sign = _wrong_sign(value)
        yield from (Check(sign, -target) for target in targets)
        yield Check(sign, -value, places, places_typed=max(places, 2))
        slips = dict.fromkeys(s for each in self.mistakes for s in each.answers if math.isfinite(s))
        named = [(self._diagnosis(partial(is_equal, slip)), slip) for slip in slips]
        yield from (Check(verdict, slip) for verdict, slip in named)
        yield from (Check(right, target, places, True) for target in targets)
        yield from (Check(sign, -target, places, True) for target in targets)
        yield from (Check(verdict, slip, _places_for(slip), True, 1) for verdict, slip in named)
        yield Check(NOT_YET, 0, ALL_PLACES if self.refuses_zero else None)
        enough = "two significant digits" if places > 2 else "two decimal places"
        advice = f"keep {enough} or give a fraction, so later steps stay right"
        close = f"That is close. If you rounded too far, {advice}; if not, check the sum."
        rough = places - 1 if self.refuses_zero else 0
        yield Check(Verdict(False, close, counted=False), value, rough, True, 1, one_number=True)
        yield Check(Verdict(False, close), value, rough, one_number=True)

    def carried_verdicts(self) -> tuple[Verdict, Verdict, int]:
        """For what follows from rounded numbers, for its opposite, and the places they need."""
        value = self.quantity.value
        exact = f"{self.quantity.name} {outcome(self.quantity, self.style)}"
        right = Verdict(True, f"Right, from rounded numbers. Without rounding, {exact}.")
        sign = _wrong_sign(value)
        return replace(right, carried=True), replace(sign, carried=True), _places_for(value)

    def _carried_checks(
        self, typed: Typed, rounded: Rounded, slip: Verdict | None
    ) -> Iterator[Check]:
        """`slip` is the verdict on the very number that a mistake gives, if that was typed.

        As in `checks`, it comes before a rough fit, unless it blames a rounding that we accepted.
        """
        derive = self.quantity.derive
        if derive and (reach := reach_of(derive(), rounded, self.style)):
            right, sign, places = self.carried_verdicts()
            yield Check(right, reach.own)
            yield Check(right, reach.own, places, places_typed=max(places, 2))
            yield Check(sign, -reach.own)
            if slip is None or (slip.blames_rounding and reach.is_students):
                yield Check(right, reach.nearest(typed.value), places, True)
                yield Check(sign, -reach.nearest(-typed.value), places, True)

    def _judge(self, answer: object, rounded: Rounded | None) -> Verdict:
        typed = read_arithmetic(str(answer))
        found = next((check for check in self.checks() if check.fits(typed)), Check(NOT_YET, 0, 0))
        if found.verdict.correct or found.verdict is NOT_ZERO or rounded is None:
            return found.verdict
        slip = found.verdict if found.places is None else None
        carried = self._carried_checks(typed, rounded, slip)
        verdict = next((check.verdict for check in carried if check.fits(typed)), found.verdict)
        return found.verdict if verdict.message == found.verdict.message else verdict

    def hint(self, level: int) -> str:
        quantity = self.quantity
        if level == WORKED or quantity.derive is None:
            return as_text(quantity, self.style)
        if level == FORMULA:
            formula = in_symbols(quantity.name, quantity.derive())
            return f"{formula}. {self.advice}" if self.advice else formula
        line = WorkedLine.of(quantity.derive())
        known = [each for each in line.operands if each.key not in self.secrets]
        operands = [f"{each.name} = {each.written(self.style)}" for each in known]
        return f"You need {listed(operands, 12)}." if operands else "Count the marked sites."


class PickWording(NamedTuple):
    """What feedback on homework says of a pick that loses its mark."""

    unread: str = "This could not be read as one of the choices."
    right: str = "The answer is {}"
    assumed: str = "The rest is marked as if you had chosen {}"


@dataclass(frozen=True, kw_only=True, repr=False)
class ChoiceQuestion(Question):
    """One answered by a pair, a place, a state or a set of states, any of several being right."""

    kind: str = "choice"
    read: Callable[[object], Choice]
    """Raises Unreadable."""
    right: Sequence[Choice]
    taken: Choice = None
    """The one that the exercise goes on from, if not the first that is right."""
    say: Callable[[Choice], str] = str
    rule: str
    pointer: str
    """These two are the first hints."""
    lit: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """For each level of hint, the keys of numbers to point out."""
    options: tuple[Option, ...] = ()
    """Offered as buttons."""
    names: Sequence[str] = ()
    """Where there are no buttons, the names that a typed answer is made of."""
    scores: Sequence[tuple[Choice, Quantity]] = ()
    """If the lowest wins, and the exercise can go on from any: each choice with its number."""
    wording: PickWording = field(default_factory=PickWording)

    @property
    def followed(self) -> Choice:
        return self.right[0] if self.taken is None else self.taken

    @property
    def solution(self) -> Quantity | str:
        return self.quantity or self.say(self.followed)

    def can_follow(self, choice: Choice) -> bool:
        return choice in self.right or any(choice == each for each, _ in self.scores)

    def pressed(self, typed: str) -> object:
        """The answer of the button whose label was typed, or else just what was typed."""
        buttons = (each for each in self.options if each.label.casefold() == typed.casefold())
        return next((each.choice for each in buttons), typed)

    def _judge(self, answer: object, rounded: Rounded | None) -> Verdict:
        choice = self.read(answer)
        if choice in self.right:
            tie = " There was a tie, and we go on from your choice." if len(self.right) > 1 else ""
            return Verdict(True, f"Right: {self.say(choice)}.{tie}", choice=choice)
        return self._diagnosis(lambda slip: slip == choice)

    def hint(self, level: int) -> str:
        answers = " or ".join(map(self.say, self.right[:4]))
        return {FORMULA: self.rule, OPERANDS: self.pointer}.get(level, f"The answer is {answers}.")


def so_many_names(answer: object, count: int, names: Sequence[str], how: str) -> list[int]:
    """As `names_in`, in rising order, for an answer that must have `count` different names."""
    if len(places := sorted(set(names_in(answer, names, how)))) != count:
        raise Unreadable(how)
    return places


def names_in(answer: object, names: Sequence[str], how: str) -> list[int]:
    """The places in `names` of those in an answer, as in "A B", "a–b", "AB" or ["A", "B"]."""
    if isinstance(answer, list | tuple | set | frozenset):
        if all(str(each) in names for each in answer):
            return [names.index(str(each)) for each in answer]
        raise Unreadable(how)
    text = str(answer)[:1000]
    for fold in (str, str.casefold):
        places = {fold(name): place for place, name in enumerate(names)}
        pattern = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
        # A word between names comes first, or the a and d of "and" would be taken for taxa.
        parts = re.split(rf"\s+(?i:and|or|with)\s+|({pattern})", fold(text))
        found = [places[part] for part in parts[1::2] if part]
        if found and len(places) == len(names) and not re.search(r"\w", "".join(parts[::2])):
            return found
    raise Unreadable(how)
