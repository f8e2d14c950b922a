"""The form as a workbook to fill in, and reading it back.

The student writes each pair's two names. Formulas on a hidden sheet then merge the labels, and do
none of the method. Each blank is a defined name, so inserting rows or columns does no harm.
"""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterator
from datetime import UTC
from functools import cache
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation

from phylostep.data.errors import InputError
from phylostep.exports.homework.records import Format, Homework, Submission
from phylostep.formats.cells import cell_text, number_in
from phylostep.formats.sources import Source
from phylostep.formats.workbooks import open_workbook
from phylostep.teaching.homework.forms import Cell, Form, Slot, Text, form_for
from phylostep.teaching.homework.sets import homework_exercise

SHEET = Format("phylostep-answer-sheet", 1, "an answer sheet")
INDEX, MOST_ROWS, MOST_COLUMNS = "phylostep", 10_000, 200
MOST_UNPACKED_BYTES = 20_000_000
HOW = (
    "Fill in the yellow cells, and hand in this file. Formulas will do, as in =19/4.",
    "If you round, keep two decimal places (two significant digits below 0.1).",
)
HOW_TO_JOIN = "Write the two names of each pair that you join, and the later tables follow."
TITLE, SECTION, BOLD, FAINT = (
    Font(name="Calibri", size=size, bold=bold, color=colour)
    for size, bold, colour in (
        (16, True, "1C2530"),
        (13, True, "24466E"),
        (11, True, "1C2530"),
        (11, False, "5D6877"),
    )
)
CENTRED, YELLOW = Alignment(horizontal="center"), PatternFill("solid", fgColor="FFF6D5")
BOXED = Border(*[Side("thin", color="9BA6B4")] * 4)


def write_text(page: Any, row: int, column: int, text: str, font: Any = None) -> Any:
    """As text, even if it starts with =."""
    cell = page.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", text))
    cell.data_type = "s"
    if font:
        cell.font = font
    return cell


def _address(row: int, column: int) -> str:
    return f"${get_column_letter(column)}${row}"


class ProblemSheet:
    """The hidden sheet has a row of names, a row of node numbers a lineup, and all distances."""

    def __init__(self, book: Any, number: int, form: Form) -> None:
        self.form, self.nodes = form, len(form.names)
        self.page = book.create_sheet(f"Problem {number}")
        self.hidden = book.create_sheet(f"labels{number}_")
        self.hidden.sheet_state = "hidden"
        self.page.sheet_view.showGridLines = False
        self.blanks: list[tuple[str, str]] = []
        self.below_lineups = 3 + 2 * len(form.rounds)
        # Spreadsheets turn a typed 19/4 into a date, which is a number above 40,000.
        self.no_dates = DataValidation(
            "decimal", -30_000, 30_000, showErrorMessage=True, errorStyle="warning"
        )
        self.no_dates.error = "Type a number. Start a fraction or a sum with =, as in =19/4."
        self.page.add_data_validation(self.no_dates)

    def _cells(self, row: int, rows: int = 1) -> str:
        return f"{self.hidden.title}!{_address(row, 1)}:{_address(row + rows - 1, self.nodes)}"

    def _node(self, slot: str | Slot) -> str:
        assert isinstance(slot, Slot)
        return f"{self.hidden.title}!{_address(2 + slot.lineup, 1 + slot.at)}"

    def _heading(self, row: int, column: int, text: Text) -> Any:
        pieces = [
            self.form.names[each.at] if isinstance(each, Slot) and not each.lineup else each
            for each in text
        ]
        if all(isinstance(piece, str) for piece in pieces):
            return write_text(self.page, row, column, "".join(map(str, pieces)))
        terms = (
            '"' + piece.replace('"', '""') + '"'
            if isinstance(piece, str)
            else f'IFERROR(INDEX({self._cells(1)},{self._node(piece)}),"?")'
            for piece in pieces
        )
        return self.page.cell(row, column, f"={'&'.join(terms)}")

    def _distance(self, a: str | Slot, b: str | Slot) -> str | float:
        assert isinstance(a, Slot) and isinstance(b, Slot)
        if a == b or not a.lineup:
            return 0 if a == b else number_in(self.form.given[a.at][b.at])
        both = f"{self._node(a)},{self._node(b)}"
        table = self._cells(self.below_lineups, self.nodes)
        return f'=IFERROR(INDEX({table},MAX({both}),MIN({both})),"?")'

    def _cell(self, row: int, column: int, cell: Cell) -> None:
        if cell.place:
            for at in range(column, column + 1 + (cell.kind == "pair")):
                blank = self.page.cell(row, at)
                blank.fill, blank.border, blank.alignment = YELLOW, BOXED, CENTRED
                self.blanks.append((cell.place, f"'{self.page.title}'!{_address(row, at)}"))
                if cell.kind == "number":
                    self.no_dates.add(blank)
                else:
                    blank.number_format = "@"
            if cell.kind == "tree":
                self.page.merge_cells(None, row, column, row, column + 4)
        elif cell.kind == "distance":
            self.page.cell(row, column, self._distance(*cell.text)).alignment = CENTRED
        elif cell.text:
            written = self._heading(row, column, cell.text)
            written.alignment = CENTRED
            if cell.kind == "heading":
                written.font = BOLD

    def lay_out(self, top: list[tuple[str, Any]]) -> None:
        for row, (text, font) in enumerate(top, 1):
            write_text(self.page, row, 1, text, font)
        row = len(top) + 2
        for title, tables in self.form.sections:
            write_text(self.page, row, 1, title, SECTION)
            for table in tables:
                write_text(self.page, row + 1, 1, f"{table.caption}. {table.note}", FAINT)
                for at, cells in enumerate(table.rows, row + 2):
                    for column, cell in enumerate(cells, 1):
                        self._cell(at, column, cell)
                row += len(table.rows) + 2
            row += 1
        longest = max(map(len, self.form.names), default=0)
        self.page.sheet_format.defaultColWidth = max(13, longest + 11) if longest else 7
        self.page.column_dimensions["A"].width = max(13, longest + 11) if longest else 24
        self._merge_labels()

    def _merge_labels(self) -> None:
        form, hidden, taxa = self.form, self.hidden, len(self.form.given)
        for node, name in enumerate(form.names, 1):
            write_text(hidden, 1, node, name)
        for node, distances in enumerate(form.given):
            hidden.cell(2, node + 1, node + 1)
            for other, text in enumerate(distances[:node], 1):
                hidden.cell(self.below_lineups + node, other, number_in(text))
        for round_, (pair, places) in enumerate(form.rounds):
            row, new = 3 + 2 * round_, taxa + round_
            before = self._cells(row - 1)
            picked = [
                f"MATCH(MATCH(TRIM({cell}),{self._cells(1)},0),{before},0)"
                for place, cell in self.blanks
                if place == pair
            ] or ["1", "2"]
            low, high = (_address(row, self.nodes + at) for at in (1, 2))
            hidden.cell(row, self.nodes + 1, f"=MIN({','.join(picked)})")
            hidden.cell(
                row, self.nodes + 2, f"=IF({'='.join(picked)},NA(),MAX({','.join(picked)}))"
            )
            others = [f"{k}+({k}>={low})+({k + 1}>={high})" for k in range(1, len(places) + 1)]
            for at, position in enumerate([low, high, *others], 1):
                hidden.cell(row, at, f"=INDEX({before},{position})")
            for k in range(1, len(places) + 2):
                kept = f"INDEX({before},{k}+({k}>={high}))"
                hidden.cell(row + 1, k, f"=IF({k}={low},{new + 1},{kept})")
            typed = ",".join(f'IF({c}="","?",{c})' for place, c in self.blanks if place in places)
            for other in range(1, new + 1 if places else 0):
                formula = f"=CHOOSE(MATCH({other},{self._cells(row)},0)-2,{typed})"
                hidden.cell(self.below_lineups + new, other, formula)


def answer_sheet(homework: Homework) -> bytes:
    book = openpyxl.Workbook()
    index = book.active
    index.title, index.sheet_state = INDEX, "hidden"
    index.append([json.dumps(SHEET.stamp | homework.owner)])
    for at, (problem, points) in enumerate(zip(homework.problems, homework.points, strict=True)):
        sheet = ProblemSheet(book, at + 1, form_for(homework_exercise(problem)))
        notes = [
            *homework.instructions.splitlines(),
            *sheet.form.notes,
            *HOW,
            HOW_TO_JOIN * bool(sheet.form.rounds),
        ]
        sheet.lay_out(
            [
                (f"{homework.title}: {homework.name}", TITLE),
                (f"{sheet.form.title}, {points:g} points", BOLD),
                *((note, FAINT) for note in notes),
            ]
        )
        for place, cell in sheet.blanks:
            name = f"answer_{len(book.defined_names) + 1}"
            book.defined_names[name] = DefinedName(name, attr_text=cell)
            write_text(index, len(book.defined_names) + 1, 1, json.dumps([name, at, place]))
    book.active = 1
    book.save(file := io.BytesIO())
    return file.getvalue()


def _rows(page: Any) -> Iterator[tuple[Any, ...]]:
    page.reset_dimensions()
    return islice(page.iter_rows(max_col=MOST_COLUMNS), MOST_ROWS)


def _cell_finder(book: Any) -> Callable[[str, str], Any]:
    rows_of = cache(lambda title: list(_rows(book[title])))

    def find(title: str, address: str) -> Any:
        column, row, *_ = openpyxl.utils.range_boundaries(address)
        rows = rows_of(title)
        return rows[row - 1][column - 1] if row <= len(rows) else EMPTY_CELL

    return find


def _formulas_among(source: Source, cells: list[tuple[str, str]]) -> int:
    with open_workbook(source, formulas=True, most_bytes=MOST_UNPACKED_BYTES) as book:
        find = _cell_finder(book)
        return sum(find(*cell).data_type == "f" for cell in cells)


def read_answer_sheet(source: Source) -> Submission:
    """Formulas are not run: their values are those that the student's spreadsheet saved."""
    with open_workbook(source, most_bytes=MOST_UNPACKED_BYTES) as book:
        try:
            header, *blanks = (row[0].value for row in _rows(book[INDEX]) if row[0].value)
            find, valueless = _cell_finder(book), []
            answers: dict[int, dict[str, list[str]]] = {}
            for name, problem, place in map(json.loads, blanks):
                texts = answers.setdefault(problem, {}).setdefault(place, [])
                # A blank whose row was deleted has no destination.
                for where in book.defined_names[name].destinations:
                    cell = find(*where)
                    texts.append(cell_text(cell.value))
                    # A formula that was calculated, and came to no text, has another type.
                    if cell.value is None and cell.data_type == "n":
                        valueless.append(where)
            uncalculated = _formulas_among(source, valueless) if valueless else 0
            time = book.properties.modified.replace(tzinfo=UTC).isoformat()
        except Exception:  # A damaged archive or its XML can raise almost anything.
            raise InputError(f"{source.name} is not {SHEET.what}, or is damaged.") from None
    with SHEET.opened(header, source.name) as saved:
        given = [
            {place: texts[0] if len(texts) == 1 else texts for place, texts in each.items()}
            for each in answers.values()
        ]
        work = Submission.of(saved | {"saved": time, "answers": given})
        return work._replace(uncalculated=uncalculated)
