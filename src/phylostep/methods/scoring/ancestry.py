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
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.data.wording import listed
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE, unit_of
from phylostep.methods.scoring.reconstruction import Reconstruction
from phylostep.stepping.panels import AlignmentPanel, TreePanel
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


def collapsed(tree: Tree) -> tuple[Tree, list[int]]:
    """The tree without its inner branches of length zero, and its nodes' old numbers."""
    tips = len(tree.labels)
    kept = [node for node, length in enumerate(tree.lengths) if node < tips or length != 0]
    place = {node: number for number, node in enumerate(kept)} | {NO_PARENT: NO_PARENT}
    for node in reversed(range(tips, tree.root)):
        place.setdefault(node, place[tree.parents[node]])
    parents = tuple(place[tree.parents[node]] for node in kept)
    lengths = tuple(tree.lengths[node] for node in kept)
    names = tuple(map(tree.label, kept[tips:])) if tree.inner_labels else ()
    return Tree(tree.labels, parents, lengths, tree.rooted, names), kept


@dataclass(frozen=True, eq=False)
class Ancestry:
    reconstruction: Reconstruction
    names: Sequence[str]
    key: str = ""
    """Tells this tree's numbers from those of others in the run."""
    costed_tree: Tree | None = None
    """With each branch as long as its changes cost, if they do not all count one."""

    @property
    def tree(self) -> Tree:
        return self.costed_tree or self.reconstruction.measured_tree

    @cached_property
    def alignment(self) -> Alignment:
        """The taxa as given, then the ancestors."""
        patterns, tips = self.reconstruction.patterns, len(self.tree.labels)
        ancestors = self.reconstruction.states[tips:, patterns.pattern_of_site]
        codes: Numbers = np.concatenate([patterns.alignment.codes, ancestors])
        return replace(patterns.alignment, labels=tuple(self.names), codes=codes)

    def without_empty_branches(self) -> Ancestry:
        tree, kept = collapsed(self.tree)
        reconstruction = replace(
            self.reconstruction, tree=tree, states=self.reconstruction.states[kept]
        )
        return replace(
            self, reconstruction=reconstruction, names=[self.names[node] for node in kept]
        )

    def _length(self, node: int) -> Number:
        return self.tree.lengths[node] or 0

    @property
    def about_highlights(self) -> str:
        cell = "letter" if self.reconstruction.patterns.alignment.noun == "site" else "state"
        return f"Each highlighted {cell} differs from its parent’s"

    def _change(self, node: int, site: int) -> str:
        """For example "A→G at site 3" or "small→large at size (2 steps, weight 3)"."""
        patterns = self.reconstruction.patterns
        alignment, character = patterns.alignment, patterns.alignment.character(site)
        ends = self.reconstruction.states[
            [self.tree.parents[node], node], patterns.pattern_of_site[site]
        ]
        arrow = "→".join(alignment.state_words(site)[state] for state in ends)
        steps = int(steps_between(character.ranks)[tuple(ends)]) if character.ranks else 1
        more = [f"{steps} steps"] if steps > 1 else []
        more += [f"weight {character.weight}"] if character.weight != 1 else []
        return f"{arrow} at {alignment.heading(site)}" + (f" ({', '.join(more)})" if more else "")

    @remembered
    def branch(self, node: int) -> Quantity:
        patterns, parent = self.reconstruction.patterns, self.tree.parents[node]
        sites = np.flatnonzero(self.reconstruction.changed[node][patterns.pattern_of_site])
        changes = [self._change(node, site) for site in sites[:4]]
        changes += [f"{len(sites) - 4:,} more"] * (len(sites) > 4)
        symbol = "cost" if self.costed_tree else f"{unit_of(patterns.alignment)}s"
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
        reconstruction, tips = self.reconstruction, len(self.tree.labels)
        nodes, sites = len(self.names), self.alignment.n_sites

        def counted_by(node: int, site: int) -> Quantity | None:
            pattern = reconstruction.patterns.pattern_of_site[site]
            if node == self.tree.root or not reconstruction.changed[node, pattern]:
                return None
            return self.branch(node)

        changing = np.take(
            reconstruction.changed.any(axis=0), reconstruction.patterns.pattern_of_site
        )
        return AlignmentPanel(
            "With ancestors" if nodes <= MOST_ROWS else "Ancestors",
            self.alignment,
            range(0 if nodes <= MOST_ROWS else tips, nodes),
            focus=int(changing.argmax()),
            most_rows=MOST_ROWS,
            most_sites=sites if sites <= MOST_SITES_ONE_BY_ONE else SITES_IN_VIEW,
            counted_by=counted_by,
        )
