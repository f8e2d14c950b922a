"""A walk as a sheet of questions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from phylostep.data.errors import InputError
from phylostep.stepping.step import Choice, Step
from phylostep.stepping.walk import Walk
from phylostep.teaching.questions import ChoiceQuestion, NumberQuestion, Question
from phylostep.teaching.sheet import Merges, Part, Section, blanks_in
from phylostep.teaching.sheet_parts import input_parts, prompted
from phylostep.teaching.ties import QuizAnswers, agreed

MOST_TAXA = 12


class Exercise(ABC):
    """Immutable. It follows the method's own choices until `after` gives it the student's.

    A subclass needs only `task` and `ask` to have a tutor, paper, a quiz and marked homework.
    """

    walk: Walk
    kinds: ClassVar[Mapping[str, str]] = {"number": "Numbers", "choice": "Choices"}
    """The kinds of question, each with what a summary calls it."""
    repeats_data = False
    """Whether its first section has the data, so that only a quiz needs them apart."""
    hides_data = False
    """Whether its questions are cut from data that would give them away."""

    def __init__(self, walk: Any) -> None:
        self.walk = walk

    @property
    @abstractmethod
    def task(self) -> str:
        """What is to be done, with a line for each paragraph."""

    @abstractmethod
    def ask(self) -> Iterable[Section] | Iterable[Question]:
        """The sections of its sheet, or just questions.

        Those are handed out as a list of their prompts, so no prompt may give an answer away.
        """

    @property
    def title(self) -> str:
        return self.walk.title

    @property
    def notes(self) -> Sequence[str]:
        return self.walk.notes

    @property
    def left_out(self) -> Mapping[str, str]:
        """The kinds of question that cannot be asked of these data, each with the reason."""
        return {}

    @property
    def formulas(self) -> Mapping[str, str]:
        """A form shows each beside the first questions of the kind that is its key, if any are."""
        return {}

    def data(self) -> Iterator[Part]:
        for each in self.walk.recipe.inputs.values():
            yield from input_parts(each)

    @cached_property
    def merges(self) -> Merges:
        return Merges()

    @cached_property
    def sections(self) -> list[Section]:
        asked = list(self.ask())
        lines = [prompted(each) for each in asked if isinstance(each, Question)]
        sections = [each for each in asked if isinstance(each, Section)]
        return sections or [Section("Questions", lines)]

    @cached_property
    def placed(self) -> dict[str, Question]:
        """The sheet's questions in order, by their places."""
        blanks = (each for section in self.sections for each in blanks_in(section.parts))
        return {each.place: each.question for each in blanks if each.question}

    @cached_property
    def questions(self) -> list[Question]:
        return list(self.placed.values())

    @cached_property
    def picks(self) -> list[tuple[str, ChoiceQuestion]]:
        return [(at, each) for at, each in self.placed.items() if isinstance(each, ChoiceQuestion)]

    def after(self, question: Question, choice: Choice) -> Self:
        """The exercise with the same questions so far, that goes on from this choice.

        The choice is a right one, or one that the question `can_follow`.
        """
        return self

    def screen(self, question: Question, hints: int) -> Step:
        """What the tutor shows while a question is open."""
        return question.screen(hints) if question.screen else self.walk[0]

    def finish(self) -> Step:
        """What is shown, with nothing hidden, once all is answered."""
        return self.walk[-1]

    def for_homework(self) -> Exercise:
        """One that has the same blanks, and so the same marks, whatever is picked."""
        return self

    def form_likeness(self) -> Hashable:
        """If not None, equal for exercises whose forms differ only in `merges.given`."""
        return None

    def versions(self) -> Iterator[Self]:
        """On each reading of the data that a student may fairly work from, the likeliest first."""
        yield self

    def ways_through_ties(self) -> Iterator[Self]:
        """The exercise after each series of right choices."""
        waiting = [(self, 0)]
        while waiting:
            way, settled = waiting.pop()
            if settled == len(way.picks):
                yield way
            else:
                _, pick = way.picks[settled]
                waiting += [(way.after(pick, choice), settled + 1) for choice in pick.right]

    def tie_safe(self) -> QuizAnswers:
        """Numbers for a quiz, which name nothing but the input. The last takes the most work."""

        def numbers(way: Exercise) -> QuizAnswers:
            asked = (each for each in way.questions if isinstance(each, NumberQuestion))
            return {each.prompt.rstrip("."): each.quantity.value for each in asked}

        return agreed(self.ways_through_ties(), numbers, self.walk.style.noise)


def check_by_hand(count: int, things: str, fewest: int, most: int = MOST_TAXA) -> None:
    if not fewest <= count <= most:
        raise InputError(
            f"Practice takes from {fewest} to {most} {things}, and this run has {count:,}."
            " Use other data, or let ps.practice() make a problem."
        )
