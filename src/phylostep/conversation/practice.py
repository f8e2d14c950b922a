"""The tutor's page. The tutor stays in Python, so that answers never reach the page early."""

from phylostep.conversation import NOTHING_CHANGED, Buffers, Conversation
from phylostep.conversation.practice_session import News, PracticeSession
from phylostep.data.errors import InputError
from phylostep.data.json_text import Json, compact
from phylostep.exports.downloads import practice_downloads
from phylostep.teaching.order import DIFFICULTIES, Order
from phylostep.teaching.subjects import subject_named
from phylostep.teaching.tutor import Tutor
from phylostep.views.practice import encode_practice, storage_name, welcome


def _feedback(news: News) -> Json:
    if isinstance(news, str):
        return {"text": news, "tone": ""}
    tone = "right" if news.correct else "wrong"
    return {"text": news.message, "tone": tone if news.counted else ""}


class PracticeConversation(Conversation):
    renderer = "practice"

    def __init__(self, session: PracticeSession) -> None:
        self._session = session
        self._is_untouched = session.text() == session.first_text
        self._turn = self._revision = 0
        self._tutor: Tutor | None = None
        super().__init__(state=self._next_turn(welcome(session.progress.tutor)))
        session.listeners.append(self._follow_session)

    def close(self) -> None:
        if self._follow_session in self._session.listeners:
            self._session.listeners.remove(self._follow_session)

    def _follow_session(self, news: News) -> None:
        self._is_untouched = False
        self.update(state=self._next_turn(news))

    def _next_turn(self, news: News, is_file_good: bool = False) -> str:
        session, text = self._session, self._session.text()
        problem, _, order, tutor = session.progress
        self._turn += 1
        if tutor is not self._tutor:
            self._tutor = tutor
            self._revision += 1
        subject = subject_named(problem.method)
        menus = {
            "taxa": subject.sizes_for(problem) if subject.size_noun else (),
            "difficulty": DIFFICULTIES,
            "twist": subject.twists,
        }
        state: Json = encode_practice(tutor, None if isinstance(news, str) else news) | {
            "turn": self._turn,
            "downloads": practice_downloads(tutor, problem),
            "feedback": _feedback(news),
            "another": {"menus": menus, "order": vars(order), "sizeNoun": subject.size_noun},
            "isFileGood": is_file_good,
            "progress": {
                "name": storage_name(session.identity),
                "attempt": session.attempt,
                "text": text,
                "isFresh": text == session.first_text,
                "isUntouched": self._is_untouched,
            },
        }
        state["lesson"]["revision"] = self._revision
        return compact(state)

    def receive(self, message: Json, buffers: Buffers = ()) -> None:
        # A key pressed twice, or a second view, must not answer the question after.
        if message.get("turn") != self._turn:
            self.send_state(self.state)  # In case the page is behind because a reply was lost.
            return
        session, attempt = self._session, message.get("attempt")
        saved = message.get("text", "").encode(errors="replace")
        go_back = session.way_back()
        try:
            match message:
                case {"type": "answer", "answer": answer}:
                    session.answer(answer)
                case {"type": "hint"}:
                    session.hint()
                case {"type": "fill"}:
                    session.fill_rest()
                case {"type": "again"}:
                    session.start_again(attempt)
                case {"type": "another", "taxa": taxa, "difficulty": difficulty, "twist": twist}:
                    seed = session.progress.order.seed + 1
                    session.try_another(Order(taxa, difficulty, twist or None, seed), attempt)
                case {"type": "afresh"}:
                    session.back_to_first_problem(attempt)
                case {"type": "check"}:
                    session.check_file(saved)
                    self.update(state=self._next_turn("", is_file_good=True))
                case {"type": "restore"}:
                    session.check_file(saved)
                    session.restore(saved, attempt)
                case {"type": "resume"}:  # What the browser kept for this very cell.
                    session.restore(saved, attempt)
        except InputError as error:
            self.update(state=self._next_turn(str(error)))
        except KeyboardInterrupt:
            go_back(NOTHING_CHANGED)
