"""Writing an expression out, once in symbols and once in numbers."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from phylostep.calculation.expression import Expression, Operation, Phrase, Quantity, Sum
from phylostep.calculation.number_style import NumberStyle, places_needed

# Text, and places in `operands` to be filled with that operand's name or value.
Template = list[str | int]

MOST_TERMS_WRITTEN = 9
MOST_TERMS_LIT = 30
PHRASE, SUM, PRODUCT, FRACTION, ATOM = range(5)
BINDING = {"+": SUM, "−": SUM, "×": PRODUCT, "/": PRODUCT, "∪": SUM, "∩": PRODUCT}


@dataclass
class WorkedLine:
    symbols: Template = field(default_factory=list)
    numbers: Template = field(default_factory=list)
    operands: list[Quantity] = field(default_factory=list)
    hues: list[int] = field(default_factory=list)
    """A colour number for each operand; the terms of a sum share one."""

    @classmethod
    def of(cls, expression: Expression) -> WorkedLine:
        line = cls()
        line.numbers = line._write(expression, in_numbers=True)[0]
        line.symbols = line._write(expression, in_numbers=False)[0]
        return line

    def _place(self, operand: Quantity, hue: int | None) -> int:
        keys = [known.key for known in self.operands]
        if operand.key in keys:
            return keys.index(operand.key)
        self.operands.append(operand)
        self.hues.append(self._unused_hue() if hue is None else hue)
        return len(keys)

    def _unused_hue(self) -> int:
        return max(self.hues, default=-1) + 1

    def _write(
        self, expression: Expression, in_numbers: bool, hue: int | None = None
    ) -> tuple[Template, int]:
        """The template, and how tightly it holds together beside an operator."""
        if isinstance(expression, Sum):
            return self._write_sum(expression) if in_numbers else ([expression.description], PHRASE)
        if isinstance(expression, Phrase):
            if not in_numbers:
                return [expression.description], ATOM
            inner, binding = self._write(expression.expression, True, self._unused_hue())
            return (inner if binding == ATOM else _bracketed(inner, True)), ATOM
        if isinstance(expression, Operation):
            return self._write_operation(expression, in_numbers, hue)
        value = expression.value
        binding = ATOM
        if in_numbers or not isinstance(expression, Quantity):
            is_fraction = isinstance(value, Fraction) and places_needed(value) is None
            binding = SUM if value < 0 else FRACTION if is_fraction else ATOM
        if isinstance(expression, Quantity):
            return [self._place(expression, hue)], binding
        return [NumberStyle(places=4).text(value)], binding

    def _write_operation(
        self, operation: Operation, in_numbers: bool, hue: int | None
    ) -> tuple[Template, int]:
        written = [self._write(operand, in_numbers, hue) for operand in operation.operands]
        sign = operation.sign
        if sign == "negative":
            inner, binding = written[0]
            return ["−", *(inner if binding == ATOM else _bracketed(inner, in_numbers))], PRODUCT
        if sign == "square":
            inner, binding = written[0]
            return [*(inner if binding == ATOM else _bracketed(inner, in_numbers)), "²"], ATOM
        if sign == "abs":
            return ["|", *written[0][0], "|"], ATOM
        if sign not in BINDING:
            return [f"{sign}(", *_joined([part for part, _ in written], ", "), ")"], ATOM
        (left, left_binding), (right, right_binding) = written
        binding = BINDING[sign]
        is_stacked = sign == "/" == getattr(operation.operands[0], "sign", None)
        if left_binding < binding or is_stacked:
            left = _bracketed(left, in_numbers)
        if right_binding <= binding or (sign == "/" and right_binding == FRACTION):
            right = _bracketed(right, in_numbers)
        return [*left, f" {sign} ", *right], binding

    def _write_sum(self, total: Sum) -> tuple[Template, int]:
        hue, count = self._unused_hue(), total.count
        places = range(count) if count <= MOST_TERMS_LIT else (0, 1, 2, count - 1)
        written = [self._write(total.term(place), True, hue) for place in places]
        if count <= 1:
            return written[0] if written else (["0"], ATOM)
        terms = [_bracketed(term, True) if binding <= SUM else term for term, binding in written]
        if count > MOST_TERMS_WRITTEN:
            terms[3:-1] = [["…"]]
        return _joined(terms, " + "), PHRASE


def _joined(parts: list[Template], separator: str) -> Template:
    return [piece for part in parts for piece in (separator, *part)][1:]


def _bracketed(template: Template, in_numbers: bool) -> Template:
    """Square brackets go round anything that holds round ones, as names like d(A,B) do."""
    holds_round = "(" in template or (not in_numbers and sum(type(p) is int for p in template) > 1)
    return ["[", *template, "]"] if holds_round else ["(", *template, ")"]


def filled(template: Template, operands: list[str]) -> str:
    return "".join(piece if isinstance(piece, str) else operands[piece] for piece in template)


def outcome(quantity: Quantity, style: NumberStyle) -> str:
    """For example "= −17" or "≈ 1.33"."""
    result, style = quantity.written(style), style.with_places(quantity.places)
    is_rounded = result != style.exact(quantity.value) and style.rounds(quantity.value)
    return f"{'≈' if is_rounded else '='} {result}"


def as_text(quantity: Quantity, style: NumberStyle) -> str:
    """For example "D(A,B) = d(A,B) − [r(A) + r(B)] = 4 − (9.5 + 11.5) = −17"."""
    sides = [quantity.name]
    if quantity.derive:
        line = WorkedLine.of(quantity.derive())
        sides.append(filled(line.symbols, [operand.name for operand in line.operands]))
        sides.append(filled(line.numbers, [operand.written(style) for operand in line.operands]))
    return f"{' = '.join(sides)} {outcome(quantity, style)}"
