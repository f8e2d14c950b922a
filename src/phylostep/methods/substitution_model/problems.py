"""Round parameters, for the models that have closed forms."""

from collections.abc import Mapping
from dataclasses import fields, replace
from random import Random
from typing import Any

from phylostep.data.errors import InputError
from phylostep.methods.substitution_model.exercise import ModelExercise
from phylostep.methods.substitution_model.lesson import ModelWalk
from phylostep.methods.substitution_model.settings import LessonSettings
from phylostep.substitution.families import parameters_of
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Data, Problem, Subject

MODELS = {"easy": "jc69", "medium": "f81", "hard": "hky"}


class ModelSubject(Subject):
    exercise = ModelExercise
    settings = tuple(each.name for each in fields(LessonSettings))
    size_noun = ""
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        return {}

    def another(self, order: Order, model: Problem) -> Problem:
        random, name = Random(order.seed), MODELS[order.difficulty]
        values = {
            "kappa": random.randint(4, 8),
            "frequencies": random.sample([0.15, 0.2, 0.3, 0.35], 4),
        }
        settings: dict[str, Any] = {each: values[each] for each in parameters_of(name)}
        return replace(
            model, settings=settings | {"model": name, "length": random.randint(6, 18) / 20}
        )

    def model(self, method: str, keywords: Mapping[str, Any]) -> Problem:
        for name in keywords:
            raise InputError(f'A made-up problem takes no "{name}". Set its difficulty instead.')
        return Problem(method, {})

    def problem_in(self, walk: ModelWalk) -> Problem:
        """With any frequencies that were counted."""
        problem = super().problem_in(walk)
        return replace(problem, settings={**problem.settings, **walk.model.parameters})


SUBJECT = ModelSubject()
