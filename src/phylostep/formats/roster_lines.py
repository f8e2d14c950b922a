"""The lines of a roster that are not students: titles, section lines, rules and totals."""

import re
from collections.abc import Sequence

from phylostep.formats.roster_columns import heading_key, is_heading

GROUP = (
    "section|group|lab|class|team|tutorial|seminar|gruppe|kurs|klasse|groupe|classe|grupo|sección"
    "|turma|gruppo|groep|grupa|группа"
)
TOTAL = (
    "(?:grand |sub-?)?totals?|count|number of|average|summe|gesamt|insgesamt|anzahl|effectif"
    "|totale|totaal|razem|toplam|итого|всего|合计|合計"
)
PEOPLE = "students?|participants|studierende|teilnehmer|étudiants|alumnos|estudiantes|alunos"
SECTION_LINE = re.compile(rf"\W*(?:{GROUP})\W+(?:[a-z]*\d\w*|[a-z]|[ivx]+)(?:\s*[^\w\s].*)?", re.I)
TOTAL_LINE = re.compile(
    rf"\W*(?:(?:{TOTAL})(?:\W+(?:{PEOPLE}))?(?:\W*\d.*|\W*)|\d+ (?:{PEOPLE})\b.*|n ?= ?\d+)", re.I
)
TITLE = re.compile(r"\b((class|course|student) ?list|list of|roster|participants)\b|:$", re.I)
# Canvas lists these among the students.
NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent"}


def _speaks_of_a_class(text: str) -> bool:
    return bool(re.search(rf"\b({GROUP}|{PEOPLE}|course|semester|term)\b", text, re.I))


def _has_numbering(text: str) -> bool:
    """As "BIO301" and "Week 2" have, and the login "ana2" has not."""
    return bool(re.search(r"[A-Z]\d{3}|\s\d|\d\s|\d[-/.]\d", text))


def _is_one_word(text: str) -> bool:
    return text.isalpha() and text != text.lower()


def is_no_student(text: str) -> bool:
    """Whether the line is plainly something else."""
    return (
        not any(map(str.isalnum, text))
        or heading_key(text) in NOT_STUDENTS
        or is_heading(text)
        or any((SECTION_LINE.fullmatch(text), TOTAL_LINE.fullmatch(text), TITLE.search(text)))
    )


def may_be_title(text: str) -> bool:
    return is_no_student(text) or _speaks_of_a_class(text) or _has_numbering(text) or ":" in text


def odd_ones(names: Sequence[str]) -> set[str]:
    """Those that look like headings in a way that most of the others do not."""
    odd: set[str] = set()
    for sign in (_speaks_of_a_class, _has_numbering, _is_one_word):
        signed = list(filter(sign, names))
        if 2 * len(signed) < len(names):
            odd.update(signed)
    return odd
