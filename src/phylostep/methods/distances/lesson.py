"""Filling in a distance matrix from an alignment, a pair at a time."""

import math
from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices, Numbers
from phylostep.data.wording import counted, listed
from phylostep.methods.distances.counts import Detail, site_masks
from phylostep.methods.distances.engine import distances_of
from phylostep.methods.distances.models import (
    GAMMA,
    USUAL_ALPHA,
    DistancesSettings,
    model_of,
    models_for,
)
from phylostep.methods.distances.numbers import PairNumbers
from phylostep.stepping.controls import Control
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import AlignmentPanel, MatrixPanel, Panel, SiteKind
from phylostep.stepping.plots import ChartPanel, Series
from phylostep.stepping.settings import option_named
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.tables import Row, TablePanel
from phylostep.stepping.walk import PagePlan, Switch, Walk

MOST_TAXA_SHOWN_TOGETHER = 6
MOST_TAXA_SHOWN_WHOLE = 12
MOST_TAXA_SENT_AHEAD = 12
MOST_LINES = 4
EQUAL, VARYING = "one rate", "gamma rates"
ALPHAS = (0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 5.0, 20.0, 100.0)
ABOUT_GAMMA = (
    " Some {site}s change much faster than others, and hide still more, so each logarithm gives"
    " way to a number L that allows for them. The lower α is, the more the rates vary."
)


def _rates_chart(alpha: float, noun: str) -> ChartPanel:
    """The gamma distribution whose mean is 1."""
    rates = np.linspace(0.02, 3, 150)
    density = np.exp(alpha * (np.log(alpha * rates) - rates) - math.lgamma(alpha)) / rates
    title, x_title = f"Rates of change at α = {alpha:g}", "rate, where the average is 1"
    return ChartPanel(title, x_title, f"how common among {noun}s", [Series(rates, density, "area")])


class DistancesWalk(Walk):
    title = "Distances"

    def __init__(self, alignment: Alignment, settings: DistancesSettings) -> None:
        self.alignment, self.settings = alignment, settings
        self.model = model = model_of(settings, alignment)
        self.matrix, self.counts = distances_of(alignment, model)
        self.notes = alignment.notes
        about = model.about + ABOUT_GAMMA if model.alpha else model.about
        self.about_model = about.format_map(alignment.nouns._asdict())
        self.heading = "Sequences" if alignment.noun == "site" else "Characters"
        self.style = replace(NumberStyle.suiting(self.matrix.values), is_exact=True)
        if model.name == "differences":
            self.style = replace(self.style, places=1)
        elif model.alpha or model.weighs_bases:
            # However long the distances, the shares that they come from need these.
            self.style = replace(self.style, places=max(self.style.places, 4))
        self.numbers = PairNumbers(alignment, model, self.counts)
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
        """Another model keeps the rates, if it can."""
        alike = (
            name
            for name, model in models_for(self.alignment).items()
            if not model.logarithms or bool(model.alpha) == bool(self.model.alpha)
        )
        return (Switch("model", "Model", self.model.name, tuple(alike)),)

    @property
    def controls(self) -> tuple[Control, ...]:
        alpha, hint = self.model.alpha, f"Whether all {self.alignment.noun}s change equally fast"
        rates = Control("toggle", "rates", "", VARYING if alpha else EQUAL, (EQUAL, VARYING), hint)
        if alpha:
            return rates, Control("slider", "alpha", "α", alpha, ALPHAS, self.numbers.alpha.meaning)
        return (rates,) if self.model.logarithms else ()

    @property
    def page_plan(self) -> PagePlan:
        return PagePlan(first="model")

    @property
    def recipe(self) -> Recipe:
        return Recipe("distances", {"alignment": self.alignment}, self.settings)

    @property
    def result_rows(self) -> Iterable[Sequence[str | float]]:
        labels, rows = self.matrix.labels, self.matrix.values.tolist()
        return [["", *labels], *([label, *row] for label, row in zip(labels, rows, strict=True))]

    def with_setting(self, name: str, value: Any) -> Self:
        model, alpha = self.model.name, self.model.alpha
        if name == "model":
            settings = DistancesSettings(value)
            settings = replace(settings, alpha=settings.alpha and (alpha or settings.alpha))
        elif name == "rates":
            is_varying = option_named(name, value, (EQUAL, VARYING)) == VARYING
            alpha = (alpha or USUAL_ALPHA) if is_varying else None
            settings = DistancesSettings(model.removesuffix(GAMMA), alpha)
        elif name == "alpha":
            settings = DistancesSettings(model.removesuffix(GAMMA), value)
        else:
            return super().with_setting(name, value)
        return type(self)(self.alignment, settings)

    def working(self, a: int, b: int) -> list[Quantity]:
        """The intermediate results for a pair, and last its distance."""
        return self.numbers.working(a, b).own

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
        if position == 0:
            return self._opening()
        if position < len(self) - 1:
            a = bisect(self.row_starts, position) - 1
            return self._pair(position, a, a + 1 + position - self.row_starts[a])
        table = self._matrix_panel((len(self.alignment), 0))
        sentence = "Every pair has its distance, so the matrix is ready for building a tree."
        panels, whole = (self._sequences(), table), replace(table, upper_only=False)
        return Step("The matrix", "Finish", (sentence,), panels, self.style, distances=whole)

    def _sequences(self) -> AlignmentPanel:
        return AlignmentPanel(self.heading, self.alignment, range(len(self.alignment)))

    def _opening(self) -> Step:
        """What a model needs to know beforehand takes the place of the empty matrix."""
        alignment, nouns, table = self.alignment, self.alignment.nouns, self._matrix_panel((0, 0))
        sentence = (
            f"We have {counted(len(alignment), nouns.sequence, nouns.sequences)} of"
            f" {counted(alignment.n_sites, nouns.site)}, to compare two at a time."
            f" {self.about_model}"
        )
        needed: list[Panel] = []
        weights: list[Quantity] = []
        if self.model.weighs_bases:
            total, *shared = self.numbers.working(0, 0).shared
            names = [*alignment.states, "A or G", f"C or {alignment.states[3]}"]
            counts: list[Quantity | str] = [*self.numbers.bases, "", ""]
            rows = [Row(name, cells) for name, *cells in zip(names, counts, shared, strict=False)]
            rows.append(Row("all", [total, ""]))
            needed.append(TablePanel("The bases", ("number", "share π"), rows))
            weights = shared[len(names) :]
        if self.model.alpha:
            needed.append(_rates_chart(self.model.alpha, nouns.site))
        return Step(
            "The alignment",
            "Start",
            (sentence,),
            (self._sequences(), *(needed or [table])),
            self.style,
            featured=tuple(weights),
            distances=replace(table, upper_only=False),
        )

    def _pair(self, position: int, a: int, b: int) -> Step:
        compared, differ, transversions, a_with_g = site_masks(self.alignment, a, b)
        tally, labels = self.numbers.tally(a, b), self.alignment.labels
        kinds = [SiteKind("differs", "≠", "chosen", differ, tally.differences)]
        prose: Prose = (f"{labels[a]} and {labels[b]} differ at ", tally.differences, " of the ")
        prose += (tally.compared, f" {self.alignment.noun}s that can be compared")
        if self.model.detail > Detail.ANY_DIFFERENCE:
            kinds = [SiteKind("transversion", "v", "notable", transversions, tally.transversions)]
            if self.model.detail == Detail.TRANSVERSIONS:
                kinds.append(SiteKind("transition", "s", "chosen", differ, tally.transitions))
                prose += (": ", tally.transitions, " by transition and ")
            else:
                kinds.append(SiteKind("A with G", "1", "chosen", a_with_g, tally.a_with_g))
                kinds.append(SiteKind("C with T", "2", "new", differ, tally.c_with_t))
                prose += (": ", tally.a_with_g, " as A with G, ")
                prose += (tally.c_with_t, " as C with T, and ")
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
        if len(working) > MOST_LINES:
            for at, each in enumerate(working[:-1]):
                prose += (f", {each.name} is " if at else f" So {each.name} is ", each)
            prose += (".",)
            working = working[-2:]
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
