"""The practice widget. The tutor stays in Python, so that answers never reach the page early."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import traitlets

from phylostep.data.errors import InputError
from phylostep.teaching.problems.order import DIFFICULTIES, TAXA
from phylostep.teaching.questions import Verdict
from phylostep.teaching.subjects import subject_named
from phylostep.views.payload import Json, compact
from phylostep.views.practice import encode_practice, storage_name, welcome
from phylostep.widget.lifetime import MortalWidget


class PracticeWidget(MortalWidget):
    state = traitlets.Unicode().tag(sync=True, bulky=True)

    def __init__(
        self,
        practice: Any,
        progress: Callable[[], Any],
        text: Callable[[], str],
        identity: str,
        is_untouched: bool,
    ) -> None:
        """`text` is the progress as stored, and `identity` what the same cell always gives."""
        self._practice, self._progress, self._text = practice, progress, text
        self._name = storage_name(identity)
        self._is_untouched = is_untouched
        self._turn = self._revision = 0
        self._tutor = None
        super().__init__("practice", state=self._state(welcome(progress().tutor)))
        self.on_msg(self._receive)

    def _state(self, news: Verdict | str) -> str:
        problem, _, order, tutor = self._progress()
        self._turn += 1
        self._revision += tutor is not self._tutor
        self._tutor = tutor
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
                "progress": {
                    "name": self._name,
                    "text": self._text(),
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
                case {"type": "restore", "text": text}:
                    self._practice.restore(text.encode(errors="replace"))
        except InputError as error:
            self.state = self._state(str(error))
