"""Whole-number matrices built so that their means stay simple."""

import math
from random import Random

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.methods.joining.problems import JoiningSubject
from phylostep.methods.linkage.exercise import LinkageExercise
from phylostep.teaching.order import Order
from phylostep.teaching.simulated import random_shape


def clustered_draft(random: Random, order: Order) -> Numbers:
    """Distances around those of a tree with a clock, scattered so that means stay simple."""
    shape, taxa = random_shape(random, order.labels, 2), order.taxa
    is_exact, spread = order.twist == "ultrametric", order.by_difficulty(1, 2, 3)
    clades = [[tip for tip in range(taxa) if clade >> tip & 1] for clade in shape.clades()]
    values, distance = np.zeros((taxa, taxa)), 0

    def scatter(node: int) -> Numbers:
        """Whole numbers for its tips, whose mean over any cluster within it is whole too."""
        offsets, waiting = np.zeros(taxa), [node]
        while waiting:
            if children := shape.children[waiting.pop()]:
                left, right = (clades[child] for child in children)
                size = random.choice([-1, 1]) * random.randint(1, spread)
                offsets[left] += size * len(right) // math.gcd(len(left), len(right))
                offsets[right] -= size * len(left) // math.gcd(len(left), len(right))
                waiting += children
        return offsets[clades[node]]

    for left, right in shape.children[taxa:]:
        rows, columns = clades[left], clades[right]
        is_tied = order.twist == "tie" and distance and len(rows) == len(columns) == 1
        distance += 0 if is_tied else random.randint(2, 4 * spread + len(rows) + len(columns))
        block = np.full((len(rows), len(columns)), float(distance))
        if not is_exact and block.size > 1:
            block += scatter(left)[:, None] + scatter(right)
            block.flat[random.randrange(block.size)] += random.randint(0, 1)
        values[np.ix_(rows, columns)] = block
    return values + values.T


class LinkageSubject(JoiningSubject):
    exercise = LinkageExercise
    twists = ("tie", "ultrametric")
    draft = staticmethod(clustered_draft)


SUBJECT = LinkageSubject()
