"""Choosing, among drafted matrices, one that suits an order."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from random import Random
from statistics import median_low
from typing import cast

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.joining.exercise import JoiningExercise, every_way
from phylostep.teaching.exercise import MOST_TAXA
from phylostep.teaching.homework.brackets import groups_of
from phylostep.teaching.likeness import likeness
from phylostep.teaching.order import SIMULATED, Order, tries
from phylostep.teaching.questions import ChoiceQuestion, NumberQuestion
from phylostep.teaching.subjects import Data, Problem, Subject, Supply

FINEST = 4
REPEATS_BEFORE_WIDENING = 20
SHAPES_SAMPLED = 7
# By taxa. Large problems are slow to draft, so fewer of them can be turned down.
FRACTIONS_LEEWAY = {4: 1, 5: 1, 6: 3, 7: 5}


@dataclass(frozen=True)
class WiderOrder(Order):
    """Allows larger numbers, for a class that has used up the problems with small ones."""

    widening: int = 0

    def by_difficulty(self, easy: int, medium: int, hard: int) -> int:
        return super().by_difficulty(easy, medium, hard) + self.widening


def _shape(exercise: JoiningExercise) -> tuple[int, ...]:
    """The sizes of its tree's groups, on which the amount of arithmetic depends."""
    tree, taxa = exercise.walk.tree, exercise.history.taxa
    sizes = [clade.bit_count() for clade in tree.clades()[taxa:-1]]
    return tuple(sorted(size if tree.rooted else min(size, taxa - size) for size in sizes))


def _fractions(exercise: JoiningExercise) -> int:
    return sum(answer != int(answer) for answer in exercise.arithmetic())


def _is_tidy(exercise: JoiningExercise) -> bool:
    return not exercise.history.rule.has_tidy_problems or all(
        FINEST % Fraction(number).denominator == 0 for number in exercise.arithmetic()
    )


def coincidences(exercise: JoiningExercise) -> int:
    """How often a mistake would go unnoticed, or pass for another."""
    count = 0
    for question in exercise.questions:
        assert isinstance(question, ChoiceQuestion | NumberQuestion)
        if isinstance(question, NumberQuestion):
            seen = {question.quantity.value}
        else:
            seen = set(question.right)
        for mistake in question.mistakes:
            count += not seen.isdisjoint(mistake.answers)
            seen.update(mistake.answers)
    return count


class JoiningSubject(Subject):
    taxa = 3, MOST_TAXA
    draft: Callable[[Random, Order], Numbers | None]
    """Distances that are likely to suit, or None for a try that failed."""

    def free_rounds(self, exercise: JoiningExercise) -> range:
        """Those that need not have a tie."""
        return range(exercise.history.rounds)

    def suits(self, exercise: JoiningExercise, order: Order) -> bool:
        if not _is_tidy(exercise):
            return False
        history, tree = exercise.history, exercise.walk.tree
        lengths = [length or 0 for length in tree.lengths[:-1]]
        if 0 in lengths or (min(lengths) < 0) != (order.twist == "negative branch"):
            return False
        free_rounds = self.free_rounds(exercise)
        has_tie = any(len(history.ties(round_)[0]) > 1 for round_ in free_rounds)
        if free_rounds and order.twist != "ultrametric" and has_tie != (order.twist == "tie"):
            return False
        *other_ways, _ = every_way(exercise)
        groups = groups_of(tree)
        return all(_is_tidy(way) and groups_of(way.walk.tree) == groups for way in other_ways)

    def drafted(self, random: Random, order: Order, model: Problem) -> Problem | None:
        values = self.draft(random, order)
        if values is None or (values + np.eye(order.taxa)).min() <= 0:
            return None
        return replace(model, data={"matrix": DistanceMatrix(order.labels, values, (SIMULATED,))})

    def make(self, order: Order, model: Problem) -> Data:
        """Of a few drafts that suit, the one on which mistakes are easiest to tell apart."""
        random, plain = Random(order.seed), Problem(model.method, {})
        drafts = (self.drafted(random, order, plain) for _ in tries(order))
        exercises = (cast(JoiningExercise, draft.exercise()) for draft in drafts if draft)
        suitable = (exercise for exercise in exercises if self.suits(exercise, order))
        candidates = 4 if order.taxa < 7 else 2
        return {"matrix": min(islice(suitable, candidates), key=coincidences).history.matrix}

    def supply(self, model: Problem, order: Order, seed: str) -> Supply:
        """All have trees of one shape, and about as many answers that are fractions."""

        def suitable(
            random: Random, used: set[Hashable], is_alike: Callable[[JoiningExercise], bool]
        ) -> Iterator[tuple[Problem, JoiningExercise]]:
            repeats = 0
            for _ in tries(order):
                wider = WiderOrder(**vars(order), widening=repeats // REPEATS_BEFORE_WIDENING)
                if not (problem := self.drafted(random, wider, model)):
                    continue
                if (like := likeness(problem.data)) in used:
                    repeats += 1
                    continue
                exercise = cast(JoiningExercise, problem.exercise())
                if is_alike(exercise) and self.suits(exercise, wider):
                    yield problem, exercise
                else:
                    used.add(like)  # Or, in a large class, most time goes on trying these again.

        drawn = islice(suitable(Random(seed), set(), lambda _: True), SHAPES_SAMPLED)
        samples = [exercise for _, exercise in drawn]
        shapes = Counter(map(_shape, samples))
        # Without a group of three, weighting by leaf counts would never matter.
        shape = max(shapes, key=lambda shape: (max(shape) > 2, shapes[shape]))
        fractions = median_low(_fractions(each) for each in samples if _shape(each) == shape)

        def is_usual(exercise: JoiningExercise) -> bool:
            leeway = FRACTIONS_LEEWAY[order.taxa]
            return _shape(exercise) == shape and abs(_fractions(exercise) - fractions) <= leeway

        return lambda random, used: (problem for problem, _ in suitable(random, used, is_usual))
