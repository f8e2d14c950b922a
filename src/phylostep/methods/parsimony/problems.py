"""Short simulated alignments to search on by hand."""

from dataclasses import replace
from random import Random
from typing import Any

from phylostep.data.errors import InputError
from phylostep.methods.parsimony.exercise import SearchExercise
from phylostep.methods.parsimony.lesson import SearchWalk
from phylostep.methods.parsimony.pruning_exercise import SIZES, PruningExercise, can_be_done_by_hand
from phylostep.methods.parsimony.pruning_problems import for_pruning
from phylostep.methods.parsimony.search import Search, SearchSettings
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.order import TAXA, UP_TO_TEN_TAXA, Order
from phylostep.teaching.simulated import animal_names, random_shape, simulated_alignment
from phylostep.teaching.subjects import Data, Problem, Subject
from phylostep.trees.splits import inner_splits, tips_in


def _few_sites(random: Random, order: Order, groups: list[list[int]]) -> list[list[int]]:
    """Each marks two of the groups, so that many taxa do not need as many sites."""
    random.shuffle(groups)
    marked = [groups[at : at + 2] for at in range(0, len(groups), 2)]
    marked += [[random.sample(range(order.taxa), 3)] for _ in range(order.by_difficulty(0, 1, 2))]
    random.shuffle(marked)
    columns = []
    for some in marked:
        usual, *others = random.sample(range(4), 3)
        column = [usual] * order.taxa
        # The smaller group may lie within the larger.
        for group, base in zip(sorted(some, key=len, reverse=True), others, strict=False):
            column = [base if tip in group else old for tip, old in enumerate(column)]
        columns.append(column)
    return columns


def _is_exact(problem: Problem) -> bool:
    search = SearchSettings(problem.settings.get("search", "nni")).search
    if search not in ("nni", "exact"):
        raise InputError(f'There is no practice in the search "{search}". Use "nni" or "exact".')
    return search == "exact"


class SearchSubject(Subject):
    settings = ("search",)
    taxa = 4, SearchExercise.most_taxa
    sizes = UP_TO_TEN_TAXA
    has_homework = False

    def exercise(self, walk: SearchWalk) -> Exercise:
        """For paper. An exact search that is too long by hand still has its addition and NNI."""
        return PruningExercise(walk) if can_be_done_by_hand(walk) else SearchExercise(walk)

    def exercise_on(self, problem: Problem) -> Exercise:
        if not _is_exact(problem):
            return super().exercise_on(problem)
        check_by_hand(len(problem.data["alignment"]), "taxa", SIZES[0], SIZES[-1])
        settings = SearchSettings(**problem.settings)
        return PruningExercise(SearchWalk(Search.of(problem.data["alignment"], settings)))

    def problem_in(self, walk: Any) -> Problem:
        """Addition and NNI, whatever the search."""
        return replace(super().problem_in(walk), settings={})

    def sizes_for(self, problem: Problem) -> tuple[int, ...]:
        return SIZES if _is_exact(problem) else self.sizes

    def make(self, order: Order, model: Problem) -> Data:
        """Informative sites, most of which favor one tree."""
        if _is_exact(model):
            return {"alignment": for_pruning(order)}
        random, labels = Random(order.seed), animal_names(order)
        groups = list(map(tips_in, inner_splits(random_shape(random, labels, 3)).values()))
        if order.taxa not in TAXA:
            return {"alignment": simulated_alignment(labels, _few_sites(random, order, groups))}
        groups += random.choices(groups, k=2)
        groups += [random.sample(range(order.taxa), 2) for _ in range(order.by_difficulty(0, 1, 3))]
        random.shuffle(groups)
        pairs = (random.sample(range(4), 2) for _ in groups)
        columns = [
            [bases[tip in group] for tip in range(order.taxa)]
            for group, bases in zip(groups, pairs, strict=True)
        ]
        return {"alignment": simulated_alignment(labels, columns)}


SUBJECT = SearchSubject()
