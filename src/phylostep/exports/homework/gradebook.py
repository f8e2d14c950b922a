"""A row for each student: who they are as the roster had it, and their points."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from phylostep.exports.homework.submissions import Result
from phylostep.teaching.homework.sets import Assignment


def gradebook_rows(assignment: Assignment, results: Collection[Result]) -> list[list[Any]]:
    """Work that was not marked has no points, rather than 0."""
    who = list(dict.fromkeys(name for each in results for name in each.hand.student.columns))
    problems = [f"Problem {at + 1}" for at in range(len(assignment.tasks))]
    rows: list[list[Any]] = [[*who, *problems, "Total", "Out of", "Status"]]
    for result in results:
        points = [*result.scores, result.points] if result.scores else [None] * (len(problems) + 1)
        cells = [result.hand.student.columns.get(name, "") for name in who]
        rows.append([*cells, *points, assignment.points, result.status])
    return rows


def gradebook_xlsx(sheets: dict[str, list[list[Any]]]) -> bytes:
    from phylostep.exports.spreadsheet import write_text, xlsx_bytes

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
