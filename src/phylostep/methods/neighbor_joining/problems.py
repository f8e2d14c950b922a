"""Whole-number matrices built so that joining them by hand is likely to go smoothly."""

import math
from itertools import combinations
from random import Random

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree
from phylostep.methods.joining.exercise import JoiningExercise
from phylostep.methods.joining.problems import FINEST, JoiningSubject
from phylostep.methods.neighbor_joining.exercise import NeighborJoiningExercise
from phylostep.teaching.order import Order
from phylostep.teaching.simulated import random_shape


def _crossings(shape: Tree) -> Numbers:
    """For two tips and a node, 1 if its branch is on their path. Times lengths, it gives paths."""
    is_below = np.array(shape.clades()) >> np.arange(len(shape.labels))[:, None] & 1
    crossings: Numbers = (is_below[:, None] ^ is_below).astype(float)
    return crossings


def cherries_of(shape: Tree) -> list[tuple[int, int]]:
    tips = range(len(shape.labels))
    return [(a, b) for a, b in combinations(tips, 2) if shape.parents[a] == shape.parents[b]]


def divisor(active: int) -> int:
    """What row sums must be multiples of, for r to be in quarters with this many nodes."""
    return (active - 2) // math.gcd(active - 2, FINEST)


def additive_draft(random: Random, order: Order) -> Numbers | None:
    """Path lengths on a tree whose row sums divide well.

    With L nodes, the sums on either side of an inner branch differ by its length times the
    difference in nodes, so all agree modulo L − 2 if inner branches are multiples of it. One tip
    is then lengthened to make them all 0. The same must hold of the branches left at five nodes.
    """
    taxa, longest = order.taxa, order.by_difficulty(5, 10, 20)
    shape, unit = random_shape(random, order.labels, 3), divisor(taxa)
    inner = random.sample(range(taxa, shape.root), taxa - 3)
    lengths, crossings = [0] * len(shape.parents), _crossings(shape)
    for node in inner:
        lengths[node] = unit * random.randint(1, max(2, longest // (2 * unit)))
    if taxa > 5:
        # Neighbor joining takes long-stemmed cherries first, so the others get the longer stems.
        for node in inner[-2:]:
            lengths[node] = unit * divisor(5) * random.randint(1, 1 + (unit == 1))
        for node in inner[:-2]:
            lengths[node] += unit * random.randint(0, 2 if unit > 1 else 4)
    if order.twist == "tie" and taxa > 4:
        stems = [shape.parents[a] for a, _ in cherries_of(shape) if shape.parents[a] != shape.root]
        for stem in stems:
            lengths[stem] = lengths[stems[0]]
    if order.twist == "ultrametric":
        depths = [sum(lengths[n] for n in shape.path(tip, shape.root)) for tip in range(taxa)]
        height = max(depths) + random.randint(1, longest + unit)
        lengths[:taxa] = [height - depth for depth in depths]
        while (crossings[0] @ lengths).sum() % unit:
            lengths[:taxa] = [length + 1 for length in lengths[:taxa]]
        return crossings @ lengths

    lengths[:taxa] = [random.randint(1, max(2, longest // 2)) for _ in range(taxa)]
    cherries = cherries_of(shape)
    if order.twist == "negative branch":
        lengths[random.choice(random.choice(cherries))] = -random.randint(1, 2)
    # Stretch one tip of each cherry until the closest pair is a trap.
    paths = crossings @ lengths
    apart = [pair for pair in combinations(range(taxa), 2) if pair not in cherries]
    trap = min(apart, key=paths.__getitem__)
    for cherry in cherries:
        tip = max(set(cherry) - set(trap), key=lengths.__getitem__)
        shortfall = max(0, int(paths[trap] - paths[cherry]))
        lengths[tip] += shortfall + random.randint(1, longest // 2 + 1)
    lengths[tip] += -int((crossings[0] @ lengths).sum()) % unit
    paths = crossings @ lengths
    if order.twist == "near-additive":
        # Raising and lowering distances in turn round a loop leaves every row sum as it was.
        a, b, c, d = random.sample(range(taxa), 4)
        nudge = random.randint(1, 2)
        for row, column, sign in ((a, b, 1), (b, c, -1), (c, d, 1), (d, a, -1)):
            paths[row, column] = paths[column, row] = paths[row, column] + sign * nudge
    is_trap = min(paths[pair] for pair in cherries) > min(paths[pair] for pair in apart) > 0
    return paths if is_trap else None


class NeighborJoiningSubject(JoiningSubject):
    exercise = NeighborJoiningExercise
    twists = ("tie", "near-additive", "ultrametric", "negative branch")
    settings = ("notation", "symbols")
    draft = staticmethod(additive_draft)

    def free_rounds(self, exercise: JoiningExercise) -> range:
        """The last two cannot help but tie. Nor can the one before, at sizes where the distances
        would otherwise run into the hundreds."""
        taxa = exercise.history.taxa
        return range(taxa - 5 if divisor(taxa) > divisor(5) else taxa - 4)

    def suits(self, exercise: JoiningExercise, order: Order) -> bool:
        history, tree = exercise.history, exercise.walk.tree
        if not super().suits(exercise, order):
            return False
        if order.twist == "near-additive" and (tree.path_lengths() == history.numbers).all():
            return False
        closest = exercise.lowest(0, history.entry)
        return order.twist == "ultrametric" or set(closest).isdisjoint(cherries_of(tree))


SUBJECT = NeighborJoiningSubject()
