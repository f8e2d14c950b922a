"""Short simulated alignments whose differences can be counted by eye."""

from random import Random

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.methods.distances.counts import count_sites
from phylostep.methods.distances.exercise import DistancesExercise
from phylostep.teaching.order import Order
from phylostep.teaching.simulated import GAP, animal_names, simulated_alignment
from phylostep.teaching.subjects import Data, Problem, Subject


def for_distances(order: Order, protein: bool) -> Alignment:
    """No pair is alike or half different, and one sequence has gaps unless it is easy."""
    random, sites = Random(order.seed), order.by_difficulty(10, 10, 20)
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
        compared, differences, *_ = count_sites(alignment, transversions=False)
        if (differences + np.eye(order.taxa)).all() and (2 * differences < compared).all():
            return alignment


class DistancesSubject(Subject):
    exercise = DistancesExercise
    settings = ("model",)

    def make(self, order: Order, model: Problem) -> Data:
        return {"alignment": for_distances(order, model.settings.get("model") == "poisson")}


SUBJECT = DistancesSubject()
