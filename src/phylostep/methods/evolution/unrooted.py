"""The likelihood of a tree that is changed again and again, as in a search or a chain."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.methods.evolution.partials import Partial, Sites
from phylostep.substitution.model import SubstitutionModel
from phylostep.trees.topology import ENDS, Topology, rootward_ends, siblings


def node_ends(topology: Topology) -> tuple[list[int], list[int]]:
    """With nodes numbered as in a `Tree` written from tip 0's neighbour: the end at which each
    node but the root meets the branch above it, and each node's parent. For three taxa or more."""
    top, *below = rootward_ends(topology)
    inner = [end for end in reversed(below) if end % ENDS]
    ends = [*range(0, len(topology), ENDS), *inner]
    number = {end // ENDS: node for node, end in enumerate([*ends, top]) if end % ENDS}
    return ends, [*(number[far // ENDS] for far in topology[ends].tolist()), NO_PARENT]


def measured_tree(topology: Topology, lengths: Numbers, labels: tuple[str, ...]) -> Tree:
    ends, parents = node_ends(topology)
    return Tree(labels, tuple(parents), (*lengths[ends].tolist(), None), rooted=False)


@dataclass(frozen=True, eq=False)
class Unrooted:
    """A change gives another, which shares every partial that the change leaves true. To undo the
    change, keep the old one. The arrays that it is given must not be altered afterwards."""

    sites: Sites
    model: SubstitutionModel
    topology: Topology
    lengths: Numbers
    """For each end, the length of its branch."""
    known: dict[int, Partial] = field(default_factory=dict)
    """What has been worked out of `arriving`. With each are all those that it was made from."""
    focus: int = 0
    """An end near the last change, where the likelihood takes least work."""

    def with_model(self, model: SubstitutionModel) -> Unrooted:
        return Unrooted(self.sites, model, self.topology, self.lengths)

    def with_length(self, end: int, length: float) -> Unrooted:
        far, lengths = self.topology.item(end), self.lengths.copy()
        lengths[end] = lengths[far] = length
        return self._changed(self.topology, lengths, [end, far])

    def with_tree(self, topology: Topology, lengths: Numbers) -> Unrooted:
        changed = np.flatnonzero((topology != self.topology) | (lengths != self.lengths)).tolist()
        return self._changed(topology, lengths, changed) if changed else self

    def _changed(self, topology: Topology, lengths: Numbers, ends: list[int]) -> Unrooted:
        known, focus = self.known.copy(), ends[0]
        for end in ends:
            if known.pop(end, None) is not None and end % ENDS:
                ends += map(self.topology.item, siblings(end))
        return Unrooted(self.sites, self.model, topology, lengths, known, focus)

    def arriving(self, end: int) -> Partial:
        """At an end's node, for the tips that lie across its branch."""
        known = self.known
        if end not in known:
            needed = [end]
            for each in needed:
                if (far := self.topology.item(each)) % ENDS:
                    needed += [other for other in siblings(far) if other not in known]
            changes = self.model.changes(self.lengths[needed])
            for each, change in zip(reversed(needed), changes[::-1], strict=True):
                known[each] = self.behind(self.topology.item(each)).along(change)
        return known[end]

    def behind(self, end: int) -> Partial:
        """At an end's node, for the tips on its own side of its branch."""
        if not end % ENDS:
            return self.sites.tips[end // ENDS]
        left, right = siblings(end)
        return self.arriving(left).joined(self.arriving(right))

    @cached_property
    def pattern_log_likelihoods(self) -> Numbers:
        whole = self.behind(self.focus).joined(self.arriving(self.focus))
        return whole.log_likelihoods(self.model)

    @cached_property
    def log_likelihood(self) -> float:
        return self.sites.total(self.pattern_log_likelihoods)

    def tree(self, labels: tuple[str, ...]) -> Tree:
        return measured_tree(self.topology, self.lengths, labels)
