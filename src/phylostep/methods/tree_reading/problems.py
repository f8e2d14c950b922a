"""A problem is the user's tree, if there is one, and the settings that deal its questions."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from phylostep.methods.tree_reading.dealing import ReadingSettings
from phylostep.methods.tree_reading.exercise import ReadingExercise
from phylostep.methods.tree_reading.own_tree import read_inputs, stored_inputs
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Data, Problem, Subject

ORDERED = ("taxa", "difficulty", "seed")


class ReadingSubject(Subject):
    exercise = ReadingExercise
    settings = tuple(each.name for each in fields(ReadingSettings))
    has_homework = False
    keeps_data = True

    def make(self, order: Order, model: Problem) -> Data:
        return model.data

    def another(self, order: Order, model: Problem) -> Problem:
        ordered = {name: getattr(order, name) for name in ORDERED}
        return replace(model, settings={**model.settings, **ordered})

    def model(self, method: str, keywords: Mapping[str, Any]) -> Problem:
        settings = dict(keywords)
        given = (settings.pop(name, None) for name in ("tree", "characters", "read_as"))
        return Problem(method, stored_inputs(*read_inputs(*given)), settings)

    def order_of(self, problem: Problem) -> Order:
        return Order(**{name: problem.settings[name] for name in ORDERED})


SUBJECT = ReadingSubject()
