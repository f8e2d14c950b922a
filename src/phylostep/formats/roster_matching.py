"""Recognising students on a later roster, which may name them in another way."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from unicodedata import normalize

from phylostep.data.errors import InputError
from phylostep.data.student import Student
from phylostep.data.wording import listed
from phylostep.formats.roster_columns import ID_HEADINGS, role_of_cell, role_of_heading

UNLIKE, SAME_NAME, SAME_ID = range(3)


def _plain(identifier: str) -> str:
    """Spreadsheets drop leading zeros."""
    return identifier.casefold().lstrip("0")


def _identifiers(student: Student) -> dict[str, str]:
    """By kind, since one student's Canvas ID may be another's student number."""
    cells = ((role_of_heading(h) or role_of_cell(c), c) for h, c in student.columns.items())
    return {role: _plain(cell) for role, cell in cells if role in ID_HEADINGS and cell}


def _words(student: Student) -> Hashable:
    return tuple(sorted(re.findall(r"\w+", normalize("NFKC", student.name).casefold())))


def _row(student: Student) -> Hashable:
    return tuple(student.columns.items()) or student.id


def _clues(student: Student) -> Iterator[Hashable]:
    yield from (_words(student), _row(student), _plain(student.id), *_identifiers(student).values())


def _likeness(old: Student, new: Student) -> int:
    """Names count only where no identifiers can be compared."""
    before, now = _identifiers(old), _identifiers(new)
    if kinds := before.keys() & now.keys():
        return SAME_ID if any(before[kind] == now[kind] for kind in kinds) else UNLIKE
    if {_plain(old.id), *before.values()} & {_plain(new.id), *now.values()}:
        return SAME_ID
    return SAME_NAME if _words(old) == _words(new) or _row(old) == _row(new) else UNLIKE


def _updated(old: Student, new: Student) -> Student:
    """The id stays, as their files have it."""
    filled = {heading: cell for heading, cell in new.columns.items() if cell}
    return replace(old, columns={**old.columns, **filled}) if _identifiers(new) else old


def recognised(known: Collection[Student], roster: Sequence[Student]) -> list[Student]:
    """`roster`, in which those who are `known` have the ids that they had."""
    by_id = {old.id.casefold(): old for old in known}
    same = {new.id: by_id[new.id.casefold()] for new in roster if new.id.casefold() in by_id}
    by_clue: dict[Hashable, dict[str, Student]] = defaultdict(dict)
    for old in known:
        for clue in _clues(old):
            by_clue[clue][old.id] = old
    for likeness in (SAME_ID, SAME_NAME):
        taken, found = {old.id for old in same.values()}, {}
        for new in (each for each in roster if each.id not in same):
            near = {id_: old for clue in _clues(new) for id_, old in by_clue[clue].items()}
            free = [old for old in near.values() if old.id not in taken]
            if matches := [old for old in free if _likeness(old, new) == likeness]:
                found[new.id] = matches
        claims = Counter(old.id for matches in found.values() for old in matches)
        for id_, matches in found.items():
            if len(matches) > 1 or claims[matches[0].id] > 1:
                raise InputError(
                    f'It is not clear whether "{id_}" is new, or is already in the set: it has'
                    f" {listed([old.label for old in matches])}. Give each of those the id that"
                    " they have there, and a new student an id of their own."
                )
            same[id_] = matches[0]
    return [_updated(same[new.id], new) if new.id in same else new for new in roster]
