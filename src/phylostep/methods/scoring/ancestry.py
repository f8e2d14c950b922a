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
from phylostep.data.wording import listed
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE
from phylostep.methods.scoring.given_tree import with_nodes
from phylostep.methods.scoring.reconstruction import Reconstruction
from phylostep.stepping.panels import AlignmentPanel, TreePanel
from phylostep.trees.names import new_node_names
from phylostep.trees.patterns import steps_along

MOST_ROWS = 24
MOST_CHANGES_NAMED = 4
SITES_IN_VIEW = 15
SHORTEST_SHARE = 0.12


def node_names(tree: Tree, alignment: Alignment, symbols: Sequence[str] = ()) -> list[str]:
    """Ancestors keep names of their own. Others get letters that cannot be mistaken for states."""
    inner = range(len(tree.labels), len(tree.parents))
    given = [name_and_support(tree.label(node))[0] for node in inner]
    uses = Counter([*tree.labels, *given])
    own = [name if name[:1].isalpha() and uses[name] == 1 else "" for name in given]
    words = {word for each in alignment.characters for word in each.state_names}
    letters = iter(new_node_names([*uses, *alignment.states, *words, *symbols], own.count("")))
    return [*tree.labels, *(name or next(letters) for name in own)]


@dataclass(frozen=True, eq=False)
class Ancestry:
    reconstruction: Reconstruction
    tree: Tree
    """The reconstruction's, measured."""
    names: Sequence[str]
    length_name: str
    key: str = ""
    """Tells this tree's numbers from those of others in the run."""

    @cached_property
    def alignment(self) -> Alignment:
        """The taxa as given, then the ancestors."""
        patterns, tips = self.reconstruction.patterns, len(self.tree.labels)
        ancestors = self.reconstruction.states[tips:, patterns.pattern_of_site]
        codes: Numbers = np.concatenate([patterns.alignment.codes, ancestors])
        return replace(patterns.alignment, labels=tuple(self.names), codes=codes)

    def without_empty_branches(self) -> Ancestry:
        tips, states = len(self.tree.labels), self.reconstruction.states
        kept = [node for node, length in enumerate(self.tree.lengths) if node < tips or length != 0]
        tree, names = with_nodes(self.tree, kept), [self.names[node] for node in kept]
        reconstruction = replace(self.reconstruction, tree=tree, states=states[kept])
        return replace(self, reconstruction=reconstruction, tree=tree, names=names)

    def _length(self, node: int) -> Number:
        return self.tree.lengths[node] or 0

    @property
    def about_highlights(self) -> str:
        letter = self.reconstruction.patterns.alignment.nouns.letter
        return f"Each highlighted {letter} differs from its parent’s"

    def _change(self, node: int, site: int) -> str:
        """For example "A→G at site 3" or "small→large at size (2 steps, weight 3)"."""
        patterns, states = self.reconstruction.patterns, self.reconstruction.states
        alignment, character = patterns.alignment, patterns.alignment.character(site)
        ends = states[[self.tree.parents[node], node], patterns.pattern_of_site[site]]
        arrow = "→".join(alignment.state_words(site)[state] for state in ends)
        steps = int(steps_along(character.ranks)[tuple(ends)]) if character.ranks else 1
        more = [f"{steps} steps"] if steps > 1 else []
        more += [f"weight {character.weight}"] if character.weight != 1 else []
        return f"{arrow} at {alignment.heading(site)}" + (f" ({', '.join(more)})" if more else "")

    @remembered
    def branch(self, node: int) -> Quantity:
        patterns, parent = self.reconstruction.patterns, self.tree.parents[node]
        sites = np.flatnonzero(self.reconstruction.changed[node][patterns.pattern_of_site])
        changes = [self._change(node, site) for site in sites[:MOST_CHANGES_NAMED]]
        if len(sites) > len(changes):
            changes.append(f"{len(sites) - len(changes):,} more")
        return Quantity(
            f"{self.key}branch:{node}",
            f"{self.length_name}({self.names[parent]},{self.names[node]})",
            self._length(node),
            meaning=listed(changes or [f"its two ends agree at every {patterns.alignment.noun}"]),
            branches=(node,),
        )

    def score(self) -> Quantity:
        branches = self.tree.root
        total = sum(map(self._length, range(branches)))
        added = Sum("sum of the branches", branches, self.branch, total)
        return Quantity.worked(f"{self.key}length", "score", added)

    def panels(self) -> tuple[AlignmentPanel, TreePanel]:
        shortest = SHORTEST_SHARE * float(max(map(self._length, range(self.tree.root)))) or 1
        return self._alignment_panel(), TreePanel(
            self.tree, self.names, branch=self.branch, bold_names=True, shortest=shortest
        )

    def _alignment_panel(self) -> AlignmentPanel:
        tips, nodes, sites = len(self.tree.labels), len(self.names), self.alignment.n_sites
        changed = self.reconstruction.changed
        pattern_of = self.reconstruction.patterns.pattern_of_site

        def counted_by(node: int, site: int) -> Quantity | None:
            is_change = node != self.tree.root and changed[node, pattern_of[site]]
            return self.branch(node) if is_change else None

        changing = np.take(changed.any(axis=0), pattern_of)
        return AlignmentPanel(
            "With ancestors" if nodes <= MOST_ROWS else "Ancestors",
            self.alignment,
            range(0 if nodes <= MOST_ROWS else tips, nodes),
            focus=int(changing.argmax()),
            most_rows=MOST_ROWS,
            most_sites=sites if sites <= MOST_SITES_ONE_BY_ONE else SITES_IN_VIEW,
            counted_by=counted_by,
        )
