"""Sankoff's problems are Fitch's, with fewer sites."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from phylostep.methods.fitch.problems import for_scoring
from phylostep.methods.sankoff.exercise import SankoffExercise
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Data, Problem, Subject


class SankoffSubject(Subject):
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        return for_scoring(order, order.by_difficulty(1, 1, 2))

    def exercise(self, walk: Any) -> Exercise:
        return SankoffExercise(walk)

    def problem_in(self, walk: Any) -> Problem:
        problem = super().problem_in(walk)
        return replace(problem, data=problem.data | {"costs": walk.costs.values})


SUBJECT = SankoffSubject()
