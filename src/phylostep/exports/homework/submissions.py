"""Finding each student's work in a folder. A bad file stops nothing."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.progress import tracked
from phylostep.data.wording import counted
from phylostep.exports.homework.records import ANSWERS, Submission
from phylostep.formats.cells import writable
from phylostep.formats.sources import Source
from phylostep.teaching.homework.dealing import safe_name
from phylostep.teaching.homework.sets import Dealt

MOST_SUBMITTED_BYTES = 2_000_000
NOT_ANSWERS = "Ask for the file that Download answers gives, or the filled-in .xlsx sheet."
NOTHING_FILLED_IN = (
    "No answer is filled in. Ask whether they saved their work and handed in the right file."
)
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
            yield writable(inside.as_posix()), path


def _read(name: str, path: Path) -> Submission | Trouble:
    """What a file holds, whatever it is called."""
    source = Source(name, path)
    try:
        if source.size > MOST_SUBMITTED_BYTES:
            detail = f"{name} is over {MOST_SUBMITTED_BYTES // 10**6} MB. {NOT_ANSWERS}"
            return Trouble("", name, "oversized", detail)
        if source.is_workbook:
            from phylostep.exports.homework.filled_sheet import read_answer_sheet

            return read_answer_sheet(source)
        with ANSWERS.opened(path.read_bytes(), name) as submission:
            return submission
    except (InputError, OSError) as error:
        if path.suffix.lower() in (".json", ".xlsx"):
            return Trouble("", name, "corrupt", str(error))
        detail = f"{name} holds no answers that can be read. {NOT_ANSWERS}"
        return Trouble("", name, "not answers", detail)


def _trouble_with(dealt: Dealt, name: str, work: Submission) -> Trouble | None:
    if work.student not in dealt.hands:
        detail = f'It is for "{work.title:.80}", by "{work.student:.80}", who is not in this set.'
        return Trouble("", name, "wrong assignment", detail)
    if work.code != dealt.hands[work.student].code:
        detail = f'It answers other problems, from a set called "{work.title:.80}".'
        return Trouble(work.student, name, "wrong assignment", detail)
    if work.uncalculated:
        detail = f"No value was saved for {counted(work.uncalculated, 'formula')}. {RECALCULATE}"
        return Trouble(work.student, name, "uncalculated", detail)
    return None if any(work.answers) else Trouble(work.student, name, "blank", NOTHING_FILLED_IN)


def _likely_owner(file: str, owners: dict[str, str]) -> str:
    """Whose name is in that of a file that cannot say for itself."""
    words = re.split(r"[-_]", safe_name(file, longest=400).casefold())
    runs = ("-".join(words[at : at + n]) for n in range(8, 0, -1) for at in range(len(words)))
    return next((owners[run] for run in runs if run in owners), "")


def collect(dealt: Dealt, folder: Path) -> tuple[list[tuple[str, Submission]], list[Trouble]]:
    """The files that can be marked, and what is wrong with the rest."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Put the files in one, unpacking any zip.")
    owners = {hand.file_name.casefold().replace("_", "-"): who for who, hand in dealt.hands.items()}
    found, troubles = [], []
    for name, path in tracked("Reading", list(_files(folder))):
        work = _read(name, path)
        if isinstance(work, Trouble):
            troubles.append(work._replace(student=_likely_owner(name, owners)))
        elif trouble := _trouble_with(dealt, name, work):
            troubles.append(trouble)
        else:
            found.append((name, work))
    return found, troubles
