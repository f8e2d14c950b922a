"""A frame, with how each of its numbers is to look."""

import re
from typing import Any

from phylostep.data.json_text import Json
from phylostep.data.species import ShownName
from phylostep.stepping.step import Step
from phylostep.stepping.walk import Walk
from phylostep.views.frames import encode_frame
from phylostep.views.names import encode_names
from phylostep.views.painting import ink
from phylostep.views.painting.ink import TextBox
from phylostep.views.payload import Payload

TINTS = ("#e4eef5", "#e3efec", "#f5e9f0", "#efeee3")
PALE_HIGHLIGHT = "#fff4d6"


class Scene:
    def __init__(self, step: Step, walk: Walk) -> None:
        entries = encode_names(walk)
        self.shown = {label: ShownName(*name) for label, name, _ in entries}
        self.keys = {label: ShownName(*key) for label, _, key in entries}
        """Both only for labels that are not simply shown as they are."""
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

    def name(self, node: int, label: str, bold: bool = True, as_key: bool = False) -> TextBox:
        colour = ink.MARK_COLOURS.get(self.frame["nodeMarks"].get(node), ink.INK)
        name = (self.keys if as_key else self.shown).get(label, ShownName("", label))
        text = ink.shortened(name.text)
        return TextBox(text, colour, bold or colour != ink.INK, italic=len(name.species))

    def words(self, text: str, as_keys: bool = False) -> str:
        """With the labels in it as they are shown."""
        names = self.keys if as_keys else self.shown
        if not (held := sorted((each for each in names if each in text), key=len, reverse=True)):
            return text
        any_label = rf"(?<!\w)(?:{'|'.join(map(re.escape, held))})(?!\w)"
        return re.sub(any_label, lambda label: names[label[0]].text, text)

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
