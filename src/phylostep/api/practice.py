"""Practice: the student does each step, and a tutor names the mistake."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import seed_in
from phylostep.data.errors import InputError
from phylostep.data.wording import listed

if TYPE_CHECKING:
    import pandas as pd

    from phylostep.exports.progress import Progress
    from phylostep.teaching.order import Order
    from phylostep.teaching.questions import Question, Verdict
    from phylostep.teaching.subjects import Problem
    from phylostep.widget.practice import PracticeWidget

AS_BEFORE: Any = object()


def _progress_in(source: str | PathLike[str] | bytes) -> Progress:
    from phylostep.exports.progress import MOST_CHARACTERS, read_progress
    from phylostep.formats.sources import as_source

    saved = as_source(source, "That file") if isinstance(source, bytes) else as_source(Path(source))
    assert saved
    with saved.open() as file:
        return read_progress(file.read(MOST_CHARACTERS + 1), saved.name)


class Practice:
    """Shows as a widget, and works from Python as well. Each follows the other."""

    def __init__(
        self, problem: Problem, ask: Collection[str] | None = None, order: Order | None = None
    ) -> None:
        from phylostep.teaching.order import Order

        self._widget: PracticeWidget | None = None
        kinds = [ask] if isinstance(ask, str) else ask and sorted(ask)
        self._begin(problem, list(kinds) if kinds else None, order or Order())
        self._first, self._first_text = self._progress, self._text()
        # Kept progress must be found even if a later release deals this order differently.
        asked_for = order and [problem.method, problem.settings, self._progress.ask, vars(order)]
        self._identity = json.dumps(asked_for) if order else self._first_text

    def _begin(self, problem: Problem, ask: Any, order: Order) -> None:
        from phylostep.exports.progress import Progress

        self._progress: Progress = Progress.begun(problem, ask, order)

    def _text(self) -> str:
        from phylostep.exports.progress import progress_text

        return progress_text(self._progress)

    def _tell(self, news: Verdict | str = "") -> None:
        if self._widget is not None:
            self._widget.show(news)

    @property
    def question(self) -> Question | None:
        """The open question, with its `prompt` and `kind`; None once all are answered."""
        return self._progress.tutor.question

    def answer(self, answer: object) -> Verdict:
        """A number, fraction or sum; or names, as in "A B". Gives `correct` and `message`."""
        verdict = self._progress.tutor.answer(answer)
        self._tell(verdict)
        return verdict

    def hint(self) -> str:
        """The formula; asked again, its operands; and then the worked line."""
        hint = self._progress.tutor.hint()
        self._tell()
        return hint

    def fill_rest(self) -> None:
        """Have the rest of this table filled in, once two of its kind have been got right."""
        self._progress.tutor.fill_rest()
        self._tell("The rest are filled in.")

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each kind of question answered so far."""
        import pandas as pd

        columns = ["kind", "unaided", "answered", "mastered", "mistakes"]
        return pd.DataFrame(self._progress.tutor.standings(), columns=columns).set_index("kind")

    def start_again(self) -> None:
        self._begin(*self._progress[:3])
        self._tell()

    def try_another(
        self,
        taxa: int = AS_BEFORE,
        difficulty: str = AS_BEFORE,
        twist: str | None = AS_BEFORE,
        seed: int = AS_BEFORE,
    ) -> None:
        """Go on to a fresh problem of the same kind, by default from the next seed."""
        problem, ask, order, _ = self._progress
        seed = seed_in(order.seed + 1 if seed is AS_BEFORE else seed)
        wanted: dict[str, Any] = {
            "taxa": taxa,
            "difficulty": difficulty,
            "twist": twist,
            "seed": seed,
        }
        order = replace(
            order, **{key: each for key, each in wanted.items() if each is not AS_BEFORE}
        )
        self._begin(problem.another(order), ask, order)
        self._tell("Here is a fresh problem.")

    def save(self, path: str | PathLike[str], *, replace: bool = False) -> None:
        """Save the progress so far as .json, or the exercise and its tutor as one .html page.

        A file that holds other work stays, unless `replace` is set.
        """
        from phylostep.exports.files import write_file

        path = Path(path)
        if path.suffix.lower() == ".html":
            from phylostep.exports.tutor_page import tutor_page

            write_file(path, tutor_page(self._progress), replace=replace)
        elif path.suffix.lower() == ".json":
            write_file(path, self._text().encode(), replace=replace, objection=self._unless_earlier)
        else:
            raise InputError(f"{path}: the suffix says what to save. Use .json or .html.")

    def _unless_earlier(self, path: Path) -> str | None:
        """Progress is saved only over an earlier stage of itself."""
        from phylostep.exports.progress import progress_text, read_progress

        try:
            saved = read_progress(path.read_bytes(), str(path))
        except InputError:
            return "already holds other work"
        before, now = json.loads(progress_text(saved)), json.loads(self._text())
        done, done_now = before.pop("actions"), now.pop("actions")
        del before["version"], now["version"]
        if before != now:
            return "already holds other work: the progress of another exercise"
        if done != done_now[: len(done)]:
            return "holds answers that this attempt lacks, which `restore` goes on from"
        return None

    def restore(self, source: str | PathLike[str] | bytes) -> None:
        """Go on from a saved or downloaded file, whichever problem it holds."""
        self._progress = _progress_in(source)
        self._tell("Welcome back. This is where you left off.")

    def _check_file(self, saved: bytes) -> None:
        """A cell is there to teach one thing, so its Restore button takes no other exercise."""
        problem, ask, _, tutor = _progress_in(saved)
        ours = [(each.problem.method, each.ask) for each in (self._first, self._progress)]
        if (problem.method, ask) not in ours:
            kinds = [tutor.exercise.kinds[kind].lower() for kind in ask or ()]
            asked = listed(kinds, most=10) if kinds else "every kind of question"
            which = f"{tutor.exercise.walk.title}, with {asked}"
            raise InputError(
                f"That file is for another exercise: {which}. Restore it there. Nothing has"
                " changed here."
            )

    def _start_afresh(self) -> None:
        self._begin(*self._first[:3])
        self._tell()

    def widget(self) -> PracticeWidget:
        from phylostep.widget.bundle import is_open
        from phylostep.widget.practice import Keeping, PracticeWidget

        if self._widget is None or not is_open(self._widget):
            keeping = Keeping(
                self._identity,
                self._first_text,
                self._text,
                lambda: self._progress,
                self._check_file,
                self._start_afresh,
            )
            self._widget = PracticeWidget(self, keeping)
        return self._widget

    def __repr__(self) -> str:
        standings = [each.in_words() for each in self._progress.tutor.standings()]
        return repr(self.question) if self.question else "\n".join(["All done.", *standings])

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.widget().as_output(**options)
        return data | {"text/plain": "Run this cell in Jupyter to do the exercise."}, metadata


def practice(
    method: str = "nj",
    taxa: int = 5,
    *,
    difficulty: str = "medium",
    twist: str | None = None,
    seed: int = 0,
    ask: Collection[str] | None = None,
    **settings: Any,
) -> Practice:
    """An exercise on a simulated problem that can be done by hand.

    `method` is "nj", "upgma", "wpgma", "single_linkage", "complete_linkage", "distances", "fitch",
    "sankoff", "parsimony", "ystr" or "farthest_first". `taxa` is 4 to 7, and `difficulty` is
    "easy", "medium" or "hard". `twist` asks for a "tie" or an "ultrametric" matrix, or for "nj" a
    "near-additive" one or a "negative branch". `ask` limits the kinds of question, and `settings`
    are the method's own, such as notation="Q" or model="jc69".

    >>> tutor = practice("nj", taxa=4, ask="pair")
    >>> tutor.question
    Which pair is joined? Click its number in the table of D.
    """
    from phylostep.teaching.order import Order
    from phylostep.teaching.subjects import Problem

    order = Order(taxa, difficulty, twist, seed_in(seed))
    name = re.sub("neighbou?r_joining", "nj", re.sub("[- ]", "_", str(method).lower()))
    return Practice(Problem(name, {}, settings).another(order), ask, order)
