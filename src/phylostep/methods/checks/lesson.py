"""Checking, group by group, whether distances fit a tree, or a tree with a clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import comb, inf
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Quantity, Sum
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.wording import counted, listed
from phylostep.methods.checks.conditions import (
    FOUR_POINT,
    THREE_POINT,
    TRIANGLE,
    Condition,
    first_offence,
    gap,
    pair_sum,
)
from phylostep.methods.joining.run import JoiningRun
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.linkage import upgma
from phylostep.methods.neighbor_joining import neighbor_joining
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import Mark
from phylostep.stepping.settings import Settings, bounded
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.walk import Walk

MOST_GROUPS_STEPPED = 20
# Of the largest distance: what is lost when another program writes branch lengths out.
ROUNDING = 1e-7
MOST_EXTRA_PLACES = 13


@dataclass(frozen=True)
class Property:
    method_name: str
    adjective: str
    builder: Callable[[DistanceMatrix], JoiningRun[Any]]
    """The method that finds the tree that fits, if any does."""
    conditions: tuple[Condition, ...]
    rule: str
    fits: str

    @property
    def title(self) -> str:
        return f"Is it {self.adjective}?"


ADDITIVE = Property(
    "check_additive",
    "additive",
    neighbor_joining,
    (FOUR_POINT, TRIANGLE),
    "Four taxa can be paired off in three ways, each with a sum of two distances."
    " On a tree, the two largest sums are always equal.",
    "tree",
)
ULTRAMETRIC = Property(
    "check_ultrametric",
    "ultrametric",
    upgma,
    (THREE_POINT,),
    "Three taxa have three distances. If all lineages change at the same speed,"
    " the two largest are always equal.",
    "tree with a clock",
)


@dataclass(frozen=True)
class CheckSettings(Settings):
    tolerance: float | None = bounded(
        None, 0, inf, "the gap that passes; by default, only rounding"
    )


class CheckWalk(Walk):
    settings: CheckSettings

    def __init__(self, wanted: Property, matrix: DistanceMatrix, settings: CheckSettings) -> None:
        building: JoiningWalk = wanted.builder(matrix).steps
        self.building, self.wanted, self.settings = building, wanted, settings
        self.tolerance = tolerance = settings.tolerance
        self.title, self.notes, self.names = wanted.title, building.notes, building.names
        self.allowed = max((tolerance or 0) * (1 + 1e-9), building.style.noise)
        self.offence = first_offence(building.history.numbers, wanted.conditions, self.allowed)
        self.is_rounded = False
        if self.offence and tolerance is None:
            self._allow_for_rounding(*self.offence)
        self.condition = wanted.conditions[0]
        self.total = comb(building.history.taxa, self.condition.size)
        self.groups = list(
            islice(self.condition.groups(building.history.taxa), MOST_GROUPS_STEPPED)
        )
        self.style = self._style_that_shows_gaps()

    def _allow_for_rounding(self, condition: Condition, group: tuple[int, ...]) -> None:
        """Whole numbers are counts, and so are taken as exact."""
        history = self.building.history
        if not any((row % 1).any() for row in history.matrix.values):
            return
        self.allowed = ROUNDING * float(history.matrix.values.max())
        if condition.gaps(history.numbers, np.array([group]))[0] <= self.allowed:
            self.is_rounded = True
            self.offence = first_offence(history.numbers, self.wanted.conditions, self.allowed)

    def _style_that_shows_gaps(self) -> NumberStyle:
        """With places enough that two numbers which are said to differ are seen to."""
        style = self.building.style
        shown = [(self.condition, group) for group in self.groups]
        shown += [self.offence] if self.offence else []
        pairs = [[side.value for side in self._compared(*each)] for each in shown]
        equal_within = self.allowed if self.tolerance is None else style.noise
        unequal = [(a, b) for a, b in pairs if gap(a, b) > equal_within]
        for _ in range(MOST_EXTRA_PLACES):
            if all(style.tells_apart(a, b) for a, b in unequal):
                break
            style = replace(style, places=style.places + 1)
        return style

    def __len__(self) -> int:
        return len(self.groups) + 2

    @property
    def landmarks(self) -> Sequence[int]:
        return 1, len(self) - 1

    @property
    def is_small(self) -> bool:
        return self.building.is_small

    @property
    def recipe(self) -> Recipe:
        matrix = self.building.history.matrix
        return Recipe(self.wanted.method_name, {"matrix": matrix}, self.settings)

    def edit(self, key: str, value: float) -> Self:
        return type(self)(self.wanted, self.building.edit(key, value).history.matrix, self.settings)

    def _step(self, title: str, stage: str, prose: Prose, group: tuple[int, ...] = ()) -> Step:
        building = self.building
        paths = {node for other in group[1:] for node in building.tree.path(group[0], other)}
        tree = replace(
            building.tree_panel(None, sorted(paths)),
            title=f"{building.title} tree",
            names=self.names[: building.history.taxa] + [""] * len(building.tree.parents),
            branch=None,
        )
        distances = building.distance_panel(0, group)
        marks: dict[int, Mark] = dict.fromkeys(group, "chosen")
        return Step(
            title,
            stage,
            prose,
            (distances, tree),
            self.style,
            node_marks=marks,
            distances=distances,
        )

    def _side(self, pairs: list[tuple[int, int]]) -> Quantity:
        distances = [self.building.distance(*pair) for pair in pairs]
        if len(distances) == 1:
            return distances[0]
        value = pair_sum(*(distance.value for distance in distances))
        total = Sum(" + ".join(each.name for each in distances), 2, distances.__getitem__, value)
        name = " | ".join(self.building.pair_name(pair) for pair in pairs)
        return Quantity.worked(f"sum:{pairs}", name, total)

    def _sides(self, condition: Condition, group: tuple[int, ...]) -> list[Quantity]:
        return [self._side([(group[a], group[b]) for a, b in side]) for side in condition.sides]

    def _compared(self, condition: Condition, group: tuple[int, ...]) -> list[Quantity]:
        """The two sides whose gap decides."""
        sides = self._sides(condition, group)
        return (sorted(sides, key=lambda side: -side.value) if condition.ranked else sides)[:2]

    def _test(self, condition: Condition, group: tuple[int, ...], stage: str, *start: str) -> Step:
        larger, smaller = self._compared(condition, group)
        excess = Quantity.worked(f"gap:{condition.name}:{group}", "gap", gap(larger, smaller))
        passes = excess.value <= self.allowed
        names = listed([self.names[taxon] for taxon in sorted(group)])
        prose: Prose = (*start, f"For {names}, the two largest are ", larger, " and ", smaller)
        if not condition.ranked:
            prose = (*start, f"Going by way of {self.names[group[0]]} takes only ", smaller)
            prose += (", less than the direct distance of ", larger, ".")
        elif self.style.sign(excess.value) == 0:
            prose += (f": equal, so this {condition.group} passes.",)
        elif passes and self.tolerance is None:
            prose += (f": equal but for rounding, so this {condition.group} passes.",)
        else:
            verdict = "is within the tolerance" if passes else f"breaks the {condition.name}"
            prose += (". The gap of ", excess, f" {verdict}.")
        step = self._step(f"{names}: {'passes' if passes else 'fails'}", stage, prose, group)
        marks: dict[str, Mark] = {side.key: "chosen" for side in (larger, smaller)}
        return replace(step, featured=tuple(self._sides(condition, group)), marks=marks)

    def explain(self, position: int) -> Step:
        wanted, condition, groups = self.wanted, self.condition, self.groups
        if position == 0:
            plan = f" We have {counted(self.total, condition.group)} to check"
            plan += f"; we show the first {len(groups)}." if len(groups) < self.total else "."
            return self._step(f"The {condition.name}", "Start", (wanted.rule + plan,))
        if position <= len(groups):
            stage = f"{condition.group.capitalize()} {position} of {self.total:,}"
            return self._test(condition, groups[position - 1], stage)
        if self.offence:
            start = f"No {wanted.fits} fits these distances exactly. "
            return replace(
                self._test(*self.offence, "Finish", start), title=f"Not {wanted.adjective}"
            )
        sentence = (
            f"No {condition.group} fails, so the distances are {wanted.adjective}:"
            f" a {wanted.fits} fits them exactly."
        )
        if self.is_rounded:
            sentence += f" Gaps of less than {self.allowed:.2g} are put down to rounding."
        if self.tolerance:
            sentence = f"No {condition.group} tried has a gap of more than {self.tolerance:g}."
        return self._step(wanted.adjective.capitalize(), "Finish", (sentence,))
