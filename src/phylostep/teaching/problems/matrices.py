"""Whole-number matrices built so that joining them by hand goes smoothly."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations, islice
from random import Random

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.teaching.exercises.joining import JoiningExercise
from phylostep.teaching.problems.order import SIMULATED, Order
from phylostep.teaching.questions import ChoiceQuestion, NumberQuestion

NJ_TWISTS = ("tie", "near-additive", "ultrametric", "negative branch")
LINKAGE_TWISTS = ("tie", "ultrametric")
FINEST = 4
Draft = Callable[[Random, Order], Numbers | None]


def random_shape(random: Random, labels: tuple[str, ...], children_of_root: int) -> Tree:
    """A tree without lengths."""
    loose, parents = list(range(len(labels))), [NO_PARENT] * len(labels)
    while len(loose) > 1:
        random.shuffle(loose)
        for _ in range(len(loose) if len(loose) == children_of_root else 2):
            parents[loose.pop()] = len(parents)
        loose.append(len(parents))
        parents.append(NO_PARENT)
    return Tree(labels, tuple(parents), (None,) * len(parents), children_of_root == 2)


def _paths(shape: Tree, lengths: list[int]) -> Numbers:
    return Tree(shape.labels, shape.parents, tuple(lengths), shape.rooted).path_lengths()


def _cherries(shape: Tree) -> list[tuple[int, int]]:
    tips = range(len(shape.labels))
    return [(a, b) for a, b in combinations(tips, 2) if shape.parents[a] == shape.parents[b]]


def _divisor(active: int) -> int:
    """What row sums must be multiples of, for r to be in quarters with this many nodes."""
    return (active - 2) // math.gcd(active - 2, FINEST)


def additive_draft(random: Random, order: Order) -> Numbers | None:
    """Path lengths on a tree whose row sums divide well.

    With L nodes, the sums on either side of an inner branch differ by its length times the
    difference in nodes, so all agree modulo L − 2 if inner branches are multiples of it. One tip
    is then lengthened to make them all 0. The same must hold of the branches left at five nodes.
    """
    taxa, longest = order.taxa, order.by_difficulty(5, 10, 20)
    shape, unit = random_shape(random, order.labels, 3), _divisor(taxa)
    inner = random.sample(range(taxa, shape.root), taxa - 3)
    lengths = [0] * len(shape.parents)
    for node in inner:
        lengths[node] = unit * random.randint(1, max(2, longest // (2 * unit)))
    if taxa > 5:
        # Neighbor joining takes long-stemmed cherries first, so the others get the longer stems.
        for node in inner[-2:]:
            lengths[node] = unit * _divisor(5) * random.randint(1, 1 + (unit == 1))
        for node in inner[:-2]:
            lengths[node] += unit * random.randint(0, 2 if unit > 1 else 4)
    if order.twist == "tie" and taxa > 4:
        stems = [shape.parents[a] for a, _ in _cherries(shape) if shape.parents[a] != shape.root]
        for stem in stems:
            lengths[stem] = lengths[stems[0]]
    if order.twist == "ultrametric":
        depths = [sum(lengths[n] for n in shape.path(tip, shape.root)) for tip in range(taxa)]
        height = max(depths) + random.randint(1, longest + unit)
        lengths[:taxa] = [height - depth for depth in depths]
        while _paths(shape, lengths)[0].sum() % unit:
            lengths[:taxa] = [length + 1 for length in lengths[:taxa]]
        return _paths(shape, lengths)

    lengths[:taxa] = [random.randint(1, max(2, longest // 2)) for _ in range(taxa)]
    cherries = _cherries(shape)
    if order.twist == "negative branch":
        lengths[random.choice(random.choice(cherries))] = -random.randint(1, 2)
    # Stretch one tip of each cherry until the closest pair is a trap.
    paths = _paths(shape, lengths)
    apart = [pair for pair in combinations(range(taxa), 2) if pair not in cherries]
    trap = min(apart, key=paths.__getitem__)
    for cherry in cherries:
        tip = max(set(cherry) - set(trap), key=lengths.__getitem__)
        lengths[tip] += max(0, int(paths[trap] - paths[cherry])) + random.randint(
            1, longest // 2 + 1
        )
    lengths[tip] += -int(_paths(shape, lengths)[0].sum()) % unit
    paths = _paths(shape, lengths)
    if order.twist == "near-additive":
        # Raising and lowering distances in turn round a loop leaves every row sum as it was.
        a, b, c, d = random.sample(range(taxa), 4)
        nudge = random.randint(1, 2)
        for (row, column), sign in zip(
            ((a, b), (b, c), (c, d), (d, a)), (1, -1, 1, -1), strict=True
        ):
            paths[row, column] = paths[column, row] = paths[row, column] + sign * nudge
    is_trap = min(paths[pair] for pair in cherries) > min(paths[pair] for pair in apart) > 0
    return paths if is_trap else None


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


def every_way(exercise: JoiningExercise, start: int = 0) -> Iterator[JoiningExercise]:
    """The exercise along each way through its ties, short of those that cannot matter."""
    history = exercise.history
    for round_ in range(start, history.rounds - 1):
        for pair in history.ties(round_)[0][1:]:
            yield from every_way(exercise.joining(round_, pair), round_ + 1)
    yield exercise


def _is_in_quarters(values: Numbers) -> bool:
    return all(FINEST % Fraction(value).denominator == 0 for value in values.flat)


def _may_do(exercise: JoiningExercise) -> bool:
    """A quick look at the sums, before any question is made."""
    history = exercise.history
    for round_ in range(history.rounds if history.rule.has_tidy_problems else 0):
        sums = history.row_sums(round_, history.active(round_))
        divergences = history.rule.divergences(sums, len(sums))
        new_row = history.block(np.array([history.taxa + round_]), history.active(round_ + 1))
        if not (_is_in_quarters(divergences) and _is_in_quarters(new_row)):
            return False
    return True


def _shape(tree: Tree) -> set[int]:
    return set(tree.clades() if tree.rooted else tree.splits().values())


def suits(exercise: JoiningExercise, order: Order) -> bool:
    if not _may_do(exercise):
        return False
    history, tree = exercise.history, exercise.walk.tree
    lengths = [length or 0 for length in tree.lengths[:-1]]
    if 0 in lengths or (min(lengths) < 0) != (order.twist == "negative branch"):
        return False
    # In neighbor joining, the last two rounds cannot help but tie.
    free_rounds = range(history.rounds if tree.rooted else history.taxa - 4)
    if not tree.rooted and _divisor(history.taxa) > _divisor(5):
        # Nor can the one before, unless the distances run into the hundreds.
        free_rounds = free_rounds[:-1]
    has_tie = any(len(history.ties(round_)[0]) > 1 for round_ in free_rounds)
    if free_rounds and order.twist != "ultrametric" and has_tie != (order.twist == "tie"):
        return False
    paths = tree.path_lengths()
    if order.twist == "near-additive" and (paths == history.numbers).all():
        return False
    if not tree.rooted and order.twist != "ultrametric":
        closest = exercise.lowest(0, history.entry)
        if any(pair in closest for pair in _cherries(tree)):
            return False
    for way in every_way(exercise):
        if not _may_do(way) or _shape(way.walk.tree) != _shape(tree):
            return False
        asked = [each.quantity.value for each in way.questions if isinstance(each, NumberQuestion)]
        if history.rule.has_tidy_problems and not _is_in_quarters(np.array(asked)):
            return False
    return True


def coincidences(exercise: JoiningExercise) -> int:
    """How often a mistake would go unnoticed, or pass for another."""
    count = 0
    for question in exercise.questions:
        assert isinstance(question, ChoiceQuestion | NumberQuestion)
        seen = (
            {question.quantity.value}
            if isinstance(question, NumberQuestion)
            else set(question.right)
        )
        for mistake in question.mistakes:
            count += not seen.isdisjoint(mistake.answers)
            seen.update(mistake.answers)
    return count


def drafted(random: Random, order: Order, draft: Draft) -> DistanceMatrix | None:
    values = draft(random, order)
    if values is None or (values + np.eye(order.taxa)).min() <= 0:
        return None
    return DistanceMatrix(order.labels, values, (SIMULATED,))


def matrix_problem(
    order: Order, draft: Draft, exercise_on: Callable[[DistanceMatrix], JoiningExercise]
) -> DistanceMatrix:
    """Of a few drafts that suit, the one on which mistakes are easiest to tell apart."""
    random = Random(order.seed)

    def suitable() -> Iterator[JoiningExercise]:
        while True:
            matrix = drafted(random, order, draft)
            if matrix is not None and suits(exercise := exercise_on(matrix), order):
                yield exercise

    candidates = 4 if order.taxa < 7 else 2
    return min(islice(suitable(), candidates), key=coincidences).walk.history.matrix
