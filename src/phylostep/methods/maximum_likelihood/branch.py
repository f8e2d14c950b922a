"""The best length for one branch, while the rest of the tree stays as it is."""

from collections.abc import Iterable
from math import copysign

import numpy as np

from phylostep.methods.evolution.fitting import LONGEST, SHORTEST
from phylostep.methods.evolution.partials import TINY, Partial, Sites
from phylostep.methods.evolution.unrooted import Unrooted
from phylostep.substitution.model import SubstitutionModel

MOST_STEPS = 8
SMALL_GAIN = 0.01


class BranchFitter:
    """Along the eigenvectors of Q, a site's likelihood is a sum of terms that each decay at one
    rate as the branch grows. So Newton's method needs no more pruning."""

    def __init__(self, sites: Sites, model: SubstitutionModel) -> None:
        self.weights, self.right = sites.weights, model.spectrum.right
        self.decays = np.outer(model.class_rates, model.spectrum.values).ravel()
        shares = model.class_shares.repeat(len(model.states))
        self.derivatives = shares * self.decays ** np.arange(3)[:, None]
        self.least_start = 0.1 / float(sites.weights.sum())

    def best(self, near: Partial, far: Partial, length: float) -> tuple[float, float]:
        """A better length for the branch between these two, and the tree's log likelihood then."""
        terms = (self.right @ near.values) * (self.right @ far.values)
        terms = terms.reshape(len(self.decays), -1)
        # From nearly nothing, Newton's method would only double the length at each step.
        better = min(max(length, self.least_start), LONGEST)
        for _ in range(MOST_STEPS):
            length = better
            rows = (self.derivatives * np.exp(self.decays * length)) @ terms
            likelihoods = np.maximum(abs(rows[0]), TINY)
            ratios = rows[1:] / likelihoods
            ratios[1] -= ratios[0] ** 2
            slope, bend = (ratios @ self.weights).tolist()
            better = length + (-slope / bend if bend < 0 else copysign(LONGEST, slope))
            better = min(max(better, length / 20, SHORTEST), length * 10, LONGEST)
            if slope * (better - length) < SMALL_GAIN:
                break
        logs = np.log(likelihoods) + (near.log_scale + far.log_scale)
        return length, float(logs @ self.weights)

    def settled(self, tree: Unrooted, ends: Iterable[int]) -> tuple[Unrooted, float]:
        """With each of these branches improved in turn; and its log likelihood."""
        for end in ends:
            near, far = tree.behind(end), tree.behind(tree.topology.item(end))
            length, log_likelihood = self.best(near, far, tree.lengths.item(end))
            tree = tree.with_length(end, length)
        return tree, log_likelihood
