"""Entering marks in a gradebook that the instructor may have edited, sorted or added to."""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.student import Student
from phylostep.exports.homework.gradebook import MARKS_SHEET, STATUS, TOTAL, TROUBLES_SHEET
from phylostep.exports.homework.grading import EARLIER_MARK, STATUSES
from phylostep.exports.homework.submissions import Trouble
from phylostep.exports.spreadsheet import kept_as_text, verbatim_csv
from phylostep.formats.sources import Source

REMEDY = "Put that right, or save these marks in another folder."


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _plain(cell: Any) -> str:
    """A spreadsheet drops leading zeros, and we put an apostrophe before what is no formula."""
    return _text(cell).casefold().lstrip("'0")


class SavedGradebook(ABC):
    """Only the cells that are entered change. Rows and columns count from 0."""

    def __init__(self, path: Path, rows: Sequence[Sequence[Any]]) -> None:
        self.path, self.is_changed, self._end = path, False, len(rows)
        top = next((at for at, cells in enumerate(rows) if TOTAL in map(_text, cells)), None)
        if top is None:
            raise InputError(f'{path} has no column headed "{TOTAL}" to add marks to. {REMEDY}')
        self._top, self._width = top, max(map(len, rows))
        headings = reversed(list(enumerate(map(_text, rows[top]))))
        self._columns = {heading: at for at, heading in headings}
        self._cells = {
            row: {heading: cells[at] for heading, at in self._columns.items() if at < len(cells)}
            for row, cells in enumerate(rows[top + 1 :], top + 1)
        }
        self._rows_with: dict[tuple[str, str], set[int]] = defaultdict(set)
        for row, cells in self._cells.items():
            for heading, cell in cells.items():
                self._rows_with[heading, _plain(cell)].add(row)

    @abstractmethod
    def _write(self, row: int, column: int, value: str | float) -> None: ...

    @abstractmethod
    def content(self) -> bytes: ...

    @property
    def has_marks(self) -> bool:
        return any(self.points_in(row, [TOTAL]) for row in self._cells)

    def row_of(self, student: Student) -> int | None:
        """By the cell that has their id or, where no one cell has, by all that say who they are."""
        own = {h: cell for h, cell in student.columns.items() if cell and h in self._columns}
        if not own:
            return None
        with_id = {heading: cell for heading, cell in own.items() if cell == student.id}
        cells = (with_id or own).items()
        rows = set.intersection(*(self._rows_with[h, _plain(cell)] for h, cell in cells))
        if len(rows) > 1:
            raise InputError(f"{self.path} has more than one row for {student.label}. {REMEDY}")
        return next(iter(rows), None)

    def check_who_is_who(self, headings: Collection[str]) -> None:
        if self._columns.keys().isdisjoint(headings):
            raise InputError(f"{self.path} has lost the columns that say who is who. {REMEDY}")

    def add_row(self, student: Student, cells: Mapping[str, Any]) -> None:
        """A student who came from another kind of roster brings their own columns."""
        if self._columns.keys().isdisjoint(student.columns):
            for heading in student.columns:
                self._write(self._top, self._width, heading)
                self._columns[heading], self._width = self._width, self._width + 1
        self._cells[self._end] = {}
        self.enter(self._end, {**student.columns, **cells})
        self._end += 1

    def points_in(self, row: int, headings: Iterable[str]) -> dict[str, str]:
        """What is written under these headings. A formula only follows from other cells."""
        texts = ((heading, _text(self._cells[row].get(heading))) for heading in headings)
        return {heading: text for heading, text in texts if text and not text.startswith("=")}

    def status_in(self, row: int) -> str:
        return _text(self._cells[row].get(STATUS))

    def enter(self, row: int, cells: Mapping[str, Any]) -> None:
        """The instructor's formulas stay, and so does a status in their own words."""
        for heading, value in cells.items():
            there = _text(self._cells[row].get(heading))
            is_own_status = heading == STATUS and there.partition(" (")[0] not in ("", *STATUSES)
            is_settled = is_own_status or there.startswith("=") or says(there, value)
            if heading in self._columns and not is_settled:
                self._write(row, self._columns[heading], value)
                self._cells[row][heading], self.is_changed = value, True


def says(text: str, value: str | float | None) -> bool:
    """Whether a cell has this value, however a spreadsheet has written it."""
    if isinstance(value, int | float) and re.fullmatch(r"\d+([.,]\d+)?", text):
        return abs(float(text.replace(",", ".")) - value) < 0.001
    return text == _text(value)


class SavedCsv(SavedGradebook):
    def __init__(self, path: Path) -> None:
        text = Source(str(path), path).text()
        after_total = re.search(rf'([,;\t])"?{TOTAL}\b', text)
        self._separator = after_total[1] if after_total else ","
        self._has_decimal_commas = self._separator != "," and bool(re.search(r"\d,\d", text))
        try:
            self._rows = list(csv.reader(io.StringIO(text), delimiter=self._separator))
        except csv.Error:
            raise InputError(
                f"{path} has a quotation mark that is never closed. {REMEDY}"
            ) from None
        super().__init__(path, self._rows)

    def _write(self, row: int, column: int, value: str | float) -> None:
        self._rows += [[] for _ in range(row + 1 - len(self._rows))]
        cells, text = self._rows[row], str(kept_as_text(value))
        cells += [""] * (max(column + 1, self._width) - len(cells))
        is_decimal_comma = self._has_decimal_commas and not isinstance(value, str)
        cells[column] = text.replace(".", ",") if is_decimal_comma else text

    def content(self) -> bytes:
        return verbatim_csv(self._rows, self._separator)


class SavedWorkbook(SavedGradebook):
    def __init__(self, path: Path) -> None:
        import openpyxl

        try:
            self._book = openpyxl.load_workbook(path, rich_text=True)
        except Exception:  # A damaged archive or its XML can raise almost anything.
            raise InputError(f"{path} is not a workbook that can be read. {REMEDY}") from None
        has_own_name = MARKS_SHEET in self._book
        self._page = self._book[MARKS_SHEET] if has_own_name else self._book.worksheets[0]
        super().__init__(path, list(self._page.values))

    def _write(self, row: int, column: int, value: str | float) -> None:
        _put(self._page.cell(row + 1, column + 1), value)

    def list_troubles(
        self, troubles: Iterable[Trouble], handed_in: Collection[str], entered: Collection[str]
    ) -> None:
        """Adds those that are new, and drops those that work handed in or entered has settled."""
        if TROUBLES_SHEET not in self._book:
            return
        page, width = self._book[TROUBLES_SHEET], len(Trouble._fields)
        rows = page.iter_rows(max_col=width, values_only=True)
        there = [Trouble(*map(_text, cells)) for cells in rows]
        known, students = set(there), {each.student for each in there}
        for row, each in reversed(list(enumerate(there, 1))):
            is_annotated = any(cell.value for cell in page[row][width:])
            settled = {"missing": handed_in, EARLIER_MARK: entered}.get(each.cause, ())
            if each.student in settled and not is_annotated:
                page.delete_rows(row)
                self.is_changed = True
        for each in troubles:
            if each not in known and not (each.cause == "missing" and each.student in students):
                row = page.max_row + 1
                for column, value in enumerate(each, 1):
                    _put(page.cell(row, column), value)
                self.is_changed = True

    def content(self) -> bytes:
        self._book.save(file := io.BytesIO())
        return file.getvalue()


def _put(cell: Any, value: str | float) -> None:
    """Text stays text, even if it starts with =."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    if isinstance(value, str):
        cell.value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub("", value), "s"
    else:
        cell.value = value
