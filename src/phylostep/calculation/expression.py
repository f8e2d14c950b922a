"""Expression objects: give them to a formula and it records its own arithmetic."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from phylostep.calculation.number_style import NumberStyle
from phylostep.calculation.tiny import Tiny
from phylostep.data.exact import Number

# What a formula takes and gives: a number, an array of numbers, or an Expression.
Term = Any

ARITHMETIC: dict[str, Callable[..., Term]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.truediv,
    "negative": operator.neg,
    "∩": operator.and_,
    "∪": operator.or_,
    "square": lambda value: value * value,
    "^": lambda value, power: float(np.power(float(value), float(power))),
    "√": lambda value: float(np.sqrt(float(value))),
    "exp": lambda value: float(np.exp(float(value))),
    "min": min,
    "max": max,
    "abs": abs,
    "ln": lambda value: value.log if isinstance(value, Tiny) else float(np.log(float(value))),
}
UFUNCS = {
    "add": "+",
    "subtract": "−",
    "multiply": "×",
    "divide": "/",
    "minimum": "min",
    "maximum": "max",
    "absolute": "abs",
    "log": "ln",
    "exp": "exp",
    "sqrt": "√",
}


def _operator(sign: str, reflected: bool = False) -> Callable[[Expression, Term], Operation]:
    def apply(self: Expression, other: Term) -> Operation:
        return Operation.of(sign, other, self) if reflected else Operation.of(sign, self, other)

    return apply


class Expression:
    value: Number

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("−"), _operator("−", reflected=True)
    __mul__, __rmul__ = _operator("×"), _operator("×", reflected=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", reflected=True)

    __and__, __or__ = _operator("∩"), _operator("∪")

    def __neg__(self) -> Operation:
        return Operation.of("negative", self)

    def __pow__(self, power: Term) -> Operation:
        return Operation.of("square", self) if power == 2 else Operation.of("^", self, power)

    def __abs__(self) -> Operation:
        return Operation.of("abs", self)

    def __array_ufunc__(self, ufunc: np.ufunc, _method: str, *operands: Term) -> Operation:
        """Lets a formula call np.minimum or np.log whatever it is given."""
        return Operation.of(UFUNCS[ufunc.__name__], *operands)


@dataclass(eq=False)
class Constant(Expression):
    """A number that is part of the formula itself, such as the 2 in L − 2."""

    value: Number


@dataclass(eq=False)
class Operation(Expression):
    sign: str
    operands: tuple[Expression, ...]

    @cached_property
    def value(self) -> Number:  # type: ignore[override]
        """Lazy, since writing a worked line needs only the values of its operands."""
        result: Number = ARITHMETIC[self.sign](*[operand.value for operand in self.operands])
        return result

    @classmethod
    def of(cls, sign: str, *terms: Term) -> Operation:
        operands = tuple([t if isinstance(t, Expression) else Constant(t) for t in terms])
        first = operands[0]
        if sign in ("min", "max") and isinstance(first, Operation) and first.sign == sign:
            operands = first.operands + operands[1:]
        return cls(sign, operands)


@dataclass(eq=False)
class Quantity(Expression):
    """A named number that can appear on screen."""

    key: str
    """The same wherever this number appears in a run, and different for any other."""
    name: str
    value: Number
    derive: Callable[[], Expression] | None = None
    """Its arithmetic, made only when asked for; None for a number that was given."""
    meaning: str = ""
    nodes: tuple[int, ...] = ()
    """The nodes or samples that it is about, which light up with it."""
    branches: tuple[int, ...] = ()
    """The branches that it measures, each named by the node below it."""
    editable: bool = False
    """Whether it is input that its walk's `edit` can change."""
    text: str = ""
    """How to write a value that stands for something else, such as the bits of a set of states."""
    places: int | None = None
    """Decimal places, for a number on another scale than the rest of its run."""
    digits: int | None = None
    """Significant digits, for a number that is not 0 however small it is, such as a likelihood."""

    def own_style(self, style: NumberStyle) -> NumberStyle:
        return style.with_places(self.places).with_digits(self.digits)

    def written(self, style: NumberStyle) -> str:
        return self.text or self.own_style(style).text(self.value)

    @classmethod
    def worked(cls, key: str, name: str, expression: Expression, **details: Any) -> Quantity:
        return cls(key, name, expression.value, lambda: expression, **details)


@dataclass(eq=False)
class Phrase(Expression):
    """Part of a formula that reads better in words than in symbols. Its operands share a colour."""

    description: str
    expression: Expression

    @property
    def value(self) -> Number:  # type: ignore[override]
        return self.expression.value


@dataclass(eq=False)
class Sum(Expression):
    """A sum that may have thousands of terms, of which only those shown are made."""

    description: str
    count: int
    term: Callable[[int], Expression]
    value: Number
    key: str = ""
    """By which a workbook finds its range of cells."""

    @classmethod
    def over(
        cls, description: str, nodes: Any, term: Callable[[int], Term], value: Term, key: str = ""
    ) -> Sum:
        """With a term for each of a list or array of `nodes`."""
        return cls(description, len(nodes), lambda place: term(int(nodes[place])), value, key)


def evaluated(expression: Expression, value_of: Callable[[Quantity], Number]) -> Number:
    """The same arithmetic on other values of its operands."""
    match expression:
        case Quantity():
            return value_of(expression)
        case Phrase():
            return evaluated(expression.expression, value_of)
        case Sum():
            return sum(evaluated(expression.term(at), value_of) for at in range(expression.count))
        case Operation():
            operands = [evaluated(operand, value_of) for operand in expression.operands]
            result: Number = ARITHMETIC[expression.sign](*operands)
            return result
    return expression.value
