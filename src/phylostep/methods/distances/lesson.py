"""Filling in a distance matrix from an alignment, a pair at a time."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

import numpy as np

from phylostep.calculation.expression import Expression, Quantity
from phylostep.calculation.memory import remembered
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices, Numbers
from phylostep.data.wording import counted, listed
from phylostep.methods.distance_input import USUAL_MODEL
from phylostep.methods.distances.counts import Tally, site_masks
from phylostep.methods.distances.models import MODELS, distances_of, model_named, models_for
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import AlignmentPanel, MatrixPanel, SiteKind
from phylostep.stepping.settings import Settings, one_of
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.walk import Switch, Walk

MOST_TAXA_SHOWN_TOGETHER = 6
MOST_TAXA_SHOWN_WHOLE = 12
MOST_TAXA_SENT_AHEAD = 12
MEANINGS = {
    "p": "the share of {site}s that differ",
    "P": "the share of {site}s with a transition",
    "Q": "the share of {site}s with a transversion",
    "b": "the share that would differ by chance alone",
}


@dataclass(frozen=True)
class DistancesSettings(Settings):
    model: str = one_of(USUAL_MODEL, [each.name for each in MODELS], "the model of change")


class DistancesWalk(Walk):
    title = "Distances"

    def __init__(self, alignment: Alignment, settings: DistancesSettings) -> None:
        self.alignment, self.settings = alignment, settings
        self.model = model = model_named(settings.model, alignment)
        self.matrix, self.counts = distances_of(alignment, model)
        self.notes = alignment.notes
        self.about_model = model.about.format_map(alignment.nouns._asdict())
        self.heading = "Sequences" if alignment.noun == "site" else "Characters"
        self.style = replace(NumberStyle.suiting(self.matrix.values), is_exact=True)
        if model.name == "differences":
            self.style = replace(self.style, places=1)
        # The position of each row's first pair, and last that of the closing step.
        self.row_starts = list(accumulate(range(len(alignment) - 1, 0, -1), initial=1))

    def __len__(self) -> int:
        return self.row_starts[-1] + 1

    @property
    def landmarks(self) -> Sequence[int]:
        return self.row_starts

    @property
    def is_small(self) -> bool:
        return len(self.alignment) <= MOST_TAXA_SENT_AHEAD

    @property
    def table(self) -> MatrixPanel | None:
        return self[-1].distances

    @property
    def switches(self) -> tuple[Switch, ...]:
        return (Switch("model", "Model", self.model.name, tuple(models_for(self.alignment))),)

    @property
    def recipe(self) -> Recipe:
        return Recipe("distances", {"alignment": self.alignment}, self.settings)

    @property
    def result_rows(self) -> Iterable[Sequence[str | float]]:
        labels, rows = self.matrix.labels, self.matrix.values.tolist()
        return [["", *labels], *([label, *row] for label, row in zip(labels, rows, strict=True))]

    def tally(self, a: int, b: int) -> Tally:
        def count(name: str, counts: Numbers, meaning: str) -> Quantity:
            return Quantity(f"{name}:{a}:{b}", name, Fraction(counts.item(a, b)), meaning=meaning)

        counts, nouns = self.counts, self.alignment.nouns
        about_compared = f"{nouns.site}s where both have a definite {nouns.letter}"
        return Tally(
            count("compared", counts.compared, about_compared),
            count("differences", counts.differences, f"compared {nouns.site}s that differ"),
            count("transitions", counts.transitions, "A with G, C with T"),
            count("transversions", counts.transversions, "the other differences"),
            Quantity("states", "states", Fraction(counts.states)),
        )

    @remembered
    def working(self, a: int, b: int) -> list[Quantity]:
        """The intermediate results for a pair, and last its distance."""
        results = []

        def named(symbol: str, expression: Expression) -> Quantity:
            key, meaning = f"{symbol}:{a}:{b}", MEANINGS[symbol].format(site=self.alignment.noun)
            results.append(Quantity.worked(key, symbol, expression, meaning=meaning))
            return results[-1]

        expression = self.model.distance(self.tally(a, b), named)
        name = f"d({self.alignment.labels[a]},{self.alignment.labels[b]})"
        return [*results, Quantity.worked(f"d:{a}:{b}", name, expression, nodes=(a, b))]

    def _matrix_panel(self, last: tuple[int, int], focus: tuple[int, ...] = ()) -> MatrixPanel:
        """Filled in as far as the pair `last`."""

        def cell(a: int, b: int) -> Quantity | None:
            pair = min(a, b), max(a, b)
            return self.working(*pair)[-1] if a != b and pair <= last else None

        def values(rows: Indices, columns: Indices) -> Numbers:
            first, second = np.minimum.outer(rows, columns), np.maximum.outer(rows, columns)
            is_done = (first < last[0]) | ((first == last[0]) & (second <= last[1]))
            done: Numbers = self.matrix.values[first, second]
            return np.where(is_done | (first == second), done, np.nan)

        taxa = len(self.alignment)
        return MatrixPanel(
            "Distances",
            "d",
            np.arange(taxa),
            self.alignment.labels,
            cell,
            values,
            upper_only=True,
            windowed=taxa > MOST_TAXA_SHOWN_WHOLE,
            focus=focus,
        )

    def explain(self, position: int) -> Step:
        if 0 < position < len(self) - 1:
            a = bisect(self.row_starts, position) - 1
            return self._pair(position, a, a + 1 + position - self.row_starts[a])
        alignment = self.alignment
        if position == 0:
            title, stage, table = "The alignment", "Start", self._matrix_panel((0, 0))
            nouns = alignment.nouns
            sentence = (
                f"We have {counted(len(alignment), nouns.sequence, nouns.sequences)} of"
                f" {counted(alignment.n_sites, nouns.site)}, to compare two at a time."
                f" {self.about_model}"
            )
        else:
            title, stage, table = "The matrix", "Finish", self._matrix_panel((len(alignment), 0))
            sentence = "Every pair has its distance, so the matrix is ready for building a tree."
        panels = AlignmentPanel(self.heading, alignment, range(len(alignment))), table
        whole = replace(table, upper_only=False)
        return Step(title, stage, (sentence,), panels, self.style, distances=whole)

    def _pair(self, position: int, a: int, b: int) -> Step:
        compared, differ, transversions = site_masks(self.alignment, a, b)
        tally, labels = self.tally(a, b), self.alignment.labels
        kinds = [SiteKind("differs", "≠", "chosen", differ, tally.differences)]
        prose: Prose = (f"{labels[a]} and {labels[b]} differ at ", tally.differences, " of the ")
        prose += (tally.compared, f" {self.alignment.noun}s that can be compared")
        if self.model.counts_transversions:
            kinds = [
                SiteKind("transversion", "v", "notable", transversions, tally.transversions),
                SiteKind("transition", "s", "chosen", differ, tally.transitions),
            ]
            prose += (": ", tally.transitions, " by transition and ")
            prose += (tally.transversions, " by transversion")
        if self.alignment.is_named and differ.any():
            names = [self.alignment.heading(site) for site in np.flatnonzero(differ).tolist()]
            prose += (f": {listed(names)}",)
        prose += (".",)
        if left_out := int((~compared).sum()):
            kinds.append(SiteKind("left out", "×", None, ~compared))
            prose += (
                f" We leave out {counted(left_out, self.alignment.noun)} with a gap or an unknown.",
            )
        sequences = AlignmentPanel(
            self.heading,
            self.alignment,
            range(len(labels)) if len(labels) <= MOST_TAXA_SHOWN_TOGETHER else (a, b),
            tuple(kinds),
            marked_rows=(a, b),
            focus=int(differ.argmax()) + 8,
        )
        table, working = self._matrix_panel((a, b), focus=(a, b)), self.working(a, b)
        return Step(
            f"{labels[a]} and {labels[b]}",
            f"Pair {position:,} of {len(self) - 2:,}",
            prose,
            (sequences, table),
            self.style,
            featured=tuple(working),
            marks={working[-1].key: "chosen"},
            node_marks={a: "chosen", b: "chosen"},
            distances=replace(table, upper_only=False),
        )
