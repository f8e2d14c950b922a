"""A class's marks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from phylostep.exports.homework.gradebook import gradebook_rows
from phylostep.exports.homework.grading import Grade
from phylostep.exports.homework.submissions import Trouble
from phylostep.teaching.homework.sets import Dealt

if TYPE_CHECKING:
    import pandas as pd


class Marks:
    """`marks["ana"]` has that student's `points` and `status`."""

    def __init__(
        self, dealt: Dealt, results: dict[str, Grade], troubles: list[Trouble], notes: list[str]
    ) -> None:
        self._dealt, self._results, self._troubles = dealt, results, troubles
        self._summary = self._summed_up(troubles, notes)

    def __getitem__(self, student: str) -> Grade:
        return self._results[self._dealt.hand_of(student).student.id]

    @property
    def gradebook(self) -> pd.DataFrame:
        import pandas as pd

        headings, *rows = gradebook_rows(self._dealt.assignment, self._results.values())
        return pd.DataFrame(rows, index=list(self._results), columns=headings)

    @property
    def troubles(self) -> pd.DataFrame:
        """Each missing student, and each file that was not marked or needs a second look."""
        import pandas as pd

        return pd.DataFrame(self._troubles, columns=list(Trouble._fields))

    def save(self, folder: str | PathLike[str], replace: bool = False) -> None:
        """Write the gradebook, the class report, and a feedback page for each student.

        If `folder` has marks, these are added to them. `replace` lets a mark that phylostep gave
        be changed; one that you gave by hand always stays.
        """
        from phylostep.exports.homework.marks_folder import MarksFolder

        saved = MarksFolder(Path(folder), self._dealt.assignment, self._results, replace)
        saved.save(self._troubles)
        self._summary = self._summed_up(saved.troubles, saved.notes, saved.marked_earlier)

    def _summed_up(
        self, troubles: list[Trouble], notes: list[str], marked_earlier: Collection[str] = ()
    ) -> str:
        statuses = Counter(
            "marked earlier" if student in marked_earlier else result.status
            for student, result in self._results.items()
        )
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        labels = {student: hand.student.label for student, hand in self._dealt.hands.items()}
        lines = [
            f"  {labels.get(each.student, 'Someone unknown')}, {each.cause}: {each.in_words}"
            for each in troubles
        ]
        return "\n".join([f"{self._dealt.assignment.title}: {counts}", *lines, *notes])

    def __repr__(self) -> str:
        return self._summary
