"""A sheet as the blocks of JSON that `page.typ` typesets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.calculation.worked_line import as_text
from phylostep.data.json_text import Json
from phylostep.data.wording import listed
from phylostep.exports.paper.drawing import drawing
from phylostep.teaching.click_question import ClickQuestion
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import ChoiceQuestion
from phylostep.teaching.sheet import (
    Blank,
    Given,
    Part,
    Picture,
    Section,
    Sentence,
    SheetCell,
    SheetTable,
    Slot,
    TreeToDraw,
    blanks_in,
)
from phylostep.teaching.tree_question import TreeQuestion

MOST_ROWS, MOST_ROWS_KEPT_TOGETHER = 24, 16
ROOM_FOR_A_TREE, ROOM_FOR_A_TIP = 15, 4


def _beside(*blocks: Json) -> Json:
    """Side by side, as far as they fit."""
    return {"is": "beside", "blocks": blocks}


def _run_on(parts: Sequence[Part]) -> list[Part]:
    """With each run of clauses as one sentence."""
    joined: list[Part] = []
    for part in parts:
        if isinstance(part, Sentence) and not any(isinstance(each, str) for each in part.pieces):
            continue
        last = joined[-1] if joined else None
        if isinstance(part, Sentence) and part.caption and isinstance(last, Sentence):
            joined[-1] = Sentence([*last.pieces, *part.pieces])
        else:
            joined.append(part)
    return joined


def _tie(question: ChoiceQuestion, where: str) -> str:
    def said(choice: object) -> str:
        words = question.say(choice)
        return f"“{words}”" if " " in words else words

    taken = said(question.followed)
    others = [said(each) for each in question.right if each != question.followed]
    if not others:
        return ""
    if question.followed not in question.right:
        return f"This key goes on from {taken}, but the method itself takes {others[0]}."
    tie, verb = f"A tie for {where}" if where else "A tie", "is" if len(others) == 1 else "are"
    return f"{tie}: {listed(others, 12)} {verb} right too. This key goes on from {taken}."


def _remark(question: ChoiceQuestion, where: str) -> str:
    return question.why if isinstance(question, ClickQuestion) else _tie(question, where)


class Printout(NamedTuple):
    """A worksheet, or its key."""

    exercise: Exercise
    style: NumberStyle
    is_key: bool

    def task(self) -> Iterator[Json]:
        yield from self.parts(self.exercise.task.splitlines())
        if self.exercise.formulas:
            yield {"is": "formulas", "lines": list(self.exercise.formulas.values())}

    def work(self) -> Iterator[Json]:
        for section in self.exercise.sections:
            if self.is_key or not section.is_key_only:
                yield self._section(section)
            if self.is_key:
                own = blanks_in(section.parts)
                yield from self._explained(own if section.explained is None else section.explained)

    def blocks(self) -> list[Json]:
        data = () if self.exercise.repeats_data else list(self.exercise.data())
        return [*self.task(), *self.parts(data), *self.work()]

    def _section(self, section: Section) -> Json:
        """Kept on one page, unless its tables are long."""
        rows = sum(len(each.rows) for each in section.parts if isinstance(each, SheetTable))
        is_long = rows > MOST_ROWS_KEPT_TOGETHER
        blocks = list(self.parts(section.parts))
        return {"is": "section", "title": section.title, "blocks": blocks, "is_long": is_long}

    def parts(self, parts: Sequence[Part]) -> Iterator[Json]:
        runs = groupby(_run_on(parts), lambda part: isinstance(part, SheetTable | Picture))
        for is_boxed, run in runs:
            blocks = [block for part in run for block in self._part(part)]
            yield from [_beside(*blocks)] if is_boxed else blocks

    def _part(self, part: Part) -> Iterator[Json]:
        match part:
            case str():
                yield {"is": "text", "text": part}
            case Sentence([*words, Blank(question=TreeQuestion(tree=tree))]):
                yield from self._part(Sentence(words))
                room = ROOM_FOR_A_TREE + ROOM_FOR_A_TIP * len(tree.labels)
                answer = Picture(tree, width=70, has_elbows=tree.rooted)
                yield from self._part(TreeToDraw(answer, "Draw the tree.", room))
            case Sentence(pieces):
                parts = [each if isinstance(each, str) else self._cell(each, {}) for each in pieces]
                yield {"is": "sentence", "parts": parts}
            case SheetTable():
                yield from self._table(part)
            case Picture():
                yield drawing(part, self.style)
            case TreeToDraw() if self.is_key:
                yield _beside(drawing(part.answer, self.style))
            case TreeToDraw():
                yield {"is": "space", "text": part.instruction, "height": part.height}

    def _table(self, table: SheetTable) -> Iterator[Json]:
        """In several pieces, if it is too long for a page."""
        source = table.rows if self.is_key else table.worksheet_rows or table.rows
        marks = table.marks if self.is_key else {}
        top, *rows = ([self._cell(each, marks) for each in row] for row in source)
        if table.is_alignment:
            rows = [[name, *((each, "letter") for each, _ in states)] for name, *states in rows]
        pieces = ceil(len(rows) / MOST_ROWS) or 1
        size = ceil(len(rows) / pieces)
        for piece in range(pieces):
            yield {
                "is": "table",
                "caption": table.caption,
                "is_roomy": table.is_roomy,
                "is_alignment": table.is_alignment,
                "rows": [top, *rows[piece * size : (piece + 1) * size]],
            }

    def _cell(self, cell: SheetCell, marks: Mapping[str, str]) -> tuple[str, str]:
        """Its words and its look. Every answer goes through here, or through `_explained`."""

        def written(value: Quantity | str, look: str) -> tuple[str, str]:
            if isinstance(value, str):
                return value, look
            return value.written(self.style), marks.get(value.key, look)

        match cell:
            case str():
                return cell, "head"
            case Slot(lineup):
                name = self.exercise.merges.words([cell])
                return (name if self.is_key else "", "label") if lineup else (name, "head")
            case Given(number, (row, column)) if row.lineup and row != column:
                return written(number if self.is_key else "", "answer")
            case Given(value):
                return written(value, "given")
            case Blank(answer, holds_name=holds_name):
                return written(answer if self.is_key else "", "label" if holds_name else "answer")
        return "", "void"

    def _explained(self, blanks: Iterable[Blank]) -> Iterator[Json]:
        """Runs of worked lines, and between them the ties and reasons."""
        lines: list[str] = []
        for blank in blanks:
            if isinstance(blank.answer, Quantity):
                lines.append(as_text(blank.answer, self.style))
            if isinstance(blank.question, ChoiceQuestion) and (
                remark := _remark(blank.question, self.exercise.merges.words(blank.name))
            ):
                if lines:
                    yield {"is": "lines", "lines": lines}
                yield {"is": "remark", "text": remark}
                lines = []
        if lines:
            yield {"is": "lines", "lines": lines}
