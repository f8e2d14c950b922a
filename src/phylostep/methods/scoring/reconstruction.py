"""One most parsimonious history: a state for every node, and so the changes on every branch."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phylostep.data.exact import Indices, Number, Numbers
from phylostep.data.progress import task
from phylostep.data.tree import Tree
from phylostep.trees.patterns import Flags, SitePatterns, steps_along

MOST_CELLS_AT_ONCE = 1 << 23
# From a tree, what its tips allow at some patterns, and what changes cost there, to the patterns'
# states and scores.
Trace = Callable[[Tree, Flags, Any], tuple[Indices, Numbers]]


def fall(tree: Tree, at_root: Indices, state_of: Callable[[int, Indices], Indices]) -> Indices:
    """Nodes by patterns. `state_of` takes a node and its parent's states."""
    states = np.tile(at_root, (len(tree.parents), 1))
    for node in reversed(range(tree.root)):
        states[node] = state_of(node, states[tree.parents[node]])
    return states


@dataclass(frozen=True, eq=False)
class Reconstruction:
    """The tree's tips are the alignment's first rows, in order."""

    tree: Tree
    patterns: SitePatterns
    states: NDArray[Any]
    """Nodes by patterns. An ambiguous tip takes whichever of its states costs least."""
    pattern_scores: Numbers
    costs: Numbers | None
    """Of each change in an unordered pattern; None if each costs 1."""
    step: int
    """The cost of each step in an ordered pattern."""

    @classmethod
    def traced(
        cls,
        tree: Tree,
        patterns: SitePatterns,
        trace: Trace,
        costs: Numbers | None = None,
        step: int = 1,
    ) -> Reconstruction:
        n_states = len(patterns.alignment.states)
        states = np.empty((len(tree.parents), len(patterns)), np.min_scalar_type(n_states))
        scores = np.empty(len(patterns))
        batch = 1 + MOST_CELLS_AT_ONCE // (len(tree.parents) * n_states)
        with task("Scoring sites", len(patterns)) as advance:
            for ranks, group in patterns.by_order.items():
                own_costs = step * steps_along(ranks) if ranks else costs
                for some in np.split(group, range(batch, len(group), batch)):
                    tips = patterns.tip_sets(some)[: len(tree.labels)]
                    states[:, some], scores[some] = trace(tree, tips, own_costs)
                    advance(len(some))
        return cls(tree, patterns, states, scores, costs, step)

    @cached_property
    def changed(self) -> Flags:
        """Branches by patterns; a branch is named by the node below it."""
        return np.asarray(self.states[:-1] != self.states[list(self.tree.parents[:-1])])

    def measured_tree(self, number: Callable[[Any], Number] = int) -> Tree:
        """Each branch as long as its changes cost, times their weights."""
        orders = [(steps_along(r), some) for r, some in self.patterns.by_order.items() if r]
        lengths = []
        for node, parent in enumerate(self.tree.parents[:-1]):
            above, below = self.states[parent], self.states[node]
            each = (
                (above != below).astype(np.intp) if self.costs is None else self.costs[above, below]
            )
            for steps, some in orders:
                each[some] = self.step * steps[above[some], below[some]]
            lengths.append(number(each @ self.patterns.weights))
        return replace(self.tree, lengths=(*lengths, None))
