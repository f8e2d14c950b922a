"""One cell's practice: the problem that it began with, and the attempt now under way."""

import json
import time
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

from phylostep.data.errors import InputError
from phylostep.data.wording import listed
from phylostep.exports.progress import MOST_PROGRESS_BYTES, Progress, progress_text, read_progress
from phylostep.formats.sources import as_source
from phylostep.teaching.order import Order
from phylostep.teaching.questions import Verdict
from phylostep.teaching.subjects import Problem, subject_named

News = Verdict | str
SavedProgress = str | PathLike[str] | bytes


def _progress_in(source: SavedProgress) -> Progress:
    saved = as_source(source, "That file") if isinstance(source, bytes) else as_source(Path(source))
    assert saved
    with saved.open() as file:
        return read_progress(file.read(MOST_PROGRESS_BYTES + 1), saved.name)


class PracticeSession:
    """The browser keeps each attempt under a name: the time it began, unless it is given one."""

    def __init__(self, problem: Problem, ask: Sequence[str] | None, order: Order | None) -> None:
        self.listeners: list[Callable[[News], None]] = []
        subject = subject_named(problem.method)
        self._first = Progress.begun(problem, ask, order or subject.order_of(problem))
        self._begin(self._first, None)
        self.first_text = self.text()
        # Kept progress must be found even if a later release deals this order differently.
        asked_for = order and [problem.method, problem.settings, ask, vars(order)]
        is_dealt = order and not subject.keeps_data
        self.identity = json.dumps(asked_for) if is_dealt else self.first_text
        """What the same cell always gives."""

    def text(self) -> str:
        return progress_text(self.progress)

    def _tell(self, news: News = "") -> None:
        for listener in self.listeners:
            listener(news)

    def _begin(self, progress: Progress, attempt: str | None, news: str = "") -> None:
        self.progress = progress
        self.attempt = str(time.time_ns() // 10**6) if attempt is None else attempt
        self._tell(news)

    def way_back(self) -> Callable[[str], None]:
        """A function that puts the attempt back as it is now, and says why."""
        progress, attempt, done = self.progress, self.attempt, list(self.progress.tutor.actions)

        def go_back(news: str) -> None:
            earlier = progress
            if progress.tutor.actions != done:
                earlier = Progress.begun(*progress[:3])
                for action in done:
                    earlier.tutor.repeat(action)
            self._begin(earlier, attempt, news)

        return go_back

    def answer(self, answer: object) -> Verdict:
        verdict = self.progress.tutor.answer(answer)
        self._tell(verdict)
        return verdict

    def hint(self) -> str:
        hint = self.progress.tutor.hint()
        self._tell()
        return hint

    def fill_rest(self) -> None:
        self.progress.tutor.fill_rest()
        self._tell("The rest are filled in.")

    def start_again(self, attempt: str | None = None) -> None:
        self._begin(Progress.begun(*self.progress[:3]), attempt)

    def back_to_first_problem(self, attempt: str | None = None) -> None:
        self._begin(Progress.begun(*self._first[:3]), attempt)

    def try_another(self, order: Order, attempt: str | None = None) -> None:
        fresh = Progress.begun(self.progress.problem.another(order), self.progress.ask, order)
        self._begin(fresh, attempt, "Here is a fresh problem.")

    def restore(self, source: SavedProgress, attempt: str | None = None) -> None:
        self._begin(_progress_in(source), attempt, "Welcome back. This is where you left off.")

    def check_file(self, saved: bytes) -> None:
        """A cell is there to teach one thing, so its Restore button takes no other exercise."""
        problem, ask, _, tutor = _progress_in(saved)
        ours = [(each.problem.method, each.ask) for each in (self._first, self.progress)]
        if (problem.method, ask) not in ours:
            kinds = [tutor.exercise.kinds[kind].lower() for kind in ask or ()]
            asked = listed(kinds, most=10) if kinds else "every kind of question"
            which = f"{tutor.exercise.walk.title}, with {asked}"
            raise InputError(
                f"That file is for another exercise: {which}. Restore it there. Nothing has"
                " changed here."
            )
