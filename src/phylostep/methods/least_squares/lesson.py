"""Distances as sums of branches, each branch's best length, the misfit, and a length changed."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations, islice
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.methods.fitting.given import pairs_panel
from phylostep.methods.fitting.groups import MOST_TAXA_LIT, Around
from phylostep.methods.fitting.walk import NEGATIVE, FittingWalk
from phylostep.methods.least_squares import formulas
from phylostep.methods.least_squares.engine import with_lengths
from phylostep.methods.least_squares.fit import ORDINARY, WEIGHTS, BestFit, unweighable_pair
from phylostep.methods.least_squares.misfit import Misfit
from phylostep.stepping.controls import Control
from phylostep.stepping.method import Choices, Recipe, option_at
from phylostep.stepping.outline import Outline
from phylostep.stepping.panels import Mark, Note, Panel, TreePanel
from phylostep.stepping.plots import ChartPanel, Series
from phylostep.stepping.settings import Settings, number_within, one_of
from phylostep.stepping.step import Prose, Step, Tip
from phylostep.stepping.tables import Row, TablePanel
from phylostep.stepping.walk import PagePlan, Switch
from phylostep.trees.showing import branch_of

MOST_PAIRS_LISTED = 10
MOST_BRANCHES_WRITTEN = 8
MOST_BRANCHES_NAMED = 50
MOST_NOTCHES = 4
MOST_TAXA_ALL_TRIED_ON_A_PAGE = 6


@dataclass(frozen=True)
class SquaresSettings(Settings):
    weights: str = one_of(ORDINARY, WEIGHTS, "how much each pair counts", label="Weights")


@dataclass(frozen=True)
class LengthTried(Choices):
    """The branch whose length is changed near the end, and by how many notches of the slider."""

    only_for_show = ("branch", "notches")
    branch: int = 0
    notches: int = 2


class SquaresWalk(FittingWalk):
    title = "Least squares"
    settings: SquaresSettings

    def __init__(self, best: Misfit, settings: SquaresSettings, tried: LengthTried) -> None:
        super().__init__(best.given)
        self.best, self.fit, self.settings, self.tried = best, best.fit, settings, tried
        self.style = self.fit.style

    @classmethod
    def start(cls, tree: Tree, matrix: DistanceMatrix, settings: SquaresSettings) -> Self:
        fit = BestFit(tree, matrix, settings.weights)
        return cls(Misfit(fit, fit.tree, fit.branch, ""), settings, LengthTried())

    @property
    def tree(self) -> Tree:
        return self.fit.tree

    @property
    def recipe(self) -> Recipe:
        inputs = {"tree": self.fit.own_tree, "matrix": self.given.matrix}
        return Recipe("least_squares", inputs, self.settings, self.tried)

    @property
    def summary(self) -> str:
        return (
            f"Sum of squares {float(self.best.total.value):.6g} ({self.settings.weights} weights)."
        )

    def with_choices(self, choices: LengthTried) -> Self:
        option_at(range(self.tree.root), choices.branch)
        number_within("notches", choices.notches, -MOST_NOTCHES, MOST_NOTCHES)
        return type(self)(self.best, self.settings, choices)

    def edit(self, key: str, value: float) -> Self:
        edited = self.start(self.fit.own_tree, self.given.edited(key, value), self.settings)
        return edited.with_choices(self.tried)

    @cached_property
    def switches(self) -> tuple[Switch, ...]:
        return () if unweighable_pair(self.given.matrix) else super().switches

    @cached_property
    def notch(self) -> Fraction:
        """A round number, of about a twentieth of the longest distance."""
        wanted = float(self.given.matrix.values.max()) / 20 or 1
        power = Fraction(10) ** math.floor(math.log10(wanted))
        return min((power * size for size in (1, 2, 5, 10)), key=lambda size: abs(size - wanted))

    @property
    def controls(self) -> tuple[Control, ...]:
        at, branch = self.positions["change"], f"b{self.tried.branch + 1}"
        names = [f"b{node + 1}" for node in range(self.tree.root)]
        stops = [float(self.notch * n) for n in range(-MOST_NOTCHES, MOST_NOTCHES + 1)]
        change = float(self.notch * self.tried.notches)
        return (
            Control("menu", "branch", "Branch", branch, names, steps=(at, at + 1)),
            Control("slider", "change", "Change", change, stops, steps=(at, at + 1)),
        )

    @property
    def page_plan(self) -> PagePlan:
        if self.given.taxa > MOST_TAXA_ALL_TRIED_ON_A_PAGE:
            return PagePlan(first="change")
        controls = {each.name: each.options for each in self.controls}
        return PagePlan({**controls, **{each.name: each.options for each in self.switches}})

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "branch":
            names = self.controls[0].options
            if value not in names:
                raise InputError(f'There is no branch "{value}". They run from b1 to {names[-1]}.')
            return self.with_choices(replace(self.tried, branch=names.index(value)))
        if name == "change":
            return self.with_choices(replace(self.tried, notches=round(value / self.notch)))
        return super().with_setting(name, value).with_choices(self.tried)

    def likeness(self, position: int) -> Hashable:
        is_tried = self.name_at(position) == "change"
        return self.settings, position, self.tried if is_tried else None

    def outline(self) -> Outline:
        return {
            "opening": self.opening,
            "sums": self.sums,
            **{node: partial(self.length, node) for node in range(self.tree.root)},
            "paths": self.paths,
            "residuals": self.residuals,
            "squares": self.squares,
            "change": self.change,
            "tree": self.ending,
        }

    @property
    def landmarks(self) -> Sequence[int]:
        return [self.positions[name] for name in (0, "paths", "change")]

    @cached_property
    def _shape(self) -> Tree:
        return replace(self.tree, lengths=(None,) * len(self.tree.parents))

    def shape_panel(self, notes: Sequence[Note], fresh: Sequence[int] = ()) -> TreePanel:
        """It gives no length away."""
        return TreePanel(
            self._shape,
            self._shape.drawn_labels,
            fresh=fresh,
            notes=notes,
            shape_only="unrooted" if self.is_small else "cladogram",
        )

    def branch_names(self) -> list[Note]:
        def named(node: int) -> Quantity:
            name = f"b{node + 1}"
            return Quantity(f"name:{node}", "branch", 0, branches=(node,), text=name)

        nodes = range(min(self.tree.root, MOST_BRANCHES_NAMED))
        return [Note(node, (named(node),), on_branch=True) for node in nodes]

    def tree_panel(self, fresh: Sequence[int] = (), known: float = math.inf) -> TreePanel:
        """With the lengths of the branches up to `known`."""

        def branch(node: int) -> Quantity | None:
            return self.fit.branch(node) if node <= known else None

        return TreePanel(self.tree, self.tree.drawn_labels, fresh=fresh, branch=branch)

    def _step(
        self, title: str, stage: str, prose: Prose, panels: tuple[Panel, ...], *featured: Quantity
    ) -> Step:
        return Step(title, stage, prose, panels, self.style, featured, distances=self.given.panel())

    def opening(self) -> Step:
        said = (
            f"The tree's shape is given. We seek lengths for its {self.tree.root:,} branches that"
            " make the path between each two taxa as near as it can be to their distance."
        )
        panels = self.given.panel(), self.shape_panel(self.branch_names())
        return self._step("The question", "Start", (said,), panels)

    def sum_of_branches(self, a: int, b: int) -> Quantity:
        branches = self.tree.path(a, b)
        names = [f"b{node + 1}" for node in branches]
        if len(names) > MOST_BRANCHES_WRITTEN:
            names[3:-1] = ["…"]
        path = Quantity(f"sum:{a}:{b}", self.given.named("path", a, b), 0, nodes=(a, b))
        return replace(path, branches=tuple(branches), text=" + ".join(names))

    def sums(self) -> Step:
        given, pairs = self.given, math.comb(self.given.taxa, 2)
        shown = list(islice(combinations(range(given.taxa), 2), MOST_PAIRS_LISTED))
        rows = [
            Row(given.pair_name(pair), [self.sum_of_branches(*pair), given.distance(*pair)])
            for pair in shown
        ]
        aside = f"{len(rows)} of {pairs:,} pairs" if len(rows) < pairs else ""
        table = TablePanel("What each pair asks for", ["path", "should be"], rows, aside)
        example = max(
            (self.sum_of_branches(*pair) for pair in shown), key=lambda s: len(s.branches)
        )
        outlook = (
            f"That makes {pairs:,} wishes for only {self.tree.root:,} lengths, so some may have to"
            " be missed."
            if pairs > self.tree.root
            else "Three lengths can always meet three wishes."
        )
        prose = (
            f"The path {given.pair_name(example.nodes)} is ",
            example,
            ", and should come to ",
            given.distance(*example.nodes),
            f". {outlook}",
            Tip(" Point at a sum to follow its path."),
        )
        panels = table, self.shape_panel(self.branch_names(), example.branches)
        step = self._step("Each distance is a sum of branches", "Start", prose, panels)
        return replace(step, marks={example.key: "chosen"})

    def means_table(self, around: Around) -> TablePanel:
        names = [group.name for group in around.groups]
        rows = [
            Row(name, [around.means.get((a, b), "") for b in range(1, len(names))])
            for a, name in enumerate(names[:-1])
        ]
        return TablePanel("Mean distances", names[1:], rows)

    def length(self, node: int) -> Step:
        fit, branch, (near, far) = self.fit, self.fit.branch(node), self.fit.sides(node)
        featured = [branch]
        distances = self.given.panel((near.taxa.item(0), far.taxa.item(0)))
        table: Panel
        if around := fit.around(node):
            table = self.means_table(around)
            a, b, c, *d = (group.name for group in around.groups)
            said = (
                f"The ways from {a} and {b} to {c} and {d[0]} all use this branch. Take from their"
                " average what lies beyond its two ends, and there remains "
                if d
                else f"The ways from {a} to {b} and to {c} both use this branch. Add them, take"
                " off the way between those two, and halve: "
            )
            featured += filter(None, [around.uneven_weight])
        else:
            below = set(fit.side(node, True).taxa.tolist())

            def cell(a: int, b: int) -> Quantity | None:
                return fit.left_over(node, a, b) if (a in below) != (b in below) else None

            title = f"Left for {branch.name}"
            table = pairs_panel(distances, title, "left", cell, partial(fit.left_overs, node))
            mean = "their mean" if fit.is_ordinary else "a mean in which close pairs count most"
            said = (
                "Here all the lengths must be solved for together, but each can be checked. Every"
                f" pair that uses this branch has some distance left for it, and it is {mean}: "
            )
        is_negative = branch.value < 0
        prose = (
            said,
            branch,
            f". It is negative, and drawn dotted. {NEGATIVE}" if is_negative else ".",
        )
        title = f"{branch.name}, the branch to {near.name}"
        stage = f"Branch {node + 1:,} of {self.tree.root:,}"
        panels = distances, table, self.tree_panel([node], node)
        marks: dict[str, Mark] = {branch.key: "notable"} if is_negative else {}
        step = self._step(title, stage, prose, panels, *featured)
        lit = near.taxa[:MOST_TAXA_LIT].tolist()
        return replace(step, marks=marks, node_marks=dict.fromkeys(lit, "chosen"))

    def _checking(self, title: str, prose: Prose, tables: list[Panel], *featured: Quantity) -> Step:
        """A step that follows the pair that fits worst."""
        pair = self.best.worst_pair
        panels = *tables, self.tree_panel(self.tree.path(*pair))
        step = self._step(title, "The fit", prose, panels, *featured)
        marks: dict[str, Mark] = {featured[0].key: "chosen"}
        return replace(step, marks=marks, node_marks=dict.fromkeys(pair, "chosen"))

    def paths(self) -> Step:
        pair = self.best.worst_pair
        path = self.best.path(*pair)
        prose = (
            f"Now each path can be added up. That of {self.given.pair_name(pair)} comes to ",
            path,
            ", and its distance is ",
            self.given.distance(*pair),
            ".",
        )
        tables: list[Panel] = [self.given.panel(pair), self.best.panel("path")]
        return self._checking("The paths", prose, tables, path)

    def residuals(self) -> Step:
        pair = self.best.worst_pair
        worst = self.best.residual(*pair)
        prose: Prose = ("A residual is how far a path misses its distance. ",)
        if worst.value:
            way = "long" if worst.value > 0 else "short"
            prose += (f"The path {self.given.pair_name(pair)} is too {way}, so it has ", worst, ".")
        else:
            prose += ("Here all are 0: the tree fits the distances exactly.",)
        tables: list[Panel] = [self.given.panel(pair), self.best.panel("residual")]
        return self._checking("The residuals", prose, tables, worst)

    def squares(self) -> Step:
        best, own = self.best, self.fit.own_tree
        said = "Each residual is squared, so that too long and too short cannot cancel"
        if not self.fit.is_ordinary:
            said += ", and divided by d², since long distances are less sure"
        prose: Prose = (f"{said}. They add up to ", best.total, ", and no other lengths give less.")
        if None not in own.lengths[:-1]:
            before = Misfit(self.fit, own, partial(branch_of, own, key="own"), "own:").total
            prose += (" The lengths that the tree came with give ", before, ".")
        tables: list[Panel] = [best.panel("residual"), best.panel("square")]
        square = best.square(*best.worst_pair)
        return self._checking("The sum of squares", prose, tables, square, best.total)

    def change(self) -> Step:
        fit, node, least = self.fit, self.tried.branch, self.best.total
        best, key = fit.branch(node), f"tried:{node}:{self.tried.notches}:"
        change = Quantity(f"{key}change", "change", fit.one * self.notch * self.tried.notches)
        line = formulas.changed_length(best, change)
        new = Quantity.worked(f"{key}b", f"new {best.name}", line, branches=(node,))

        def branch(other: int) -> Quantity:
            return new if other == node else fit.branch(other)

        lengths = np.array(self.tree.lengths[:-1], dtype=object)
        lengths[node] = new.value
        tried = Misfit(fit, with_lengths(self.tree, lengths), branch, key)
        prose: Prose = (f"With {best.name} at ", new, " instead of ", best, ", the sum rises from ")
        prose += (least, " to ", tried.total, ". Longer or shorter, any change makes it worse.")
        if not change.value:
            prose = (
                f"With {best.name} at ",
                best,
                ", the sum is at the foot of its curve: ",
                least,
                ".",
            )
        changes = np.linspace(-1, 1, 41) * float(MOST_NOTCHES * self.notch)
        sums = formulas.sum_after(float(least.value), changes, float(fit.weight_across(node)))
        series = [
            Series(float(best.value) + changes, sums),
            Series([float(best.value)], [float(least.value)], "dots"),
            Series([float(new.value)], [float(tried.total.value)], "ring", hue=1),
        ]
        chart = ChartPanel("", f"length of {best.name}", "sum of squares", series)
        tree = TreePanel(tried.tree, self.tree.drawn_labels, fresh=[node], branch=branch)
        panels = tried.panel("square"), tree, chart
        return self._step("What if a length changes?", "The fit", prose, panels, tried.total)

    def ending(self) -> Step:
        return self.finished(self.tree_panel())
