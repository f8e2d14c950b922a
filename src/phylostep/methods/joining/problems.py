"""Choosing, among drafted matrices, one that suits an order."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice
from random import Random

from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.methods.joining.drafts import FINEST, Draft, cherries_of, divisor, drafted
from phylostep.methods.joining.exercise import JoiningExercise, every_way
from phylostep.teaching.order import Order
from phylostep.teaching.questions import ChoiceQuestion, NumberQuestion

# The rarest kind of problem takes a few hundred drafts, and about a thousand in a class of 1,500.
MOST_DRAFTS = 50_000


def _is_tidy(exercise: JoiningExercise) -> bool:
    return not exercise.history.rule.has_tidy_problems or all(
        FINEST % Fraction(number).denominator == 0 for number in exercise.arithmetic()
    )


def _shape(tree: Tree) -> set[int]:
    return set(tree.clades() if tree.rooted else tree.splits().values())


def suits(exercise: JoiningExercise, order: Order) -> bool:
    if not _is_tidy(exercise):
        return False
    history, tree = exercise.history, exercise.walk.tree
    lengths = [length or 0 for length in tree.lengths[:-1]]
    if 0 in lengths or (min(lengths) < 0) != (order.twist == "negative branch"):
        return False
    # In neighbor joining, the last two rounds cannot help but tie.
    free_rounds = range(history.rounds if tree.rooted else history.taxa - 4)
    if not tree.rooted and divisor(history.taxa) > divisor(5):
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
        if any(pair in closest for pair in cherries_of(tree)):
            return False
    *other_ways, _ = every_way(exercise)
    return all(_is_tidy(way) and _shape(way.walk.tree) == _shape(tree) for way in other_ways)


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


def tries(order: Order) -> Iterator[int]:
    """One for each draft that a problem may take."""
    yield from range(MOST_DRAFTS)
    raise InputError(
        f"No new {order.difficulty} problem of {order.taxa} taxa was found in {MOST_DRAFTS:,}"
        " tries. Ask for another size, difficulty or twist."
    )


def matrix_problem(
    order: Order, draft: Draft, exercise_on: Callable[[DistanceMatrix], JoiningExercise]
) -> DistanceMatrix:
    """Of a few drafts that suit, the one on which mistakes are easiest to tell apart."""
    random = Random(order.seed)
    drafts = (drafted(random, order, draft) for _ in tries(order))
    exercises = (exercise_on(matrix) for matrix in drafts if matrix is not None)
    suitable = (exercise for exercise in exercises if suits(exercise, order))
    candidates = 4 if order.taxa < 7 else 2
    return min(islice(suitable, candidates), key=coincidences).walk.history.matrix
