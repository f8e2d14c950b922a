"""A row for each student: who they are as the roster had it, and their points."""

from collections.abc import Collection
from typing import Any

from phylostep.exports.homework.grading import Grade
from phylostep.exports.spreadsheet import write_text, xlsx_bytes
from phylostep.teaching.homework.sets import Assignment

TOTAL, STATUS = "Total", "Status"
MARKS_SHEET, TROUBLES_SHEET = "Gradebook", "To look into"


def point_cells(assignment: Assignment, result: Grade) -> dict[str, float | None]:
    """By heading. Work that was not marked has no points, rather than 0."""
    headings = [*(f"Problem {at + 1}" for at in range(len(assignment.tasks))), TOTAL]
    if not result.scores:
        return dict.fromkeys(headings)
    return dict(zip(headings, (*result.scores, result.points), strict=True))


def result_cells(assignment: Assignment, result: Grade) -> dict[str, Any]:
    return {**point_cells(assignment, result), "Out of": assignment.points, STATUS: result.status}


def gradebook_rows(assignment: Assignment, results: Collection[Grade]) -> list[list[Any]]:
    who = list(dict.fromkeys(name for each in results for name in each.hand.student.columns))
    rows: list[list[Any]] = []
    for result in results:
        cells, own = result_cells(assignment, result), result.hand.student.columns
        rows = rows or [[*who, *cells]]
        rows.append([*(own.get(name, "") for name in who), *cells.values()])
    return rows


def gradebook_xlsx(sheets: dict[str, list[list[Any]]]) -> bytes:
    def fill(book: Any) -> None:
        for title, rows in sheets.items():
            page = book.add_worksheet(title)
            page.freeze_panes(1, 1)
            page.set_row(0, None, book.add_format({"bold": True}))
            for column, values in enumerate(zip(*rows, strict=True)):
                page.set_column(column, column, min(max(len(str(v)) for v in values), 80) + 3)
                for row, value in enumerate(values):
                    if isinstance(value, str):
                        write_text(page, row, column, value)
                    elif value is not None:
                        page.write_number(row, column, value)

    return xlsx_bytes(fill)
