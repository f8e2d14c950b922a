"""Partial likelihoods of all site patterns at once, kept from becoming too small for a float."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.exact import Numbers
from phylostep.methods.evolution import formulas
from phylostep.substitution.model import SubstitutionModel
from phylostep.trees.patterns import SitePatterns

# A tip seldom makes a partial a billion times smaller, and a float goes down to 1e-308.
MOST_TIPS_UNSCALED = 16
TINY = float(np.finfo(float).tiny)

# Linux hands freed memory back, and getting it again costs as much as the pruning that uses it.
# Once it has seen a block of this size freed, it keeps twice as much at hand.
np.empty(30_000_000, np.uint8)


class Partial(NamedTuple):
    """The true numbers are `values` × exp(`log_scale`)."""

    values: Numbers
    """Classes of rates by states by patterns. A tip has one class, which stands for all."""
    log_scale: Numbers | float = 0.0
    """For each pattern."""
    unscaled: int = 1
    """How many tips have been multiplied in since it was last scaled."""

    def along(self, changes: Numbers) -> Partial:
        """At the other end of a branch."""
        return Partial(formulas.along_branch(changes, self.values), self.log_scale, self.unscaled)

    def joined(self, other: Partial) -> Partial:
        values = formulas.at_node(self.values, other.values)
        log_scale, unscaled = self.log_scale + other.log_scale, self.unscaled + other.unscaled
        if unscaled <= MOST_TIPS_UNSCALED:
            return Partial(values, log_scale, unscaled)
        largest = values.max(axis=(0, 1), initial=TINY)
        values *= 1 / largest
        return Partial(values, log_scale + np.log(largest))

    def likelihoods(self, model: SubstitutionModel) -> Numbers:
        """Of each pattern, if this is the root, and still to be scaled."""
        by_class = formulas.at_root(model.frequencies, self.values)
        return np.asarray(formulas.over_classes(model.class_shares, by_class))

    def log_likelihoods(self, model: SubstitutionModel) -> Numbers:
        """Of each pattern, if this is the root. One that cannot arise has −∞."""
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(self.likelihoods(model)) + self.log_scale)


@dataclass(frozen=True, eq=False)
class Sites:
    """The data as pruning takes them."""

    allowed: Numbers
    """Taxa by states by patterns: 1 for each state that the taxon may have, and otherwise 0."""
    weights: Numbers
    """How many times each pattern counts."""

    @classmethod
    def of(cls, data: Alignment | SitePatterns, weights: Numbers | None = None) -> Sites:
        """With `weights` for the patterns, as in a resample, those of weight 0 are left out."""
        patterns = data if isinstance(data, SitePatterns) else SitePatterns.of(data)
        kept = np.arange(len(patterns)) if weights is None else np.flatnonzero(weights)
        counted = (patterns.weights if weights is None else weights)[kept]
        return cls(np.ascontiguousarray(patterns.tip_sets(kept), float), counted.astype(float))

    @cached_property
    def tips(self) -> list[Partial]:
        return [Partial(allowed[None]) for allowed in self.allowed]

    def in_parts(self, count: int) -> list[Sites]:
        allowed = map(np.ascontiguousarray, np.array_split(self.allowed, count, axis=2))
        return list(map(Sites, allowed, np.array_split(self.weights, count)))

    def total(self, log_likelihoods: Numbers) -> float:
        if not np.isfinite(log_likelihoods).all():
            return float(log_likelihoods[self.weights > 0] @ self.weights[self.weights > 0])
        return float(log_likelihoods @ self.weights)
