"""Problems, and what a method must say for them to be made and practised."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from random import Random
from typing import Any, TypeGuard, cast

from phylostep.data.errors import InputError
from phylostep.data.wording import listed, listed_in_quotes
from phylostep.stepping.discovery import every_method, method_named
from phylostep.stepping.method import Method
from phylostep.stepping.walk import Walk
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.order import TAXA, Order, tries

Data = dict[str, Any]


@dataclass(frozen=True)
class Problem:
    method: str
    data: Data
    """Its method's inputs, by their names."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Plain JSON values, which another problem of the same kind keeps."""

    def exercise(self) -> Exercise:
        subject = subject_named(self.method)
        for name in self.settings.keys() - set(subject.settings):
            raise InputError(f'Practice for "{self.method}" has no setting "{name}".')
        return subject.exercise_on(self)

    def another(self, order: Order) -> Problem:
        subject = subject_named(self.method)
        return subject.another(order.checked(subject.twists, subject.sizes_for(self)), self)


Supply = Callable[[Random, set[Hashable]], Iterator[Problem]]
"""Endless problems for one student, given the likenesses of those already dealt."""


class Subject(ABC):
    """A method's `SUBJECT` is one of these."""

    exercise: Callable[[Any], Exercise]
    """Of a walk, with the choices that were made in it."""
    twists: tuple[str, ...] = ()
    sizes: tuple[int, ...] = TAXA
    """The numbers of taxa that a made-up problem can have."""
    size_noun = "taxa"
    """What those numbers count; empty if all its problems are of one size."""
    settings: tuple[str, ...] = ()
    """Those of the method's settings that a problem may have."""
    own_data: tuple[str, ...] = ()
    """The names of a problem's data, if they are not those of the method's inputs."""
    taxa: tuple[int, int] | None = None
    """The fewest and the most, to refuse other data before the method is run on them."""
    has_practice = True
    """If not, its exercise is only for printing a run."""
    has_homework = True
    keeps_data = False
    """Whether `another` problem is on the same data, which are then the user's own."""

    @abstractmethod
    def make(self, order: Order, model: Problem) -> Data:
        """Simulated data for a problem like `model`. The same order must give the same."""

    def another(self, order: Order, model: Problem) -> Problem:
        return replace(model, data=self.make(order, model))

    def model(self, method: str, keywords: Mapping[str, Any]) -> Problem:
        """What `ps.practice` makes another of."""
        return Problem(method, {}, keywords)

    def order_of(self, problem: Problem) -> Order:
        """What to go on from, for a run's own problem."""
        return Order()

    def sizes_for(self, problem: Problem) -> tuple[int, ...]:
        """`sizes`, unless the problem's settings narrow them."""
        return self.sizes

    def check_size(self, data: Mapping[str, Any]) -> None:
        if self.taxa:
            check_by_hand(len(next(iter(data.values())).labels), "taxa", *self.taxa)

    def exercise_on(self, problem: Problem) -> Exercise:
        self.check_size(problem.data)
        method = practised_method(problem.method)
        inputs = (problem.data.get(each.name) for each in method.inputs)
        return self.exercise(method.start(*inputs, method.settings(**problem.settings)))

    def problem_in(self, walk: Any) -> Problem:
        recipe = walk.recipe
        settings = {name: getattr(recipe.settings, name) for name in self.settings}
        return Problem(recipe.method, dict(recipe.inputs), settings)

    def supply(self, model: Problem, order: Order, seed: str) -> Supply:
        """For homework, where problems should be alike in difficulty. `seed` is the class's."""

        def problems(random: Random, _used: set[Hashable]) -> Iterator[Problem]:
            for _ in tries(order):
                yield model.another(replace(order, seed=random.getrandbits(63)))

        return problems


def subject_of(method: Method | None) -> Subject | None:
    return import_module(method.practice).SUBJECT if method and method.practice else None


def is_practised(method: Method | None, as_homework: bool = False) -> TypeGuard[Method]:
    if not (method and method.function and (subject := subject_of(method))):
        return False
    return subject.has_practice and (subject.has_homework or not as_homework)


def practised(as_homework: bool = False) -> list[str]:
    return [each.name for each in every_method() if is_practised(each, as_homework)]


def practised_method(name: str) -> Method:
    if not is_practised(method := method_named(str(name))):
        methods = listed_in_quotes(practised(), most=100)
        raise InputError(f'There is no practice for "{name}". There is for {methods}.')
    return method


def subject_named(name: str) -> Subject:
    return cast(Subject, subject_of(practised_method(name)))


def _no_practice(walk: Walk) -> InputError:
    return InputError(f"{walk.title} has no practice. These do: {listed(practised(), 100)}.")


def problem_in(walk: Walk) -> Problem:
    """A walk's input and settings, without the choices made in it."""
    subject = subject_of(method_named(walk.recipe.method))
    if not (subject and subject.has_practice):
        raise _no_practice(walk)
    return subject.problem_in(walk)


def exercise_of(walk: Walk) -> Exercise:
    """Unlike practice, it keeps the choices made in the walk."""
    if not (subject := subject_of(method_named(walk.recipe.method))):
        raise _no_practice(walk)
    subject.check_size(walk.recipe.inputs)
    return subject.exercise(walk)
