"""A student's way through an exercise."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.exact import Number
from phylostep.data.wording import listed_in_quotes
from phylostep.stepping.step import Choice
from phylostep.teaching.arithmetic import read_arithmetic
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import (
    WORKED,
    ChoiceQuestion,
    Mistake,
    NumberQuestion,
    Question,
    Verdict,
    is_equal,
)

RIGHT_BEFORE_FILLING = 2
SHARE_FOR_MASTERY = 0.75
CARRIED: Final = "carried"


@dataclass
class QuestionAttempt:
    kind: str
    wrong: int = 0
    hints: int = 0
    mistakes: list[Mistake] = field(default_factory=list)

    @property
    def is_unaided(self) -> bool:
        return not self.wrong and not self.hints


class Action(NamedTuple):
    """Something that the student did. Done again in order, these restore their progress."""

    question: str
    did: Literal["answer", "hint", "fill", "carried"]
    """The last is an answer whose verdict is `carried`."""
    answer: str | list[str] | None = None


def _as_stored(question: Question, answer: object) -> list[str] | str:
    """A typed choice is stored as its button, if it has one, since a saved page knows only that."""
    if isinstance(question, ChoiceQuestion):
        meant, buttons = question.read(answer), (each.choice for each in question.options)
        answer = next((each for each in buttons if question.read(each) == meant), answer)
    if isinstance(answer, list | tuple | set | frozenset):
        return list(map(str, answer))
    return str(answer)


class Standing(NamedTuple):
    title: str
    unaided: int
    answered: int
    mastered: bool
    advice: tuple[str, ...]

    def in_words(self) -> str:
        verdict = "mastered" if self.mastered else "worth another try"
        slips = f" Along the way you {' or '.join(self.advice)}." if self.advice else ""
        return f"{self.title}: {verdict}, {self.unaided} of {self.answered} right unaided.{slips}"


class Tutor:
    def __init__(self, exercise: Exercise, asked: Collection[str] | None = None) -> None:
        for kind in asked or ():
            if kind not in exercise.kinds:
                kinds = listed_in_quotes(exercise.kinds, most=10)
                raise InputError(f'There is no kind of question "{kind}". The kinds are {kinds}.')
            if reason := exercise.left_out.get(kind):
                raise InputError(f'No question of the kind "{kind}" can be asked. {reason}')
        self.exercise = exercise
        self.asked = set(asked or exercise.kinds)
        self.actions: list[Action] = []
        self.finished: list[QuestionAttempt] = []
        self.rounded: dict[str, Number] = {}
        self.place = -1
        self._move_on()

    def _move_on(self) -> None:
        questions = self.exercise.questions
        later = range(self.place + 1, len(questions))
        self.place = next((at for at in later if questions[at].kind in self.asked), len(questions))
        self.attempt = QuestionAttempt(self.question.kind if self.question else "")

    @property
    def question(self) -> Question | None:
        questions = self.exercise.questions
        return questions[self.place] if self.place < len(questions) else None

    @property
    def share_done(self) -> float:
        """Of the questions that are asked, and not of those that are filled in for the student."""
        is_asked = [question.kind in self.asked for question in self.exercise.questions]
        return sum(is_asked[: self.place]) / sum(is_asked) if self.question else 1

    def _open_question(self) -> Question:
        if self.question is None:
            raise InputError("Every question is answered. Try another problem, or start again.")
        return self.question

    @property
    def hidden_keys(self) -> set[str]:
        first = self.place + 1 if self.attempt.hints == WORKED else self.place
        later = self.exercise.questions[first:]
        return {key for question in later for key in question.hidden_keys}

    def answer(self, answer: object, allows_for_rounding: bool = True) -> Verdict:
        question = self._open_question()
        verdict = question.judge(answer, self.rounded if allows_for_rounding else None)
        if not verdict.counted:
            return verdict
        did: Final = CARRIED if verdict.carried else "answer"
        self.actions.append(Action(question.name, did, _as_stored(question, answer)))
        if verdict.correct:
            if isinstance(question, NumberQuestion):
                value = read_arithmetic(str(answer)).value
                if not is_equal(value, question.quantity.value):
                    self.rounded[question.quantity.key] = value
            self.finished.append(self.attempt)
            self.go_on(verdict.choice)
        else:
            self.attempt.wrong += 1
            self.attempt.mistakes += verdict.mistakes
        return verdict

    def go_on(self, choice: Choice) -> None:
        """Past the open question, from this right choice if it has several."""
        self.exercise = self.exercise.after(self._open_question(), choice)
        self._move_on()

    def hint(self) -> str:
        question = self._open_question()
        if self.attempt.hints < WORKED:
            self.attempt.hints += 1
            self.actions.append(Action(question.name, "hint"))
        return question.hint(self.attempt.hints)

    @property
    def can_fill(self) -> bool:
        """Whether this kind of number has been got right often enough, short of being told it."""
        kind = self.attempt.kind
        shown = sum(a.kind == kind and not a.wrong and a.hints < WORKED for a in self.finished)
        return isinstance(self.question, NumberQuestion) and shown >= RIGHT_BEFORE_FILLING

    def fill_rest(self) -> None:
        first = self._open_question()
        if not self.can_fill:
            raise InputError(
                f"The rest can be filled in once you have got {RIGHT_BEFORE_FILLING} numbers of"
                " this kind right at the first try."
            )
        self.actions.append(Action(first.name, "fill"))
        if not self.attempt.is_unaided:
            self.finished.append(self.attempt)
        while (later := self.question) and later.group == first.group and later.kind == first.kind:
            self._move_on()

    def repeat(self, action: Action) -> None:
        if self.question is None or self.question.name != action.question:
            raise InputError(f'The question "{action.question}" is not where it should be.')
        if action.did == "hint":
            self.hint()
        elif action.did == "fill":
            self.fill_rest()
        else:
            self.answer(action.answer, allows_for_rounding=action.did == CARRIED)

    def standings(self) -> list[Standing]:
        standings = []
        for kind, title in self.exercise.kinds.items():
            if attempts := [each for each in self.finished if each.kind == kind]:
                unaided = sum(each.is_unaided for each in attempts)
                causes = Counter(slip.cause for each in attempts for slip in each.mistakes)
                advice = tuple(cause for cause, _ in causes.most_common(2))
                mastered = unaided >= SHARE_FOR_MASTERY * len(attempts)
                standings.append(Standing(title, unaided, len(attempts), mastered, advice))
        return standings
