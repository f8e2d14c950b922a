"""Small trees with round lengths, and a few simulated sites: problems for a calculator."""

from dataclasses import replace
from random import Random

from phylostep.methods.likelihood.exercise import MOST_TIPS, LikelihoodExercise
from phylostep.methods.likelihood.lesson import LikelihoodWalk
from phylostep.teaching.order import Order
from phylostep.teaching.simulated import animal_names, random_shape, simulated_alignment
from phylostep.teaching.subjects import Data, Problem, Subject

LENGTHS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)


class LikelihoodSubject(Subject):
    exercise = LikelihoodExercise
    sizes = (3, 4, 5, 6)
    settings = ("model", "kappa", "rates", "frequencies")
    taxa = (2, MOST_TIPS)
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        """Few lengths, so that few chances are needed. Each site has a state twice, and another."""
        random = Random(order.seed)
        tree = random_shape(random, animal_names(order), 2 if order.taxa == 3 else 3)
        kinds = random.sample(LENGTHS, order.by_difficulty(1, 2, 3))
        lengths = [kinds[node % len(kinds)] for node in range(tree.root)]
        random.shuffle(lengths)
        columns: list[list[int]] = []
        while len(columns) < order.by_difficulty(1, 2, 3):
            bases = random.sample(range(4), random.randint(2, 3))
            column = [random.choice(bases) for _ in range(order.taxa)]
            if 1 < len(set(column)) < order.taxa and column not in columns:
                columns.append(column)
        alignment = simulated_alignment(tree.labels, columns)
        return {"tree": replace(tree, lengths=(*lengths, None)), "alignment": alignment}

    def another(self, order: Order, model: Problem) -> Problem:
        """Made-up sites are DNA, so a model for characters is left behind."""
        is_for_characters = model.settings.get("model") == "mk"
        return super().another(order, replace(model, settings={}) if is_for_characters else model)

    def problem_in(self, walk: LikelihoodWalk) -> Problem:
        """On the lengths as they have been dragged."""
        problem = super().problem_in(walk)
        return replace(problem, data=problem.data | {"tree": walk.tree})


SUBJECT = LikelihoodSubject()
