"""Short simulated alignments, and trees to score them on."""

from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from phylostep.methods.sankoff.engine import best_sets
from phylostep.methods.sankoff.exercise import SankoffExercise
from phylostep.teaching.order import UP_TO_TEN_TAXA, Order
from phylostep.teaching.simulated import animal_names, random_shape, simulated_alignment
from phylostep.teaching.subjects import Data, Problem, Subject
from phylostep.trees.patterns import SitePatterns


def for_scoring(order: Order, sites: int) -> Data:
    """At each site, some children's sets overlap without being the same, and some do not meet."""
    random = Random(order.seed)
    tree = random_shape(random, animal_names(order), 2)
    columns: list[list[int]] = []
    while len(columns) < sites:
        bases = random.sample(range(4), random.randint(2, 3))
        column = [random.choice(bases) for _ in range(order.taxa)]
        tips = SitePatterns.of(simulated_alignment(tree.labels, [column])).tip_sets([0])
        sets, changes = best_sets(tree, tips, 1 - np.eye(tips.shape[1]))
        narrows = any(
            not changes[node] and (sets[left] != sets[right]).any()
            for node, (left, right) in enumerate(tree.children[order.taxa :], start=order.taxa)
        )
        # A balanced tree of four may allow no site that is both new and free of coincidences.
        is_telling = changes.sum() != len(set(column)) or random.random() < 0.05
        if narrows and is_telling and column not in columns:
            columns.append(column)
    return {"tree": tree, "alignment": simulated_alignment(tree.labels, columns)}


class SankoffSubject(Subject):
    exercise = SankoffExercise
    sizes = UP_TO_TEN_TAXA
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        return for_scoring(order, order.by_difficulty(1, 1, 2))

    def problem_in(self, walk: Any) -> Problem:
        problem = super().problem_in(walk)
        return replace(problem, data=problem.data | {"costs": walk.costs.values})


SUBJECT = SankoffSubject()
