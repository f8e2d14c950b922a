"""Fitch's problems are Sankoff's, with more sites."""

from phylostep.methods.fitch.exercise import FitchExercise
from phylostep.methods.sankoff.problems import for_scoring
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Data, Problem, Subject


class FitchSubject(Subject):
    exercise = FitchExercise
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        return for_scoring(order, order.by_difficulty(1, 3, 5))


SUBJECT = FitchSubject()
