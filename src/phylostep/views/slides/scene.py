"""A frame, with how each of its numbers is to look."""

from typing import Any

from phylostep.data.json_text import Json
from phylostep.stepping.step import Step
from phylostep.views.frames import encode_frame
from phylostep.views.painting import ink
from phylostep.views.painting.ink import TextBox
from phylostep.views.payload import Payload

TINTS = ("#e4eef5", "#e3efec", "#f5e9f0", "#efeee3")
PALE_HIGHLIGHT = "#fff4d6"


class Scene:
    def __init__(self, step: Step) -> None:
        payload = Payload(step.style)
        self.step, self.frame = step, encode_frame(step, payload)
        self.parts, self.numbers = payload.parts, payload.numbers
        self.formulas: list[Json] = payload.json()["formulas"]
        self.hues: dict[str, int] = {}
        """Of the featured numbers' operands."""
        groups: dict[Any, int] = {}
        for key in self.frame["featured"]:
            number = self.numbers[key]
            for at, operand in enumerate(number.get("operands", ())):
                if operand not in self.hues:
                    group = key, self.formulas[number["formula"]]["hues"][at]
                    self.hues[operand] = groups.setdefault(group, len(groups) % len(ink.HUES))

    def _exact(self, key: str) -> str:
        return self.numbers[key].get("exact", "") if self.step.style.prefers_fractions else ""

    def text(self, key: str) -> str:
        return self._exact(key) or str(self.numbers[key]["decimal"])

    def is_rounded(self, key: str) -> bool:
        return "rounded" in self.numbers[key] and not self._exact(key)

    def name(self, node: int, name: str, bold: bool = True) -> TextBox:
        colour = ink.MARK_COLOURS.get(self.frame["nodeMarks"].get(node), ink.INK)
        return TextBox(ink.shortened(name), colour, bold or colour != ink.INK)

    def cell(self, key: str | None, lit: bool = True) -> TextBox:
        if key is None:
            return TextBox()
        cell, mark = TextBox(self.text(key)), self.frame["marks"].get(key)
        if lit and key in self.hues:
            cell = cell._replace(colour=ink.HUES[self.hues[key]], fill=TINTS[self.hues[key]])
        elif lit and key in self.frame["featured"]:
            cell = cell._replace(edge=ink.INK)
        if mark == "chosen":
            return TextBox(cell.text, ink.INK, True, ink.HIGHLIGHT, ink.ACCENT)
        if mark == "tied":
            return cell._replace(fill=PALE_HIGHLIGHT, edge=ink.ACCENT, dashes="5 3")
        return cell._replace(colour=ink.MARK_COLOURS[mark], bold=True) if mark else cell
