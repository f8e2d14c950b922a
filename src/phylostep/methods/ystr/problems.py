"""Small simulated problems for Y-STR distances."""

from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from phylostep.data.haplotypes import Allele, Haplotypes, Marker
from phylostep.methods.farthest_first.exercise import FarthestFirstExercise
from phylostep.methods.farthest_first.lesson import FarthestFirstWalk
from phylostep.methods.mds.samples import MOST_SHOWN_WHOLE, Samples
from phylostep.methods.ystr.distances import WeightedDistances
from phylostep.methods.ystr.exercise import YStrExercise
from phylostep.methods.ystr.numbers import MarkerNumbers
from phylostep.methods.ystr.settings import YStrSettings
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.order import SIMULATED, Order
from phylostep.teaching.simulated import points_in_groups
from phylostep.teaching.subjects import Data, Problem, Subject

# Rates rounded so that the weights, which go as 1 / rate, are 2, 1, 1, 1/2 and 1/2.
ROUND_RATES = {"DYS393": 0.001, "DYS19": 0.002, "DYS391": 0.002, "DYS390": 0.004, "DYS439": 0.004}
SAMPLES_TAKEN = 5
USUAL_REPEATS = (13, 14, 10, 23, 12)


def for_ystr(order: Order) -> Haplotypes:
    random, apart = Random(order.seed), order.by_difficulty(1, 1, 2)
    while True:
        repeats = USUAL_REPEATS + points_in_groups(random, order, len(ROUND_RATES), apart, 1)
        markers = tuple(
            Marker.of(name, name, [(Allele(count),) for count in column])
            for name, column in zip(ROUND_RATES, repeats.T.tolist(), strict=True)
        )
        table = Haplotypes(order.labels, markers, notes=(f"{SIMULATED} Their rates are rounded.",))
        # Three quarters of the largest distance, the threshold, is then in quarters too.
        if WeightedDistances(table, rates=ROUND_RATES).matrix.numbers.max() % 1 == 0:
            return table


def _few_of(table: Haplotypes) -> Haplotypes:
    """A table too large to work by hand gives a few of its samples, evenly spaced."""
    if len(table) <= MOST_SHOWN_WHOLE:
        return replace(table, columns={})
    rows = np.linspace(0, len(table) - 1, SAMPLES_TAKEN).astype(int).tolist()
    markers = tuple(marker.among(rows) for marker in table.markers)
    notes = (*table.notes, f"These are {len(rows)} of the {len(table):,} samples.")
    return Haplotypes(tuple(table.labels[row] for row in rows), markers, notes=notes)


class YStrSubject(Subject):
    settings = ("weights", "a")
    own_data = ("haplotypes", "rates")
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        return {"haplotypes": for_ystr(order), "rates": ROUND_RATES}

    def exercise(self, walk: Any) -> Exercise:
        return self.problem_in(walk).exercise()

    def exercise_on(self, problem: Problem) -> Exercise:
        settings = YStrSettings(**problem.settings)
        numbers = MarkerNumbers(problem.data["haplotypes"], settings.weights, problem.data["rates"])
        clustering = FarthestFirstWalk(Samples(numbers.described), settings=settings)
        return YStrExercise(numbers, FarthestFirstExercise(clustering))

    def problem_in(self, walk: Any) -> Problem:
        table, rates = walk.numbers.rated_table
        data = {"haplotypes": _few_of(table), "rates": rates}
        return replace(super().problem_in(walk), data=data)


SUBJECT = YStrSubject()
