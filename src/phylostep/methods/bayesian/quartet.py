"""The likelihood of each tree of four taxa, averaged over the prior of its five branch lengths.

The average is taken over many sets of lengths. Most sets would add almost nothing, so they are
crowded where the likelihood is high, and each counts for as much less (importance sampling). Their
spread is found on the cube roots of the lengths, where it is nearly a bell.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.progress import tracked
from phylostep.data.tree import Tree
from phylostep.methods.bayesian.target import Posterior
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.unrooted import Unrooted
from phylostep.trees.topology import ENDS, Topology, branches, first_tree, with_taxon

TAXA, BRANCHES = 4, 5
SETS, SETS_TO_FIND_THE_SPREAD = 4096, 256
MOST_REFITS = 100
CELLS_AT_ONCE = 200_000
# A logistic curve of this scale is a little wider than a bell whose standard deviation is 1.
WIDTH = 0.6


class Averaged(NamedTuple):
    tree: Tree
    """With the mean lengths of its posterior."""
    log_likelihood_as_drawn: float
    log_terms: Numbers
    """What each set of lengths adds to the average."""

    @property
    def log_likelihood(self) -> float:
        return float(np.logaddexp.reduce(self.log_terms))


@cache
def _even_points() -> tuple[Numbers, Numbers]:
    """Halton's sequence, spread by the logistic curve; and the log of their density."""
    shares = np.zeros((SETS, BRANCHES))
    for column, base in enumerate((2, 3, 5, 7, 11)):
        for place in range(SETS.bit_length()):
            digits = np.arange(1, SETS + 1) // base**place % base
            shares[:, column] += digits / base ** (place + 1)
    return WIDTH * np.log(shares / (1 - shares)), np.log(shares * (1 - shares) / WIDTH).sum(axis=1)


def _shares(log_terms: Numbers) -> Numbers:
    return np.asarray(np.exp(log_terms - np.logaddexp.reduce(log_terms)))


class _Averager:
    def __init__(self, posterior: Posterior, sites: Sites, topology: Topology) -> None:
        self.posterior, self.sites, self.topology = posterior, sites, topology
        self.mean = posterior.settings.mean_length

    def _tree(self, lengths: Numbers) -> Unrooted:
        """Of one set of lengths, or of many at once."""
        ends, by_end = branches(self.topology), np.zeros((len(self.topology), *lengths.shape[:-1]))
        by_end[ends] = by_end[self.topology[ends]] = lengths.T
        return Unrooted(self.sites, self.posterior.model, self.topology, by_end)

    def _terms(self, centre: Numbers, spread: Numbers, count: int) -> tuple[Numbers, Numbers]:
        """Cube roots of lengths, and the log of what each set adds. A root below 0 adds nothing."""
        points, density = (each[:count] for each in _even_points())
        roots = centre + points @ spread.T
        is_possible = (roots > 0).all(axis=1)
        roots, density = roots[is_possible], density[is_possible] - np.log(np.diag(spread)).sum()
        cells = self.sites.allowed[0].size * len(self.posterior.model.class_rates)
        parts = np.array_split(roots**3, 1 + len(roots) * cells // CELLS_AT_ONCE)
        fits = [self._tree(part).pattern_log_likelihoods @ self.sites.weights for part in parts]
        prior = (np.log(3 * roots**2 / self.mean) - roots**3 / self.mean).sum(axis=1)
        return roots, np.concatenate(fits) + prior - density - np.log(count)

    def averaged(self) -> Averaged:
        size = self.mean ** (1 / 3)
        centre, spread = np.full(BRANCHES, 0.9 * size), np.eye(BRANCHES) * size / 3
        for _ in range(MOST_REFITS):
            roots, log_terms = self._terms(centre, spread, SETS_TO_FIND_THE_SPREAD)
            # While a few sets outweigh the rest, go only part of the way towards them.
            power = 1.0
            while (_shares(power * log_terms) ** 2).sum() * len(roots) > 2.5:
                power /= 2
            shares = _shares(power * log_terms)
            centre, spread = shares @ roots, np.linalg.cholesky(np.cov(roots.T, aweights=shares))
            if power == 1:
                break
        roots, log_terms = self._terms(centre, spread, SETS)
        usual = self._tree(_shares(log_terms) @ roots**3)
        return Averaged(usual.tree(self.posterior.labels[:TAXA]), usual.log_likelihood, log_terms)


def three_trees(posterior: Posterior) -> list[Averaged]:
    """Of the first four taxa: those in which the first is beside the second, third and fourth."""
    allowed, places = np.unique(posterior.sites.allowed[:TAXA], axis=2, return_inverse=True)
    sites = Sites(np.ascontiguousarray(allowed), np.bincount(places, posterior.sites.weights))
    trees = []
    for partner in tracked("Averaging over branch lengths", (2, 1, 0)):
        topology = with_taxon(first_tree(TAXA), 3, ENDS * partner)
        trees.append(_Averager(posterior, sites, topology).averaged())
    return trees
