"""A row for each student: who they are as the roster had it, and their points."""

from __future__ import annotations

import io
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
    import openpyxl
    from openpyxl.styles import Font

    from phylostep.exports.homework.answer_sheet import write_text

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        page.freeze_panes = "B2"
        for column, values in enumerate(zip(*rows, strict=True), 1):
            heading = write_text(page, 1, column, values[0], Font(name="Calibri", bold=True))
            width = max(len(str(value)) for value in values)
            page.column_dimensions[heading.column_letter].width = min(width, 80) + 3
            for row, value in enumerate(values[1:], 2):
                if isinstance(value, str):
                    write_text(page, row, column, value)
                else:
                    page.cell(row, column, value)
    book.save(file := io.BytesIO())
    return file.getvalue()
