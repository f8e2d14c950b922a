"""A sheet as a homework form: its tables alone, with nothing in them that tells an answer."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from phylostep.calculation.expression import Quantity
from phylostep.data.json_text import Json
from phylostep.data.tree import Tree
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.homework.brackets import tree_in_words
from phylostep.teaching.questions import NumberQuestion
from phylostep.teaching.sheet import (
    TREE,
    Blank,
    Given,
    Merge,
    Part,
    Picture,
    Section,
    Sentence,
    SheetCell,
    SheetTable,
    Slot,
    Text,
    TreeToDraw,
    blanks_in,
)
from phylostep.teaching.tree_question import TreeQuestion
from phylostep.views.tree_wanted import encode_tree_wanted

MOST_FORMS_KEPT = 20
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
    trees: dict[str, Json]


def _is_for_paper(column: Sequence[SheetCell]) -> bool:
    blanks = [each for each in column if isinstance(each, Blank)]
    return bool(blanks) and not any(each.question for each in blanks)


def _is_of_sentences(table: FormTable) -> bool:
    return not table.caption and table.rows[0][0].kind == "words"


class FormWriter:
    def __init__(self, exercise: Exercise) -> None:
        self.style, self.formulas = exercise.walk.style, dict(exercise.formulas)
        """Those that no table has shown yet."""
        self.trees: dict[str, Json] = {}

    def _tree(self, tree: Tree, place: str, task: str = "") -> FormTable:
        self.trees[place] = encode_tree_wanted(tree)
        blank = FormCell("tree", [task or "The tree"], place)
        return FormTable("Your tree", [[blank]], f"{task} {HOW_TO_WRITE_A_TREE}".strip())

    def _cell(self, cell: SheetCell) -> FormCell:
        match cell:
            case str() | Slot():
                return FormCell("heading", [cell])
            case Given(_, between) if between:
                return FormCell("distance", between)
            case Given(Quantity() as number):
                return FormCell("given", [number.written(self.style)])
            case Given(str() as words):
                return FormCell("given", [words])
            case Blank() if cell.among:
                return FormCell("pair", cell.among, cell.place)
            case Blank(question=NumberQuestion()):
                return FormCell("number", cell.name or [cell.place], cell.place)
            case Blank() if cell.question:
                return FormCell("choice", cell.name or [cell.place], cell.place)
        return FormCell("given")

    def _table(self, table: SheetTable) -> FormTable:
        columns = [each for each in zip(*table.rows, strict=True) if not _is_for_paper(each)]
        rows = [list(map(self._cell, row)) for row in zip(*columns, strict=True)]
        return FormTable(table.caption, rows, self._note(table))

    def _clause(self, clause: Sentence) -> FormTable:
        blanks = [each for each in blanks_in([clause]) if each.question]
        names = [FormCell("heading", each.name) for each in blanks if each.name]
        rows = [row for row in (names, list(map(self._cell, blanks))) if row]
        return FormTable(clause.caption, rows, self._note(clause))

    def _note(self, part: SheetTable | Sentence) -> str:
        kinds = dict.fromkeys(each.question.kind for each in blanks_in([part]) if each.question)
        formulas = [f"{self.formulas.pop(kind)}." for kind in kinds if kind in self.formulas]
        return " ".join([part.note, *formulas]).strip()

    def _part(self, part: Part) -> FormTable | None:
        match part:
            case SheetTable():
                return self._table(part)
            case Sentence([str() as task, Blank(question=TreeQuestion(tree=tree), place=place)]):
                return self._tree(tree, place, task)
            case Sentence() if part.caption:
                return self._clause(part)
            case Sentence(pieces):
                row = [
                    FormCell("words", [p]) if isinstance(p, str) else self._cell(p) for p in pieces
                ]
                return FormTable("", [row])
            case Picture():
                words = tree_in_words(part, self.style)
                return FormTable("The tree", [[FormCell("words", [words])]])
            case TreeToDraw(is_marked=True):
                return self._tree(part.answer.tree, TREE)
        return None

    def section(self, section: Section) -> tuple[str, list[FormTable]]:
        """Sentences in a run share a table. Paragraphs go in the note of the first table."""
        tables: list[FormTable] = []
        for table in filter(None, map(self._part, section.parts)):
            if tables and _is_of_sentences(tables[-1]) and _is_of_sentences(table):
                tables[-1].rows.extend(table.rows)
            elif table.rows:
                tables.append(table)
        if words := [each for each in section.parts if isinstance(each, str)]:
            first = tables[0] if tables else FormTable("", [[FormCell("given")]])
            tables[:1] = [first._replace(note=" ".join([first.note, *words]).strip())]
        return section.title, tables


def _form(exercise: Exercise) -> Form:
    writer, (names, given, rounds, _) = FormWriter(exercise), exercise.merges
    data = [] if exercise.repeats_data else list(exercise.data())
    every = [Section("The data", data), *exercise.sections] if data else exercise.sections
    sections = [writer.section(each) for each in every if not each.is_key_only]
    words = [*exercise.task.splitlines(), *(f"{each}." for each in writer.formulas.values())]
    task = " ".join(words)
    return Form(exercise.title, task, exercise.notes, sections, names, given, rounds, writer.trees)


_recent_forms: dict[Hashable, Form] = {}


def form_for(exercise: Exercise) -> Form:
    """A class's forms are mostly alike, and laying one out means working the whole problem."""
    if (likeness := exercise.form_likeness()) is None:
        return _form(exercise)
    if likeness not in _recent_forms:
        if len(_recent_forms) >= MOST_FORMS_KEPT:
            _recent_forms.clear()
        _recent_forms[likeness] = _form(exercise)
    return _recent_forms[likeness]._replace(given=exercise.merges.given)
