"""Short sequences that leave all three trees in doubt."""

from random import Random

from phylostep.methods.bayesian.exercise import BayesianExercise, ByHand
from phylostep.methods.bayesian.settings import BayesianSettings
from phylostep.methods.bayesian.target import Posterior
from phylostep.substitution.settings import RANGES
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.order import Order, tries
from phylostep.teaching.simulated import animal_names, simulated_alignment
from phylostep.teaching.subjects import Data, Problem, Subject


def _site(random: Random, taxa: int, changed: list[int]) -> list[int]:
    usual, other = random.sample(range(4), 2)
    return [other if taxon in changed else usual for taxon in range(taxa)]


def _by_hand(problem: Problem) -> ByHand:
    return ByHand(Posterior.of(problem.data["alignment"], BayesianSettings(**problem.settings)))


class BayesianSubject(Subject):
    exercise = BayesianExercise
    settings = ("model", *RANGES, "seed", "mean_length", "prior_only")
    has_homework = False

    def exercise_on(self, problem: Problem) -> Exercise:
        return BayesianExercise(_by_hand(problem))

    def another(self, order: Order, model: Problem) -> Problem:
        """The last problem's model may not suit DNA, and makes no difference to the arithmetic."""
        return Problem(model.method, self.make(order, model))

    def make(self, order: Order, model: Problem) -> Data:
        random = Random(order.seed)
        for _ in tries(order):
            pairs = [[0, partner] for partner in (1, 2, 3, *random.sample((1, 2, 3), 1))]
            singles = [[random.randrange(order.taxa)] for _ in range(random.randint(4, 9))]
            changes = pairs + singles + [[]] * random.randint(4, 8)
            random.shuffle(changes)
            columns = [_site(random, order.taxa, changed) for changed in changes]
            data = {"alignment": simulated_alignment(animal_names(order), columns)}
            sizes = {each.value for each in _by_hand(Problem(model.method, data)).likelihoods}
            if len(sizes - {1}) == 3 and min(sizes) > 0.25:
                break
        return data


SUBJECT = BayesianSubject()
