"""A walk as a list of questions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar, Self

from phylostep.data.errors import InputError
from phylostep.stepping.step import Choice, Step
from phylostep.stepping.walk import Walk
from phylostep.teaching.questions import Question

MOST_TAXA = 12


class Exercise(ABC):
    """Immutable. It follows the method's own choices until `after` gives it the student's."""

    walk: Walk
    kinds: ClassVar[Mapping[str, str]]
    """The kinds of question, each with what a summary calls it."""

    @abstractmethod
    def ask(self) -> Iterator[Question]: ...

    @cached_property
    def questions(self) -> list[Question]:
        return list(self.ask())

    def after(self, question: Question, choice: Choice) -> Self:
        """The exercise with the same questions so far, that goes on from this right answer."""
        return self

    def finish(self) -> Step:
        """What is shown, with nothing hidden, once all is answered."""
        return self.walk[-1]


def check_by_hand(count: int, things: str, fewest: int, most: int = MOST_TAXA) -> None:
    if not fewest <= count <= most:
        raise InputError(
            f"Practice takes from {fewest} to {most} {things}, and this run has {count:,}."
            " Use other data, or let ps.practice() make a problem."
        )
