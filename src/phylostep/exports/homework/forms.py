"""A sheet as a homework form: its tables alone, with nothing in them that tells an answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from phylostep.calculation.expression import Quantity
from phylostep.teaching.homework.brackets import tree_in_words
from phylostep.teaching.questions import NumberQuestion
from phylostep.teaching.sheet import (
    TREE,
    Blank,
    Clause,
    Copied,
    Given,
    Heading,
    Merge,
    Part,
    Picture,
    Section,
    Sentence,
    Sheet,
    SheetCell,
    SheetTable,
    Text,
    TreeToDraw,
    blanks_in,
)

HOW_TO_WRITE_A_TREE = (
    "Put brackets round each group, as in ((cat, dog), (hen, owl)). No lengths are needed."
)


class FormCell(NamedTuple):
    kind: Literal["heading", "given", "words", "distance", "number", "choice", "pair", "tree"]
    text: Text = ()
    """What it shows; for a blank, what it is called; for a distance or pair, its slots."""
    place: str = ""


class FormTable(NamedTuple):
    caption: str
    rows: list[list[FormCell]]
    note: str = ""


class Form(NamedTuple):
    """As js/src/homework/shape.ts declares it."""

    title: str
    task: str
    notes: Sequence[str]
    sections: list[tuple[str, list[FormTable]]]
    names: Sequence[str]
    given: Sequence[Sequence[str]]
    rounds: Sequence[Merge]


def _is_for_paper(column: Sequence[SheetCell]) -> bool:
    blanks = [each for each in column if isinstance(each, Blank)]
    return bool(blanks) and not any(each.question for each in blanks)


class FormWriter:
    def __init__(self, sheet: Sheet) -> None:
        self.style = sheet.style
        self.formulas = dict(sheet.formulas)
        """Those that no table has shown yet."""

    def _cell(self, cell: SheetCell | str, label: str = "") -> FormCell:
        match cell:
            case str():
                return FormCell("words", [cell])
            case Heading(text):
                return FormCell("heading", text)
            case Given(Quantity() as number):
                return FormCell("given", [number.written(self.style)])
            case Given(str() as words):
                return FormCell("given", [words])
            case Copied(_, slots):
                return FormCell("distance", slots)
            case Blank() if cell.among:
                return FormCell("pair", cell.among, cell.place)
            case Blank(question=NumberQuestion()):
                return FormCell("number", cell.name or [label or cell.place], cell.place)
            case Blank() if cell.question:
                return FormCell("choice", cell.name or [label or cell.place], cell.place)
        return FormCell("given")

    def _table(self, table: SheetTable) -> FormTable:
        columns = [each for each in zip(*table.rows, strict=True) if not _is_for_paper(each)]
        rows = [list(map(self._cell, row)) for row in zip(*columns, strict=True)]
        return FormTable(table.caption, rows, self._note(table))

    def _clause(self, clause: Clause) -> FormTable:
        blanks = [each for each in blanks_in([clause]) if each.question]
        names = [FormCell("heading", each.name) for each in blanks if each.name]
        rows = [row for row in (names, list(map(self._cell, blanks))) if row]
        return FormTable(clause.caption, rows, self._note(clause))

    def _note(self, part: SheetTable | Clause) -> str:
        kinds = dict.fromkeys(each.question.kind for each in blanks_in([part]) if each.question)
        formulas = [f"{self.formulas.pop(kind)}." for kind in kinds if kind in self.formulas]
        return " ".join([part.note, *formulas]).strip()

    def _part(self, part: Part) -> FormTable | None:
        match part:
            case SheetTable():
                return self._table(part)
            case Clause():
                return self._clause(part)
            case Sentence(pieces):
                words = " ".join(each for each in pieces if isinstance(each, str))
                return FormTable("", [[self._cell(each, words) for each in pieces]])
            case Picture():
                return FormTable("The tree", [[self._cell(tree_in_words(part, self.style))]])
            case TreeToDraw(is_marked=True):
                blank = FormCell("tree", ["The tree"], TREE)
                return FormTable("Your tree", [[blank]], HOW_TO_WRITE_A_TREE)
        return None

    def _tables(self, parts: Sequence[Part]) -> Iterator[FormTable]:
        """Sentences that follow one another share a table."""
        for kind, run in groupby(parts, type):
            tables = [table for table in map(self._part, run) if table and table.rows]
            if kind is Sentence:
                tables = [FormTable("", [row for table in tables for row in table.rows])]
            yield from tables

    def section(self, section: Section) -> tuple[str, list[FormTable]]:
        """Its paragraphs go in the note of its first table."""
        tables = list(self._tables(section.parts))
        words = [each for each in section.parts if isinstance(each, str)]
        if words:
            first = tables.pop(0) if tables else FormTable("", [[FormCell("given")]])
            tables.insert(0, first._replace(note=" ".join([first.note, *words]).strip()))
        return section.title, tables


def form_for(sheet: Sheet) -> Form:
    writer, merges = FormWriter(sheet), sheet.merges
    data = [Section("The data", sheet.data)] if sheet.data and not sheet.repeats_data else []
    sections = [writer.section(each) for each in (*data, *sheet.sections) if not each.is_key_only]
    task = " ".join([*sheet.task.splitlines(), *(f"{each}." for each in writer.formulas.values())])
    return Form(sheet.title, task, sheet.notes, sections, merges.names, merges.given, merges.rounds)
