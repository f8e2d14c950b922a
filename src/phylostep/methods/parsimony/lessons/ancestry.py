"""A finished tree with its ancestors' sequences, and its branches as long as their changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from phylostep.calculation.expression import Quantity, Sum
from phylostep.calculation.memory import remembered
from phylostep.data.alignment import Alignment
from phylostep.data.exact import Number, Numbers
from phylostep.data.inner_labels import name_and_support
from phylostep.data.tree import Tree
from phylostep.methods.parsimony.costs import Costs
from phylostep.methods.parsimony.history import History
from phylostep.methods.parsimony.lessons.columns import MOST_SITES_ONE_BY_ONE, unit_of
from phylostep.methods.parsimony.summaries import collapsed
from phylostep.stepping.panels import AlignmentPanel, TreePanel
from phylostep.stepping.wording import listed
from phylostep.trees.names import new_node_names
from phylostep.trees.patterns import steps_between

MOST_ROWS = 24
SITES_IN_VIEW = 15
SHORTEST_SHARE = 0.12


def node_names(tree: Tree, alignment: Alignment) -> list[str]:
    """Ancestors keep names of their own. Others get letters that cannot be mistaken for states."""
    inner = range(len(tree.labels), len(tree.parents))
    given = [name_and_support(tree.label(node))[0] for node in inner]
    uses = Counter([*tree.labels, *given])
    own = [name if name[:1].isalpha() and uses[name] == 1 else "" for name in given]
    words = {word for each in alignment.characters for word in each.state_names}
    letters = iter(new_node_names([*uses, *alignment.states, *words], own.count("")))
    return [*tree.labels, *(name or next(letters) for name in own)]


@dataclass(frozen=True, eq=False)
class Ancestry:
    history: History
    names: Sequence[str]
    key: str = ""
    """Tells this tree's numbers from those of others in the run."""
    costs: Costs | None = None
    """If given, a branch is as long as its changes cost."""

    @cached_property
    def tree(self) -> Tree:
        history, costs = self.history, self.costs
        if costs is None:
            return history.measured_tree
        each = (history.branch_costs(n, costs.units, costs.one) for n in range(history.tree.root))
        lengths = [costs.number(float(units @ history.patterns.weights)) for units in each]
        return replace(history.tree, lengths=(*lengths, None))

    @cached_property
    def alignment(self) -> Alignment:
        """The taxa as given, then the ancestors."""
        patterns, tips = self.history.patterns, len(self.tree.labels)
        ancestors = self.history.states[tips:, patterns.pattern_of_site]
        codes: Numbers = np.concatenate([patterns.alignment.codes, ancestors])
        return replace(patterns.alignment, labels=tuple(self.names), codes=codes)

    def without_empty_branches(self) -> Ancestry:
        tree, kept = collapsed(self.tree)
        history = replace(self.history, tree=tree, states=self.history.states[kept])
        return replace(self, history=history, names=[self.names[node] for node in kept])

    def _length(self, node: int) -> Number:
        return self.tree.lengths[node] or 0

    @property
    def about_highlights(self) -> str:
        cell = "letter" if self.history.patterns.alignment.noun == "site" else "state"
        return f"Each highlighted {cell} differs from its parent’s"

    def _change(self, node: int, site: int) -> str:
        """For example "A→G at site 3" or "small→large at size (2 steps, weight 3)"."""
        patterns = self.history.patterns
        alignment, character = patterns.alignment, patterns.alignment.character(site)
        ends = self.history.states[[self.tree.parents[node], node], patterns.pattern_of_site[site]]
        arrow = "→".join(alignment.state_words(site)[state] for state in ends)
        steps = int(steps_between(character.ranks)[tuple(ends)]) if character.ranks else 1
        more = [f"{steps} steps"] if steps > 1 else []
        more += [f"weight {character.weight}"] if character.weight != 1 else []
        return f"{arrow} at {alignment.heading(site)}" + (f" ({', '.join(more)})" if more else "")

    @remembered
    def branch(self, node: int) -> Quantity:
        patterns, parent = self.history.patterns, self.tree.parents[node]
        sites = np.flatnonzero(self.history.changed[node][patterns.pattern_of_site])
        changes = [self._change(node, site) for site in sites[:4]]
        changes += [f"{len(sites) - 4:,} more"] * (len(sites) > 4)
        symbol = "cost" if self.costs else f"{unit_of(patterns.alignment)}s"
        return Quantity(
            f"{self.key}branch:{node}",
            f"{symbol}({self.names[parent]},{self.names[node]})",
            self._length(node),
            meaning=listed(changes or [f"its two ends agree at every {patterns.alignment.noun}"]),
            branches=(node,),
        )

    def score(self) -> Quantity:
        branches = self.tree.root
        total = sum(map(self._length, range(branches)))
        added = Sum("sum of the branches", branches, self.branch, total)
        return Quantity.worked(f"{self.key}length", "score", added)

    def tree_panel(self) -> TreePanel:
        shortest = SHORTEST_SHARE * float(max(map(self._length, range(self.tree.root)))) or 1
        return TreePanel(
            self.tree, self.names, branch=self.branch, bold_names=True, shortest=shortest
        )

    def alignment_panel(self) -> AlignmentPanel:
        history, tips = self.history, len(self.tree.labels)
        nodes, sites = len(self.names), self.alignment.n_sites

        def counted_by(node: int, site: int) -> Quantity | None:
            pattern = history.patterns.pattern_of_site[site]
            if node == self.tree.root or not history.changed[node, pattern]:
                return None
            return self.branch(node)

        changing = np.take(history.changed.any(axis=0), history.patterns.pattern_of_site)
        return AlignmentPanel(
            "With ancestors" if nodes <= MOST_ROWS else "Ancestors",
            self.alignment,
            range(0 if nodes <= MOST_ROWS else tips, nodes),
            focus=int(changing.argmax()),
            most_rows=MOST_ROWS,
            most_sites=sites if sites <= MOST_SITES_ONE_BY_ONE else SITES_IN_VIEW,
            counted_by=counted_by,
        )
