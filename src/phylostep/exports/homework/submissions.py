"""Finding each student's work in a folder, and marking it. A bad file stops nothing."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from phylostep.data import progress
from phylostep.data.errors import InputError
from phylostep.exports.homework.records import Submission, read_answers
from phylostep.formats.sources import Source
from phylostep.stepping.wording import counted
from phylostep.teaching.homework.dealing import safe_name
from phylostep.teaching.homework.marking import Marked, mark
from phylostep.teaching.homework.sets import Dealt, Hand, homework_exercise, in_points

Files = list[tuple[str, Submission]]
MOST_BYTES = 2_000_000
NOT_ANSWERS = "Ask for the file that Download answers gives, or the filled-in .xlsx sheet."
BLANK = "No answer is filled in. Ask whether they saved their work and handed in the right file."
RECALCULATE = "Open it in Excel or LibreOffice, save it, and mark again."
MAY_HIDE_WORK = ("duplicate", "uncalculated", "corrupt", "oversized")


class Trouble(NamedTuple):
    student: str
    """Empty if it is not known whose file this is."""
    file: str
    cause: str
    detail: str

    @property
    def in_words(self) -> str:
        """The detail, with the file named once."""
        return self.detail if self.detail.startswith(self.file) else f"{self.file}: {self.detail}"


class Result(NamedTuple):
    hand: Hand
    status: str
    """Either "marked", with any cause for a second look in brackets; or why there is no mark."""
    file: str = ""
    problems: tuple[Marked, ...] = ()
    scores: tuple[float, ...] = ()

    @property
    def points(self) -> float:
        return round(sum(self.scores, 0.0), 2)

    def __repr__(self) -> str:
        return f"{self.hand.student.label}: {self.status}, {in_points(self.points)}"


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Without the litter of operating systems, Jupyter and Excel."""
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        is_litter = any(part.startswith((".", "~$", "__MACOSX")) for part in inside.parts)
        if path.is_file() and not is_litter:
            yield inside.as_posix().encode(errors="replace").decode(), path


def _read(name: str, path: Path) -> Submission | tuple[str, str]:
    """What a file holds, whatever it is called; or the cause and detail of its trouble."""
    source = Source(name, path)
    try:
        if source.size > MOST_BYTES:
            return "oversized", f"{name} is over {MOST_BYTES // 10**6} MB. {NOT_ANSWERS}"
        if source.is_workbook:
            from phylostep.exports.homework.filled_sheet import read_answer_sheet

            return read_answer_sheet(source)
        return read_answers(path.read_bytes(), name)
    except (InputError, OSError) as error:
        if path.suffix.lower() in (".json", ".xlsx"):
            return "corrupt", str(error)
        return "not answers", f"{name} holds no answers that can be read. {NOT_ANSWERS}"


def _read_all(folder: Path) -> list[tuple[str, Submission | tuple[str, str]]]:
    files, contents = list(_files(folder)), []
    with progress.task("Reading", len(files)) as advance:
        for name, path in files:
            contents.append((name, _read(name, path)))
            advance()
    return contents


def _likely_owner(file: str, owners: dict[str, str]) -> str:
    """Whose name is in that of a file that cannot say for itself."""
    words = re.split(r"[-_]", safe_name(file, longest=400).casefold())
    runs = ("-".join(words[at : at + n]) for n in range(8, 0, -1) for at in range(len(words)))
    return next((owners[run] for run in runs if run in owners), "")


def _collect(dealt: Dealt, folder: Path) -> tuple[dict[str, Files], list[Trouble]]:
    owners = {hand.file_name.casefold().replace("_", "-"): who for who, hand in dealt.hands.items()}
    found: dict[str, Files] = defaultdict(list)
    troubles = []
    for name, work in _read_all(folder):
        if not isinstance(work, Submission):
            troubles.append(Trouble(_likely_owner(name, owners), name, *work))
        elif work.student not in dealt.hands:
            detail = (
                f'It is for "{work.title:.80}", by "{work.student:.80}", who is not in this set.'
            )
            troubles.append(Trouble("", name, "wrong assignment", detail))
        elif work.code != dealt.hands[work.student].code:
            detail = f'It answers other problems, from a set called "{work.title:.80}".'
            troubles.append(Trouble(work.student, name, "wrong assignment", detail))
        elif work.uncalculated:
            detail = f"No value was saved for {counted(work.uncalculated, 'formula')}."
            troubles.append(Trouble(work.student, name, "uncalculated", f"{detail} {RECALCULATE}"))
        elif not any(work.answers):
            troubles.append(Trouble(work.student, name, "blank", BLANK))
        else:
            found[work.student].append((name, work))
    return found, troubles


def _result(dealt: Dealt, hand: Hand, file: str, work: Submission) -> Result:
    answers = work.answers + [{}] * len(hand.problems)
    marked = tuple(map(mark, map(homework_exercise, hand.problems), answers))
    scores = tuple(
        round(task.points * each.earned / len(each.marks), 2)
        for task, each in zip(dealt.assignment.tasks, marked, strict=True)
    )
    return Result(hand, "marked", file, marked, scores)


def _best(dealt: Dealt, hand: Hand, files: Files) -> tuple[Result, list[Trouble]]:
    """The last saved may be a false start, or a classmate's copy, so it only breaks a tie."""
    newest_first = sorted(files, key=lambda file: file[1].saved, reverse=True)
    results = [_result(dealt, hand, *file) for file in newest_first]
    best, *others = sorted(results, key=lambda result: -result.points)
    instead = f"{best.file} scores {best.points:g}, and was marked."
    return best, [
        Trouble(hand.student.id, each.file, "duplicate", f"It scores {each.points:g}. {instead}")
        for each in others
    ]


def _outcome(
    dealt: Dealt, hand: Hand, files: Files, causes: list[str]
) -> tuple[Result, list[Trouble]]:
    """`causes` are those of the student's files that cannot be marked."""
    if files:
        best, duplicates = _best(dealt, hand, files)
        own = causes + [each.cause for each in duplicates]
        flags = ", ".join(cause for cause in MAY_HIDE_WORK if cause in own)
        return best._replace(status=f"marked ({flags})") if flags else best, duplicates
    if causes:
        return Result(hand, max(causes, key=MAY_HIDE_WORK.__contains__)), []
    missing = Trouble(hand.student.id, "", "missing", "No file of theirs was found.")
    return Result(hand, "missing"), [missing]


def mark_folder(dealt: Dealt, folder: Path) -> tuple[dict[str, Result], list[Trouble]]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Put the files in one, unpacking any zip.")
    found, troubles = _collect(dealt, folder)
    causes: dict[str, list[str]] = defaultdict(list)
    for trouble in troubles:
        causes[trouble.student].append(trouble.cause)
    results = {}
    with progress.task("Marking", len(dealt.hands)) as advance:
        for student, hand in dealt.hands.items():
            results[student], more = _outcome(dealt, hand, found[student], causes[student])
            troubles += more
            advance()
    return results, troubles
