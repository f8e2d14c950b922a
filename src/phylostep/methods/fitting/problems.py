"""Raw material for problems: trees with whole lengths, and distances that miss them a little."""

from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.methods.fitting.exercise import MOST_TAXA_BY_HAND
from phylostep.teaching.order import SIMULATED, Order
from phylostep.teaching.simulated import random_shape
from phylostep.teaching.subjects import Subject


class FittingSubject(Subject):
    taxa = 4, MOST_TAXA_BY_HAND
    has_homework = False


def random_tree(random: Random, order: Order, shortest: int = 1) -> Tree:
    shape = random_shape(random, order.labels, 3)
    longest = shortest + order.by_difficulty(4, 8, 18)
    lengths = [random.randint(shortest, longest) for _ in range(shape.root)]
    return replace(shape, lengths=(*lengths, None))


def misses(random: Random, tree: Tree, sizes: list[int]) -> Numbers:
    """Whole numbers to add to the paths, which leave the tree's own lengths the best.

    Each size goes to the four ways across a quartet, up and down in turn, and so cancels on every
    branch.
    """
    paths, missed = tree.path_lengths(), np.zeros((len(tree.labels),) * 2)
    quartets = list(combinations(range(len(tree.labels)), 4))
    for size in sizes:
        a, *others = random.choice(quartets)
        b = min(others, key=lambda b: paths[a, b] + paths[*(c for c in others if c != b)])
        across = random.sample([c for c in others if c != b], 2)
        missed[np.ix_([a, b], across)] += size * np.array([[1, -1], [-1, 1]])
    return missed + missed.T


def simulated_matrix(order: Order, values: Numbers) -> DistanceMatrix:
    return DistanceMatrix(order.labels, values, (SIMULATED,))
