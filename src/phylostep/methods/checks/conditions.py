"""The four-point and three-point conditions, and finding taxa that break them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices, Number, Numbers

MOST_GROUPS_TRIED_ALL = 30_000


def pair_sum(d_ab: Term, d_cd: Term) -> Term:
    return d_ab + d_cd


def gap(larger: Term, smaller: Term) -> Term:
    return larger - smaller


@dataclass(frozen=True)
class Condition:
    """Each side is a distance between two of a group's taxa, or the sum of two such."""

    name: str
    group: str
    sides: tuple[tuple[tuple[int, int], ...], ...]
    ranked: bool
    """Whether the two largest sides must be equal, or else the first not exceed the second."""
    suspects: Callable[[Numbers], Iterator[Indices]]
    """Batches of groups, O(n²) in all, among which one fails if any does."""

    @property
    def size(self) -> int:
        return 1 + max(taxon for side in self.sides for pair in side for taxon in pair)

    def gaps(self, d: Numbers, groups: Indices) -> Numbers:
        terms = [[d[groups[:, a], groups[:, b]] for a, b in side] for side in self.sides]
        sides = np.array([pair_sum(*each) if len(each) > 1 else each[0] for each in terms])
        larger, smaller, *_ = np.sort(sides, axis=0)[::-1] if self.ranked else sides
        gaps: Numbers = gap(larger, smaller)
        return gaps

    def groups(self, taxa: int) -> Iterator[tuple[int, ...]]:
        return combinations(range(taxa), self.size)

    def offender(self, d: Numbers, allowed: Number) -> tuple[int, ...]:
        """The worst group of a small matrix, or the worst suspect of a large one, if any fails."""
        if len(d) < self.size:
            return ()
        is_small = self.ranked and comb(len(d), self.size) <= MOST_GROUPS_TRIED_ALL
        worst: list[int] = []
        for groups in [np.array(list(self.groups(len(d))))] if is_small else self.suspects(d):
            gaps = self.gaps(d, groups)
            if gaps.max() > allowed:
                allowed, worst = gaps.max(), groups[gaps.argmax()].tolist()
        return tuple(sorted(worst) if self.ranked else worst)


def _with_each(others: Indices, *taxa: int) -> Indices:
    others = others[~np.isin(others, taxa)]
    return np.column_stack([*(np.full(len(others), taxon) for taxon in taxa), others])


def _triples(d: Numbers) -> Iterator[Indices]:
    """A taxon fits an ultrametric on those before it if it fits beside the nearest of them."""
    for taxon in range(2, len(d)):
        yield _with_each(np.arange(taxon), taxon, int(d[taxon, :taxon].argmin()))


def _quartets(d: Numbers) -> Iterator[Indices]:
    """The same, since additive distances become ultrametric when measured from taxon 0."""
    for taxon in range(3, len(d)):
        nearest = 1 + int((d[taxon, 1:taxon] - d[0, 1:taxon]).argmin())
        yield _with_each(np.arange(taxon), 0, taxon, nearest)


def _detours(d: Numbers) -> Iterator[Indices]:
    """If all quartets pass and a way through some taxon is a shortcut, any start shows one."""
    for taxon in range(len(d)):
        yield _with_each(np.arange(len(d)), taxon, 1 if taxon == 0 else 0)


THREE_POINT = Condition(
    "three-point condition", "triple", (((0, 1),), ((0, 2),), ((1, 2),)), True, _triples
)
FOUR_POINT = Condition(
    "four-point condition",
    "quartet",
    (((0, 1), (2, 3)), ((0, 2), (1, 3)), ((0, 3), (1, 2))),
    True,
    _quartets,
)
TRIANGLE = Condition(
    "triangle inequality", "triple", (((1, 2),), ((1, 0), (0, 2))), False, _detours
)


def first_offence(
    d: Numbers, conditions: Sequence[Condition], allowed: Number
) -> tuple[Condition, tuple[int, ...]] | None:
    for condition in conditions:
        if group := condition.offender(d, allowed):
            return condition, group
    return None
