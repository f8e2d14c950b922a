"""The form as a workbook to fill in.

The student writes each pair's two names. Formulas on a hidden sheet then merge the labels, and do
none of the method. Each blank is a defined name, so inserting rows or columns does no harm.
Each formula is stored with its value before any pick, for viewers that do not calculate.
"""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from phylostep.exports.homework.forms import Form, FormCell, form_for
from phylostep.exports.homework.records import SHEET, SHEET_INDEX, Homework
from phylostep.exports.spreadsheet import write_text, xlsx_bytes
from phylostep.formats.cells import number_in
from phylostep.teaching.homework.sets import in_points
from phylostep.teaching.sheet import Slot, Text

HOW = (
    "Fill in the yellow cells, and hand in this file. Formulas will do, as in =19/4.",
    "If you round, keep two decimal places (two significant digits below 0.1).",
)
HOW_TO_JOIN = "Write the two names of each pair that you join, and the later tables follow."
TASK_COLUMNS, LINE_HEIGHT = 7, 15
BOLD, CENTRED = {"bold": True, "font_color": "#1c2530"}, {"align": "center"}
BLANK = CENTRED | {"bg_color": "#fff6d5", "border": 1, "border_color": "#9ba6b4"}
LOOKS: dict[str, dict[str, Any]] = {
    "title": BOLD | {"font_size": 16},
    "section": BOLD | {"font_size": 13, "font_color": "#24466e"},
    "bold": BOLD,
    "faint": {"font_color": "#5d6877"},
    # The rest are the kinds of a form's cells.
    "heading": BOLD | CENTRED,
    **dict.fromkeys(("given", "distance"), CENTRED),
    "number": BLANK,
    "words": {"text_wrap": True, "valign": "top"},
    **dict.fromkeys(("choice", "pair", "tree"), BLANK | {"num_format": "@"}),
}
# Spreadsheets turn a typed 19/4 into a date, which is a number above 40,000.
NO_DATES = {
    "validate": "decimal",
    "criteria": "between",
    "minimum": -30_000,
    "maximum": 30_000,
    "error_type": "warning",
    "error_message": "Type a number. Start a fraction or a sum with =, as in =19/4.",
}
BlankCells = list[tuple[str, str]]


def _address(row: int, column: int) -> str:
    return str(xl_rowcol_to_cell(row, column, True, True))


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


class LabelsTab:
    """The hidden sheet: a row of names, a row of node numbers a lineup, and all distances."""

    def __init__(self, page: Any, form: Form) -> None:
        self.page, self.form, self.nodes = page, form, len(form.names)
        self.below_lineups = 2 + 2 * len(form.rounds)
        page.hide()

    def _rows(self, row: int, rows: int = 1) -> str:
        return f"{self.page.name}!{xl_range_abs(row, 0, row + rows - 1, self.nodes - 1)}"

    def _node(self, slot: Slot) -> str:
        return f"{self.page.name}!{_address(1 + slot.lineup, slot.at)}"

    def name(self, slot: Slot) -> str:
        return f'IFERROR(INDEX({self._rows(0)},{self._node(slot)}),"?")'

    def distance(self, a: Slot, b: Slot) -> str:
        both, table = f"{self._node(a)},{self._node(b)}", self._rows(self.below_lineups, self.nodes)
        return f'IFERROR(INDEX({table},MAX({both}),MIN({both})),"?")'

    def _node_named(self, cell: str) -> str:
        """Not by MATCH, which reads * ? and ~ as patterns, and cannot tell A from a."""
        names, typed = f"TRIM({self._rows(0)})", f"TRIM({cell})"
        if len({name.casefold() for name in self.form.names}) == self.nodes:
            names, typed = f"LOWER({names})", f"LOWER({typed})"
        return f"SUMPRODUCT(EXACT({names},{typed})*COLUMN({self._rows(0)}))"

    def _formula(self, row: int, column: int, formula: str) -> str:
        self.page.write_formula(row, column, formula, None, "#N/A")
        return _address(row, column)

    def write(self, blanks: BlankCells) -> None:
        for node, name in enumerate(self.form.names):
            write_text(self.page, 0, node, name)
        for node, distances in enumerate(self.form.given):
            self.page.write_number(1, node, node + 1)
            self.page.write_row(self.below_lineups + node, 0, map(number_in, distances[:node]))
        for round_ in range(len(self.form.rounds)):
            self._merge(round_, blanks)

    def _merge(self, round_: int, blanks: BlankCells) -> None:
        pair, places = self.form.rounds[round_]
        row, new = 2 + 2 * round_, len(self.form.given) + round_
        before, low, high = self._rows(row - 1), "1", "2"
        if pair:
            i, j = (
                f"MATCH({self._node_named(cell)},{before},0)"
                for place, cell in blanks
                if place == pair
            )
            low = self._formula(row, self.nodes, f"MIN({i},{j})")
            high = self._formula(row, self.nodes + 1, f"IF({i}={j},NA(),MAX({i},{j}))")
        others = [f"{k}+({k}>={low})+({k + 1}>={high})" for k in range(1, len(places) + 1)]
        for at, position in enumerate([low, high, *others]):
            self._formula(row, at, f"INDEX({before},{position})")
        for k in range(1, len(places) + 2):
            kept = f"INDEX({before},{k}+({k}>={high}))"
            self._formula(row + 1, k - 1, f"IF({k}={low},{new + 1},{kept})")
        typed = ",".join(f'IF({c}="","?",{c})' for place, c in blanks if place in places)
        for other in range(new if places else 0):
            formula = f"CHOOSE(MATCH({other + 1},{self._rows(row)},0)-2,{typed})"
            self._formula(self.below_lineups + new, other, formula)


class FormTab:
    def __init__(self, book: Workbook, looks: Mapping[str, Any], number: int, form: Form) -> None:
        self.form, self.looks = form, looks
        self.page = book.add_worksheet(f"Problem {number}")
        self.labels = LabelsTab(book.add_worksheet(f"labels{number}_"), form)
        self.blanks: BlankCells = []
        """Each one's place and address. A pair has two."""

    def _words(self, row: int, column: int, text: Text, look: Any) -> None:
        pieces = [
            self.form.names[each.at] if isinstance(each, Slot) and not each.lineup else each
            for each in text
        ]
        shown = "".join("?" if isinstance(piece, Slot) else piece for piece in pieces)
        if any(isinstance(piece, Slot) for piece in pieces):
            terms = (self.labels.name(p) if isinstance(p, Slot) else _quoted(p) for p in pieces)
            self.page.write_formula(row, column, "&".join(terms), look, shown)
        else:
            write_text(self.page, row, column, shown, look)

    def _distance(self, row: int, column: int, slots: Text, look: Any) -> None:
        a, b = slots
        assert isinstance(a, Slot) and isinstance(b, Slot)
        if a.lineup and a != b:
            self.page.write_formula(row, column, self.labels.distance(a, b), look, "?")
        else:
            self.page.write_number(row, column, number_in(self.form.given[a.at][b.at]), look)

    def _blank(self, row: int, column: int, cell: FormCell, look: Any) -> None:
        for at in (column, column + 1) if cell.kind == "pair" else (column,):
            self.page.write_blank(row, at, None, look)
            self.blanks.append((cell.place, f"'{self.page.name}'!{_address(row, at)}"))
        if cell.kind == "number":
            self.page.data_validation(row, column, row, column, NO_DATES)
        elif cell.kind == "tree":
            self.page.merge_range(row, column, row, column + 4, "", look)

    def _cell(self, row: int, column: int, cell: FormCell) -> None:
        look = self.looks[cell.kind]
        if cell.place:
            self._blank(row, column, cell, look)
        elif cell.kind == "distance":
            self._distance(row, column, cell.text, look)
        else:
            self._words(row, column, cell.text, look)

    def _line(self, row: int, text: str, look: str) -> None:
        write_text(self.page, row, 0, text, self.looks[look])

    def _widths(self) -> tuple[int, int]:
        """Of the first column, and of each of the others."""
        if self.form.names:
            width = max(13, max(map(len, self.form.names)) + 11)
            return width, width
        rows = [row for _, tables in self.form.sections for table in tables for row in table.rows]
        headings = (cell.text[0] for row in rows for cell in row[1:] if cell.kind == "heading")
        longest = max(map(len, headings), default=0)
        has_prompts = any(row[0].kind == "words" for row in rows)
        return (60, max(13, longest)) if has_prompts else (24, max(7, longest))

    def lay_out(self, top: list[tuple[str, str]]) -> None:
        for row, (text, look) in enumerate(top):
            self._line(row, text, look)
        first, others = self._widths()
        row, width = len(top), first + TASK_COLUMNS * others
        self.page.merge_range(row, 0, row, TASK_COLUMNS, "", self.looks["words"])
        self._line(row, self.form.task, "words")
        self.page.set_row(row, LINE_HEIGHT * (len(self.form.task) // width + 2))
        row += 1
        for title, tables in self.form.sections:
            self._line(row, title, "section")
            for table in tables:
                self._line(row + 1, ". ".join(filter(None, (table.caption, table.note))), "faint")
                for at, cells in enumerate(table.rows, row + 2):
                    for column, cell in enumerate(cells):
                        self._cell(at, column, cell)
                row += len(table.rows) + 2
            row += 1
        self.labels.write(self.blanks)
        self.page.set_column(0, 0, first)
        self.page.set_column(1, self.page.dim_colmax, others)
        self.page.hide_gridlines(2)
        self.page.fit_to_pages(1, 0)


def _top(homework: Homework, at: int, form: Form) -> list[tuple[str, str]]:
    count, points = len(homework.problems), homework.points[at]
    notes = [*homework.instructions.splitlines(), *form.notes, *HOW]
    if form.rounds:
        notes.append(HOW_TO_JOIN)
    if count > 1:
        notes.append(f"There are {count} problems, each on its own sheet.")
    return [
        (f"{homework.title}: {homework.name}", "title"),
        (f"{form.title}, {in_points(points)}", "bold"),
        *((note, "faint") for note in notes),
    ]


def _fill(homework: Homework, book: Workbook) -> None:
    looks = {name: book.add_format(look) for name, look in LOOKS.items()}
    index: list[object] = [SHEET.stamp | homework.owner]
    for at, problem in enumerate(homework.problems):
        tab = FormTab(book, looks, at + 1, form_for(problem.exercise().for_homework()))
        tab.lay_out(_top(homework, at, tab.form))
        for place, cell in tab.blanks:
            book.define_name(name := f"answer_{len(index)}", f"={cell}")
            index.append([name, at, place])
    page = book.add_worksheet(SHEET_INDEX)
    page.hide()
    for row, entry in enumerate(index):
        write_text(page, row, 0, json.dumps(entry))


def answer_sheet(homework: Homework) -> bytes:
    return xlsx_bytes(partial(_fill, homework))
