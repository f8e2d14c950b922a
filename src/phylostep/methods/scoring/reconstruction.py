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
# From what the tips allow at some patterns, and the steps between states if those are ordered, to
# the patterns' states and scores.
Trace = Callable[[Flags, Numbers | None], tuple[Indices, Numbers]]


@dataclass(frozen=True, eq=False)
class Reconstruction:
    """The tree's tips are the alignment's first rows, in order."""

    tree: Tree
    patterns: SitePatterns
    states: NDArray[Any]
    """Nodes by patterns. An ambiguous tip takes whichever of its states costs least."""
    pattern_scores: Numbers

    @classmethod
    def traced(cls, tree: Tree, patterns: SitePatterns, trace: Trace) -> Reconstruction:
        n_states = len(patterns.alignment.states)
        states = np.empty((len(tree.parents), len(patterns)), np.min_scalar_type(n_states))
        done, scores = [], []
        batch = 1 + MOST_CELLS_AT_ONCE // (len(tree.parents) * n_states)
        with task("Scoring sites", len(patterns)) as advance:
            for ranks, group in patterns.by_order.items():
                steps = steps_along(ranks) if ranks else None
                for some in np.split(group, range(batch, len(group), batch)):
                    tips = patterns.tip_sets(some)[: len(tree.labels)]
                    states[:, some], some_scores = trace(tips, steps)
                    done.append(some)
                    scores.append(some_scores)
                    advance(len(some))
        return cls(tree, patterns, states, np.concatenate(scores)[np.concatenate(done).argsort()])

    @cached_property
    def changed(self) -> Flags:
        """Branches by patterns; a branch is named by the node below it."""
        return np.asarray(self.states[:-1] != self.states[list(self.tree.parents[:-1])])

    def measured_tree(
        self, costs: Numbers | None = None, step: int = 1, number: Callable[[Any], Number] = int
    ) -> Tree:
        """Each branch as long as its changes cost, times their weights; by default each costs 1.

        An ordered pattern does not go by `costs`: each of its steps costs `step`.
        """
        orders = [(steps_along(r), some) for r, some in self.patterns.by_order.items() if r]
        lengths = []
        for node, parent in enumerate(self.tree.parents[:-1]):
            above, below = self.states[parent], self.states[node]
            each = (above != below).astype(np.intp) if costs is None else costs[above, below]
            for steps, some in orders:
                each[some] = step * steps[above[some], below[some]]
            lengths.append(number(each @ self.patterns.weights))
        return replace(self.tree, lengths=(*lengths, None))
