"""Sankoff's method by hand."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from phylostep.data.wording import listed
from phylostep.methods.sankoff import formulas
from phylostep.methods.sankoff.lesson import MOST_STATES_WRITTEN, SankoffWalk
from phylostep.methods.scoring.exercise import ScoringExercise, SiteBlanks
from phylostep.teaching.exercise import check_by_hand
from phylostep.teaching.questions import Mistake, MistakesOnDemand, NumberQuestion
from phylostep.teaching.sheet import Blank, SheetTable
from phylostep.teaching.sheet_parts import matrix_table

ABOUT_WAYS = (
    "A way is the cost of changing to some state, from the table, plus the child's own cost for"
    " that state. A leaf costs 0 for the state it has, and can have no other."
)
EACH_CHILD = "Add the cheapest way to each child."
BOTH_COSTS = "Each way is the cost of the change plus the child's own cost."


class SankoffExercise(ScoringExercise):
    walk: SankoffWalk
    kinds: ClassVar = {
        "cost": "Costs at ancestors",
        "score": "Scores",
        "state": "Ancestors' states",
    }
    root_rule = "The root takes a state whose cost is lowest."
    state_rule = (
        "Add the cost of changing from the parent's state to each of its own costs, and"
        " take the lowest."
    )

    @property
    def task(self) -> str:
        return (
            "Find the lowest cost of this tree; c is the cost of a change from a row’s state to a"
            f" column’s. At each {self.noun}, a leaf costs 0 for its own state and ∞ for any other."
            " Going up the tree, an ancestor’s cost S for a state is the sum of the cheapest ways"
            " to its children, each way being a change plus the child’s own cost."
            f" The {self.noun} costs the least of the root’s costs."
        )

    def costs(self) -> Iterator[SheetTable]:
        """One table for all the characters that have the same states and order."""
        alike: dict[object, list[int]] = {}
        for site in self.sites:
            kind = self.walk.states_at(site), self.alignment.character(site).ranks
            alike.setdefault(kind, []).append(site)
        for sites in alike.values():
            (panel,) = self.walk.tables(sites[0])
            numbers = listed([str(self.alignment.number(site)) for site in sites], len(sites))
            title = f"Costs for {numbers}" if len(alike) > 1 else "Costs"
            yield matrix_table(replace(panel, title=title))

    def tables(self, sites: Sequence[SiteBlanks]) -> Iterator[SheetTable]:
        for site, (rising, score, falling) in enumerate(sites):
            title, top = self.site_title(site), ["S", *self.walk.states_at(site)]
            rows = [(self.names[node], *row) for node, row in zip(self.up, rising, strict=True)]
            yield SheetTable(title, [top, *rows])
            top = ["cost", *(self.names[node] for node in self.down)]
            yield SheetTable(f"{title}: its cost and states", [top, [score, *falling]])

    def check_site(self, site: int) -> None:
        check_by_hand(len(self.walk.states_at(site)), "states", 1, MOST_STATES_WRITTEN)

    def rising(self, site: int, node: int) -> list[Blank]:
        return [self._cost(site, node, state) for state in range(len(self.walk.states_at(site)))]

    def _cost(self, site: int, node: int, state: int) -> Blank:
        cost, name = self.walk.cost(site, node, state), self.names[node]
        if not math.isfinite(cost.value):
            return Blank(cost.written(self.walk.style))
        letter = self.walk.states_at(site)[state]
        question = NumberQuestion(
            name=f"site {site + 1}, cost, {name}, {letter}",
            kind="cost",
            prompt=(
                f"Work out {cost.name}: if {name} has {letter}, what is the least"
                " that all below it can cost?"
            ),
            screen=self.rising_screen(site, node),
            group=(site, node),
            quantity=cost,
            style=self.walk.style,
            advice=ABOUT_WAYS,
            mistakes=MistakesOnDemand(self._cost_mistakes(site, node, state)),
        )
        return Blank.of(question)

    def _cost_mistakes(self, site: int, node: int, state: int) -> Iterator[Mistake]:
        walk, changes = self.walk, self.walk.units_at(site)[state]
        below = walk.risen_at(site)[self.tree.children[node]]
        ways = [formulas.least(formulas.routes(changes, child)) for child in below]

        def mistake(name: str, units: list[float], cause: str, remedy: str = BOTH_COSTS) -> Mistake:
            answers = [walk.as_number(each) for each in units if math.isfinite(each)]
            return Mistake(name, answers, cause, remedy)

        of_children, of_changes = below.min(axis=1).sum(), changes[below.argmin(axis=1)].sum()
        yield mistake("one child", ways, "counted only one child", EACH_CHILD)
        yield mistake("forgets the change", [of_children], "left out the cost of changing")
        yield mistake("forgets the child", [of_changes], "left out the children's own costs")

    def score_mistakes(self, site: int) -> Iterator[Mistake]:
        if math.isfinite(total := self.walk.risen_at(site)[self.tree.root].sum()):
            cause = "added up the root's costs"
            remedy = "The root has just one state, so take the lowest."
            yield Mistake("adds the root's costs", [self.walk.as_number(total)], cause, remedy)

    def right_states(self, site: int, node: int, above: int | None) -> list[int]:
        totals = self.walk.risen_at(site)[node]
        if above is not None:
            totals = np.array(list(formulas.routes(self.walk.units_at(site)[above], totals)))
        lowest = (totals <= totals.min() + self.walk.style.noise).nonzero()[0].tolist()
        return sorted(lowest, key=lambda state: state != above)
