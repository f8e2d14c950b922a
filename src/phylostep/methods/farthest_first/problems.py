"""Small simulated matrices that fall into groups."""

from dataclasses import replace
from random import Random
from typing import Any

from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.farthest_first.exercise import FarthestFirstExercise
from phylostep.teaching.order import SIMULATED, Order
from phylostep.teaching.simulated import points_in_groups
from phylostep.teaching.subjects import Data, Problem, Subject


class FarthestFirstSubject(Subject):
    exercise = FarthestFirstExercise
    settings = ("a",)
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        apart, spread = order.by_difficulty(4, 7, 15), order.by_difficulty(2, 3, 7)
        points = points_in_groups(Random(order.seed), order, 3, apart, spread)
        values = abs(points[:, None] - points).sum(axis=2).astype(float)
        return {"matrix": DistanceMatrix(order.labels, values, (SIMULATED,))}

    def problem_in(self, walk: Any) -> Problem:
        """Without the haplotypes that its distances may come from."""
        matrix = walk.samples.matrix
        plain = DistanceMatrix(matrix.labels, matrix.values, matrix.notes)
        return replace(super().problem_in(walk), data={"matrix": plain})


SUBJECT = FarthestFirstSubject()
