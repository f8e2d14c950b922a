"""The practice widget. The tutor stays in Python, so that answers never reach the page early."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, NamedTuple

import traitlets

from phylostep.data.errors import InputError
from phylostep.teaching.order import DIFFICULTIES, TAXA
from phylostep.teaching.questions import Verdict
from phylostep.teaching.subjects import subject_named
from phylostep.views.payload import Json, compact
from phylostep.views.practice import encode_practice, storage_name, welcome
from phylostep.widget.bundle import BundledWidget


class Keeping(NamedTuple):
    """What the widget needs of a practice, beyond the methods that users call."""

    identity: str
    """What the same cell always gives."""
    first_text: str
    text: Callable[[], str]
    """The progress as stored."""
    progress: Callable[[], Any]
    check_file: Callable[[bytes], None]
    """Raises InputError unless it holds progress in this kind of exercise."""
    start_afresh: Callable[[], None]


class PracticeWidget(BundledWidget):
    state = traitlets.Unicode().tag(sync=True)

    def __init__(self, practice: Any, keeping: Keeping) -> None:
        self._practice, self._keeping = practice, keeping
        self._name = storage_name(keeping.identity)
        self._is_untouched = keeping.text() == keeping.first_text
        self._turn = self._revision = 0
        self._tutor = None
        self._attempt_asked_for: str | None = None
        super().__init__("practice", state=self._state(welcome(keeping.progress().tutor)))
        self.on_msg(self._receive)

    def _begin(self, tutor: Any) -> None:
        """The browser keeps each attempt apart, under the time at which it was begun."""
        self._tutor = tutor
        self._revision += 1
        asked_for = self._attempt_asked_for
        self._attempt = str(time.time_ns() // 10**6) if asked_for is None else asked_for

    def _state(self, news: Verdict | str, is_file_good: bool = False) -> str:
        problem, _, order, tutor = self._keeping.progress()
        text = self._keeping.text()
        self._turn += 1
        if tutor is not self._tutor:
            self._begin(tutor)
        state = encode_practice(tutor)
        state["lesson"]["revision"] = self._revision
        tone = ""
        if isinstance(news, Verdict) and news.counted:
            tone = "right" if news.correct else "wrong"
        menus = {
            "taxa": TAXA,
            "difficulty": DIFFICULTIES,
            "twist": subject_named(problem.method).twists,
        }
        return compact(
            state
            | {
                "turn": self._turn,
                "feedback": {"text": news if isinstance(news, str) else news.message, "tone": tone},
                "another": {"menus": menus, "order": vars(order)},
                "isFileGood": is_file_good,
                "progress": {
                    "name": self._name,
                    "attempt": self._attempt,
                    "text": text,
                    "isFresh": text == self._keeping.first_text,
                    "isUntouched": self._is_untouched,
                },
            }
        )

    def show(self, news: Verdict | str) -> None:
        self._is_untouched = False
        self.state = self._state(news)

    def _receive(self, _widget: object, message: Json, _buffers: object) -> None:
        # A key pressed twice, or a second view, must not answer the question after.
        if message.get("turn") != self._turn:
            self.send_state("state")  # In case the page is behind because a reply was lost.
            return
        self._attempt_asked_for = message.get("attempt")
        try:
            match message:
                case {"type": "answer", "answer": answer}:
                    self._practice.answer(answer)
                case {"type": "hint"}:
                    self._practice.hint()
                case {"type": "fill"}:
                    self._practice.fill_rest()
                case {"type": "again"}:
                    self._practice.start_again()
                case {"type": "another", "taxa": taxa, "difficulty": difficulty, "twist": twist}:
                    self._practice.try_another(taxa, difficulty, twist or None)
                case {"type": "afresh"}:
                    self._keeping.start_afresh()
                case {"type": "check" | "restore" | "resume" as wanted, "text": text}:
                    self._take(wanted, text.encode(errors="replace"))
        except InputError as error:
            self.state = self._state(str(error))
        finally:
            self._attempt_asked_for = None

    def _take(self, wanted: str, saved: bytes) -> None:
        """A file is checked and restored. What the browser kept for this cell is just resumed."""
        if wanted != "resume":
            self._keeping.check_file(saved)
        if wanted == "check":
            self.state = self._state("", is_file_good=True)
        else:
            self._practice.restore(saved)
