"""Class lists: as Canvas and Moodle export them, any table of students, or a name on each line."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.readings import AmbiguousInput, ReadAs, ReadAsAnswers, answers_in
from phylostep.data.student import Student
from phylostep.data.wording import listed
from phylostep.formats.cells import as_one_text, cell_text, non_empty, padded
from phylostep.formats.grids import grids_of, text_grid
from phylostep.formats.limits import MARGIN, check_limit
from phylostep.formats.roster_columns import (
    ID_HEADINGS,
    RosterColumn,
    columns_of,
    heading_key,
    is_heading,
    role_of_cell,
    role_of_cells,
)
from phylostep.formats.roster_lines import (
    NOT_STUDENTS,
    SECTION_LINE,
    is_no_student,
    may_be_title,
    odd_ones,
)
from phylostep.formats.separators import Cells, split_line
from phylostep.formats.sources import HEAD_LINES, Source, as_source

MOST_STUDENTS = 10_000
MOST_ROWS = MOST_STUDENTS + HEAD_LINES + 1
MOST_BYTES = 20_000_000
MOST_ROWS_NAMED = 20
# How a line shows that it has several cells. "Ruiz, Ana" is one name.
CUTS = {"\t": r"\t", ";": ";", ",": r",(\S|$|.*(,|@|\d{5}))|(@.*|\d{5}),", "|": r"\|"}


class Roster(list[Student]):
    def __init__(self, students: Iterable[Student], notes: Iterable[str] = ()) -> None:
        super().__init__(students)
        self.notes = list(notes)
        """What was left out, and what was told from its content alone."""


class RosterLayout(NamedTuple):
    above: list[Cells]
    headings: list[str]
    """Empty if the roster has none."""
    body: list[Cells]


def read_roster(source: Any, read_as: ReadAs = None) -> Roster:
    """`source` is a file, pasted text, a DataFrame or a list of names.

    >>> read_roster("First name,Last name,Email address\\nAna,Ruiz,ana@example.org")[0].name
    'Ana Ruiz'
    """
    answers = answers_in(read_as)
    if hasattr(source, "columns"):
        check_limit("students=", len(source) - HEAD_LINES, MOST_STUDENTS, "students")
        rows = [source.columns, *source.convert_dtypes().to_numpy(dtype=object)]
        return _roster("students=", enumerate(list(map(cell_text, row)) for row in rows), answers)
    text = as_source(source)
    if text is None:
        return _listed(source)
    text.check_size(MOST_BYTES)
    grids = grids_of(text) if text.is_workbook else [text_grid(text, _separator(text))]
    roster = _roster(text.name, grids[0].lines() if grids else (), answers)
    if len(grids) > 1:
        roster.notes.insert(0, f'{text.name}: only its first sheet, "{grids[0].sheet}", was read.')
    return roster


def _listed(names: Any) -> Roster:
    """Whatever a list holds is a student."""
    if not isinstance(names, Iterable) or getattr(names, "ndim", 1) == 0:
        raise InputError('students= takes a roster file, or names, as in ["ana", "ben"].')
    rows = _tidied("students=", enumerate(([cell_text(name)] for name in names), 1))
    students = {line: Student(name, name, {"Student": name}) for line, (name,) in rows}
    return Roster(_checked("students=", students))


def _headings_in(cells: list[str]) -> int:
    return 0 if heading_key("".join(cells)) in NOT_STUDENTS else sum(map(is_heading, cells))


def _separator(source: Source) -> str:
    """The one that sets most headings apart; in a list of names, one that leaves lines whole."""

    def evidence(mark: str) -> tuple[int, int]:
        rows = [split_line(line, mark) for line in source.head]
        headings = max((_headings_in(cells) for cells in rows if len(cells) > 1), default=0)
        return headings, sum(bool(re.search(CUTS[mark], line)) for line in source.head)

    best = max(CUTS, key=evidence)
    headings, lines_cut = evidence(best)
    return best if headings or 2 * lines_cut >= len(source.head) else "\0"


def _tidied(where: str, lines: Iterable[Cells]) -> list[Cells]:
    rows = list(islice(lines, MOST_ROWS))
    check_limit(where, len(rows) - HEAD_LINES, MOST_STUDENTS, "students")
    tidy = ((line, [" ".join(cell.split()) for cell in cells]) for line, cells in rows)
    return [(line, cells) for line, cells in tidy if any(cells)]


def _layout(where: str, rows: list[Cells]) -> RosterLayout:
    def headed_by(at: int) -> RosterLayout:
        return RosterLayout(rows[:at], rows[at][1], rows[at + 1 :])

    widths = [len(non_empty(cells)) for _, cells in rows]
    is_table = 2 * sum(width > 1 for width in widths) >= len(rows)
    counts = [_headings_in(cells) for _, cells in (rows[:HEAD_LINES] if is_table else rows)]
    headed = [at for at, count in enumerate(counts) if count and count == max(counts)]
    # A lone "Students" above a table may be only its title.
    if wide := [at for at in headed if widths[at] > 1]:
        return headed_by(wide[0])
    if (first := _first_with_an_id(rows)) is not None and (is_table or not headed):
        # Headings in any language are known by having no identifier above a column of them.
        above = [at for at in range(first) if widths[at] >= widths[first]]
        above = [at for at in above if not is_no_student(as_one_text(rows[at][1]))]
        return headed_by(above[-1]) if above else RosterLayout([], [], rows)
    if headed:
        return headed_by(headed[0])
    if wide_rows := [row for row in rows if len(non_empty(row[1])) > 1]:
        raise InputError(
            f"{where} has several columns, but no heading that says who is who:"
            f" {_named(wide_rows[:1])} may be headings or a student. Head the columns"
            ' "First name" and "Last name", or one of them "Name", "Username", "Email" or "ID".'
        )
    return RosterLayout([], [], rows)


def _first_with_an_id(rows: list[Cells]) -> int | None:
    """The first row with an email address or a student number, in a column of them."""
    for at, (_, cells) in enumerate(rows[:HEAD_LINES]):
        for place, role in enumerate(map(role_of_cell, cells[:MARGIN])):
            column = RosterColumn(place, "", role)
            if role and role == role_of_cells([column.cell(c) for _, c in rows[at:]]):
                return at
    return None


def _columns(where: str, layout: RosterLayout) -> tuple[list[RosterColumn], list[str]]:
    rows = [cells for _, cells in layout.body if not is_no_student(as_one_text(cells))]
    if not layout.headings and all(len(non_empty(cells)) == 1 for _, cells in layout.body):
        places = {cells.index(non_empty(cells)[0]) for cells in rows} or {0}
        if len(places) == 1:
            return [RosterColumn(places.pop(), "Student", "name")], []
    width = max(len(layout.headings), min(MARGIN, max(map(len, rows), default=0)))
    given = padded(layout.headings, width)
    headings = [heading or f"Column {at + 1}" for at, heading in enumerate(given)]
    columns, notes = columns_of(where, headings, rows)
    check_limit(where, len(columns), MARGIN, "columns of names and ids")
    if not columns:
        raise InputError(f'{where} has no column of names that can be told. Head one "Name".')
    return columns, notes


def _named(rows: list[Cells]) -> str:
    names = [f'"{", ".join(non_empty(cells)):.60}" (row {line})' for line, cells in rows]
    return listed(names, MOST_ROWS_NAMED)


def _students_above(
    where: str, layout: RosterLayout, columns: list[RosterColumn], answers: ReadAsAnswers
) -> list[Cells]:
    """What stands above the headings is left out, unless it is said to be students."""
    who = [each for each in columns if each.role != "group"]
    kinds_of_id = {role_of_cell(_student(columns, cells).id) for _, cells in layout.body}

    def is_like_a_student(cells: list[str]) -> bool:
        student = _student(columns, cells)
        is_whole = len(non_empty([each.cell(cells) for each in who])) >= min(2, len(who))
        has_such_an_id = role_of_cell(student.id) in kinds_of_id
        return is_whole and has_such_an_id and not may_be_title(student.name)

    like_students = [row for row in layout.above if is_like_a_student(row[1])]
    is_titled_list = len(layout.above) == 1 and non_empty(layout.headings) == ["Name"]
    if not like_students or is_titled_list or "titles" in answers:
        return []
    if "students" not in answers:
        heading = ", ".join(non_empty(layout.headings))
        doubt = (
            f'{where}: above the heading "{heading:.60}", {_named(like_students[:3])} may be'
            " students, or part of a title."
        )
        raise AmbiguousInput(doubt, "students", "titles")
    return like_students


def _doubtful(layout: RosterLayout, students: dict[int, Student]) -> tuple[list[Cells], bool]:
    """The lone cells that may head a section, and whether a heading says that they are names."""
    odd = odd_ones([student.name for student in students.values()])
    rows = [(line, cells) for line, cells in layout.body if line in students]
    lone = [(line, cells) for line, cells in rows if len(non_empty(cells)) == 1]
    is_headed_list = bool(layout.headings) and 2 * len(lone) > len(rows)
    return [(line, cells) for line, cells in lone if students[line].name in odd], is_headed_list


def _roster(where: str, lines: Iterable[Cells], answers: ReadAsAnswers) -> Roster:
    layout = _layout(where, _tidied(where, lines))
    columns, notes = _columns(where, layout)
    body = _students_above(where, layout, columns, answers) + layout.body
    everyone = {line: _student(columns, cells) for line, cells in body if cells != layout.headings}
    students = {line: each for line, each in everyone.items() if _is_student(each)}
    # Homework may be dealt to "Group 1" and "Group 2".
    students = students or {n: s for n, s in everyone.items() if SECTION_LINE.fullmatch(s.name)}
    doubtful, is_headed_list = _doubtful(layout, students)
    if "titles" in answers:
        for line, _ in doubtful:
            del students[line]
    elif doubtful and (is_headed_list or "students" in answers):
        notes.append(f"{where}: counted among the students: {_named(doubtful)}.")
    elif doubtful:
        each = "each " if len(doubtful) > 1 else ""
        doubt = f"{where}: {_named(doubtful)} may {each}be a title or a student."
        raise AmbiguousInput(doubt, "students", "titles")
    if left_out := [row for row in layout.above + layout.body if row[0] not in students]:
        notes.append(f"{where}: left out, as not students: {_named(left_out)}.")
    return Roster(_checked(where, students), notes)


def _is_student(student: Student) -> bool:
    if heading_key(student.name) in NOT_STUDENTS:
        return False
    return role_of_cell(student.id) == "email" or not is_no_student(student.name)


def _student(columns: list[RosterColumn], cells: list[str]) -> Student:
    by_role: dict[str, str] = {}
    for column in sorted(columns, key=lambda each: (each.rank, each.role)):
        if cell := column.cell(cells):
            by_role.setdefault(column.role, cell)
    id_ = next((cell for role, cell in by_role.items() if role in ID_HEADINGS), "")
    name = _full_name(*(by_role.get(role, "") for role in ("first name", "name", "last name")))
    return Student(id_ or name, name or id_, {each.heading: each.cell(cells) for each in columns})


def _full_name(first: str, name: str, last: str) -> str:
    """Beside a column of first names, "Name" holds last names, and the other way round."""
    if first and last:
        return f"{first} {last}"
    if " " in name and f" {first or last} " in f" {name.replace(',', ' ')} ":
        return name
    return as_one_text([first, name, last])


def _checked(where: str, by_line: dict[int, Student]) -> Iterable[Student]:
    lines: dict[str, int] = {}
    for line, student in by_line.items():
        if (first := lines.setdefault(student.id.casefold(), line)) != line:
            raise InputError(
                f'{where}: "{student.id}" is there twice, in rows {first} and {line}. Remove one,'
                ' or tell them apart with a column headed "ID".'
            )
    check_limit(where, len(by_line), MOST_STUDENTS, "students")
    if not by_line:
        raise InputError(f"{where} has no students. Give a name on each line.")
    return by_line.values()
