"""Sankoff's method by hand."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from phylostep.methods.sankoff import formulas
from phylostep.methods.sankoff.lesson import MOST_STATES_WRITTEN, SankoffWalk
from phylostep.methods.scoring.exercise import ScoringExercise
from phylostep.stepping.panels import Note
from phylostep.teaching.exercise import check_by_hand
from phylostep.teaching.questions import Mistake, NumberQuestion, Question

ABOUT_WAYS = (
    "A way is the cost of changing to some state, from the table, plus the child's own cost for"
    " that state. A leaf costs 0 for the state it has, and can have no other."
)
BOTH_COSTS = "Each way is the cost of the change plus the child's own cost."


class SankoffExercise(ScoringExercise):
    walk: SankoffWalk
    kinds: ClassVar = {
        "cost": "Costs at ancestors",
        "score": "Scores",
        "state": "Ancestors' states",
    }

    def ask(self) -> Iterator[Question]:
        for site in range(len(self.walk.columns)):
            check_by_hand(len(self.walk.states_at(site)), "states", 1, MOST_STATES_WRITTEN)
        return super().ask()

    def risen(self, site: int, node: int) -> Note:
        return self.walk.risen(site, node)

    def rising(self, site: int, node: int) -> Iterator[Question]:
        for state, letter in enumerate(self.walk.states_at(site)):
            cost, name = self.walk.cost(site, node, state), self.names[node]
            if math.isfinite(cost.value):
                yield NumberQuestion(
                    name=f"site {site + 1}, cost, {name}, {letter}",
                    kind="cost",
                    prompt=(
                        f"Work out {cost.name}: if {name} has {letter}, what is the least"
                        " that all below it can cost?"
                    ),
                    sheet=self.rising_sheet(site, node),
                    group=(site, node),
                    quantity=cost,
                    style=self.walk.style,
                    advice=ABOUT_WAYS,
                    mistakes=tuple(self._cost_mistakes(site, node, state)),
                )

    def _cost_mistakes(self, site: int, node: int, state: int) -> Iterator[Mistake]:
        walk, changes = self.walk, self.walk.units_at(site)[state]
        below = walk.risen_at(site)[self.tree.children[node]]
        ways = [formulas.least(formulas.routes(changes, child)) for child in below]
        for name, units, cause, remedy in (
            ("one child", ways, "counted only one child", "Add the cheapest way to each child."),
            (
                "forgets the change",
                [below.min(axis=1).sum()],
                "left out the cost of changing",
                BOTH_COSTS,
            ),
            (
                "forgets the child",
                [changes[below.argmin(axis=1)].sum()],
                "left out the children's own costs",
                BOTH_COSTS,
            ),
        ):
            answers = [walk.as_number(each) for each in units if math.isfinite(each)]
            yield Mistake(name, answers, cause, remedy)

    def score_mistakes(self, site: int) -> Iterator[Mistake]:
        vector = self.walk.risen_at(site)[self.tree.root]
        if np.isfinite(vector).all():
            remedy = "The root has just one state, so take the lowest."
            yield Mistake(
                "adds the root's costs",
                [self.walk.as_number(vector.sum())],
                "added up the root's costs",
                remedy,
            )

    def right_states(self, site: int, node: int, above: int | None) -> list[int]:
        totals = self.walk.risen_at(site)[node]
        if above is not None:
            totals = np.array(list(formulas.routes(self.walk.units_at(site)[above], totals)))
        lowest = (totals <= totals.min() + self.walk.style.noise).nonzero()[0].tolist()
        return sorted(lowest, key=lambda state: state != above)

    def state_rule(self, is_root: bool, is_ordered: bool = False) -> str:
        if is_root:
            return "The root takes a state whose cost is lowest."
        return (
            "Add the cost of changing from the parent's state to each of its own costs, and"
            " take the lowest."
        )
