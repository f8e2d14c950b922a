"""The lesson's tables, curves and sequences."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.exact import Numbers
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.methods.substitution_model import formulas
from phylostep.methods.substitution_model.numbers import ModelNumbers, share_differing
from phylostep.methods.substitution_model.settings import LENGTHS
from phylostep.stepping.panels import AlignmentPanel, SiteKind
from phylostep.stepping.plots import ChartPanel, Series
from phylostep.stepping.tables import Row, TablePanel
from phylostep.trees.simulation import evolve

MOST_STATES_IN_A_SQUARE, MOST_CURVES = 5, 4
SITES, SEED = 24, 3
POINTS, MOST_ROWS = 41, 10
Cell = Callable[[int, int], Quantity | str]


def _folded(table: TablePanel) -> tuple[TablePanel, ...]:
    """Twenty rows are too tall for a screen."""
    top, rest = table.rows[:MOST_ROWS], table.rows[MOST_ROWS:]
    return (replace(table, rows=top), TablePanel("", table.headings, rest)) if rest else (table,)


class Pictures:
    def __init__(self, numbers: ModelNumbers, start: int) -> None:
        self.numbers, self.model, self.start = numbers, numbers.model, start
        self.names = self.model.states
        self.is_square = len(self.names) <= MOST_STATES_IN_A_SQUARE
        rates = self.model.rate_matrix[start].round(12)
        self.ends = sorted(numbers.others(start), key=lambda end: -rates[end])
        """The states that it can become, the fastest first."""
        self.lengths = np.linspace(0, 1, POINTS) ** 2 * max(LENGTHS[-1], numbers.length)

    def shares(self) -> tuple[TablePanel, ...]:
        shares = self.model.frequencies / max(self.model.frequencies.max(), 0.5 * self.is_square)
        rows = [
            Row(name, [self.numbers.share(state)], bar=float(shares[state]))
            for state, name in enumerate(self.names)
        ]
        return _folded(TablePanel("Frequencies", ["π"], rows))

    def shares_row(self) -> Row:
        return Row("π", [*map(self.numbers.share, self.numbers.states)])

    def tables(self, *parts: tuple[str, str, Cell]) -> tuple[TablePanel, ...]:
        """Each part has a title and a symbol. Of many states, one row is shown, as a column."""
        states = self.numbers.states
        if self.is_square:
            return tuple(
                TablePanel(
                    f"{title} {symbol}",
                    [f"to {name}" for name in self.names],
                    [Row(self.names[a], [cell(a, b) for b in states]) for a in states],
                )
                for title, symbol, cell in parts
            )
        rows = [
            Row(f"to {self.names[end]}", [cell(self.start, end) for _, _, cell in parts])
            for end in (self.start, *self.ends)
        ]
        title = f"{' and '.join(title.lower() for title, _, _ in parts)} from ".capitalize()
        headings = [symbol for _, symbol, _ in parts]
        return _folded(TablePanel(title + self.names[self.start], headings, rows))

    def _chart(self, title: str, y_title: str, curves: list[Series], now: Numbers) -> ChartPanel:
        rings = Series(np.full(len(now), self.numbers.length), now, "ring")
        x_title = "branch length t"
        return ChartPanel(title, x_title, y_title, [*curves, rings], y_span=(0, 1), has_key=True)

    def curves(self) -> ChartPanel:
        """States whose curves are the same share one."""
        start, length = self.start, self.numbers.length
        heights = self.model.probabilities(self.lengths)[:, start]
        alike: dict[bytes, list[int]] = {}
        for end in self.ends:
            alike.setdefault(heights[:, end].round(9).tobytes(), []).append(end)
        groups = [[start], *alike.values()][:MOST_CURVES]

        def name(ends: list[int]) -> str:
            if len(ends) > 2:
                return "to each other"
            return f"to {', '.join(self.names[end] for end in ends)}"

        curves = [
            Series(self.lengths, heights[:, ends[0]], name=name(ends), hue=hue)
            for hue, ends in enumerate(groups)
        ]
        now = self.model.probabilities(length)[start, [ends[0] for ends in groups]]
        return self._chart(f"What becomes of {self.names[start]}", "probability", curves, now)

    def _straight(self, rate: float, name: str) -> Series:
        ends = np.array([0, min(1 / rate, self.lengths[-1])])
        return Series(ends, formulas.straight_guess(rate, ends), name=name, hue=1)

    def guess(self) -> ChartPanel:
        numbers, way = self.numbers, (self.start, self.ends[0])
        truth = Series(self.lengths, self.model.probabilities(self.lengths)[:, *way], name="truth")
        line = self._straight(self.model.rate_matrix[way], "rate × length")
        now = np.array([numbers.probability(*way).value, numbers.guess(*way).value])
        title = f"From {self.names[way[0]]} to {self.names[way[1]]}"
        return self._chart(title, "probability", [truth, line], now[now <= 1])

    def classes(self) -> tuple[TablePanel, ChartPanel]:
        numbers, start, name = self.numbers, self.start, self.names[self.start]
        rows = [
            Row(
                each,
                [
                    numbers.class_share(at),
                    numbers.class_rate(at),
                    numbers.class_length(at),
                    numbers.in_class(at, start, start),
                ],
            )
            for at, each in enumerate(numbers.class_names)
        ]
        table = TablePanel(
            "Classes of sites", ["share", "rate", "length", f"P({name}→{name})"], rows
        )
        heights = self.model.changes(self.lengths)[:, :, start, start].T
        curves = [
            Series(self.lengths, heights[at], name=each, hue=at)
            for at, each in enumerate(numbers.class_names)
        ]
        now = self.model.changes(numbers.length)[:, start, start]
        return table, self._chart(f"{name} is still {name}", "probability", curves, now)

    def differing(self) -> ChartPanel:
        curve = Series(self.lengths, share_differing(self.model, self.lengths))
        now = np.array([self.numbers.differing.value])
        return self._chart("Over very many throws", "share of sites that differ", [curve], now)

    def saturation(self) -> ChartPanel:
        seen = Series(self.lengths, share_differing(self.model, self.lengths), name="differences")
        now = np.array([self.numbers.differing.value, self.numbers.length])
        curves = [seen, self._straight(1, "changes")]
        return self._chart("What shows", "for each site", curves, now[now <= 1])

    def sequences(self) -> tuple[AlignmentPanel, Quantity]:
        """The same random numbers serve every length, so a longer branch only adds differences."""
        lengths = 0, self.numbers.length, None
        branch = Tree(("before", "after"), (2, 2, NO_PARENT), lengths, rooted=True)
        pair = evolve(branch, self.model, SITES, SEED)
        differs = pair.codes[0] != pair.codes[1]
        count = Quantity("differences", "differences", int(differs.sum()))
        kinds = (SiteKind("differs", "×", "notable", differs, count),)
        return AlignmentPanel("One branch, simulated", pair, range(2), kinds), count
