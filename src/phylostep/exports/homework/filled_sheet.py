"""Reading the answers from a workbook that a student has filled in."""

from collections.abc import Callable, Iterator
from datetime import UTC
from functools import cache
from itertools import islice
from typing import Any

from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import range_boundaries

from phylostep.exports.homework.records import SHEET, SHEET_INDEX, Submission
from phylostep.exports.stored import checked, parsed
from phylostep.formats.cells import cell_text
from phylostep.formats.sources import Source
from phylostep.formats.workbooks import open_workbook
from phylostep.teaching.homework.marking import GivenAnswers

ROWS_READ, COLUMNS_READ, MOST_UNPACKED_BYTES = 10_000, 200, 20_000_000
StoredBlank = tuple[str, int, str]
"""The name of its cells in the workbook, its problem, and its place in that."""


def _rows(page: Any) -> Iterator[tuple[Any, ...]]:
    page.reset_dimensions()
    return islice(page.iter_rows(max_col=COLUMNS_READ), ROWS_READ)


def _cell_finder(book: Any) -> Callable[[str, str], Any]:
    rows_of = cache(lambda title: list(_rows(book[title])))

    def find(title: str, address: str) -> Any:
        column, row, *_ = range_boundaries(address)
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
            header, *blanks = (row[0].value for row in _rows(book[SHEET_INDEX]) if row[0].value)
            find, valueless = _cell_finder(book), []
            answers: dict[int, dict[str, list[str]]] = {}
            for name, problem, place in (checked(StoredBlank, parsed(each)) for each in blanks):
                texts = answers.setdefault(problem, {}).setdefault(place, [])
                # A blank whose row was deleted has no destination.
                for where in book.defined_names[name].destinations:
                    cell = find(*where)
                    texts.append(cell_text(cell.value))
                    # A formula that was calculated, and came to no text, has another type.
                    if cell.value is None and cell.data_type == "n":
                        valueless.append(where)
            uncalculated = _formulas_among(source, valueless) if valueless else 0
            time = book.properties.modified.replace(tzinfo=UTC)
        except Exception:  # A damaged archive or its XML can raise almost anything.
            raise SHEET.refusal(source.name) from None
    with SHEET.opened(str(header), source.name) as owner:
        given: list[GivenAnswers] = [
            {place: texts[0] if len(texts) == 1 else texts for place, texts in each.items()}
            for each in answers.values()
        ]
        submission = Submission(owner.title, owner.student, owner.code, time, given)
        submission.uncalculated = uncalculated
        return submission
