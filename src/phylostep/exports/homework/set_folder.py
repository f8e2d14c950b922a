"""A set's folder: `students` has what is handed out, and `keys` what must not be."""

import json
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.progress import tracked
from phylostep.data.wording import counted, listed
from phylostep.exports.files import FileChange, write_files
from phylostep.exports.homework.handouts import FORMATS, QUIZZES, quiz_files, student_files
from phylostep.exports.homework.records import read_set, set_text, task_json
from phylostep.formats.limits import MOST_TABLE_BYTES
from phylostep.formats.sources import Source
from phylostep.teaching.homework.sets import Assignment, Dealt, Task

SET_FILE = Path("keys", "problem-set.json")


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
    return read_set(Source(str(file), file).whole(MOST_TABLE_BYTES), str(file))


def formats_in(folder: Path) -> list[str]:
    found = {path.suffix[1:] for path in (folder / "students").glob("*")}
    found |= {name for name, file in QUIZZES.items() if (folder / "keys" / file).exists()}
    return [name for name in FORMATS if name in found]


def folder_for_replaced(folder: Path) -> Path:
    """A new one, for the files that a save takes out of use."""
    choices = (folder / f"replaced-{number}" for number in count(1))
    return next(each for each in choices if not each.exists())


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
    data = saved.pop("checksum") or model["data"]
    return {"method": model["method"], "data": data, **model["settings"], **saved}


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
    in_both = ((hand, new.hands[id_]) for id_, hand in old.hands.items() if id_ in new.hands)
    if any((hand.code, hand.file_name) != (now.code, now.file_name) for hand, now in in_both):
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


def _files(
    dealt: Dealt, folder: Path, formats: Collection[str], moves: dict[Path, Path]
) -> Iterator[FileChange]:
    for path, aside in moves.items():
        yield folder / aside, (folder / path).read_bytes()
        yield folder / path, None
    yield folder / SET_FILE, set_text(dealt).encode()
    wanted = (*student_files(dealt, formats), *quiz_files(dealt, formats))
    files = [(path, make) for path, make in wanted if path in moves or not (folder / path).exists()]
    for path, make in tracked("Writing", files):
        yield folder / path, make()


def _outdated(saved: Dealt, dealt: Dealt) -> tuple[list[str], list[Path]]:
    """What has changed since `saved`, and the files that this touches."""
    quizzes = [path for path, _ in quiz_files(saved, FORMATS)]
    old, new = saved.assignment, dealt.assignment
    revisions = []
    if old.instructions != new.instructions:
        revisions.append("instructions")
    if [task.points for task in old.tasks] != [task.points for task in new.tasks]:
        revisions.append("points")
    if revisions:
        return revisions, [path for path, _ in student_files(saved, FORMATS)] + quizzes
    return (["quizzes"], quizzes) if dealt.hands.keys() != saved.hands.keys() else ([], [])


def save_set(dealt: Dealt, folder: Path, formats: Collection[str]) -> list[str]:
    """A file that is there and up to date is left as it is. Says what was revised."""
    saved = _earlier_set(dealt, folder)
    changes, outdated = _outdated(saved, dealt) if saved else ([], [])
    # They are set aside, not written over, as someone may have worked in them.
    aside = folder_for_replaced(folder / "keys").relative_to(folder)
    moves = {path: aside / path.name for path in outdated if (folder / path).exists()}
    formats = {*formats, *formats_in(folder)} if moves else formats
    write_files(_files(dealt, folder, formats, moves), replace=True)
    if not moves:
        return []
    return [f"Updated the {listed(changes)}. The earlier files are in {folder / aside}."]
