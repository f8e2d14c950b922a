"""Short simulated alignments to search on by hand."""

from random import Random

from phylostep.methods.parsimony.exercise import SearchExercise
from phylostep.teaching.order import Order
from phylostep.teaching.simulated import animal_names, random_shape, simulated_alignment
from phylostep.teaching.subjects import Data, Problem, Subject
from phylostep.trees.splits import inner_splits, tips_in


class SearchSubject(Subject):
    exercise = SearchExercise
    taxa = 4, SearchExercise.most_taxa
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        """Informative sites, most of which favor one tree."""
        random, labels = Random(order.seed), animal_names(order)
        groups = list(map(tips_in, inner_splits(random_shape(random, labels, 3)).values()))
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
