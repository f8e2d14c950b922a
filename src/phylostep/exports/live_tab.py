"""A tab of a workbook, written from the top down, which remembers where each quantity stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from phylostep.calculation.expression import Quantity
from phylostep.data.exact import Number
from phylostep.exports.cell_formulas import cell_formula
from phylostep.exports.spreadsheet import write_text

# A quantity alone brings its own arithmetic; in a pair, the second is the formula to use.
Value = Quantity | Number | str
Entry = Value | tuple[Value, str]

# The columns of a row's number, of its name, and of its first value.
NUMBER, NAME, FIRST = range(3)
BOXED = {"border": 1, "border_color": "#c4cbd4", "align": "center"}
LOOKS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16},
    "band": {"bold": True, "font_size": 13, "font_color": "#ffffff", "bg_color": "#24466e"},
    "caption": {"bold": True},
    "note": {"font_color": "#5d6877"},
    "head": {**BOXED, "bold": True, "bg_color": "#eef0f3", "shrink": True},
    "input": {**BOXED, "bg_color": "#d9f0de"},
    "copied": {**BOXED, "shrink": True},
    "worked": {**BOXED, "font_color": "#0a62a8", "bold": True},
}


def address(row: int, column: int) -> str:
    return str(xl_rowcol_to_cell(row, column))


@dataclass(frozen=True)
class CellSquare:
    """A square of cells. Column −1 holds the names."""

    top: int
    size: int

    def cell(self, row: int, column: int) -> str:
        return address(self.top + row, FIRST + column)

    def row(self, row: int, start: int = 0) -> str:
        return f"{self.cell(row, start)}:{self.cell(row, self.size - 1)}"

    def column(self, column: int) -> str:
        return f"{self.cell(0, column)}:{self.cell(self.size - 1, column)}"

    @property
    def whole(self) -> str:
        return f"{self.cell(0, 0)}:{self.cell(self.size - 1, self.size - 1)}"


class LiveTab:
    def __init__(
        self, book: Workbook, title: str, names: Sequence[str], columns: int, places: int
    ) -> None:
        self.page, self.columns = book.add_worksheet(title), columns
        self.cells: dict[str, str] = {}
        """The latest address of each quantity, by its key."""
        self.looks = {
            (name, is_count): book.add_format(look | {"num_format": shown})
            for name, look in LOOKS.items()
            for is_count, shown in ((True, "General"), (False, "0." + "0" * places))
        }
        self.lit = book.add_format({"bg_color": "#ffdf8a"})
        self.page.hide_gridlines(2)
        self.page.set_column(NUMBER, NUMBER, 3)
        self.page.set_column(NAME, NAME, min(30, max(14, 2 + max(map(len, names)))))
        self.page.set_column(FIRST, FIRST + columns, 11)
        self.page.fit_to_pages(1, 0)
        self.put(0, NUMBER, title, "title")
        self.page.set_row(0, 24)
        self.row = 1

    def put(self, row: int, column: int, entry: Entry, look: str = "copied") -> str:
        """A formula's value is stored too, for viewers that do not calculate."""
        value, formula = entry if isinstance(entry, tuple) else (entry, "")
        if isinstance(entry, Quantity) and entry.derive:
            formula, look = cell_formula(entry.derive(), self.cells), "worked"
        if isinstance(value, Quantity):
            self.cells[value.key], value = address(row, column), value.value
        is_count = isinstance(value, str) or (isinstance(value, int) and value > 0)
        stored = value if isinstance(value, str) else float(value)
        style = self.looks[look, is_count]
        if formula:
            self.page.write_formula(row, column, formula, style, stored)
        elif isinstance(stored, str):
            write_text(self.page, row, column, stored, style)
        else:
            self.page.write_number(row, column, stored, style)
        return address(row, column)

    def note(self, words: str, look: str = "note") -> None:
        self.put(self.row, NAME, words, look)
        self.row += 1

    def caption(self, words: str) -> None:
        self.row += 1
        self.note(words, "caption")

    def band(self, words: str) -> None:
        for column in range(FIRST + self.columns):
            self.put(self.row + 1, column, words if column == NAME else "", "band")
        self.page.set_row(self.row + 1, 19)
        self.row += 2

    def line(self, label: Entry, entries: Sequence[Entry], look: str = "copied") -> list[str]:
        self.put(self.row, NAME, label, "head")
        self.row += 1
        return [self.put(self.row - 1, at, each, look) for at, each in enumerate(entries, FIRST)]

    def frame(self, caption: str, symbol: str, names: Sequence[tuple[str, str]]) -> CellSquare:
        """The headings of a table, whose rows are numbered."""
        self.caption(caption)
        table = CellSquare(self.row + 1, len(names))
        across = [(name, f"={table.cell(at, -1)}") for at, (name, _) in enumerate(names)]
        self.line(symbol, across, "head")
        for number, name in enumerate(names, 1):
            self.put(self.row, NUMBER, number, "note")
            self.line(name, [])
        return table

    def light_up(self, table: CellSquare, bound: str) -> None:
        """Colours the cells above the diagonal that are no greater than `bound`."""
        fixed = re.sub(r"\b([A-Z]+)(\d+)\b", r"$\1$\2", bound)
        rule = {"type": "cell", "criteria": "<=", "value": f"={fixed}", "format": self.lit}
        for row in range(table.size - 1):
            self.page.conditional_format(table.row(row, row + 1), rule)

    def ask_for_rows(self, label: str, rows: Sequence[Entry], most: int, advice: str) -> list[str]:
        cells = self.line(label, rows, "input")
        self.put(self.row - 1, FIRST + len(rows), f" {advice}", "note")
        rule = {"validate": "integer", "criteria": "between", "minimum": 1, "maximum": most}
        message = {"error_message": f"Type a row number from 1 to {most}."}
        self.page.data_validation(f"{cells[0]}:{cells[-1]}", rule | message)
        return cells
