"""Short simulated alignments whose differences can be counted by eye."""

from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.methods.distances.counts import count_sites
from phylostep.methods.distances.engine import distances_of
from phylostep.methods.distances.exercise import DistancesExercise
from phylostep.methods.distances.models import MODELS, DistancesSettings, Model
from phylostep.teaching.order import Order
from phylostep.teaching.simulated import GAP, animal_names, simulated_alignment
from phylostep.teaching.subjects import Data, Problem, Subject


def _is_well_within(model: Model, alignment: Alignment) -> bool:
    """Near saturation, a little rounding would change an answer a lot."""
    try:
        return bool(distances_of(alignment, replace(model, alpha=None))[0].values.max() < 1)
    except InputError:
        return False


def for_distances(order: Order, model: Model) -> Alignment:
    """No pair is alike or half different, and one sequence has gaps unless it is easy."""
    random, protein = Random(order.seed), model.kinds == ("protein",)
    is_touchy = model.weighs_bases or model.alpha
    sites = 20 if model.weighs_bases else order.by_difficulty(10, 10, 20)
    while True:
        ancestor = np.array([random.randrange(4) for _ in range(sites)])
        rows = np.tile(ancestor, (order.taxa, 1))
        for row in rows:
            for site in random.sample(range(sites), random.randint(1, sites // 5)):
                row[site] = (row[site] + random.choice([2, 2, 2, 1, 3])) % 4
        if order.difficulty != "easy":
            start = random.randrange(sites - sites // 5)
            rows[random.randrange(order.taxa), start : start + sites // 5] = GAP
        alignment = simulated_alignment(animal_names(order), rows.T.tolist(), protein)
        tally = count_sites(alignment)
        if (
            (tally.differences + np.eye(order.taxa)).all()
            and (2 * tally.differences < tally.compared).all()
            and (not is_touchy or _is_well_within(model, alignment))
        ):
            return alignment


class DistancesSubject(Subject):
    exercise = DistancesExercise
    settings = ("model", "alpha")

    def make(self, order: Order, model: Problem) -> Data:
        name = DistancesSettings(**model.settings).model
        return {"alignment": for_distances(order, MODELS[name])}

    def problem_in(self, walk: Any) -> Problem:
        """A browser finds kept progress by its problem, so one rate is not written as an alpha."""
        problem = super().problem_in(walk)
        return replace(problem, settings={k: v for k, v in problem.settings.items() if v})


SUBJECT = DistancesSubject()
