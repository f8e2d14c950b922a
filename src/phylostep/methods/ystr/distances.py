"""The weighted distance between every two haplotypes."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from phylostep.data.errors import InputError
from phylostep.data.haplotypes import (
    NULL,
    Copies,
    Haplotypes,
    Marker,
    are_plain,
    groups_of_copies,
    without_dys389i,
)
from phylostep.data.markers import DYS389_REST
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.progress import tracked
from phylostep.data.wording import listed
from phylostep.methods.ystr import formulas
from phylostep.methods.ystr.pairing import paired, steps_between
from phylostep.methods.ystr.weights import Weights
from phylostep.stepping.plots import Floats

ROWS_AT_ONCE = 256


def compared_markers(table: Haplotypes) -> list[Marker]:
    by_name = {marker.name: marker for marker in table.markers}
    second = DYS389_REST if DYS389_REST in by_name else "DYS389II"
    if second == DYS389_REST:
        by_name.pop("DYS389II", None)
    if second in by_name and "DYS389I" in by_name:
        calls = map(without_dys389i, by_name[second].each_call(), by_name["DYS389I"].each_call())
        by_name[second] = Marker.of(DYS389_REST, DYS389_REST, calls)
    return list(by_name.values())


def steps_table(marker: Marker) -> Floats:
    """The steps between every two of a marker's distinct calls; 0 where either is blank."""
    steps = np.zeros((len(marker.calls), len(marker.calls)))
    for row, one in enumerate(marker.calls):
        steps[row, :row] = [
            formulas.difference(marker.family, one, other).steps if one and other else 0
            for other in marker.calls[:row]
        ]
    return steps + steps.T


class WeightedDistances:
    def __init__(
        self, table: Haplotypes, weights: str = "1/rate", rates: Mapping[str, float] | None = None
    ) -> None:
        self.table, self.own_rates = table, rates
        self.markers = compared_markers(table)
        self.weights = Weights(self.markers, weights, rates)
        self.groups = groups_of_copies(self.markers)
        self.tested = np.column_stack([marker.tested for marker in self.markers])

    def copies(self, sample: int, group: list[int]) -> Copies:
        return tuple(self.markers[at][sample] for at in group)

    def _unusual(self, group: list[int]) -> NDArray[np.bool_]:
        """For each sample, whether one of these copies is null, blank or extra."""
        rows = list(zip(*(self.markers[at].each_call() for at in group), strict=True))
        unusual = {row for row in set(rows) if not are_plain(row)}
        return np.array([row in unusual for row in rows])

    @cached_property
    def notes(self) -> tuple[str, ...]:
        weights, notes = self.weights, list(self.table.notes)
        for group in self.groups:
            if not self.markers[group[0]].is_paired and self._unusual(group).any():
                notes.append(
                    f"This saved table compares the copies of {self.markers[group[0]].family} in"
                    " order, though some are null, blank or extra. Read it afresh to pair them."
                )
        if lost := self._without_first_part():
            notes.append(f"DYS389II is left out where DYS389I is null or blank: {listed(lost)}.")
        names = [m.name for m, guess in zip(self.markers, weights.assumed, strict=True) if guess]
        if names and weights.scheme != "equal":
            verb = "takes" if len(names) == 1 else "take"
            notes.append(
                f"With no known mutation rate, {listed(names, most=10)} {verb} the mean rate,"
                f" {weights.mean_rate:.3g}."
            )
        return tuple(notes)

    def _without_first_part(self) -> list[str]:
        given = {marker.name: marker for marker in (*self.table.markers, *self.markers)}
        if not given.keys() >= {"DYS389I", "DYS389II", DYS389_REST}:
            return []
        calls = (given[name].each_call() for name in ("DYS389I", "DYS389II", DYS389_REST))
        rows = zip(self.table.labels, *calls, strict=True)
        return [name for name, i, ii, rest in rows if i in ((), (NULL,)) and ii and not rest]

    def _factors(self) -> Iterator[tuple[Floats, Floats]]:
        """For each sample: its cost against each distinct call, and which of those it has."""
        unusual: dict[int, NDArray[np.bool_]] = {}
        for group in self.groups:
            if self.markers[group[0]].is_paired:
                unusual |= dict.fromkeys(group, self._unusual(group))
                yield from self._paired_factors(group, unusual[group[0]])
        for at, marker in enumerate(self.markers):
            costs = formulas.weighted_steps(self.weights.values[at], steps_table(marker))
            factors = costs[marker.codes], np.eye(len(marker.calls))[marker.codes]
            if at in unusual:
                factors[0][unusual[at]] = factors[1][unusual[at]] = 0
            yield factors

    def _paired_factors(
        self, group: list[int], unusual: NDArray[np.bool_]
    ) -> Iterator[tuple[Floats, Floats]]:
        """For the pairs of samples of which the second is unusual; then for only the first."""
        seen: dict[Copies, int] = {}
        samples = range(len(self.table))
        codes = np.array([seen.setdefault(self.copies(at, group), len(seen)) for at in samples])
        rows, kinds = list(seen), np.unique(codes[unusual])
        weights = self.weights.values[group].tolist()
        costs = np.zeros((len(rows), len(kinds)))
        for column, kind in enumerate(tracked("Pairing copies", kinds)):
            for at, row in enumerate(rows):
                steps = map(steps_between, *paired(row, rows[kind]))
                costs[at, column] = sum(map(formulas.weighted_steps, weights, steps))
        has_kind = (codes[:, None] == kinds).astype(float)
        yield costs[codes], has_kind
        yield has_kind, np.where(unusual[:, None], 0, costs[codes])

    @cached_property
    def matrix(self) -> DistanceMatrix:
        # With a column for each distinct call of each marker, the sum over markers is a single
        # matrix product: (a sample's cost against each call) × (which calls the other one has).
        costs, has_call = map(np.hstack, zip(*self._factors(), strict=True))
        tested = None if self.tested.all() else self.tested.astype(float)
        values = np.empty((len(self.table), len(self.table)))
        for start in tracked("Comparing samples", range(0, len(values), ROWS_AT_ONCE)):
            rows = slice(start, start + ROWS_AT_ONCE)
            block = costs[rows] @ has_call[start:].T
            if tested is not None:
                compared = tested[rows] @ tested[start:].T
                self._require_overlap(compared, start)
                block = formulas.rescaled(block, len(self.markers), compared)
            corner = block[:, : len(block)]
            corner[:] = np.minimum(corner, corner.T)
            values[rows, start:], values[start:, rows] = block, block.T
        return DistanceMatrix(self.table.labels, values, self.notes)

    def _require_overlap(self, compared: Floats, start: int) -> None:
        if not compared.all():
            one, other = (self.table.labels[start + at] for at in np.argwhere(compared == 0)[0])
            raise InputError(
                f'Samples "{one}" and "{other}" have no marker in common, so there is no distance'
                " between them. Remove the one with fewer markers, or fill in its blanks."
            )
