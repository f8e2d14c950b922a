"""What a marks folder's feedback pages say: whose problems, and what points phylostep gave.

They are the only record of that, since a gradebook is the instructor's to edit.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from phylostep.exports.homework.grading import Grade
from phylostep.exports.homework.reports import feedback_page
from phylostep.teaching.homework.marking import mark
from phylostep.teaching.homework.sets import Assignment, Hand

# For each problem of templates/feedback.html: its title, its points, and the table of its data.
PROBLEM = re.compile(
    r"<h2>(Problem \d+: [^<]*?)\s*<small>\d+ of \d+ marks, (\d+\.?\d*) of (\d+\.?\d*) points?"
    r"</small>.*?<table>(.*?)</table>",
    re.DOTALL,
)


class SavedFeedback(NamedTuple):
    problems: list[tuple[str, list[str]]]
    """The title of each, and the cells of its data."""
    scores: tuple[float, ...]
    out_of: tuple[float, ...]

    @classmethod
    def read(cls, page: bytes) -> SavedFeedback:
        found = PROBLEM.findall(page.decode(errors="replace"))
        return cls(
            [(title, re.findall("<td>([^<]+)</td>", table)) for title, *_, table in found],
            tuple(float(score) for _, score, _, _ in found),
            tuple(float(points) for _, _, points, _ in found),
        )

    def is_for(self, assignment: Assignment, hand: Hand) -> bool:
        unanswered = tuple(mark(problem.exercise().for_homework(), {}) for problem in hand.problems)
        page = feedback_page(assignment, Grade(hand, "", "", unanswered, (0,) * len(unanswered)))
        return self.read(page).problems == self.problems


def feedback_path(folder: Path, hand: Hand) -> Path:
    return folder / "feedback" / f"{hand.file_name}-feedback.html"


def saved_feedback(folder: Path, hand: Hand) -> SavedFeedback | None:
    path = feedback_path(folder, hand)
    saved = SavedFeedback.read(path.read_bytes()) if path.is_file() else None
    return saved if saved and saved.problems else None
