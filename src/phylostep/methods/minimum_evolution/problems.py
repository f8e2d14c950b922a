"""Even distances near those of a tree, which a few swaps reach from a poor start."""

from itertools import islice
from random import Random

from phylostep.methods.fitting.problems import FittingSubject, misses, random_tree, simulated_matrix
from phylostep.methods.minimum_evolution.exercise import EvolutionExercise
from phylostep.methods.minimum_evolution.search import POOR, EvolutionSettings, search
from phylostep.teaching.order import Order, tries
from phylostep.teaching.subjects import Data, Problem

CANDIDATES = 3


class EvolutionSubject(FittingSubject):
    exercise = EvolutionExercise
    settings = ("criterion", "start")

    def make(self, order: Order, model: Problem) -> Data:
        """Of a few drafts, the one with the fewest tries."""
        random, settings = Random(order.seed), EvolutionSettings(**model.settings)
        trees = (random_tree(random, order, shortest=2) for _ in tries(order))
        values = (2 * (tree.path_lengths() + misses(random, tree, [1])) for tree in trees)
        matrices = (simulated_matrix(order, each) for each in values)
        searches = ((matrix, *search(matrix, settings)) for matrix in matrices)
        wanted = settings.start or POOR
        drafts = ((len(swaps.decisions), m) for m, start, swaps in searches if start == wanted)
        return {"matrix": min(islice(drafts, CANDIDATES), key=lambda draft: draft[0])[1]}


SUBJECT = EvolutionSubject()
