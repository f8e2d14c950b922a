"""Class lists: as Canvas and Moodle export them, or just a name on each line."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import dropwhile, islice
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.student import Student
from phylostep.formats.cells import cell_text
from phylostep.formats.limits import MARGIN, check_limit
from phylostep.formats.names import name_key
from phylostep.formats.separators import Cells, split_line, split_lines
from phylostep.formats.sources import HEAD_LINES, Source, as_source
from phylostep.formats.workbooks import open_workbook, sheet_cells

MOST_STUDENTS = 10_000
MOST_ROWS = MOST_STUDENTS + HEAD_LINES + 1
MOST_BYTES = 20_000_000
# Headings as `name_key` leaves them. A student's id is the first of IDS that they have.
LOGINS = ("sisloginid", "loginid", "login", "username", "netid")
EMAILS = ("emailaddress", "email")
NUMBERS = ("sisuserid", "idnumber", "studentid", "studentnumber", "studentno", "studentnum", "idno")
IDS = (*LOGINS, *EMAILS, *NUMBERS, "userid", "id", "identifier")
WHOLE_NAMES = ("student", "studentname", "fullname", "name", "names", "students")
FIRST_NAMES, LAST_NAMES = ("firstname", "givenname"), ("lastname", "surname", "familyname")
HEADINGS = {*IDS, *WHOLE_NAMES, *FIRST_NAMES, *LAST_NAMES, "section", "group", "groups"}
# Canvas lists these among the students.
NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent"}
TITLE = re.compile(r"\b((class|course|student) ?list|list of|roster|participants)\b|:$", re.I)
PERHAPS_TITLE = re.compile(r"\b(class|course|section|group|students|semester|term|lab)\b", re.I)


def read_roster(source: Any) -> list[Student]:
    """`source` is a file, pasted text, a DataFrame or a list of names.

    >>> read_roster("First name,Last name,Email address\\nAna,Ruiz,ana@example.org")[0].name
    'Ana Ruiz'
    """
    if isinstance(source, list) and source and isinstance(source[0], Student):
        return source
    text = as_source(source)
    if text is None:
        return _students("students=", _object_lines(source))
    check_limit(text.name, text.size, MOST_BYTES, "bytes")
    if not text.is_workbook:
        return _students(text.name, split_lines(text, _separator(text)))
    with open_workbook(text) as book:
        pages = book.worksheets
        return _students(text.name, sheet_cells(text, pages[0]) if pages else ())


def _object_lines(given: Any) -> Iterable[Cells]:
    if hasattr(given, "columns"):
        check_limit("students=", len(given) - HEAD_LINES, MOST_STUDENTS, "students")
        rows = [given.columns, *given.convert_dtypes().to_numpy(dtype=object)]
    elif isinstance(given, Iterable) and getattr(given, "ndim", 1) != 0:
        rows = [["Student"], *([name] for name in islice(given, MOST_ROWS))]
    else:
        raise InputError('students= takes a roster file, or names, as in ["ana", "ben"].')
    return ((line, [cell_text(cell) for cell in row]) for line, row in enumerate(rows) if len(row))


def _headings_in(cells: list[str]) -> int:
    return sum(name_key(cell) in HEADINGS for cell in cells)


def _separator(source: Source) -> str:
    """The one that sets most headings apart; in a list of names, one that leaves lines whole."""
    return max(
        "\0\t;,|", key=lambda mark: max(_headings_in(split_line(s, mark)) for s in source.head)
    )


def _below_title(where: str, rows: list[Cells]) -> list[Cells]:
    """A list with no heading has only its words to tell a title from a name."""
    rows = list(dropwhile(lambda row: TITLE.search(row[1][0].strip()), rows))
    if len(rows) < 2:
        return rows
    first, *rest = (cells[0] for _, cells in rows)
    signs = (PERHAPS_TITLE, re.compile(r"\d{3}|\s\d"))
    if any(sign.search(first) and not any(map(sign.search, rest)) for sign in signs):
        raise InputError(
            f'{where}: "{first:.80}", in row {rows[0][0]}, may be a title or a student. Put a line'
            ' that says "Name" just above the first student.'
        )
    return rows


def _students(where: str, lines: Iterable[Cells]) -> list[Student]:
    rows = list(islice(lines, MOST_ROWS))
    check_limit(where, len(rows) - HEAD_LINES, MOST_STUDENTS, "students")
    header = max(rows[:HEAD_LINES], key=lambda row: _headings_in(row[1]), default=(0, []))
    if _headings_in(header[1]):
        headings, rows = header[1], rows[rows.index(header) + 1 :]
    elif any(any(cells[1:]) or re.search(r"[\t;]|,.*,|,\S", cells[0]) for _, cells in rows):
        raise InputError(
            f"{where} has several columns, but no heading that says who is who. Head one of them"
            ' "Name", "Username", "Email" or "ID".'
        )
    else:
        headings, rows = ["Student"], _below_title(where, rows)
    students: dict[str, tuple[int, Student]] = {}
    known = {heading: at for at, heading in enumerate(headings) if name_key(heading) in HEADINGS}
    check_limit(where, len(known), MARGIN, "columns of names and ids")
    for line, cells in rows:
        student = None if cells == headings and len(cells) > 1 else _student(known, cells)
        if student is None:
            continue
        first, other = students.setdefault(student.id.casefold(), (line, student))
        if other is not student:
            raise InputError(
                f'{where}: "{student.id}" is there twice, in rows {first} and {line}. Remove one,'
                ' or tell them apart with a column headed "ID".'
            )
    check_limit(where, len(students), MOST_STUDENTS, "students")
    if not students:
        raise InputError(f"{where} has no students. Give a name on each line.")
    return [student for _, student in students.values()]


def _student(places: dict[str, int], cells: list[str]) -> Student | None:
    columns = {
        heading: " ".join(cells[at].split()) if at < len(cells) else ""
        for heading, at in places.items()
    }
    filled = {name_key(heading): cell for heading, cell in columns.items() if cell}

    def first(keys: tuple[str, ...]) -> str:
        return next((filled[key] for key in keys if key in filled), "")

    name = f"{first(FIRST_NAMES)} {first(WHOLE_NAMES) or first(LAST_NAMES)}".strip()
    if name_key(name) in NOT_STUDENTS or not (name or first(IDS)):
        return None
    return Student(first(IDS) or name, name or first(IDS), columns)
