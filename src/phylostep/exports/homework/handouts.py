"""The files that a set can be written as."""

import json
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from phylostep.data.errors import InputError
from phylostep.data.wording import listed
from phylostep.exports.homework.records import Homework
from phylostep.exports.page import page_html
from phylostep.exports.quizzes.moodle import moodle_xml
from phylostep.exports.quizzes.qti import qti_zip
from phylostep.teaching.homework.sets import Dealt

# Where it goes in a set's folder, and what makes it.
Handout = tuple[Path, Callable[[], bytes]]


def _page(homework: Homework) -> bytes:
    return page_html(homework.title, "homework", homework.shown(), "form.js")


def _notebook(homework: Homework) -> bytes:
    words = "Choose *Run*, then *Run All Cells*, and your homework appears below."
    code = f"import phylostep as ps\n\nps.homework({homework.text()!r})"
    folded = {"jupyter": {"source_hidden": True}}
    cells = [
        {"cell_type": "markdown", "id": "how", "metadata": {}, "source": words},
        {"cell_type": "code", "id": "form", "metadata": folded, "source": code}
        | {"execution_count": None, "outputs": []},
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"cells": cells}, indent=1).encode()


def _sheet(homework: Homework) -> bytes:
    from phylostep.exports.homework.answer_sheet import answer_sheet

    return answer_sheet(homework)


def _pdf(homework: Homework, is_key: bool = False) -> bytes:
    from phylostep.exports.pdf import key_pdf, worksheet_pdf

    exercises = [problem.exercise() for problem in homework.problems]
    heading = homework.title, homework.name, homework.points
    if is_key:
        return key_pdf(exercises, *heading)
    return worksheet_pdf(exercises, *heading, homework.instructions)


def _quiz(dealt: Dealt, is_moodle: bool) -> bytes:
    title, pools = dealt.assignment.title, []
    for at, task in enumerate(dealt.assignment.tasks):
        problems = [hand.problems[at] for hand in dealt.hands.values()]
        exercises = [each.exercise() for each in (problems if task.taxa else problems[:1])]
        pools.append((f"{title}, problem {at + 1}", task.points, exercises))
    return moodle_xml(pools) if is_moodle else qti_zip(pools, title)


WRITERS: dict[str, Callable[[Homework], bytes]] = {
    "html": _page,
    "ipynb": _notebook,
    "xlsx": _sheet,
    "pdf": _pdf,
}
QUIZZES = {"moodle": "moodle.xml", "qti": "qti.zip"}
FORMATS = (*WRITERS, *QUIZZES)


def checked_formats(given: str | Collection[str]) -> list[str]:
    names = given.replace(",", " ").split() if isinstance(given, str) else given
    formats = [str(name).lower().strip(". ") for name in names]
    for name in formats:
        if name not in FORMATS:
            raise InputError(f'There is no format "{name}". The formats are {listed(FORMATS)}.')
    return formats


def student_files(dealt: Dealt, formats: Collection[str]) -> Iterator[Handout]:
    for hand in dealt.hands.values():
        homework, name = Homework.of(dealt.assignment, hand), hand.file_name
        for suffix in filter(WRITERS.__contains__, formats):
            yield Path("students", f"{name}.{suffix}"), partial(WRITERS[suffix], homework)
        if "pdf" in formats:
            yield Path("keys", f"{name}-key.pdf"), partial(_pdf, homework, is_key=True)


def quiz_files(dealt: Dealt, formats: Collection[str]) -> Iterator[Handout]:
    for name in filter(QUIZZES.__contains__, formats):
        yield Path("keys", QUIZZES[name]), partial(_quiz, dealt, name == "moodle")
