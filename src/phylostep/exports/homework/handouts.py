"""A set's folder: `students` has what is handed out, and `keys` what must not be."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from phylostep.data import progress
from phylostep.data.errors import InputError
from phylostep.exports.homework.records import Homework, read_set, set_text, task_json
from phylostep.exports.page import page_html
from phylostep.formats.limits import MOST_TEXT_BYTES
from phylostep.formats.sources import Source
from phylostep.stepping.wording import counted, listed
from phylostep.teaching.homework.sets import Assignment, Dealt, Task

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
    heading = homework.title, homework.name, homework.points
    if is_key:
        return key_pdf(exercises, *heading)
    return worksheet_pdf(exercises, *heading, homework.instructions)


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
    if path.suffix.lower() == ".toml":
        raise InputError(
            f"{path} describes the assignment, but does not have the students' problems. Give the"
            f" folder that they were saved in, such as {path.with_suffix('').name}."
        )
    if not file.is_file():
        raise InputError(f"{path} holds no problem set. Give the folder that has {SET_FILE}.")
    return read_set(Source(str(file), file).whole(MOST_TEXT_BYTES), str(file))


def formats_in(folder: Path) -> list[str]:
    found = {path.suffix[1:] for path in (folder / "students").glob("*")}
    found |= {name for name, file in QUIZZES.items() if (folder / "keys" / file).exists()}
    return [name for name in FORMATS if name in found]


def set_to_extend(folder: Path, assignment: Assignment, by_seed: bool) -> Dealt | None:
    if not (folder / SET_FILE).exists():
        return None
    saved = saved_set(folder)
    is_reseeded = by_seed and saved.assignment.seed != assignment.seed
    if is_reseeded or any(_differences(saved.assignment, assignment)):
        return None
    return replace(saved, assignment=replace(assignment, seed=saved.assignment.seed))


def _settings(task: Task) -> dict[str, Any]:
    """All that decides which problems are dealt."""
    saved = json.loads(json.dumps(task_json(task)))
    model = saved.pop("model")
    del saved["points"]
    return {"method": model["method"], "data": model["data"], **model["settings"], **saved}


def _differences(old: Assignment, new: Assignment) -> Iterator[str]:
    if old.title != new.title:
        yield f'its title is "{old.title}", not "{new.title}"'
    if len(old.tasks) != len(new.tasks):
        yield f"it has {counted(len(old.tasks), 'problem')}, not {len(new.tasks)}"
        return
    for number, tasks in enumerate(zip(old.tasks, new.tasks, strict=True), 1):
        before, now = map(_settings, tasks)
        for key in before | now:
            if before.get(key) != now.get(key):
                was, wanted = (each.get(key) or "unset" for each in (before, now))
                what = "other data" if key == "data" else f"{key} {was}, not {wanted}"
                yield f"its problem {number} has {what}"


def _hand_differences(old: Dealt, new: Dealt) -> Iterator[str]:
    if absent := [hand.student.label for id_, hand in old.hands.items() if id_ not in new.hands]:
        yield f"it also has {listed(absent)}"
    if any(new.hands.get(id_, hand)[2:] != hand[2:] for id_, hand in old.hands.items()):
        yield "its students have other problems, dealt from another seed or roster"


def _earlier_set(dealt: Dealt, folder: Path) -> Dealt | None:
    """The one in `folder`, which `dealt` must carry on."""
    if not (folder / SET_FILE).exists():
        if any((folder / "students").glob("*")) or any((folder / "keys").glob("*")):
            raise InputError(f"{folder} has other files in students or keys. Use another folder.")
        return None
    saved = saved_set(folder)
    differences = list(_differences(saved.assignment, dealt.assignment))
    if differences := differences or list(_hand_differences(saved, dealt)):
        raise InputError(
            f"{folder} holds a different problem set, which is needed to mark it:"
            f" {'; '.join(differences)}. Use another folder or, to add students,"
            f" ps.read_problem_set({str(folder)!r}).add(…)."
        )
    return saved


def _revisions(old: Assignment, new: Assignment) -> list[str]:
    is_reweighted = [task.points for task in old.tasks] != [task.points for task in new.tasks]
    return ["instructions"] * (old.instructions != new.instructions) + ["points"] * is_reweighted


def _set_aside(dealt: Dealt, folder: Path) -> Path:
    """They are not written over, as someone may have worked in them."""
    choices = (folder / "keys" / f"replaced-{number}" for number in count(1))
    aside = next(each for each in choices if not each.exists())
    aside.mkdir()
    for path, _ in _files(dealt, FORMATS):
        if (folder / path).exists():
            (folder / path).rename(aside / path.name)
    return aside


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


def save_set(dealt: Dealt, folder: Path, formats: Collection[str]) -> list[str]:
    """A student's file that is there and up to date is left as it is. Says what was revised."""
    saved, notes = _earlier_set(dealt, folder), []
    if saved and (revisions := _revisions(saved.assignment, dealt.assignment)):
        formats = {*formats, *formats_in(folder)}
        aside = _set_aside(saved, folder)
        notes.append(f"Updated the {listed(revisions)}. The earlier files are in {aside}.")
    _write_whole(folder / SET_FILE, set_text(dealt).encode())
    files = [(path, make) for path, make in _files(dealt, formats) if not (folder / path).exists()]
    for name in filter(QUIZZES.__contains__, formats):
        files.append((Path("keys", QUIZZES[name]), partial(_quiz, dealt, name == "moodle")))
    with progress.task("Writing", len(files)) as advance:
        for path, make in files:
            _write_whole(folder / path, make())
            advance()
    return notes
