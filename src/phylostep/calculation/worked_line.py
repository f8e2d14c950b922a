"""Writing an expression out, once in symbols and once in numbers."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from phylostep.calculation.expression import Constant, Expression, Operation, Phrase, Quantity, Sum
from phylostep.calculation.number_style import NumberStyle, places_needed
from phylostep.calculation.tiny import is_tiny
from phylostep.data.exact import Number

# Text, and places in `operands` to be filled with that operand's name or value.
Template = list[str | int]

CONSTANTS = NumberStyle(places=4)
MOST_TERMS_WRITTEN = 9
MOST_TERMS_LIT = 30
PHRASE, SUM, PRODUCT, FRACTION, ATOM = range(5)
BINDING = {"+": SUM, "−": SUM, "×": PRODUCT, "/": PRODUCT, "∪": SUM, "∩": PRODUCT}


Written = tuple[Template, int]
"""A template, and how tightly it holds together beside an operator."""
Side = Literal["symbols", "numbers", "decimals"]


@dataclass
class WorkedLine:
    symbols: Template = field(default_factory=list)
    numbers: Template = field(default_factory=list)
    decimals: Template = field(default_factory=list)
    """`numbers` without the brackets that only fractions need; empty if there are none."""
    operands: list[Quantity] = field(default_factory=list)
    hues: list[int] = field(default_factory=list)
    """A colour number for each operand; the terms of a sum share one."""
    _places: dict[str, int] = field(default_factory=dict)
    _unused_hue: int = 0
    _bracketed_a_fraction: bool = False

    @classmethod
    def of(cls, expression: Expression) -> WorkedLine:
        line = cls()
        line.numbers = line._write(expression, "numbers")[0]
        line.symbols = line._write(expression, "symbols")[0]
        if line._bracketed_a_fraction:
            line.decimals = line._write(expression, "decimals")[0]
        return line

    def _write(self, expression: Expression, side: Side, hue: int | None = None) -> Written:
        if isinstance(expression, Quantity):
            place = self._places.get(expression.key)
            if place is None:
                place = self._add(expression, self._unused_hue if hue is None else hue)
            if side == "symbols":
                return [place], ATOM
            binding = _binding_of(expression.value)
            return [place], ATOM if binding == FRACTION and side == "decimals" else binding
        if isinstance(expression, Operation):
            return self._operation(expression, side, hue)
        if isinstance(expression, Sum):
            if side == "symbols":
                return [expression.description], PHRASE
            return self._sum(expression, side)
        if isinstance(expression, Phrase):
            if side == "symbols":
                return [expression.description], ATOM
            inner = self._write(expression.expression, side, self._unused_hue)
            return self._held(inner, ATOM, side), ATOM
        return [_constant(expression.value)], _binding_of(expression.value)

    def _add(self, operand: Quantity, hue: int) -> int:
        place = self._places[operand.key] = len(self.operands)
        self.operands.append(operand)
        self.hues.append(hue)
        self._unused_hue = max(self._unused_hue, hue + 1)
        return place

    def _held(self, written: Written, needed: int, side: Side) -> Template:
        """In brackets, unless it holds together as tightly as is needed."""
        template, binding = written
        if binding >= needed:
            return template
        self._bracketed_a_fraction |= binding == FRACTION
        return _bracketed(template, side)

    def _operation(self, operation: Operation, side: Side, hue: int | None) -> Written:
        written = [self._write(operand, side, hue) for operand in operation.operands]
        sign = operation.sign
        if binding := BINDING.get(sign):
            left, right = written
            first = operation.operands[0]
            is_stacked = sign == "/" and isinstance(first, Operation) and first.sign == "/"
            if isinstance(first, Constant) and left[1] == SUM:
                left = left[0], PRODUCT  # The −2 of −2 × u needs no brackets.
            is_fraction_of = binding == PRODUCT and left[1] == FRACTION
            return [
                *self._held(left, ATOM if is_stacked or is_fraction_of else binding, side),
                f" {sign} ",
                *self._held(right, ATOM if binding == PRODUCT else PRODUCT, side),
            ], binding
        if sign == "negative":
            return ["−", *self._held(written[0], ATOM, side)], PRODUCT
        if sign == "square":
            return [*self._held(written[0], ATOM, side), "²"], ATOM
        if sign == "^":
            base, power = (self._held(each, ATOM, side) for each in written)
            return [*base, "^", *power], ATOM
        if sign == "abs":
            return ["|", *written[0][0], "|"], ATOM
        return [f"{sign}(", *_joined([part for part, _ in written], ", "), ")"], ATOM

    def _sum(self, total: Sum, side: Side) -> Written:
        hue, count = self._unused_hue, total.count
        places = range(count) if count <= MOST_TERMS_LIT else (0, 1, 2, count - 1)
        written = [self._write(total.term(place), side, hue) for place in places]
        if count <= 1:
            return written[0] if written else (["0"], ATOM)
        terms = [self._held(term, PRODUCT, side) for term in written]
        if count > MOST_TERMS_WRITTEN:
            terms[3:-1] = [["…"]]
        return _joined(terms, " + "), PHRASE


def _binding_of(value: Number) -> int:
    if is_tiny(value):
        return SUM if value < 0 else PRODUCT
    if type(value) is not Fraction:
        return SUM if value < 0 else ATOM
    if value.numerator < 0:
        return SUM
    places = places_needed(value)
    return FRACTION if places is None or places > CONSTANTS.places else ATOM


@lru_cache(maxsize=256, typed=True)
def _constant(value: Number) -> str:
    return CONSTANTS.text(value)


def _joined(parts: list[Template], separator: str) -> Template:
    return [piece for part in parts for piece in (separator, *part)][1:]


def _bracketed(template: Template, side: Side) -> Template:
    """Square brackets go round anything that holds round ones, as names like d(A,B) do."""
    operands = sum(isinstance(piece, int) for piece in template)
    holds_round = "(" in template or (side == "symbols" and operands > 1)
    return ["[", *template, "]"] if holds_round else ["(", *template, ")"]


def filled(template: Template, operands: list[str]) -> str:
    return "".join(piece if isinstance(piece, str) else operands[piece] for piece in template)


def outcome(quantity: Quantity, style: NumberStyle) -> str:
    """For example "= −17" or "≈ 1.33"."""
    result, style = quantity.written(style), quantity.own_style(style)
    is_rounded = result != style.exact(quantity.value) and style.rounds(quantity.value)
    return f"{'≈' if is_rounded else '='} {result}"


def as_text(quantity: Quantity, style: NumberStyle) -> str:
    """For example "D(A,B) = d(A,B) − [r(A) + r(B)] = 4 − (9.5 + 11.5) = −17"."""
    sides = [quantity.name]
    if quantity.derive:
        line = WorkedLine.of(quantity.derive())
        sides.append(filled(line.symbols, [operand.name for operand in line.operands]))
        template = line.numbers if style.prefers_fractions else line.decimals or line.numbers
        numbers = filled(template, [operand.written(style) for operand in line.operands])
        if numbers != quantity.written(style):
            sides.append(numbers)
    return f"{' = '.join(sides)} {outcome(quantity, style)}"
