"""One most parsimonious history: a state for every node, and so the changes on every branch."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phylostep.data.exact import Indices, Numbers
from phylostep.data.progress import task
from phylostep.data.tree import Tree
from phylostep.methods.parsimony.patterns import Flags, SitePatterns

MOST_CELLS_AT_ONCE = 1 << 23


@dataclass(frozen=True, eq=False)
class History:
    """The tree's tips are the alignment's first rows, in order."""

    tree: Tree
    patterns: SitePatterns
    states: NDArray[Any]
    """Nodes by patterns. An ambiguous tip takes whichever of its states costs least."""
    pattern_scores: Numbers

    @classmethod
    def traced(
        cls, tree: Tree, patterns: SitePatterns, trace: Callable[[Flags], tuple[Indices, Numbers]]
    ) -> History:
        """`trace` takes what the tips allow, and gives the states and scores of those patterns."""
        n_states = len(patterns.alignment.states)
        states = np.empty((len(tree.parents), len(patterns)), np.min_scalar_type(n_states))
        scores = []
        batch = 1 + MOST_CELLS_AT_ONCE // (len(tree.parents) * n_states)
        with task("Scoring sites", len(patterns)) as advance:
            for first in range(0, len(patterns), batch):
                some = slice(first, first + batch)
                states[:, some], some_scores = trace(patterns.tip_sets(some)[: len(tree.labels)])
                scores.append(some_scores)
                advance(batch)
        return cls(tree, patterns, states, np.concatenate(scores))

    @cached_property
    def changed(self) -> Flags:
        """Branches by patterns; a branch is named by the node below it."""
        return np.asarray(self.states[:-1] != self.states[list(self.tree.parents[:-1])])

    @cached_property
    def measured_tree(self) -> Tree:
        """The tree with each branch as long as its number of changes."""
        changes = [int(self.patterns.weights @ branch) for branch in self.changed]
        return replace(self.tree, lengths=(*changes, None))
