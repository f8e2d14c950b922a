"""Where characters change on a tree: one shortest history, and what each change in it is."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.data.tree import Tree
from phylostep.methods.sankoff.engine import rise
from phylostep.methods.sankoff.formulas import node_state
from phylostep.methods.scoring.reconstruction import fall
from phylostep.trees.patterns import Flags, SitePatterns, steps_along

Kind = Literal["shared derived", "unique", "homoplasy", "undirected"]


def outgroup_of(tree: Tree) -> int | None:
    """The one tip that hangs from the root, if there is just one."""
    tips = [child for child in tree.children[-1] if child < len(tree.labels)]
    return tips[0] if tree.rooted and len(tips) == 1 else None


def _at_root(tree: Tree, cheapest: Flags, tips: Flags) -> Flags:
    """States by patterns: of the cheapest, the outgroup's if it has any."""
    if (outgroup := outgroup_of(tree)) is None:
        return cheapest
    shared = cheapest & tips[outgroup]
    return np.asarray(np.where(shared.any(axis=0), shared, cheapest))


def _certain(tree: Tree, vectors: list[Numbers], costs: Numbers, at_root: Flags) -> Flags:
    """Branches by patterns: whether every shortest history has the same states at its ends."""
    possible = {tree.root: at_root}
    certain = np.empty((tree.root, at_root.shape[1]), dtype=bool)
    for node in reversed(range(tree.root)):
        routes = costs[:, :, None] + vectors[node]
        ends = (routes == routes.min(axis=1, keepdims=True)) & possible[tree.parents[node]][:, None]
        possible[node], certain[node] = ends.any(axis=0), ends.sum(axis=(0, 1)) == 1
    return certain


def _arrivals(ranks: tuple[int, ...], n_states: int) -> Flags:
    """From one state to another, the states that are arrived at, those on the way included."""
    if not ranks:
        same = np.eye(n_states, dtype=bool)
        return ~same[:, :, None] & same
    steps = steps_along(ranks)
    is_on_the_way = steps[:, None, :] + steps[None, :, :] == steps[:, :, None]
    return np.asarray(is_on_the_way & (steps[:, None, :] > 0))


@dataclass(frozen=True, eq=False)
class ChangeMap:
    """The arrays are of nodes, or the branches above them, by patterns."""

    tree: Tree
    patterns: SitePatterns
    states: Indices
    """Where there is a choice, a change is put as late as it can be."""
    steps: Indices
    """For each pattern, unweighted."""
    is_certain: Flags
    is_repeated: Flags
    """Whether the change leads to a state that arises elsewhere too, or that the root had."""

    @classmethod
    def on(cls, tree: Tree, patterns: SitePatterns) -> "ChangeMap":
        shape, n_states = (tree.root, len(patterns)), len(patterns.alignment.states)
        states = np.empty((len(tree.parents), len(patterns)), dtype=np.intp)
        steps = np.empty(len(patterns), dtype=np.intp)
        changes = cls(tree, patterns, states, steps, np.empty(shape, bool), np.empty(shape, bool))
        for ranks, some in patterns.by_order.items():
            costs = steps_along(ranks) if ranks else 1 - np.eye(n_states)
            changes._trace(some, costs, _arrivals(ranks, n_states))
        return changes

    @property
    def trusts_outgroup(self) -> bool:
        """An outgroup is chosen to show traits' ancestral states, but its sequence has evolved."""
        return self.patterns.alignment.kind == "morphology"

    def _trace(self, some: Indices, costs: Numbers, arrivals: Flags) -> None:
        tree, tips = self.tree, self.patterns.tip_sets(some)
        vectors = rise(tree, tips, costs)
        cheapest = vectors[-1] == vectors[-1].min(axis=0)
        at_root = _at_root(tree, cheapest, tips)
        states = fall(tree, at_root.argmax(axis=0), lambda n, up: node_state(costs, vectors[n], up))
        self.states[:, some], self.steps[some] = states, vectors[-1].min(axis=0)
        possible = at_root if self.trusts_outgroup else cheapest
        self.is_certain[:, some] = _certain(tree, vectors, costs, possible)
        arrived = arrivals[states[list(tree.parents[:-1])], states[:-1]]
        origins = arrived.sum(axis=0) + np.eye(len(costs), dtype=int)[states[-1]]
        self.is_repeated[:, some] = (arrived & (origins > 1)).any(axis=2)

    def sites_on(self, branch: int) -> list[int]:
        differs = self.states[branch] != self.states[self.tree.parents[branch]]
        return list(np.flatnonzero(differs[self.patterns.pattern_of_site]).tolist())

    def branches_of(self, site: int) -> list[int]:
        states = self.states[:, self.patterns.pattern_of_site[site]]
        return list(np.flatnonzero(states[:-1] != states[list(self.tree.parents[:-1])]).tolist())

    def ends(self, branch: int, site: int) -> tuple[str, str]:
        """The states above and below, in words."""
        words = self.patterns.alignment.state_words(site)
        states = self.states[:, self.patterns.pattern_of_site[site]]
        return words[states[self.tree.parents[branch]]], words[states[branch]]

    def is_sure(self, branch: int, site: int) -> bool:
        return bool(self.is_certain[branch, self.patterns.pattern_of_site[site]])

    def kind(self, branch: int, site: int) -> Kind:
        """Without a root nothing is derived, and only a whole character can show homoplasy."""
        pattern = self.patterns.pattern_of_site[site]
        if not self.tree.rooted:
            has_extra = self.steps[pattern] > self.patterns.fewest_changes[pattern]
            return "homoplasy" if has_extra else "undirected"
        if self.is_repeated[branch, pattern]:
            return "homoplasy"
        return "unique" if branch < len(self.tree.labels) else "shared derived"
