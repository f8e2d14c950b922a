"""Site patterns: columns that read the same are scored once and counted many times."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices, Numbers

Flags = NDArray[np.bool_]

MOST_RESOLUTIONS = 4096


def steps_along(ranks: Sequence[int], places: Sequence[int] = ()) -> Numbers:
    """From each state of an ordered character to each other, or to these places in its order."""
    return np.asarray(abs(np.subtract.outer(ranks, places or ranks)), dtype=float)


def _narrowest_span(cells: Flags) -> int:
    """The steps on an ordered character's best tree: the least stretch that meets every cell."""
    places = range(cells.shape[1])
    spans = ((low, high) for low in places for high in places[low:])
    return min(high - low for low, high in spans if cells[:, low : high + 1].any(axis=1).all())


def _fewest_states(cells: Sequence[frozenset[int]]) -> int:
    """How many it takes for every cell to allow one of them."""
    unmet, count = {tuple(cells)}, 0
    while all(unmet):
        count += 1
        unmet = {tuple(c for c in rest if state not in c) for rest in unmet for state in rest[0]}
    return count


@dataclass(frozen=True, eq=False)
class SitePatterns:
    """An alignment's distinct columns, in order of first appearance.

    Columns that read the same are distinct if they differ in how they are ordered or weighted.
    """

    alignment: Alignment
    first_sites: Indices
    pattern_of_site: Indices
    counts: Indices
    """How many sites show each pattern."""

    @classmethod
    def of(cls, alignment: Alignment) -> SitePatterns:
        columns = np.ascontiguousarray(alignment.codes.T)
        keys = columns.view(f"V{columns.itemsize * len(alignment)}").ravel()
        if alignment.n_ordered or alignment.n_weighted:
            kinds: dict[object, int] = {}
            kind = [kinds.setdefault((c.ranks, c.weight), len(kinds)) for c in alignment.characters]
            keys = np.unique(keys, return_inverse=True)[1] * len(kinds) + kind
        _, first, inverse, counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        order = np.argsort(first)
        return cls(alignment, first[order], np.argsort(order)[inverse], counts[order])

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def site_weights(self) -> Indices:
        """The weight of one site of each pattern."""
        if not self.alignment.n_weighted:
            return np.ones_like(self.counts)
        return np.array([self.alignment.characters[site].weight for site in self.first_sites])

    @cached_property
    def weights(self) -> Indices:
        """How many times each pattern's steps count."""
        return self.counts * self.site_weights

    @cached_property
    def by_order(self) -> dict[tuple[int, ...], Indices]:
        """The patterns that have each order of states. The unordered ones come under ()."""
        if not self.alignment.n_ordered:
            return {(): np.arange(len(self))}
        groups: dict[tuple[int, ...], list[int]] = {}
        for pattern, site in enumerate(self.first_sites.tolist()):
            groups.setdefault(self.alignment.characters[site].ranks, []).append(pattern)
        return {ranks: np.array(patterns) for ranks, patterns in groups.items()}

    @cached_property
    def ladders(self) -> dict[int, Indices]:
        """Only for ordered patterns whose states lie over a step apart, so that the order matters:
        the steps from each symbol to each place between their lowest and highest states."""
        ladders = {}
        for ranks, patterns in self.by_order.items():
            for pattern in patterns.tolist() if ranks else ():
                present = np.compress(self.state_counts[pattern], ranks)
                if len(present) and np.ptp(present) > 1:
                    steps = steps_along(ranks, range(present.min(), present.max() + 1))
                    nearest = [steps[allowed].min(axis=0) for allowed in self.allows]
                    ladders[pattern] = np.array(nearest, dtype=np.intp)
        return ladders

    @cached_property
    def codes(self) -> NDArray[Any]:
        """Taxa by patterns."""
        return self.alignment.codes.take(self.first_sites, axis=1)

    @cached_property
    def allows(self) -> Flags:
        """Symbols by states: whether the symbol may stand for the state."""
        table = np.zeros((len(self.alignment.symbols), len(self.alignment.states)), dtype=bool)
        for row, symbol in zip(table, self.alignment.symbols, strict=True):
            row[list(symbol.states)] = True
        return table

    def tip_sets(self, patterns: Indices | list[int]) -> Flags:
        """Taxa by states by patterns."""
        return self.allows.T.take(self.codes[:, patterns], axis=1).swapaxes(0, 1)

    @cached_property
    def _symbol_counts(self) -> Indices:
        """Patterns by symbols. Missing values say nothing, so they are not counted."""
        counts = np.zeros((len(self), len(self.allows)), dtype=np.intp)
        starts = np.arange(len(self)) * len(self.allows)
        for row in self.codes:
            counts.ravel()[starts + row] += 1
        counts[:, self.allows.all(axis=1)] = 0
        return counts

    @cached_property
    def state_counts(self) -> Indices:
        """Patterns by states: how many taxa may have the state, missing values aside."""
        return self._symbol_counts @ self.allows

    @cached_property
    def star_changes(self) -> Indices:
        """The changes on a star, which no tree exceeds: one for each taxon outside the majority."""
        changes: Indices = self._symbol_counts.sum(axis=1) - self.state_counts.max(axis=1)
        for pattern, ladder in self.ladders.items():
            changes[pattern] = (self._symbol_counts[pattern] @ ladder).min()
        return changes

    @cached_property
    def fewest_changes(self) -> Indices:
        """The changes on each pattern's own best tree: one fewer than the states that it needs."""
        plain, ambiguous = np.hsplit(self._symbol_counts, [len(self.alignment.states)])
        needed = np.count_nonzero(plain, axis=1)
        for pattern in np.flatnonzero(ambiguous.any(axis=1)):
            cells = [self.alignment.symbols[code].states for code in set(self.codes[:, pattern])]
            needed[pattern] = _fewest_states(sorted(cells, key=len))
        changes: Indices = np.maximum(needed - 1, 0)
        for ordered, ladder in self.ladders.items():
            changes[ordered] = _narrowest_span(ladder[self._symbol_counts[ordered] > 0] == 0)
        return changes

    @cached_property
    def informative(self) -> Flags:
        """Whether some tree needs fewer changes than a star, so that the pattern favours it.

        Without ambiguity this is the familiar rule: two states, each in at least two taxa.
        """
        plain, ambiguous = np.hsplit(self._symbol_counts, [len(self.alignment.states)])
        informative: Flags = np.count_nonzero(plain >= 2, axis=1) >= 2
        for pattern in np.flatnonzero(~informative & ambiguous.any(1) & (self.star_changes > 1)):
            informative[pattern] = self._beats_a_star(int(pattern))
        for ordered, ladder in self.ladders.items():
            cells = ladder[self._symbol_counts[ordered] > 0] == 0
            informative[ordered] = _narrowest_span(cells) < self.star_changes[ordered]
        return informative

    def _beats_a_star(self, pattern: int) -> bool:
        """A tree can do with one change fewer than the states it takes to satisfy every taxon."""
        cells = [self.alignment.symbols[code].states for code in self.codes[:, pattern]]
        commonest = int(self.state_counts[pattern].argmax())
        others = [cell for cell in cells if commonest not in cell]
        if sum(map(len, others)) > len(frozenset().union(*others)):
            return True
        resolutions = list(islice(product(*others), MOST_RESOLUTIONS))
        # When in doubt a pattern is kept, which costs time but never changes a score.
        return len(resolutions) == MOST_RESOLUTIONS or any(
            not any(cell.isdisjoint(states) for cell in set(cells)) for states in resolutions
        )
