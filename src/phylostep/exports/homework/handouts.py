"""A set's folder: `students` has what is handed out, and `keys` what must not be."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from phylostep.data.errors import InputError
from phylostep.exports.homework.records import Homework, read_set, set_text, task_json
from phylostep.exports.page import page_html
from phylostep.stepping.wording import listed
from phylostep.teaching.homework.sets import Assignment, Dealt

SET_FILE = Path("keys", "problem-set.json")
FORMATS = ("html", "ipynb", "xlsx", "pdf", "moodle", "qti")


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
    write = key_pdf if is_key else worksheet_pdf
    return write(exercises, homework.title, homework.name, homework.points)


def _quiz(dealt: Dealt, is_moodle: bool) -> bytes:
    from phylostep.exports.lms import moodle_xml, qti_zip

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


def checked_formats(given: str | Collection[str]) -> list[str]:
    names = given.replace(",", " ").split() if isinstance(given, str) else given
    formats = [str(name).lower().strip(". ") for name in names]
    for name in formats:
        if name not in FORMATS:
            raise InputError(f'There is no format "{name}". The formats are {listed(FORMATS)}.')
    return formats


def saved_set(path: Path) -> Dealt:
    """`path` is the folder that it was saved in, or the file itself."""
    file = path / SET_FILE if path.is_dir() else path
    if not file.is_file():
        raise InputError(f"{path} holds no problem set. Give the folder that has {SET_FILE}.")
    return read_set(file.read_bytes(), str(file))


def formats_in(folder: Path) -> list[str]:
    found = {path.suffix[1:] for path in (folder / "students").glob("*")}
    found |= {name for name, file in QUIZZES.items() if (folder / "keys" / file).exists()}
    return [name for name in FORMATS if name in found]


def set_to_extend(folder: Path, assignment: Assignment, by_seed: bool) -> Dealt | None:
    if not (folder / SET_FILE).exists():
        return None
    saved = saved_set(folder)
    is_reseeded = by_seed and saved.assignment.seed != assignment.seed
    return saved if _is_same(saved.assignment, assignment) and not is_reseeded else None


def _is_same(one: Assignment, other: Assignment) -> bool:
    first, second = (
        json.loads(json.dumps([each.title, each.instructions, list(map(task_json, each.tasks))]))
        for each in (one, other)
    )
    return bool(first == second)


def _check_room(dealt: Dealt, folder: Path) -> None:
    if not (folder / SET_FILE).exists():
        if any((folder / "students").glob("*")) or any((folder / "keys").glob("*")):
            raise InputError(f"{folder} has other files in students or keys. Use another folder.")
        return
    saved = saved_set(folder)
    is_kept = all(
        name in dealt.hands and dealt.hands[name][2:] == hand[2:]
        for name, hand in saved.hands.items()
    )
    if not (is_kept and _is_same(saved.assignment, dealt.assignment)):
        raise InputError(
            f"{folder} holds a different problem set, which is needed to mark it. Use another"
            f" folder or, to add students, ps.read_problem_set({str(folder)!r}).add(…)."
        )


def _files(dealt: Dealt, formats: Collection[str]) -> Iterator[tuple[Path, Callable[[], bytes]]]:
    for hand in dealt.hands.values():
        homework, name = Homework.of(dealt.assignment, hand), hand.file_name
        for suffix in filter(WRITERS.__contains__, formats):
            yield Path("students", f"{name}.{suffix}"), partial(WRITERS[suffix], homework)
        if "pdf" in formats:
            yield Path("keys", f"{name}-key.pdf"), partial(_pdf, homework, is_key=True)


def _write_whole(path: Path, content: bytes) -> None:
    """An interrupted save must leave no half of a file, to be taken for a whole one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial_file = path.with_name(f".{path.name}.part")
    partial_file.write_bytes(content)
    partial_file.replace(path)


def save_set(
    dealt: Dealt,
    folder: Path,
    formats: Collection[str],
    report: Callable[[str, float, float | None], None],
) -> None:
    """A student's file that is there already is left as it is."""
    _check_room(dealt, folder)
    _write_whole(folder / SET_FILE, set_text(dealt).encode())
    files = [(path, make) for path, make in _files(dealt, formats) if not (folder / path).exists()]
    for name in filter(QUIZZES.__contains__, formats):
        files.append((Path("keys", QUIZZES[name]), partial(_quiz, dealt, name == "moodle")))
    for done, (path, make) in enumerate(files):
        report("Writing", done, len(files))
        _write_whole(folder / path, make())
