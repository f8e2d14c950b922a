"""The weighted distance between every two haplotypes."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from phylostep.data.errors import InputError
from phylostep.data.haplotypes import NULL, Allele, Call, Haplotypes, Marker
from phylostep.data.markers import DYS389_REST
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.progress import task
from phylostep.methods.ystr import formulas
from phylostep.methods.ystr.weights import Weights
from phylostep.stepping.wording import listed

# Whole DYS389II alleles run from about 24 up, and II − I to about 21.
SHORTEST_WHOLE_DYS389II = 23
BASES_IN_A_DYS389_REPEAT = 4
ROWS_AT_ONCE = 256


def without_dys389i(whole: Call, part: Call) -> Call:
    """DYS389II contains DYS389I, so a change in I would otherwise count twice."""
    if not whole or whole[0].repeats < SHORTEST_WHOLE_DYS389II:
        return whole
    if not part or part == (NULL,):
        return ()
    parts = part if len(part) == len(whole) else part[:1] * len(whole)
    lengths = (
        (ii.repeats - i.repeats) * BASES_IN_A_DYS389_REPEAT + ii.bases - i.bases
        for ii, i in zip(whole, parts, strict=True)
    )
    return tuple(sorted(Allele(*divmod(bases, BASES_IN_A_DYS389_REPEAT)) for bases in lengths))


def compared_markers(table: Haplotypes) -> list[Marker]:
    by_name = {marker.name: marker for marker in table.markers}
    second = DYS389_REST if DYS389_REST in by_name else "DYS389II"
    if second == DYS389_REST:
        by_name.pop("DYS389II", None)
    if second in by_name and "DYS389I" in by_name:
        calls = map(without_dys389i, by_name[second].each_call(), by_name["DYS389I"].each_call())
        by_name[second] = Marker.of(DYS389_REST, DYS389_REST, calls)
    return list(by_name.values())


def steps_table(marker: Marker) -> NDArray[np.float64]:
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
        self.weights = Weights.of(self.markers, weights, rates)
        self.tested = np.column_stack(
            [np.array([bool(call) for call in m.calls])[m.codes] for m in self.markers]
        )

    @property
    def notes(self) -> tuple[str, ...]:
        weights = self.weights
        names = [m.name for m, guess in zip(self.markers, weights.assumed, strict=True) if guess]
        if not names or weights.scheme == "equal":
            return self.table.notes
        return (
            *self.table.notes,
            f"With no known mutation rate, {listed(names, most=10)}"
            f" take{'s' * (len(names) == 1)} the mean rate, {weights.mean_rate:.3g}.",
        )

    @cached_property
    def matrix(self) -> DistanceMatrix:
        # With a column for each distinct call of each marker, the sum over markers is a single
        # matrix product: (a sample's cost against each call) × (which calls the other one has).
        costs = np.hstack(
            [
                formulas.weighted_steps(weight, steps_table(marker))[marker.codes]
                for marker, weight in zip(self.markers, self.weights.values, strict=True)
            ]
        )
        has_call = np.hstack([np.eye(len(marker.calls))[marker.codes] for marker in self.markers])
        tested = None if self.tested.all() else self.tested.astype(float)
        values = np.empty((len(self.table), len(self.table)))
        with task("Comparing samples", len(values)) as advance:
            for start in range(0, len(values), ROWS_AT_ONCE):
                rows = slice(start, start + ROWS_AT_ONCE)
                block = costs[rows] @ has_call[start:].T
                if tested is not None:
                    compared = tested[rows] @ tested[start:].T
                    self._require_overlap(compared, start)
                    block = formulas.rescaled(block, len(self.markers), compared)
                corner = block[:, : len(block)]
                corner[:] = np.minimum(corner, corner.T)
                values[rows, start:], values[start:, rows] = block, block.T
                advance(ROWS_AT_ONCE)
        return DistanceMatrix(self.table.labels, values, self.notes)

    def _require_overlap(self, compared: NDArray[np.float64], start: int) -> None:
        if not compared.all():
            one, other = (self.table.labels[start + at] for at in np.argwhere(compared == 0)[0])
            raise InputError(
                f'Samples "{one}" and "{other}" have no marker in common, so there is no distance'
                " between them. Remove the one with fewer markers, or fill in its blanks."
            )
