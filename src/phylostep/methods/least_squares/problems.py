"""A tree and distances whose best lengths and residuals are whole numbers."""

from dataclasses import replace
from random import Random

from phylostep.methods.fitting.problems import FittingSubject, misses, random_tree, simulated_matrix
from phylostep.methods.least_squares.exercise import SquaresExercise
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Data, Problem


class SquaresSubject(FittingSubject):
    exercise = SquaresExercise
    settings = ("weights",)

    def make(self, order: Order, model: Problem) -> Data:
        random = Random(order.seed)
        tree = random_tree(random, order, shortest=3)
        # The square of 3 cannot be taken for its double, or for itself.
        missed = misses(random, tree, [3, 1, 1][: order.taxa - 3])
        shape = replace(tree, lengths=(None,) * len(tree.parents))
        return {"tree": shape, "matrix": simulated_matrix(order, tree.path_lengths() + missed)}


SUBJECT = SquaresSubject()
