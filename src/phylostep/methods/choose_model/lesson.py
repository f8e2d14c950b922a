"""Fit, size, two ways to weigh one against the other, and tests of what each addition is worth."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import log
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment
from phylostep.data.tree import Tree
from phylostep.data.wording import counted
from phylostep.methods.choose_model.contest import AIC, BIC, Contest, Entrant
from phylostep.methods.choose_model.ratio_tests import LEVEL, RatioTest, nearest_tests
from phylostep.methods.maximum_likelihood.settings import ClimbSettings
from phylostep.stepping.method import Recipe
from phylostep.stepping.outline import Outline, OutlinedWalk
from phylostep.stepping.panels import Mark, Panel
from phylostep.stepping.plots import ChartPanel, Series
from phylostep.stepping.settings import Settings, names, one_of
from phylostep.stepping.step import Prose, Step, Tip
from phylostep.stepping.tables import Row, TablePanel
from phylostep.substitution.families import title_of
from phylostep.substitution.model import notes_on
from phylostep.substitution.settings import ModelSettings
from phylostep.trees.showing import panel_of

MOST_RANKED, MOST_TESTS = 8, 6
# A difference in AIC or BIC that is usually taken to say little.
CLOSE = 2
# The ring for a larger G would squeeze the curve against the axis.
MOST_G_DRAWN = 30


@dataclass(frozen=True)
class ChoosingSettings(Settings):
    criterion: str = one_of(BIC, (BIC, AIC), "what picks the best", label="Choose by")
    models: tuple[str, ...] | None = names("one to compare; by default, all that suit the data")


class ChoosingWalk(OutlinedWalk):
    title = "Choose a model"
    style = NumberStyle(places=2, prefers_fractions=False, is_exact=False, whole_digits=4)
    settings: ChoosingSettings

    def __init__(
        self,
        alignment: Alignment,
        tree: Tree | None,
        settings: ChoosingSettings,
        contest: Contest | None = None,
    ) -> None:
        self.alignment, self.given_tree, self.settings = alignment, tree, settings
        self.contest = contest = contest or Contest(alignment, tree, settings.models)
        self.entrants = contest.entrants
        self.tests = list(nearest_tests(self.entrants))
        data = contest.alignment
        remarks = (n for e in self.entrants for n in notes_on(e.fit.model, ModelSettings(), data))
        self.notes = tuple(dict.fromkeys([*data.notes, *remarks]))

    @property
    def recipe(self) -> Recipe:
        tree = {} if self.given_tree is None else {"tree": self.given_tree}
        return Recipe("choose_model", {"alignment": self.alignment, **tree}, self.settings)

    def with_setting(self, name: str, value: Any) -> Self:
        """Another criterion needs no other fits."""
        if name != "criterion":
            return super().with_setting(name, value)
        settings = replace(self.settings, criterion=value)
        return type(self)(self.alignment, self.given_tree, settings, self.contest)

    @property
    def is_small(self) -> bool:
        return len(self.alignment) <= 60

    @property
    def best(self) -> Entrant:
        return self.contest.ranked(self.settings.criterion)[0]

    @property
    def summary(self) -> str:
        by = {each: self.contest.ranked(each)[0].title for each in (BIC, AIC)}
        return f"Best by BIC: {by[BIC]}. Best by AIC: {by[AIC]}."

    @property
    def result_rows(self) -> Iterator[Sequence[str | float]]:
        yield "model", "log_likelihood", "parameters", AIC, BIC
        for each in self.contest.ranked(self.settings.criterion):
            scores = (float(score.value) for score in each.scores.values())
            yield each.name, each.fit.log_likelihood, each.fit.n_parameters, *scores

    def outline(self) -> Outline:
        steps: Outline = {"tree": self.opening, "fit": self.fit, "size": self.size}
        steps |= {each: partial(self.charged, each) for each in (AIC, BIC)}
        if any(not each.is_at_edge for each in self.tests):
            steps["test"] = self.tested
        if any(each.is_at_edge for each in self.tests):
            steps["edge"] = self.tested_at_edge
        return steps | {"verdict": self.verdict}

    def _step(
        self, title: str, stage: str, prose: Prose, panels: Sequence[Panel], *featured: Quantity
    ) -> Step:
        marks: dict[str, Mark] = {featured[-1].key: "chosen"} if featured else {}
        return Step(title, stage, prose, tuple(panels), self.style, featured, marks)

    def grid(self, title: str, aside: str, cell: Callable[[Entrant], Quantity]) -> TablePanel:
        """A row for each family, and a column for each set of additions."""
        cells = {each.title.partition("+")[::2]: cell(each) for each in self.entrants}
        families, additions = (list(dict.fromkeys(part)) for part in zip(*cells, strict=True))
        rows = [Row(f, [cells.get((f, each), "") for each in additions]) for f in families]
        return TablePanel(
            title, [f"+{each}" if each else "plain" for each in additions], rows, aside
        )

    def _dots(
        self, y_title: str, value: Callable[[Entrant], Quantity], ring: Entrant
    ) -> ChartPanel:
        sizes, heights = np.array([(e.k.value, value(e).value) for e in self.entrants], float).T
        spare = 0.06 * np.ptp(heights) + 1
        marked = Series([float(ring.k.value)], [float(value(ring).value)], "ring")
        series = Series(sizes, heights, "dots"), marked
        span = float(heights.min() - spare), float(heights.max() + spare)
        title = "A dot for each model"
        return ChartPanel(title, "parameters k", y_title, series, whole_x=True, y_span=span)

    @cached_property
    def _likeliest(self) -> Entrant:
        return max(self.entrants, key=lambda each: each.fit.log_likelihood)

    def opening(self) -> Step:
        source = "your tree"
        if self.given_tree is None:
            usual = ClimbSettings.usual[self.alignment.kind]
            source = f"one good tree, found under {title_of(usual)}"
        prose = (
            "Too simple a model misses what is in the data, and too rich a one learns their noise."
            f" We try {counted(len(self.entrants), 'model')} on {source}. Each may fit its own"
            " branch lengths and parameters.",
        )
        tree = panel_of(self._likeliest.fit.tree, f"With the lengths of {self._likeliest.title}")
        return self._step("Which model?", "The tree", prose, [tree])

    def fit(self) -> Step:
        top = self._likeliest
        prose: Prose = (
            "The higher the log likelihood, the nearer to 0, the better a model explains the data."
            f" {top.title} leads, with ",
            top.log_likelihood,
            ". But more dials to turn improve a fit even by luck, so that cannot settle it.",
        )
        if any("+" in each.name for each in self.entrants):
            prose += (Tip(" +I adds invariable sites, and +G gamma rates."),)
        panels = (
            self.grid("Log likelihoods", "higher is better", lambda each: each.log_likelihood),
            self._dots("log likelihood", lambda each: each.log_likelihood, top),
        )
        return self._step("How well each fits", "Fit and size", prose, panels, top.log_likelihood)

    def size(self) -> Step:
        richest = max(self.entrants, key=lambda each: each.k.value)
        prose = (
            "So count the dials: k is how many numbers a model takes from the data. Each has the"
            " tree's ",
            richest.branches,
            " branch lengths, and then its own parameters.",
        )
        table = self.grid("Parameters k", "", lambda each: each.k)
        return self._step("Count the parameters", "Fit and size", prose, [table], richest.k)

    def charged(self, criterion: str) -> Step:
        winner = self.contest.ranked(criterion)[0]
        prose: Prose = (
            "AIC is a bill: −2 times the log likelihood for misfit, and 2 for each parameter.",
        )
        if criterion == BIC:
            n = self.contest.n
            prose = (
                "BIC charges more for a parameter the more data there are. With n = ",
                n,
                f" {self.alignment.noun}s, each costs ln(n), about {log(n.value):.1f}, in place of"
                " 2.",
            )
        prose += (f" The lowest bill wins, and it is that of {winner.title}.",)
        panels = (
            self.grid(criterion, "lower is better", lambda each: each.scores[criterion]),
            self._dots(criterion, lambda each: each.scores[criterion], winner),
        )
        title = f"{criterion}: a price for each parameter"
        return self._step(title, "Criteria", prose, panels, winner.scores[criterion])

    def tests_near_best(self, at_edge: bool) -> list[RatioTest]:
        """Those of the family or of the additions that the best model has, if there are any."""

        def part(entrant: Entrant) -> str:
            return entrant.name.partition("+")[0 if at_edge else 2]

        tests = [each for each in self.tests if each.is_at_edge == at_edge]
        near = [each for each in tests if part(each.richer) == part(self.best)]
        return (near or tests)[:MOST_TESTS]

    def _test_step(self, title: str, tests: list[RatioTest], words: str) -> Step:
        drawable = [each for each in tests if 0 < each.statistic.value <= MOST_G_DRAWN]
        test = max(drawable or tests, key=lambda each: each.statistic.value)
        rows = [Row(t.title, [t.statistic, t.freedom, t.p, t.winner.title]) for t in tests]
        table = TablePanel("Tests", ["G", "df", "p", "keep"], rows)
        gain = float(test.statistic.value)
        gains = np.linspace(0.01, 1, 50) ** 2 * max(12, 3 * test.freedom.value)
        if 0 < gain <= MOST_G_DRAWN:
            gains *= max(1, 1.1 * gain / gains[-1])
        series = [Series(gains, test.chances(gains))]
        if gain <= gains[-1]:
            series.append(Series([gain], [float(test.p.value)], "ring"))
        chart = ChartPanel(test.title, "gain G", "p: the chance by luck", series, ("0.05", LEVEL))
        if test.winner is test.richer:
            verdict = f", under {LEVEL}, so we keep {test.richer.title}."
        else:
            verdict = f", not under {LEVEL}, so {test.simpler.title} will do."
        prose = words, " The gain G is ", test.statistic, ", and its chance by luck is ", test.p
        featured = test.statistic, test.p
        return self._step(title, "Tests", (*prose, verdict), [table, chart], *featured)

    def tested(self) -> Step:
        words = (
            "If one model is another with some dials held still, it is nested in it, and we can ask"
            " whether freeing them gains more than luck would."
        )
        return self._test_step("The likelihood-ratio test", self.tests_near_best(False), words)

    def tested_at_edge(self) -> Step:
        words = (
            "Without +G or +I a dial is at the very end of its range. Half the time luck pushes it"
            " against that end and gains nothing, so we allow for that in p."
        )
        return self._test_step("Testing +G and +I", self.tests_near_best(True), words)

    def verdict(self) -> Step:
        criterion = self.settings.criterion
        other = AIC if criterion == BIC else BIC
        ranked, rival = self.contest.ranked(criterion), self.contest.ranked(other)[0]
        best, second = ranked[:2]
        words = f"By {criterion} the best model is {best.title}"
        words += f", and {other} agrees." if rival is best else f"; {other} prefers {rival.title}."
        if second.scores[criterion].value - best.scores[criterion].value < CLOSE:
            words += f" {second.title} is within {CLOSE} of it, and so about as good."
        words += " It is only the best of these: real evolution is richer than them all."
        rows = [
            Row(each.title, [each.log_likelihood, each.k, *each.scores.values()])
            for each in ranked[:MOST_RANKED]
        ]
        aside = f"the best {MOST_RANKED} of {len(ranked)}" if len(ranked) > MOST_RANKED else ""
        table = TablePanel(f"Ranked by {criterion}", ["lnL", "k", AIC, BIC], rows, aside)
        return self._step("The choice", "Result", (words,), [table], best.scores[criterion])
