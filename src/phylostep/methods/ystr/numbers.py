"""The numbers of the weighted distance, each with its arithmetic."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, Sum, Term
from phylostep.calculation.memory import remembered
from phylostep.data.haplotypes import Call, Marker, RatedTable, are_plain, call_text
from phylostep.data.matrix import DistanceMatrix, Origin
from phylostep.methods.cluster_tree.lesson import ClusterMatrix
from phylostep.methods.mds.samples import DescribedMatrix, Samples
from phylostep.methods.ystr import formulas
from phylostep.methods.ystr.distances import WeightedDistances
from phylostep.methods.ystr.pairing import paired
from phylostep.methods.ystr.weights import IMPORTANCE, weight
from phylostep.stepping.settings import option_named

RATE_PLACES = 5
PAIRING = "copies are paired for the fewest steps"


class MarkerNumbers(WeightedDistances):
    @cached_property
    def described(self) -> DescribedMatrix:
        plain = self.matrix
        return DescribedMatrix(
            plain.labels,
            plain.values,
            plain.notes,
            origin=Origin({"markers": self.rated_table}, {"weights": self.weights.scheme}),
            columns=self.table.columns,
            derive=self.distance,
        )

    @property
    def rated_table(self) -> RatedTable:
        return RatedTable(self.table, dict(self.own_rates or {}))

    def rate(self, marker: int) -> Quantity:
        is_assumed = self.weights.assumed[marker]
        return Quantity(
            f"rate:{marker}",
            f"rate({self.markers[marker].name})",
            float(self.weights.rates[marker]),
            meaning="not known, so the mean rate" if is_assumed else "mutations a generation",
            places=RATE_PLACES,
        )

    @remembered
    def weight(self, marker: int) -> Quantity:
        weights, key, name = self.weights, f"weight:{marker}", f"w({self.markers[marker].name})"
        if weights.scheme == "equal":
            return Quantity(key, name, 1, meaning="the weights are equal")

        def derive() -> Term:
            mean, importance = float(weights.importances.mean()), self.rate(marker)
            if weights.scheme != "rate":
                inverse = IMPORTANCE[weights.scheme](importance)
                importance = Quantity.worked(f"inverse:{marker}", "(1/rate)", inverse, places=1)
            about = f"the mean of {weights.scheme}"
            average = Quantity("mean importance", about, mean, places=importance.places)
            return weight(importance, average)

        return Quantity(key, name, float(weights.values[marker]), derive)

    def needs_pairing(self, a: int, b: int, marker: int) -> list[int]:
        """The copies that `marker` is among, if these samples' are not simply compared in order."""
        if not self.markers[marker].is_paired:
            return []
        group = next((each for each in self.groups if marker in each), [])
        return [] if all(are_plain(self.copies(sample, group)) for sample in (a, b)) else group

    def calls(self, a: int, b: int, marker: int) -> tuple[Call, Call]:
        """What is compared at `marker`, which may be another copy than the table has there."""
        if group := self.needs_pairing(a, b, marker):
            one, other = paired(self.copies(a, group), self.copies(b, group))
            return one[group.index(marker)], other[group.index(marker)]
        return self.markers[marker][a], self.markers[marker][b]

    def call(self, sample: int, marker: Marker) -> Quantity | str:
        return self.shown(sample, marker, marker[sample])

    def shown(self, sample: int, marker: Marker, call: Call) -> Quantity | str:
        """A number if it is a plain count of repeats, and otherwise text."""
        if len(call) == 1 and not call[0].bases:
            return self._repeats(sample, marker, call[0].repeats)
        return call_text(call) or "·"

    def _repeats(self, sample: int, marker: Marker, repeats: int) -> Quantity:
        name, meaning = self.table.labels[sample], f"repeats at {marker.name}"
        return Quantity(f"repeats:{sample}:{marker.name}:{repeats}", name, repeats, meaning=meaning)

    def steps(self, a: int, b: int, marker: int) -> Quantity:
        at, pair = self.markers[marker], sorted((a, b))
        steps, convention = formulas.difference(
            at.family,
            *self.calls(pair[0], pair[1], marker),
            lambda side, repeats: self._repeats(pair[side], at, repeats),
        )
        if self.needs_pairing(a, b, marker):
            convention = f"{PAIRING}, and {convention}" if convention else PAIRING
        key, name = f"steps:{pair[0]}:{pair[1]}:{marker}", f"steps({at.name})"
        if isinstance(steps, Expression):
            return Quantity.worked(key, name, steps, meaning=convention)
        return Quantity(key, name, steps, meaning=convention)

    def weighted(self, a: int, b: int, marker: int) -> Quantity:
        key, name = f"weighted:{min(a, b)}:{max(a, b)}:{marker}", self.markers[marker].name
        return Quantity.worked(key, name, self._term(a, b, marker))

    def _term(self, a: int, b: int, marker: int) -> Term:
        return formulas.weighted_steps(self.weight(marker), self.steps(a, b, marker))

    def compared(self, a: int, b: int) -> list[int]:
        return [at for at in range(len(self.markers)) if all(self.calls(a, b, at))]

    def differing(self, a: int, b: int) -> list[int]:
        calls = {at: self.calls(a, b, at) for at in self.compared(a, b)}
        return [
            at
            for at, (one, other) in calls.items()
            if one != other and formulas.difference(self.markers[at].family, one, other).steps
        ]

    def distance(self, a: int, b: int) -> Term:
        terms = [self._term(a, b, marker) for marker in self.differing(a, b)]
        value = sum(term.value for term in terms)
        total = Sum("the sum of w × steps", len(terms), terms.__getitem__, value)
        if (compared := len(self.compared(a, b))) < len(self.markers):
            markers = Quantity("markers", "markers", len(self.markers))
            counted = Quantity(f"compared:{compared}", "markers compared", compared)
            return formulas.rescaled(total, markers, counted)
        return total


@dataclass
class StoredCluster:
    number: int
    inside: list[int]


def stored_distances(
    markers: RatedTable, weights: str, cluster: Mapping[str, Any] | None
) -> DistanceMatrix:
    """The distances that have this `Origin`."""
    table, rates = markers
    whole = MarkerNumbers(table, option_named("weights", weights, [*IMPORTANCE]), rates).described
    if cluster is None:
        return whole
    from phylostep.exports.stored import checked, ensure, within

    with within("settings", "cluster"):
        part = checked(StoredCluster, cluster)
        ensure(0 < part.number <= len(whole), "number")
        places = sorted({*part.inside} & {*range(len(whole))})
        ensure(places and part.inside == places, "inside")
    return ClusterMatrix.of(Samples(whole), part.number, np.array(part.inside))
