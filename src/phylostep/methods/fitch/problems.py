"""Fitch's problems are Sankoff's, with more sites."""

from phylostep.methods.fitch.exercise import FitchExercise
from phylostep.methods.sankoff.problems import for_scoring
from phylostep.teaching.order import TAXA, UP_TO_TEN_TAXA, Order
from phylostep.teaching.subjects import Data, Problem, Subject


class FitchSubject(Subject):
    exercise = FitchExercise
    sizes = UP_TO_TEN_TAXA
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        sites = (1, 3, 5) if order.taxa in TAXA else (1, 2, 3)
        return for_scoring(order, order.by_difficulty(*sites))


SUBJECT = FitchSubject()
