"""The steps from a table of haplotypes to the distances between them."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from phylostep.data.haplotypes import NULL, Call, call_text
from phylostep.data.markers import DYS389_REST
from phylostep.data.wording import counted, listed
from phylostep.methods.mds.walk import MapWalk
from phylostep.methods.ystr.numbers import MarkerNumbers
from phylostep.methods.ystr.weights import IMPORTANCE
from phylostep.stepping.controls import Control
from phylostep.stepping.outline import Outline
from phylostep.stepping.plots import ChartPanel, Series
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.tables import Row, TablePanel

MOST_ROWS = 12
MOST_MARKERS_LISTED = 17
ABOUT_WEIGHTS = {
    "1/rate": "A marker that seldom mutates says more: a difference there suggests a longer time"
    " apart. So each weight w goes as 1 / rate, scaled to average 1.",
    "equal": "Every marker counts the same here, whatever its mutation rate: each weight w is 1.",
    "rate": "Here the markers that mutate fastest count most: each weight w goes as the rate,"
    " scaled to average 1.",
}


def _in_words(call: Call) -> str:
    return "a null" if call == (NULL,) else call_text(call) or "a blank"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DistanceWalk(MapWalk):
    numbers: MarkerNumbers

    title = "Y-STR distances"
    stage = "Distances"

    def outline(self) -> Outline:
        steps: Outline = {"table": self.haplotypes, "weights": self.weights}
        if len(self.samples) > 1:
            steps |= {"one pair": self.one_pair, "every pair": self.every_pair}
        return steps

    @property
    def pair(self) -> tuple[int, int]:
        """The samples that the user picked, made up with the first and one that differs from it."""
        first = self.example(0)
        if len(self.picked) > 1:
            return first, self.picked[1]
        differing = self.samples.matrix.values[first].nonzero()[0].tolist()
        return first, (differing or [(first + 1) % len(self.samples)])[0]

    @property
    def controls(self) -> tuple[Control, ...]:
        names, scheme = self.samples.names, self.numbers.weights.scheme
        weights = Control("toggle", "weights", "Weights", scheme, list(IMPORTANCE))
        if len(names) == 1:
            return (weights,)
        one, other = (names[sample] for sample in self.pair)
        return (
            weights,
            Control("menu", "one", "Compare", one, names, steps=(2, 4)),
            Control("menu", "other", "with", other, names, steps=(2, 4)),
        )

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "one":
            return replace(self, picked=(self.samples.named(value), self.pair[1]))
        if name == "other":
            return replace(self, picked=(self.pair[0], self.samples.named(value)))
        return super().with_setting(name, value)

    def haplotypes(self) -> Step:
        numbers, table = self.numbers, self.numbers.table
        markers = table.markers[:MOST_MARKERS_LISTED]
        columns = [self.column] if self.column else []

        def row(at: int) -> Row:
            cells = [table.columns[each][at] for each in columns]
            calls = [numbers.call(at, marker) for marker in markers]
            return Row(table.labels[at], [*cells, *calls], node=at)

        rows = [row(at) for at in range(len(table))[:MOST_ROWS]]
        rest = {table.labels[at]: partial(row, at) for at in range(MOST_ROWS, len(table))}
        cut = []
        if len(rows) < len(table):
            cut.append(f"{len(rows)} of {len(table):,} samples")
        if len(markers) < len(table.markers):
            cut.append(f"{len(markers)} of {len(table.markers):,} markers")
        headings = [*columns, *(marker.name for marker in markers)]
        prose = (
            "At each marker on the Y chromosome, a short run of DNA is repeated. A son inherits"
            " his father's counts, now and then one more or fewer, so related men have similar"
            f" rows. Here we have {counted(len(table), 'sample')} and"
            f" {counted(len(table.markers), 'marker')}.",
        )
        panel = TablePanel("Repeats at each marker", headings, rows, ", ".join(cut), rest)
        return self.step("The haplotypes", prose, [panel])

    def weights(self) -> Step:
        numbers, weights = self.numbers, self.numbers.weights
        every, heaviest = range(len(numbers.markers)), weights.values.max()
        rows = [
            Row(marker.name, [numbers.rate(at), numbers.weight(at)], bar=weight / heaviest)
            for at, (marker, weight) in enumerate(zip(numbers.markers, weights.values, strict=True))
        ]
        assumed = [numbers.rate(marker) for marker in every if weights.assumed[marker]]
        words = ABOUT_WEIGHTS[weights.scheme]
        if assumed:
            words += " Rates in bold red are not known, and take the mean rate."
        featured = [numbers.weight(int(weights.values.argmax()))]
        panels = [TablePanel("Markers", ["mutations a generation", "weight w"], rows)]
        return self.step("Weights", (words,), panels, featured, marked=assumed, mark="notable")

    def one_pair(self) -> Step:
        numbers, names, pair = self.numbers, self.samples.names, self.pair
        every, compared = range(len(numbers.markers)), numbers.compared(*pair)
        differing, distance = numbers.differing(*pair), self.samples.distance(*pair)
        terms = {at: numbers.weighted(*pair, at) for at in compared}
        largest = max(float(term.value) for term in terms.values()) or 1

        def row(at: int) -> Row:
            marker = numbers.markers[at]
            calls = [*map(numbers.shown, pair, (marker, marker), numbers.calls(*pair, at))]
            if at not in terms:
                return Row(marker.name, [*calls, "·", numbers.weight(at), "·"], bar=0)
            cells = [*calls, numbers.steps(*pair, at), numbers.weight(at), terms[at]]
            return Row(marker.name, cells, bar=float(terms[at].value) / largest)

        is_whole = len(every) <= MOST_ROWS + 1 or not differing
        rows = [row(at) for at in (every if is_whole else differing)]
        aside = "only the markers that differ" if len(rows) < len(every) else ""
        headings = [names[pair[0]], names[pair[1]], "steps", "weight w", "w × steps"]
        prose: Prose = (
            f"{names[pair[0]]} and {names[pair[1]]} differ at {counted(len(differing), 'marker')}."
            " Count the steps at each, multiply by its weight, and add: their distance is ",
            distance,
            ".",
        )
        prose += self._pairings()
        if blank := len(every) - len(compared):
            prose += (f" With {counted(blank, 'marker')} blank, the sum is scaled up to match.",)
        if any(numbers.markers[marker].name == DYS389_REST for marker in compared):
            prose += (" DYS389II contains DYS389I, so only the rest of it is compared.",)
        panels = [TablePanel("Marker by marker", headings, rows, aside)]
        marked = [terms[at] for at in differing]
        return self.step("One pair", prose, panels, [distance], marked=marked, mark="new")

    def _pairings(self) -> Prose:
        numbers, (a, b) = self.numbers, self.pair
        told = []
        for group in numbers.groups:
            if numbers.needs_pairing(a, b, group[0]):
                pairs = [numbers.calls(a, b, at) for at in group]
                words = [" with ".join(map(_in_words, pair)) for pair in pairs if any(pair)]
                if any(map(all, pairs)):
                    told.append(f"at {numbers.markers[group[0]].name[:-1]}, {listed(words)}")
        if not told:
            return ()
        return (
            " A test does not say which copy of a marker is which, so we pair them for the fewest"
            f" steps: {'; '.join(told)}.",
        )

    def every_pair(self) -> Step:
        samples, distance = self.samples, self.samples.distance(*self.pair)
        counts, edges = samples.once("histogram", lambda: np.histogram(samples.matrix.values, 30))
        holds_diagonal = (edges[:-1] <= 0) & (edges[1:] > 0)
        pairs = np.where(holds_diagonal, counts - len(samples), counts) // 2
        outline = Series(edges.repeat(2), [0, *pairs.repeat(2).tolist(), 0], "area")
        words = f"Doing the same for {counted(int(pairs.sum()), 'pair')} fills the matrix."
        if not samples.is_few:
            words += " That is too many to take in, so next we draw them as a map."
        panels = (
            samples.matrix_panel(self.pair),
            ChartPanel("How the distances are spread", "distance", "pairs", [outline]),
        )
        return self.step("Every pair", (words,), panels, [distance], self.pair, [distance])
