"""The whole chain: its trace, the three checks on it, and the consensus if they are passed."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.tree import Tree
from phylostep.data.wording import counted, listed
from phylostep.methods.bayesian import formulas
from phylostep.methods.bayesian.numbers import STYLE
from phylostep.methods.bayesian.settings import BayesianSettings
from phylostep.methods.bayesian.tally import WIDEST_GAP, EffectiveSize, SplitTally
from phylostep.methods.consensus.formulas import per_cent
from phylostep.stepping.panels import Mark
from phylostep.stepping.plots import ChartPanel, Series
from phylostep.stepping.step import Prose, Step, Tip
from phylostep.stepping.tables import Row, TablePanel
from phylostep.trees.rerooting import centred
from phylostep.trees.showing import panel_of
from phylostep.trees.splits import inner_splits, smaller_side

STAGE = "The whole chain"
POINTS_IN_A_TRACE, FIRST_POINTS = 300, 40
MOST_SPLITS_LISTED = 8
MOST_NAMES_IN_A_ROW = 3
RUN_HUES = 0, 2


def _spoken(traced: str) -> str:
    return traced if traced in ("kappa", "alpha") else f"the {traced}"


class ChainSteps:
    def __init__(self, tally: SplitTally, settings: BayesianSettings) -> None:
        self.tally, self.samples, self.settings = tally, tally.samples, settings
        self.makers = [self._trace, self._burn_in, self._agreement, self._sizes, self._closing]

    @cached_property
    def _majority(self) -> Tree:
        return centred(self.tally.majority_tree())

    @cached_property
    def groups(self) -> dict[int, int]:
        """For each inner branch of the consensus, its split's place."""
        splits = inner_splits(self._majority)
        return {node: self.tally.places[split] for node, split in splits.items()}

    @cached_property
    def tree(self) -> Tree:
        tree, support = self._majority, {n: self.tally.support[at] for n, at in self.groups.items()}
        nodes = range(len(tree.labels), len(tree.parents))
        labels = tuple(f"{support[node]:.3g}" if node in support else "" for node in nodes)
        return replace(tree, inner_labels=labels if support else ())

    def members(self, place: int) -> list[int]:
        return smaller_side(self.samples.splits[place], self._majority)

    def _name(self, place: int) -> str:
        return listed([self.tally.labels[tip] for tip in self.members(place)], MOST_NAMES_IN_A_ROW)

    @cached_property
    def why_no_result(self) -> str:
        tally, settings, faults = self.tally, self.settings, []
        if tally.has_converged:
            return ""
        if not tally.is_past_the_climb:
            faults.append("a run was still climbing after the burn-in")
        if not tally.runs_agree:
            faults.append(f"the runs differ by {tally.gaps.max():.1f} points on a split")
        if not tally.has_enough:
            name, _, size, needed = tally.scarcest
            faults.append(
                f"{_spoken(name)} has an effective sample size of {int(size)}, under {needed}"
            )
        remedy = f"Ask for more, as with rounds={2 * self.samples.rounds}, or try another seed."
        if settings.rounds:
            remedy = "Ask for more rounds, or leave their number open."
        if SplitTally(self.samples, BayesianSettings.burn_in, tally.labels).has_converged:
            remedy = f"A burn-in of {BayesianSettings.burn_in}% would do."
        return (
            f"The chain has not converged in {self.samples.rounds:,} rounds with a burn-in of"
            f" {settings.burn_in}%, so there is no tree: {listed(faults)}. {remedy}"
        )

    def _chart(self, name: str, first: int) -> ChartPanel:
        """The samples from the `first` on are in view, and those before it are shaded."""
        samples, at = self.samples, self.samples.traced.index(name)
        traces, count = samples.traces[..., at], samples.traces.shape[1]
        spread_out = np.linspace(0, count - 1, POINTS_IN_A_TRACE).round().astype(int)
        shown = np.union1d(spread_out, range(FIRST_POINTS))
        low, high = float(traces[:, first:].min()), float(traces[:, first:].max())
        spare = (high - low) / 20 or 1
        series = [
            Series(shown * samples.spacing, trace[shown], "thread", f"run {run + 1}", hue)
            for run, (trace, hue) in enumerate(zip(traces, RUN_HUES, strict=True))
        ]
        shaded = ("burn-in", first * samples.spacing) if first else None
        span = low - spare, high + spare
        return ChartPanel("The trace", "round", name, series, y_span=span, shaded=shaded)

    def _trace(self) -> Step:
        samples = self.samples
        how_often = "each round" if samples.spacing == 1 else f"every {samples.spacing} rounds"
        sentence = (
            f"Two runs, from different random trees, each made {samples.proposals:,} proposals in"
            f" {samples.rounds:,} rounds, and noted their tree after {how_often}. A run first"
            " climbs to trees that suit the data, and then wanders among them."
        )
        return Step("Two runs", STAGE, (sentence,), (self._chart(samples.traced[0], 0),), STYLE)

    def _burn_in(self) -> Step:
        tally, spacing = self.tally, self.samples.spacing
        verdict = "Here a run is still climbing after it, so it is too short."
        if tally.is_past_the_climb:
            verdict = f"Both runs had finished climbing by round {tally.climb * spacing:,}."
        sentence = (
            "The first trees tell of the random start, not of the posterior, so we leave them out"
            f" as burn-in. That keeps {tally.total:,} trees. {verdict}"
        )
        prose = sentence, Tip(" Drag the burn-in, and the chart zooms in on what is kept.")
        chart = self._chart(self.samples.traced[0], tally.first)
        return Step("The burn-in", STAGE, prose, (chart,), STYLE)

    def _share(self, place: int, run: int | None = None) -> Quantity:
        tally, name = self.tally, "support" if run is None else f"run {run + 1}"
        found = tally.found[:, place].sum() if run is None else tally.found[run, place]
        kept = tally.total if run is None else tally.each
        share = per_cent(
            Quantity(f"found:{name}:{place}", "trees with it", int(found)),
            Quantity(f"kept:{kept}", "trees kept", kept),
        )
        meaning, places = f"per cent, for {self._name(place)}", 1 if run is None else 2
        return Quantity.worked(f"{name}:{place}", name, share, meaning=meaning, places=places)

    def _gap(self, place: int) -> Quantity:
        gap = formulas.gap(self._share(place, 0), self._share(place, 1))
        meaning = f"for {self._name(place)}"
        return Quantity.worked(f"gap:{place}", "gap", gap, meaning=meaning, places=2)

    def _agreement(self) -> Step:
        tally, inner = self.tally, self.tally.inner
        places = inner[np.lexsort((-tally.support[inner], -tally.gaps[inner]))].tolist()
        rows = [
            Row(self._name(at), [self._share(at, 0), self._share(at, 1), self._gap(at)])
            for at in places[:MOST_SPLITS_LISTED]
        ]
        aside = f"{len(rows)} of {len(places):,}" if len(places) > len(rows) else ""
        table = TablePanel(
            "Splits, per cent", ["run 1", "run 2", "gap"], rows, aside, lists_names=True
        )
        dots = np.unique(tally.in_runs[:, inner].round(1), axis=1)
        series = [Series([0, 100], [0, 100], "thread", hue=1), Series(dots[0], dots[1], "dots")]
        chart = ChartPanel("A dot for each split", "per cent in run 1", "per cent in run 2", series)
        widest = self._gap(places[0])
        verdict = "so they agree" if tally.runs_agree else "so they do not agree yet"
        prose = (
            "Runs that have both found the posterior have each split about equally often. Their"
            " widest gap is ",
            widest,
            f" points, and we allow {WIDEST_GAP}, {verdict}.",
        )
        marks: dict[str, Mark] = {widest.key: "chosen"}
        return Step("Do the runs agree?", STAGE, prose, (table, chart), STYLE, (widest,), marks)

    def _size(self, each: EffectiveSize) -> tuple[Quantity, Quantity]:
        meaning = "samples in a row that tell as much as one independent sample"
        lag = Quantity(f"lag:{each.name}", "lag", each.lag, meaning=meaning, digits=3)
        total = self.tally.total
        size = formulas.effective_size(Quantity(f"kept:{total}", "trees kept", total), lag)
        key, about = f"size:{each.name}", f"for {_spoken(each.name)}"
        return lag, Quantity.worked(key, "ESS", size, meaning=about, places=1)

    def _sizes(self) -> Step:
        tally, scarcest = self.tally, self.tally.scarcest
        rows = [Row(e.name, [*self._size(e), str(e.needed)]) for e in tally.effective_sizes]
        table = TablePanel("Effective sample sizes", ["lag", "ESS", "needed"], rows)
        size = self._size(scarcest)[1]
        verdict = "which is enough" if tally.has_enough else "which is too few"
        prose = (
            f"Each tree is much like the last, so our {tally.total:,} are worth fewer independent"
            f" ones: the effective sample size. For {_spoken(scarcest.name)} that is ",
            size,
            f", {verdict}.",
        )
        traced = self.samples.traced
        chart = self._chart(scarcest.name if scarcest.name in traced else traced[1], tally.first)
        marks: dict[str, Mark] = {size.key: "chosen"}
        return Step("Are there enough?", STAGE, prose, (table, chart), STYLE, (size,), marks)

    def _support(self, node: int) -> Quantity | None:
        if node not in self.groups:
            return None
        return replace(self._share(self.groups[node]), branches=(node,))

    def _closing(self) -> Step:
        if self.why_no_result:
            chart = self._chart(self.samples.traced[0], self.tally.first)
            return Step("No result yet", "Finish", (self.why_no_result,), (chart,), STYLE)
        trees = counted(self.tally.total, "tree")
        prose: Prose = (
            f"The chain passes its checks, but no split is in more than half of its {trees}. So the"
            " consensus is a star: these data do not say how the taxa are related.",
        )
        weakest = sorted(self.groups, key=lambda node: self.tally.support[self.groups[node]])[:1]
        featured = tuple(each for each in map(self._support, weakest) if each)
        if featured:
            prose = (
                "The chain passes its checks. This tree has the splits found in over half of its"
                f" {trees}. Each number is a split’s posterior probability, if the model and prior"
                f" are right. The {'lowest' if len(self.groups) > 1 else 'only one'} is ",
                featured[0],
                f"%, for {self._name(self.groups[weakest[0]])}.",
            )
        plain = panel_of(self._majority, "Posterior probability, per cent", weakest)
        panel = replace(plain, branch=self._support, numbers_matter=True, layout="rectangular")
        return Step("The consensus", "Finish", prose, (panel,), STYLE, featured)
