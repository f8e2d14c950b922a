"""Neighbor joining by hand, in either notation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from phylostep.calculation.expression import Quantity
from phylostep.data.exact import Number
from phylostep.methods.joining.exercise import JoiningExercise
from phylostep.methods.neighbor_joining.formulas import adjusted_distance
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.mistakes import Mistakes, last_edge_mistakes
from phylostep.methods.neighbor_joining.notation import DIVERGENCES
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.step import Step
from phylostep.teaching.questions import Question


class NeighborJoiningExercise(JoiningExercise):
    walk: NeighborJoiningWalk
    kinds: ClassVar = {
        "divergence": "Divergences and row sums",
        "adjusted": "Adjusted distances",
        "pair": "Picking the pair",
        "branch": "Branch lengths",
        "distance": "New distances",
    }

    def stand_in(self, node: int) -> Number:
        largest = float(self.history.matrix.values.max()) or 1
        return largest / (3 if node < self.history.taxa else 6)

    def own_numbers(self, round_: int) -> Iterator[Number]:
        history, nodes = self.history, self.history.active(round_)
        divergences = history.rule.divergences(history.row_sums(round_, nodes), len(nodes))
        r = dict(zip(nodes.tolist(), divergences, strict=True))
        yield from divergences
        for a, b in self.pairs(round_):
            yield adjusted_distance(history.entry(a, b), r[a], r[b])

    def advice(self, round_: int, kind: str) -> str:
        divides_early = self.walk.notation is DIVERGENCES
        if kind not in (("divergence",) if divides_early else ("adjusted", "branch")):
            return ""
        return f"{self.walk.symbols['L']} is the number of rows in the table of distances."

    def ask(self) -> Iterator[Question]:
        for round_ in range(self.history.rounds):
            yield from self._before_the_pick(round_)
            yield from self._after_the_pick(round_)
        walk, rounds = self.walk, self.history.rounds
        between = walk.distance(*walk.last_pair)
        yield self.number(
            rounds,
            "branch",
            "last edge",
            f"Only {walk.pair_name(walk.last_pair)} is left. How long is the last edge,"
            " which joins them?",
            Quantity.worked("last edge", "the last edge", between),
            self.sheet(walk.last_edge, rounds, picked=True),
            last_edge_mistakes(between.value),
        )

    def _before_the_pick(self, round_: int) -> Iterator[Question]:
        walk, mistakes = self.walk, Mistakes(self.walk, round_)
        sheet = self.sheet(partial(walk.divergences, round_), round_)
        for node in self.history.active(round_).tolist():
            margin, name = walk.margin(round_, node), self.names[node]
            prompt = f"Work out {margin.name}: how far is {name} from all the others?"
            yield self.number(
                round_, "divergence", name, prompt, margin, sheet, mistakes.margin(node)
            )
        sheet = self.sheet(partial(walk.adjusted_distances, round_), round_)
        for pair in self.pairs(round_):
            value, name = walk.criterion(round_, *pair), walk.pair_name(pair)
            prompt = f"Work out {value.name}, the adjusted distance of {name}."
            yield self.number(
                round_, "adjusted", name, prompt, value, sheet, mistakes.criterion(*pair)
            )
        score, symbol = partial(walk.criterion, round_), walk.criterion_symbol
        closest = self.lowest(round_, self.history.entry)
        nearest_zero = self.lowest(round_, lambda a, b: abs(float(score(a, b).value)))
        yield self.pick(
            round_,
            self.sheet(partial(self._picking, round_), round_),
            symbol,
            score,
            f"Join the pair with the lowest {symbol}: the one farthest below zero.",
            mistakes.pick(closest, nearest_zero),
        )

    def _picking(self, round_: int) -> Step:
        """A student who goes by the raw distances clicks among those, and needs a reply."""
        step = self.walk.pick(round_)
        distances, *rest = step.panels
        assert isinstance(distances, MatrixPanel)
        return replace(step, panels=(replace(distances, pickable=True, invites_picks=False), *rest))

    def _after_the_pick(self, round_: int) -> Iterator[Question]:
        walk, mistakes = self.walk, Mistakes(self.walk, round_)
        pair, new = walk.pair(round_), self.history.taxa + round_
        sheet = self.sheet(partial(walk.branches, round_), round_ + 1, picked=True, unknown=pair)
        for node, sibling in (pair, pair[::-1]):
            branch, name = walk.branch(node), self.names[node]
            prompt = (
                f"Work out {branch.name}, the branch from {name} to its new parent"
                f" {self.names[new]}."
            )
            slips = mistakes.branch(node, sibling)
            yield self.number(round_, "branch", name, prompt, branch, sheet, slips)
        sheet = self.sheet(partial(walk.reduce, round_), round_ + 1, picked=True)
        for other in self.others(round_):
            distance, name = walk.distance(new, other), self.names[other]
            prompt = f"Work out {distance.name}, from the new node {self.names[new]} to {name}."
            yield self.number(
                round_, "distance", name, prompt, distance, sheet, mistakes.distance(other)
            )
