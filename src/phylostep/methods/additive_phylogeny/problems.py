"""The path lengths of a random tree with whole branches."""

from random import Random

from phylostep.methods.additive_phylogeny.exercise import AdditiveExercise
from phylostep.methods.fitting.problems import FittingSubject, random_tree, simulated_matrix
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Data, Problem


class AdditiveSubject(FittingSubject):
    exercise = AdditiveExercise

    def make(self, order: Order, model: Problem) -> Data:
        paths = random_tree(Random(order.seed), order).path_lengths()
        return {"matrix": simulated_matrix(order, paths)}


SUBJECT = AdditiveSubject()
