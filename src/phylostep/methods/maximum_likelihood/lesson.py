"""From a first tree, each round of the search, and then the best tree's score site by site."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.tree import Tree
from phylostep.methods.maximum_likelihood.cautions import cautions
from phylostep.methods.maximum_likelihood.moves import Relocation, foremost, relocation
from phylostep.methods.maximum_likelihood.numbers import Visited
from phylostep.methods.maximum_likelihood.scorer import LEAST_GAIN
from phylostep.methods.maximum_likelihood.search import MOST_TAXA, Climb, Foothold
from phylostep.methods.maximum_likelihood.settings import NJ, RANDOM, SPR, ClimbSettings
from phylostep.methods.scoring.columns import Columns
from phylostep.stepping.controls import Control
from phylostep.stepping.ending import finished_tree
from phylostep.stepping.method import Recipe
from phylostep.stepping.outline import Outline, OutlinedWalk
from phylostep.stepping.panels import AlignmentPanel, Margin, Mark, Panel, TreePanel
from phylostep.stepping.plots import ChartPanel, Series
from phylostep.stepping.step import Prose, Step, Tip
from phylostep.stepping.tables import Row, TablePanel
from phylostep.stepping.walk import PagePlan, Switch
from phylostep.substitution.families import models_for, parameters_of
from phylostep.substitution.model import notes_on
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.showing import branch_of, panel_of
from phylostep.trees.splits import branches_not_in, tips_in
from phylostep.trees.topology import count_of_trees

MOST_TAXA_MARKED = 10
MOST_TAXA_SENT_AHEAD = 15
# Taxa × patterns. A saved page holds a whole search for every way to set its menus.
MOST_CELLS_FOR_A_PAGE = 6_000
LENGTH_PLACES = 3
# A difference in log likelihood that chance alone often gives.
CLOSE = 2


class ClimbWalk(OutlinedWalk):
    title = "Maximum likelihood"
    style = NumberStyle(places=2, prefers_fractions=False, is_exact=False, whole_digits=3)
    settings: ClimbSettings

    def __init__(
        self,
        patterns: SitePatterns,
        settings: ClimbSettings,
        climbs: dict[ClimbSettings, Climb] | None = None,
    ) -> None:
        """`climbs` are those made so far on these data, so that going back to one is instant."""
        self.patterns, self.settings, self.alignment = patterns, settings, patterns.alignment
        self._climbs = {} if climbs is None else climbs
        named = replace(settings, model=settings.name_for(self.alignment.kind))
        if named not in self._climbs:
            self._climbs[named] = Climb.of(patterns, settings)
        self.climb = climb = self._climbs[named]
        self.columns, self.taxa = Columns(patterns), len(self.alignment)
        self.first = self._visited(climb.first, "first tree")
        self.best = self._visited(climb.best, "best tree")
        self.model = self.best.model
        self.rounds = [self._visited(climb.first_fitted, "fitted")]
        """After each round, from the fit that comes before any."""
        for number, lap in enumerate(climb.laps, 1):
            after = self._visited(lap.after, f"round {number}") if lap.made else self.rounds[-1]
            self.rounds.append(after)
        of_model = notes_on(self.model, settings, self.alignment)
        self.notes = (*self.alignment.notes, *of_model, *cautions(climb))

    def _visited(self, foothold: Foothold, name: str) -> Visited:
        return Visited(self.columns, self.climb.sites, foothold, name)

    @property
    def recipe(self) -> Recipe:
        return Recipe("maximum_likelihood", {"alignment": self.alignment}, self.settings)

    def outline(self) -> Outline:
        steps: Outline = {"data": self.opening, "first": self.first_tree, "fit": self.first_fit}
        for number, lap in enumerate(self.climb.laps, 1):
            steps[number] = partial(self.moved if lap.made else self.stayed, number)
        return steps | {"polish": self.polished, "sites": self.by_site, "end": self.ending}

    @property
    def is_small(self) -> bool:
        return self.taxa <= MOST_TAXA_SENT_AHEAD

    @property
    def trees(self) -> Sequence[Tree]:
        return [self.best.tree]

    @property
    def result_rows(self) -> Iterator[Sequence[str | float]]:
        yield self.alignment.noun, "log_likelihood"
        for site, log in enumerate(self.best.pattern_logs[self.patterns.pattern_of_site].tolist()):
            yield self.alignment.number(site), log

    @property
    def summary(self) -> str:
        values = (f", {each.name} {each.value:.4g}" for _, each in self.best.parameters)
        score = f"{self.best.log_likelihood:.3f}"
        return f"Log likelihood {score} (the best found) under {self.model.title}{''.join(values)}."

    @property
    def switches(self) -> tuple[Switch, ...]:
        has_room = self.taxa <= MOST_TAXA[RANDOM]
        return tuple(each for each in super().switches if has_room or each.name != "start")

    @property
    def controls(self) -> tuple[Control, ...]:
        titles = models_for(self.alignment.kind) | {self.model.name: self.model.title}
        return (Control("menu", "model", "Model", self.model.title, tuple(titles.values())),)

    @property
    def page_plan(self) -> PagePlan:
        """A page keeps its model, and if it is large its other settings too."""
        fixed: list[Control | Switch] = [*self.controls]
        if self.taxa * len(self.patterns) > MOST_CELLS_FOR_A_PAGE:
            fixed += self.switches
        return PagePlan(too_slow=[(s.name, o) for s in fixed for o in s.options if o != s.value])

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "model":
            settings = self.settings.with_model(value)
            if settings.model == self.model.name:
                return self
        elif name in ("search", "start"):
            settings = replace(self.settings, **{name: value})
        else:
            return super().with_setting(name, value)
        return type(self)(self.patterns, settings, self._climbs)

    def _shape(self, visited: Visited, fresh: Sequence[int] = ()) -> TreePanel:
        title = f"ln L = {visited.score.written(self.style)}"
        return replace(panel_of(visited.tree, title, fresh), layout="rectangular")

    def _tree(self, visited: Visited) -> TreePanel:
        def branch(node: int) -> Quantity:
            length = branch_of(visited.tree, node, f"branch:{visited.name}")
            meaning = f"expected changes per {self.alignment.noun}"
            return replace(length, places=LENGTH_PLACES, meaning=meaning)

        return replace(self._shape(visited), branch=branch)

    def _parameters(self, columns: dict[str, Visited]) -> tuple[Panel, ...]:
        rows = []
        for same in zip(*(each.parameters for each in columns.values()), strict=True):
            setting, quantity = same[0]
            name = quantity.name if setting in self.climb.free else f"{quantity.name} (given)"
            rows.append(Row(name, [each.quantity for each in same]))
        return (TablePanel(self.model.title, list(columns), rows),) if rows else ()

    def _chart(self, number: int) -> tuple[Panel, ...]:
        scores = [each.log_likelihood for each in self.rounds[: number + 1]]
        if scores[0] == scores[-1]:
            return ()
        line = Series(range(number + 1), scores, "line and dots")
        series, margin = (line, Series([number], scores[-1:], "ring")), np.ptp(scores) / 8
        span = float(scores[0] - margin), float(scores[-1] + margin)
        return (ChartPanel("The climb", "round", "ln L", series, whole_x=True, y_span=span),)

    def _gain(self, before: Visited, after: Visited) -> Quantity:
        return Quantity.worked(f"gain:{after.name}", "gain", after.score - before.score)

    def opening(self) -> Step:
        said = (
            "We seek the tree that makes these data most likely. The model is"
            f" {self.model.title}: {self.model.family.about}."
        )
        if self.model.invariable is not None:
            said += f" Some {self.alignment.noun}s cannot change at all."
        if self.model.alpha is not None:
            said += f" Some {self.alignment.noun}s change faster than others."
        prose: Prose = (said,)
        if "frequencies" in parameters_of(self.model.name) and len(self.model.states) == 4:
            source = "given" if self.settings.frequencies else "counted"
            prose += (f" The frequencies, as {source}:",)
            for at, state in enumerate(self.model.states):
                prose += (f" {state} ", self.best.frequencies[at], "," if at < 3 else ".")
        panel = self.columns.panel([])
        if not self.columns.are_sites:
            panel = AlignmentPanel("Alignment", self.alignment, range(self.taxa))
        return Step("The data", "Start", prose, (panel,), self.style)

    def first_tree(self) -> Step:
        source = "neighbor joining's" if self.settings.start == NJ else "a random one"
        said = f"There are {count_of_trees(self.taxa)} trees. We start with {source}."
        if self.taxa == 3:
            said = "Three taxa have only one tree, but its branch lengths are still to be found."
        prose = (
            f"{said} Its score is the logarithm of its likelihood, ",
            self.first.score,
            ". Higher is better, which here means nearer to 0.",
        )
        panels = (self._tree(self.first),)
        return Step("A first tree", "Start", prose, panels, self.style, (self.first.score,))

    def first_fit(self) -> Step:
        before, after = self.first, self.rounds[0]
        gain = self._gain(before, after)
        what = "the branch lengths" + (" and the model's numbers" if self.climb.free else "")
        said = f"Keeping the tree's shape, we adjust {what} for as long as that helps. "
        prose = (f"{said}The score rises by ", gain, ", to ", after.score, ".")
        panels = *self._parameters({"guessed": before, "fitted": after}), self._tree(after)
        title = "Fit lengths and model" if self.climb.free else "Fit the lengths"
        return Step(title, "Start", prose, panels, self.style, (gain,))

    def _stage(self, number: int) -> str:
        return f"Round {number} of {len(self.climb.laps)}"

    def _told(self, groups: Relocation) -> tuple[str, dict[int, Mark]]:
        """In words, and by marks on its two groups if they are small."""
        kinds: tuple[Mark, ...] = ("chosen", "new")
        marks = {
            tip: kind
            for group, kind in zip(groups, kinds, strict=True)
            if group.bit_count() <= MOST_TAXA_MARKED
            for tip in tips_in(group)
        }
        return groups.in_words(self.alignment.labels), marks

    def _trial(self, number: int) -> str:
        if self.climb.laps[number - 1].is_spr:
            return "We cut off each group in turn, and try it on branches further away (SPR)."
        return "At each inner branch, we try swapping the groups on its two sides (NNI)."

    def moved(self, number: int) -> Step:
        lap, before, after = self.climb.laps[number - 1], *self.rounds[number - 1 : number + 1]
        words, marks = self._told(foremost(lap))
        kind, gain = "move" if lap.is_spr else "swap", self._gain(before, after)
        helps = f"One {kind} helps: it puts {words}."
        if len(lap.made) > 1:
            helps = f"{len(lap.made):,} {kind}s help; one puts {words}."
        prose: Prose = (f"{self._trial(number)} {helps} The score rises to ", after.score, ".")
        prose += (" New branches are marked.",) if len(lap.made) > 1 else ()
        panels = *self._chart(number), self._shape(after, branches_not_in(after.tree, before.tree))
        title = "Move groups" if lap.is_spr else "Swap neighbors"
        return Step(title, self._stage(number), prose, panels, self.style, (gain,), {}, marks)

    def stayed(self, number: int) -> Step:
        lap, here = self.climb.laps[number - 1], self.rounds[number]
        prose: Prose = (f"{self._trial(number)} None beats ", here.score, ".")
        marks: dict[int, Mark] = {}
        if lap.closest and not lap.is_spr:
            words, marks = self._told(relocation(lap.closest, is_spr=False))
            if lap.closest.gain > -LEAST_GAIN:
                prose += (f" Putting {words} is just as good: the data do not decide.",)
            else:
                meaning = "how far the score falls, with only the nearest branches adjusted"
                loss = Quantity(f"loss:{number}", "loss", -lap.closest.gain, meaning=meaning)
                doubt = ", which is too little to be sure of." if loss.value < CLOSE else "."
                prose += (f" The closest, {words}, loses about ", loss, doubt)
        if number == 1 and self.settings.start == NJ and self.taxa <= MOST_TAXA[RANDOM]:
            prose += (Tip(" To watch a longer climb, start from a random tree."),)
        title = "No move helps" if lap.is_spr else "No swap helps"
        panels = *self._chart(number), self._shape(here)
        return Step(title, self._stage(number), prose, panels, self.style, (here.score,), {}, marks)

    def polished(self) -> Step:
        best = self.best
        if self.taxa <= 4:
            verdict = "Every possible tree has been tried."
        elif self.settings.search == SPR:
            verdict = "No nearby tree is better, though that is no proof that none is."
        else:
            verdict = "A better tree may lie further off: the search SPR would look for it."
        prose = ("A last, finer fit brings the score to ", best.score, f". {verdict}")
        panels = *self._parameters({"value": best}), self._tree(best)
        return Step("The best fit", "Finish", prose, panels, self.style, (best.score,))

    def by_site(self) -> Step:
        best, columns, noun = self.best, self.columns, self.alignment.noun
        worst = int(best.pattern_logs[columns.pattern_of].argmin())
        prose = (
            f"The score is a sum over the {noun}s. Each has a likelihood, the chance that this tree"
            f" gives just its {self.alignment.nouns.letter}s. The least likely is"
            f" {columns.spoken(worst)}, at ",
            best.site(worst),
            ". Multiplying such chances is the same as adding their logarithms, which come to ",
            best.score,
            ".",
        )
        panel = columns.panel([], [Margin("ln L", best.site_log)], worst)
        featured = (best.site_log(worst),)
        marks: dict[str, Mark] = {best.site_log(worst).key: "chosen"}
        title = f"{noun.capitalize()} by {noun}"
        return Step(title, "Finish", prose, (panel,), self.style, featured, marks)

    def ending(self) -> Step:
        return finished_tree(self._tree(self.best), self.style)
