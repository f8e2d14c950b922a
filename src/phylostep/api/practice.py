"""Practice: the student does each step, and a tutor names the mistake."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from phylostep.conversation.practice import PracticeConversation
from phylostep.conversation.practice_session import PracticeSession, SavedProgress
from phylostep.data.errors import InputError
from phylostep.exports.files import write_file
from phylostep.exports.progress import Progress, progress_text, read_progress
from phylostep.stepping.settings import seed_in
from phylostep.teaching.order import Order
from phylostep.teaching.questions import Question, Verdict
from phylostep.teaching.subjects import Problem, practised_method, subject_named

if TYPE_CHECKING:
    import pandas as pd

    from phylostep.widget.widgets import PracticeWidget

AS_BEFORE: Any = object()


class Practice:
    """Shows as a widget, and works from Python as well. Each follows the other."""

    def __init__(
        self, problem: Problem, ask: Collection[str] | None = None, order: Order | None = None
    ) -> None:
        kinds = [ask] if isinstance(ask, str) else sorted(ask or ())
        self._session = PracticeSession(problem, kinds or None, order)
        self._widget: PracticeWidget | None = None

    @property
    def _progress(self) -> Progress:
        return self._session.progress

    @property
    def question(self) -> Question | None:
        """The open question, with its `prompt` and `kind`; None once all are answered."""
        return self._progress.tutor.question

    def answer(self, answer: object) -> Verdict:
        """A number, fraction or sum; or names, as in "A B". Gives `correct` and `message`."""
        return self._session.answer(answer)

    def hint(self) -> str:
        """The formula; asked again, its operands; and then the worked line."""
        return self._session.hint()

    def fill_rest(self) -> None:
        """Have the rest of this table filled in, once two of its kind have been got right."""
        self._session.fill_rest()

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each kind of question answered so far."""
        import pandas as pd

        columns = ["kind", "unaided", "answered", "mastered", "mistakes"]
        return pd.DataFrame(self._progress.tutor.standings(), columns=columns).set_index("kind")

    def start_again(self) -> None:
        self._session.start_again()

    def try_another(
        self,
        taxa: int = AS_BEFORE,
        difficulty: str = AS_BEFORE,
        twist: str | None = AS_BEFORE,
        seed: int = AS_BEFORE,
    ) -> None:
        """Go on to a fresh problem of the same kind, by default from the next seed."""
        order = self._progress.order
        seed = seed_in(order.seed + 1 if seed is AS_BEFORE else seed)
        given: dict[str, Any] = {"taxa": taxa, "difficulty": difficulty, "twist": twist}
        changes = {name: each for name, each in given.items() if each is not AS_BEFORE}
        self._session.try_another(replace(order, seed=seed, **changes))

    def save(self, path: str | PathLike[str], *, replace: bool = False) -> None:
        """Save the progress so far as .json, or the exercise and its tutor as one .html page.

        A file that holds other work stays, unless `replace` is set.
        """
        path = Path(path)
        if path.suffix.lower() == ".html":
            from phylostep.exports.tutor_page import tutor_page

            write_file(path, tutor_page(self._progress), replace=replace)
        elif path.suffix.lower() == ".json":
            content = self._session.text().encode()
            write_file(path, content, replace=replace, objection=self._unless_earlier)
        else:
            raise InputError(f"{path}: the suffix says what to save. Use .json or .html.")

    def _unless_earlier(self, path: Path) -> str | None:
        """Progress is saved only over an earlier stage of itself."""
        try:
            saved = read_progress(path.read_bytes(), str(path))
        except InputError:
            return "already holds other work"
        before, now = json.loads(progress_text(saved)), json.loads(self._session.text())
        done, done_now = before.pop("actions"), now.pop("actions")
        del before["version"], now["version"]
        if before != now:
            return "already holds other work: the progress of another exercise"
        if done != done_now[: len(done)]:
            return "holds answers that this attempt lacks, which `restore` goes on from"
        return None

    def restore(self, source: SavedProgress) -> None:
        """Go on from a saved or downloaded file, whichever problem it holds."""
        self._session.restore(source)

    def conversation(self) -> PracticeConversation:
        """A new conversation with a page, for a widget or another host to carry."""
        return PracticeConversation(self._session)

    def widget(self) -> PracticeWidget:
        from phylostep.widget.widgets import PracticeWidget

        if self._widget is None or not self._widget.can_be_shown_again:
            self._widget = PracticeWidget(self.conversation())
        return self._widget

    def __repr__(self) -> str:
        standings = [each.in_words() for each in self._progress.tutor.standings()]
        return repr(self.question) if self.question else "\n".join(["All done.", *standings])

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.widget().as_output(**options)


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
    "sankoff", "parsimony", "least_squares", "minimum_evolution", "additive_phylogeny", "ystr",
    "farthest_first" or "align", whose `taxa` counts letters. `taxa` is 4 to 7, and `difficulty` is
    "easy", "medium" or "hard". `twist` asks for a "tie" or an "ultrametric" matrix, or for "nj" a
    "near-additive" one or a "negative branch". `ask` limits the kinds of question, and `settings`
    are the method's own, such as notation="Q" or model="jc69". For "fitch", "sankoff" and
    "parsimony", `taxa` can be up to 10.

    "substitution_model" and "choose_model" are for a calculator, and take no settings.
    "tree_reading" asks about trees of real organisms, or about your own `tree` and `characters`.

    >>> tutor = practice("nj", taxa=4, ask="pair")
    >>> tutor.question
    Which pair is joined? Click its number in the table of D.
    """
    order = Order(taxa, difficulty, twist, seed_in(seed))
    name = practised_method(method).name
    return Practice(subject_named(name).model(name, settings).another(order), ask, order)
