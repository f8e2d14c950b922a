"""The steps of Sankoff's method: a cost for every state on the way up, and one state going down."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Expression, Phrase, Quantity, Sum, Term
from phylostep.calculation.memory import remembered
from phylostep.calculation.number_style import FLOAT_NOISE, NumberStyle, places_needed
from phylostep.calculation.worked_line import MOST_TERMS_WRITTEN
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices, Number, Numbers
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.methods.sankoff import formulas
from phylostep.methods.sankoff.costs import NUCLEOTIDE_PRESETS, Costs, preset, presets_for
from phylostep.methods.sankoff.engine import reconstruct, rise
from phylostep.methods.scoring.columns import Columns
from phylostep.methods.scoring.reconstruction import Reconstruction
from phylostep.methods.scoring.walk import ScoringWalk
from phylostep.stepping.method import Choices, Recipe
from phylostep.stepping.panels import Mark, MatrixPanel, Note
from phylostep.stepping.step import Prose
from phylostep.stepping.walk import Switch

MOST_STATES_WRITTEN = 5


@dataclass(frozen=True)
class Preset(Choices):
    preset: str = ""
    """Empty where the costs are a table of the user's."""


class SankoffWalk(ScoringWalk):
    title = "Sankoff parsimony"
    patterns_in_view = 5
    score_type = float

    def __init__(self, tree: Tree, columns: Columns, costs: Costs) -> None:
        super().__init__(tree, columns, "cost")
        self.costs = costs
        self.has_own_tables = self.alignment.is_named or self.alignment.n_ordered > 0
        if costs.units_in_one is None:
            largest = float(costs.units[np.isfinite(costs.units)].max())
            self.style = NumberStyle(3, FLOAT_NOISE * largest, False, False, 1)
        else:
            places = places_needed(costs.number(1))
            self.style = NumberStyle(places or 2, is_exact=places is None, whole_digits=1)
        if self.alignment.n_ordered:
            self.notes += (
                "A step costs 1. The costs that you choose are for unordered characters.",
            )
        if not tree.rooted and (costs.units != costs.units.T).any():
            note = "These costs depend on a change’s direction, so the score depends on the root."
            self.notes += (f"{note} The tree is read as rooted at {self.names[-1]}.",)
        impossible = columns.patterns.first_sites[np.isinf(self.reconstruction.pattern_scores)]
        if len(impossible):
            site = self.alignment.spoken(impossible[0])
            raise InputError(
                f"{site[0].upper()}{site[1:]} cannot arise on this tree "
                "without a change whose cost is infinite. Allow more kinds of change."
            )

    @property
    def recipe(self) -> Recipe:
        table = {} if self.costs.name else {"costs": self.costs.values}
        inputs = {"tree": self.tree, "alignment": self.alignment, **table}
        return Recipe("sankoff", inputs, choices=Preset(self.costs.name))

    def with_choices(self, choices: Preset) -> Self:
        return self.with_setting("costs", choices.preset) if choices.preset else self

    @property
    def switches(self) -> tuple[Switch, ...]:
        presets = presets_for(self.alignment)
        if not self.costs.name or len(presets) == 1:
            return ()
        label = "Costs if unordered" if self.alignment.n_ordered else "Costs"
        return (Switch("costs", label, self.costs.name, presets),)

    def with_setting(self, name: str, value: Any) -> Self:
        if name != "costs":
            return super().with_setting(name, value)
        return type(self)(self.tree, self.columns, preset(value, self.alignment))

    @cached_property
    def reconstruction(self) -> Reconstruction:
        return reconstruct(self.tree, self.columns.patterns, self.costs.units, self.costs.one)

    @remembered
    def states_at(self, column: int) -> tuple[str, ...]:
        """With unequal costs, the cheapest way may lead through any state."""
        if self.costs.are_equal or self.columns.is_ordered(column):
            return self.columns.own_words(column)
        return self.columns.words(column)

    @remembered
    def units_at(self, column: int) -> Numbers:
        units, count = self.costs.units, len(self.states_at(column))
        if self.columns.is_ordered(column):
            units = self.columns.steps(column) * self.costs.one
        return units[:count, :count]

    def rise_at(self, column: int) -> Numbers:
        """Nodes by states."""
        units = self.units_at(column)
        vectors = rise(self.tree, self.columns.tip_sets(column)[:, : len(units)], units)
        return np.array(vectors)[:, :, 0]

    @remembered
    def as_number(self, score: float) -> Number:
        return self.costs.number(score)

    def change_cost(self, column: int, start: int, end: int) -> Quantity:
        """Without names or an order, all columns share the first one's table."""
        return self._change_cost(column if self.has_own_tables else 0, start, end)

    @remembered
    def _change_cost(self, column: int, start: int, end: int) -> Quantity:
        above, below = self.states_at(column)[start], self.states_at(column)[end]
        cost = self.as_number(self.units_at(column)[start, end])
        meaning = f"the cost of a parent with {above} having a child with {below}"
        return Quantity(f"c:{column}:{start}:{end}", f"c({above},{below})", cost, meaning=meaning)

    def _worth_writing(self, column: int, costs: Numbers | list[float]) -> list[int]:
        """All of a few states. Of many, the cheapest and those that leaves have at this site."""
        if len(costs) <= MOST_STATES_WRITTEN:
            return list(range(len(costs)))
        counts = self.columns.state_counts(column)
        cheapest, *rest = map(int, np.lexsort((counts[: len(costs)] == 0, np.array(costs))))
        return sorted([cheapest, *(state for state in rest if counts[state])][:MOST_STATES_WRITTEN])

    def tables(self, column: int | None) -> tuple[MatrixPanel]:
        """Its rows are numbered after the tree's nodes, so that neither is marked for the other."""
        shown = column or 0
        first, letters, units = len(self.names), self.states_at(shown), self.units_at(shown)
        states = np.arange(len(letters))[:MOST_STATES_WRITTEN]
        if column is not None:
            counts = self.columns.state_counts(column)
            states = np.array(self._worth_writing(column, -counts[: len(letters)]))

        def values(rows: Indices, columns: Indices) -> Numbers:
            return units[np.ix_(rows - first, columns - first)] / self.costs.one

        def cell(start: int, end: int) -> Quantity:
            return self.change_cost(shown, start - first, end - first)

        title = "Costs" if len(states) == len(letters) else "Some costs"
        if self.has_own_tables:
            title += f" for {self.columns.name(shown)}"
        return (MatrixPanel(title, "c", first + states, [*self.names, *letters], cell, values),)

    @remembered
    def cost(self, column: int, node: int, state: int) -> Quantity:
        name, letter = self.names[node], self.states_at(column)[state]
        value = self.as_number(self.risen_at(column)[node, state])
        if node < self.tips:
            return Quantity(f"leaf:{column}:{node}:{state}", f"S({name},{letter})", value)

        def added() -> Term:
            ways = [self._way(column, state, child) for child in self.tree.children[node]]
            if len(ways) > MOST_TERMS_WRITTEN:
                return Sum("sum of the cheapest ways", len(ways), ways.__getitem__, value)
            return formulas.state_cost(ways)

        return Quantity(f"S:{column}:{node}:{state}", f"S({name},{letter})", value, added)

    def _way(self, column: int, state: int, child: int) -> Phrase:
        """Of the child's states, the impossible and the dearest are left out."""
        below = self.risen_at(column)[child].tolist()
        totals = list(formulas.routes(self.units_at(column)[state].tolist(), below))
        cheapest = self._worth_writing(column, totals)
        ends = [end for end in cheapest if math.isfinite(totals[end])] or cheapest[:1]
        change_costs = [self.change_cost(column, state, end) for end in ends]
        routes = formulas.routes(change_costs, [self.cost(column, child, end) for end in ends])
        return Phrase(f"cheapest way to {self.names[child]}", formulas.least(routes))

    def leaf(self, column: int, tip: int) -> Quantity:
        letters = self.states_at(column)
        allowed = [letters[state] for state in np.flatnonzero(self.risen_at(column)[tip] == 0)]
        meaning = f"it costs 0 for {listed(allowed)}"
        if len(allowed) < len(letters):
            meaning += ", and ∞ for any other state"
        key, name = f"leaf:{column}:{tip}", f"state({self.names[tip]})"
        return Quantity(key, name, 0, meaning=meaning, text=self.symbol(column, tip))

    def change_score(self, column: int, start: int, end: int) -> tuple[Number, str]:
        cost = self.change_cost(column, start, end)
        return cost.value, f"this change costs {cost.written(self.style)}"

    def _vector(self, column: int, node: int) -> dict[int, Quantity]:
        states = self._worth_writing(column, self.risen_at(column)[node])
        return {state: self.cost(column, node, state) for state in states}

    def site_arithmetic(self, column: int) -> Expression:
        least = formulas.least(self._vector(column, self.tree.root).values())
        return Phrase("the lowest cost at the root", least)

    def _note(self, column: int, node: int, cells: dict[int, Quantity]) -> Note:
        letters = self.states_at(column)
        return Note(node, tuple(cells.values()), tuple(letters[state] for state in cells))

    def risen(self, column: int, node: int) -> Note:
        return self._note(column, node, self._vector(column, node))

    def fallen(self, column: int, node: int) -> Note:
        state = self.state(column, node)
        is_roomy = self.falls_node_by_node or node == self.tree.root
        cells = self._vector(column, node) if is_roomy else {}
        return self._note(column, node, cells | {state: self.cost(column, node, state)})

    def marks(self, column: int, risen: Sequence[int], fallen: Sequence[int]) -> dict[str, Mark]:
        return {self.cost(column, node, self.state(column, node)).key: "chosen" for node in fallen}

    def introduction(self) -> Prose:
        noun, states = self.alignment.noun, self.alignment.states
        said = f"We find the least that this tree’s changes can cost, {noun} by {noun}. "
        said += "The table gives the cost from a parent’s state (row) to its child’s (column)."
        if self.costs.name in NUCLEOTIDE_PRESETS:
            said += f" A↔G and C↔{states[3]} are transitions; the rest are transversions."
        return (said,)

    def about_leaves(self, column: int) -> str:
        return (
            "A leaf’s state is known: it costs 0, and any other is impossible. For each ancestor "
            "we will ask what every state would cost."
        )

    def explain_rise(self, column: int, nodes: Sequence[int]) -> tuple[Prose, Quantity]:
        node = nodes[-1]
        state, example = next(iter(self._vector(column, node).items()))
        name, letter = self.names[node], self.states_at(column)[state]
        prose: Prose = (
            f"Suppose {name} has {letter}. For each of {self.children_of(node)}, take the "
            "cheapest way there: the cost of a change plus the child’s own cost. Together they "
            "come to ",
            example,
            ". Every other state is worked out the same way.",
        )
        if len(self.states_at(column)) > MOST_STATES_WRITTEN:
            prose += (" Only the states that matter here are shown.",)
        return prose, example

    def explain_fall(self, column: int, nodes: Sequence[int]) -> tuple[Prose, Quantity]:
        node = nodes[0]
        name, letter = self.names[node], self.letter(column, node)
        if node == self.tree.root:
            vector, lowest = self.risen_at(column)[node], self.site_score(column)
            tied = [self.states_at(column)[s] for s in np.flatnonzero(vector == vector.min())]
            why = f"So {name} takes {letter}"
            if len(tied) > 1:
                why = f"{listed(tied)} tie; we take {letter}"
            return (f"The lowest cost at the root {name} is ", lowest, f". {why}."), lowest
        parent = self.tree.parents[node]
        above = self.letter(column, parent)
        way = Quantity.worked(
            f"way:{column}:{node}",
            f"from {above} at {self.names[parent]}",
            self._way(column, self.state(column, parent), node),
        )
        if len(nodes) > 1:
            said = "Each ancestor takes the state at the end of the cheapest way from its parent’s."
            return (said,), way
        said = f"{self.names[parent]} has {above}. From there the cheapest way to {name} costs "
        return (said, way, f" and ends in {letter}, so {name} takes {letter}."), way
