"""The likelihood of one tree of any shape, and all that a pass down it and one back up can tell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree
from phylostep.methods.evolution.partials import TINY, Partial, Sites
from phylostep.substitution.model import SubstitutionModel
from phylostep.trees.lengths import lengths_of


@dataclass(frozen=True, eq=False)
class Pruned:
    """Nodes are numbered as in a `Tree`, and tip i is row i of the sites. All is worked out when
    first asked for; `dataclasses.replace` gives it other lengths or another model."""

    sites: Sites
    model: SubstitutionModel
    children: Sequence[Sequence[int]]
    lengths: Numbers

    @classmethod
    def of(cls, sites: Sites, model: SubstitutionModel, tree: Tree) -> Pruned:
        return cls(sites, model, tree.children, lengths_of(tree))

    @cached_property
    def changes(self) -> Numbers:
        """Branches by classes by states by states."""
        return self.model.changes(self.lengths)

    @cached_property
    def _pruned(self) -> tuple[list[Partial], dict[int, Partial]]:
        partials, sent = list(self.sites.tips), {}
        for children in self.children[len(partials) :]:
            for child in children:
                sent[child] = partials[child].along(self.changes[child])
            partials.append(reduce(Partial.joined, [sent[child] for child in children]))
        return partials, sent

    @property
    def partials(self) -> list[Partial]:
        """At each node, for the tips below it."""
        return self._pruned[0]

    @property
    def sent(self) -> dict[int, Partial]:
        """Each node's partial, at the top of its branch."""
        return self._pruned[1]

    @cached_property
    def pattern_log_likelihoods(self) -> Numbers:
        return self.partials[-1].log_likelihoods(self.model)

    @cached_property
    def log_likelihood(self) -> float:
        return self.sites.total(self.pattern_log_likelihoods)

    def outsides(self) -> Iterator[tuple[int, Partial]]:
        """From the root down, each node with the chance of each class, of each state at the top of
        its branch, and of all the tips that are not below it."""
        tips, root = len(self.sites.tips), len(self.lengths)
        prior = np.multiply.outer(self.model.class_shares, self.model.frequencies)
        waiting = [(root, Partial(prior[:, :, None]))]
        while waiting:
            node, above = waiting.pop()
            children = self.children[node]
            for child, outside in zip(children, self._but_each(above, children), strict=True):
                yield child, outside
                if child >= tips:
                    waiting.append((child, outside.along(self.changes[child].mT)))

    def _but_each(self, above: Partial, children: Sequence[int]) -> Iterator[Partial]:
        """For each child, `above` joined with what the other children send."""
        later = [self.sent[child] for child in children[:0:-1]]
        for at in range(1, len(later)):
            later[at] = later[at].joined(later[at - 1])
        for child in children[:-1]:
            yield above.joined(later.pop())
            above = above.joined(self.sent[child])
        yield above

    @cached_property
    def ancestors(self) -> Numbers:
        """Nodes by states by patterns: the probability of each state, given all the tips.

        The tips' rows resolve their gaps. A pattern that cannot arise has only zeros.
        """
        prior = np.multiply.outer(self.model.class_shares, self.model.frequencies)
        joint = np.empty((len(self.children), *self.sites.allowed.shape[1:]))
        joint[-1] = (prior[:, :, None] * self.partials[-1].values).sum(axis=0)
        for node, outside in self.outsides():
            above = outside.along(self.changes[node].mT)
            joint[node] = (above.values * self.partials[node].values).sum(axis=0)
        return np.asarray(joint / np.maximum(joint.sum(axis=1, keepdims=True), TINY))

    @cached_property
    def class_probabilities(self) -> Numbers:
        """Classes by patterns: how probable each class of rates is, given the tips."""
        joint = self.model.class_shares[:, None] * (
            self.model.frequencies @ self.partials[-1].values
        )
        return np.asarray(joint / np.maximum(joint.sum(axis=0), TINY))

    @cached_property
    def change_slopes(self) -> Numbers:
        """The derivative of the log likelihood by each number in `changes`."""
        slopes = np.empty_like(self.changes)
        for node, outside in self.outsides():
            below = self.partials[node]
            scale = outside.log_scale + below.log_scale - self.pattern_log_likelihoods
            slopes[node] = outside.values @ (below.values * (self.sites.weights * np.exp(scale))).mT
        return slopes

    @cached_property
    def length_slopes(self) -> Numbers:
        """The derivative of the log likelihood by each branch's length."""
        by_class = (self.change_slopes * (self.model.rate_matrix @ self.changes)).sum(axis=(2, 3))
        return np.asarray(by_class @ self.model.class_rates)
