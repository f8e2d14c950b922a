"""The open question for the browser. Nothing that is still to be worked out is put in."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from hashlib import blake2s

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.calculation.worked_line import WorkedLine
from phylostep.data.json_text import Json
from phylostep.stepping.panels import Mark, Option
from phylostep.stepping.step import Step
from phylostep.teaching.click_question import ClickQuestion
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import (
    OPERANDS,
    WORKED,
    ChoiceQuestion,
    NumberQuestion,
    Question,
    Verdict,
)
from phylostep.teaching.tree_question import TreeQuestion
from phylostep.teaching.tutor import Tutor
from phylostep.views.frames import encode_frame, encode_heading
from phylostep.views.payload import Payload
from phylostep.views.tree_wanted import encode_tree_wanted

WELCOME = "Take your time: you can try as often as you like, and Hint is always there."
ABOUT_TYPING = "Type an answer and press Enter; a sum such as (4+5)/2 will do."


def welcome(tutor: Tutor) -> str:
    return f"{WELCOME} {ABOUT_TYPING}" if isinstance(tutor.question, NumberQuestion) else WELCOME


def storage_name(identity: str) -> str:
    """The browser keeps progress under this name, which the same problem always gives."""
    return blake2s(identity.encode(), digest_size=8).hexdigest()


class BlankingPayload(Payload):
    points_out_answers = False

    def __init__(self, style: NumberStyle, hidden: Collection[str]) -> None:
        super().__init__(style)
        self.hidden = hidden

    def number(self, quantity: Quantity) -> str:
        return self._operand(quantity) if quantity.key in self.hidden else super().number(quantity)

    def _operand(self, quantity: Quantity) -> str:
        if quantity.key not in self.hidden:
            fixed = replace(quantity, editable=False) if quantity.editable else quantity
            return super()._operand(fixed)
        return self._blank(quantity.key, quantity.name)

    def _blank(self, key: str, name: str) -> str:
        self.numbers.setdefault(key, {"name": name, "decimal": "?", "blank": True})
        return key

    def hint(self, quantity: Quantity, level: int) -> None:
        """A blank's formula in symbols, and from the second hint which numbers those are."""
        if quantity.derive is None:
            return
        line = WorkedLine.of(quantity.derive())
        operands = [
            self._operand(each) if level >= OPERANDS else self._blank(f"hint:{at}", each.name)
            for at, each in enumerate(line.operands)
        ]
        self._explain(self._operand(quantity), replace(line, numbers=[], decimals=[]), operands)


def _screen(exercise: Exercise, question: Question, hints: int) -> Step:
    step = exercise.screen(question, hints)
    marks: dict[str, Mark] = dict(step.marks)
    if isinstance(question, ChoiceQuestion):
        marks |= dict.fromkeys(question.lit.get(hints, ()), "tied")
    if question.quantity:
        marks[question.quantity.key] = "chosen"
    featured = (question.quantity,) if hints and isinstance(question, NumberQuestion) else ()
    return replace(step, prose=(), featured=featured, marks=marks, options=())


def _hint_in_words(question: Question, hints: int) -> str:
    """What a number's worked line does not say by itself."""
    return question.advice if isinstance(question, NumberQuestion) else question.hint(hints)


def _tree_wanted(question: Question) -> Json | None:
    return encode_tree_wanted(question.tree) if isinstance(question, TreeQuestion) else None


def _clicks(question: Question) -> Json | None:
    if not isinstance(question, ClickQuestion):
        return None
    return {"names": question.names, "takesSeveral": question.takes_several}


def _options(question: Question) -> Sequence[Option]:
    if isinstance(question, ClickQuestion):
        return [Option(name, [name]) for name in question.buttons]
    return question.options if isinstance(question, ChoiceQuestion) else ()


def encode_practice(tutor: Tutor, verdict: Verdict | None = None) -> Json:
    """After a `verdict` on a mistake that can be shown, the figure shows it."""
    exercise, question, hints = tutor.exercise, tutor.question, tutor.attempt.hints
    payload = BlankingPayload(exercise.walk.style, tutor.hidden_keys)
    if verdict and verdict.screen:
        step = replace(verdict.screen(), prose=())
    else:
        step = _screen(exercise, question, hints) if question else exercise.finish()
    frame = encode_frame(step, payload)
    if isinstance(question, NumberQuestion) and 0 < hints < WORKED:
        payload.hint(question.quantity, hints)
    outline: Json = {key: [] for key in ("landmarks", "settings", "controls", "chapters")}
    batch = {"frames": {tutor.place: frame}, **payload.json()}
    return {
        "lesson": encode_heading(exercise.walk) | outline | {"batch": batch},
        "position": tutor.place,
        "done": round(tutor.share_done, 2),
        "question": question
        and {
            "prompt": question.prompt,
            "key": question.quantity and question.quantity.key,
            "options": [asdict(each) for each in _options(question)],
            "clicks": _clicks(question),
            "tree": _tree_wanted(question),
            "hints": hints,
            "hint": _hint_in_words(question, hints) if hints else "",
            "canFill": tutor.can_fill,
        },
        "summary": [] if question else [each.in_words() for each in tutor.standings()],
    }
