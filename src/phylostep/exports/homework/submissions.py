"""Finding each student's work in a folder. A bad file stops nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from phylostep.data import progress
from phylostep.data.errors import InputError
from phylostep.data.wording import counted
from phylostep.exports.homework.records import Submission, read_answers
from phylostep.formats.sources import Source
from phylostep.teaching.homework.dealing import safe_name
from phylostep.teaching.homework.sets import Dealt

Files = list[tuple[str, Submission]]
MOST_BYTES = 2_000_000
NOT_ANSWERS = "Ask for the file that Download answers gives, or the filled-in .xlsx sheet."
BLANK = "No answer is filled in. Ask whether they saved their work and handed in the right file."
RECALCULATE = "Open it in Excel or LibreOffice, save it, and mark again."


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


def collect(dealt: Dealt, folder: Path) -> tuple[Files, list[Trouble]]:
    """The files that can be marked, and what is wrong with the rest."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Put the files in one, unpacking any zip.")
    owners = {hand.file_name.casefold().replace("_", "-"): who for who, hand in dealt.hands.items()}
    found: Files = []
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
            found.append((name, work))
    return found, troubles
