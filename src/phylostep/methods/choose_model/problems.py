"""DNA simulated under one of three nested models, so that any of them may win."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from phylostep.api.simulation import simulate
from phylostep.data.errors import InputError
from phylostep.methods.choose_model.exercise import ChoosingExercise
from phylostep.teaching.order import SIMULATED, Order
from phylostep.teaching.simulated import animal_names, random_shape
from phylostep.teaching.subjects import Data, Problem, Subject

SITES = 300
LADDERS = {
    "easy": ["jc69", "k2p"],
    "medium": ["jc69", "k2p", "hky"],
    "hard": ["hky", "hky+g", "gtr+g"],
}


class ChoosingSubject(Subject):
    exercise = ChoosingExercise
    settings = ("models", "criterion")
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        random = Random(order.seed)
        shape = random_shape(random, animal_names(order), 3)
        lengths = (*(random.uniform(0.05, 0.25) for _ in shape.parents[1:]), None)
        rich = random.choice([0.25, 0.29, 0.33])
        alignment = simulate(
            replace(shape, lengths=lengths),
            SITES,
            seed=random.getrandbits(63),
            model="hky+g" if order.difficulty == "hard" else "hky",
            kappa=random.choice([1, 1.5, 3]),
            frequencies=(rich, 0.5 - rich, 0.5 - rich, rich),
        )
        return {"alignment": replace(alignment, notes=(SIMULATED,))}

    def another(self, order: Order, model: Problem) -> Problem:
        return Problem(model.method, self.make(order, model), {"models": LADDERS[order.difficulty]})

    def model(self, method: str, keywords: Mapping[str, Any]) -> Problem:
        for name in keywords:
            raise InputError(f'A made-up problem takes no "{name}". Set its difficulty instead.')
        return Problem(method, {})


SUBJECT = ChoosingSubject()
