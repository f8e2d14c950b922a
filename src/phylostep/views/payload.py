"""The JSON that frames refer to. Its shape is declared for the browser in js/src/frame.ts."""

from collections.abc import Collection
from hashlib import blake2s
from pathlib import Path

from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.calculation.number_style import NumberStyle
from phylostep.calculation.worked_line import Template, WorkedLine
from phylostep.data.json_text import Json, compact

STATIC = Path(__file__).parents[1] / "static"


def name_of(part: Json) -> str:
    """Equal parts get equal names, so each is sent once and redrawn only when it changes."""
    return blake2s(compact(part).encode(), digest_size=6).hexdigest()


class Payload:
    """Collects the numbers, formulas and parts of some frames, each once."""

    points_out_answers = True

    def __init__(self, style: NumberStyle, already_sent: Collection[str] = ()) -> None:
        self.style = style
        self.already_sent = already_sent
        self.parts: dict[str, Json] = {}
        self.numbers: dict[str, Json] = {}
        self._formulas: dict[tuple[tuple[str | int, ...], ...], int] = {}

    def part(self, part: Json, name: str | None = None) -> str:
        name = name or name_of(part)
        if name not in self.already_sent:
            self.parts[name] = part
        return name

    def number(self, quantity: Quantity) -> str:
        """Add a number that is on screen, with its worked line."""
        key = self._operand(quantity)
        if quantity.derive and "formula" not in self.numbers[key]:
            line = _worked_line(quantity)
            self._explain(key, line, [self._operand(operand) for operand in line.operands])
        return key

    def words_or_number(self, piece: str | Quantity) -> str | Json:
        return piece if isinstance(piece, str) else {"key": self.number(piece)}

    def _explain(self, key: str, line: WorkedLine, operands: list[str]) -> None:
        formula = tuple(line.symbols), tuple(line.numbers), tuple(line.decimals), tuple(line.hues)
        place = self._formulas.setdefault(formula, len(self._formulas))
        self.numbers[key] |= {"formula": place, "operands": operands}

    def _operand(self, quantity: Quantity) -> str:
        if quantity.key not in self.numbers:
            self.numbers[quantity.key] = dict(_described(quantity, self.style))
        return quantity.key

    def json(self) -> Json:
        formulas = [
            {"symbols": _merged(symbols), "numbers": _merged(numbers), "hues": hues}
            | ({"decimals": _merged(decimals)} if decimals else {})
            for symbols, numbers, decimals, hues in self._formulas
        ]
        return {"parts": self.parts, "numbers": self.numbers, "formulas": formulas}


@remembered
def _worked_line(quantity: Quantity) -> WorkedLine:
    assert quantity.derive
    return WorkedLine.of(quantity.derive())


@remembered
def _described(quantity: Quantity, style: NumberStyle) -> Json:
    style, value = quantity.own_style(style), quantity.value
    decimal, exact = quantity.text or style.decimal(value), quantity.text or style.exact(value)
    optional = {
        "exact": exact != decimal and exact,
        "rounded": style.rounds(value),
        "meaning": quantity.meaning,
        "nodes": quantity.nodes,
        "branches": quantity.branches,
        "editable": quantity.editable,
    }
    present = {field: each for field, each in optional.items() if each}
    return {"name": quantity.name, "decimal": decimal, **present}


def _merged(template: tuple[str | int, ...]) -> tuple[str | int, ...]:
    merged: Template = []
    for piece in template:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    return tuple(merged)
