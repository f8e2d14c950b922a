"""The whole lesson: two sequences, then each site on the tree, then the sum and its curve."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.tiny import from_log
from phylostep.methods.likelihood import formulas
from phylostep.methods.likelihood.chances import STYLE, is_even, small
from phylostep.methods.likelihood.curve import Curve
from phylostep.methods.likelihood.dials import Dial
from phylostep.methods.likelihood.shown import (
    MOST_TIPS_WITH_BOXES,
    MOST_TIPS_WITH_LENGTHS,
    ShownWalk,
)
from phylostep.methods.likelihood.site_steps import Maker, SiteSteps, plan_of_site
from phylostep.stepping.controls import Control
from phylostep.stepping.panels import Note, Option, TreePanel
from phylostep.stepping.step import Invitation, Prose, Step, Tip
from phylostep.stepping.walk import PagePlan, Walk
from phylostep.substitution.families import models_for

MOST_STEPS_SENT_AHEAD, MOST_STEPS_WITH_A_SAVED_SLIDER = 60, 100
MOST_TIPS_GRIPPED = 60
ROOM_TO_DRAG = 1.3
LONGEST_TITLE = 36


class LikelihoodWalk(ShownWalk):
    @property
    def controls(self) -> tuple[Control, ...]:
        def slider(name: str, label: str, value: float, curve: Curve, *steps: int) -> Control:
            shown = float(f"{value:.4g}")
            return Control("slider", name, label, shown, curve.stops, steps=(steps[0], steps[1]))

        first, end = len(self.pair.steps), len(self)
        model = self.model.title
        models = list(dict.fromkeys([*models_for(self.alignment.kind).values(), model]))
        controls = [
            Control("menu", "model", "Model", model, models, steps=(min(first, end - 1), end)),
            slider("apart", "Length", self.apart, self.pair.curve, 0, first),
        ]
        if self.is_only_a_pair:
            return tuple(controls)
        dial, labels = self.dial, [each.label for each in self.dials.values()]
        label = "Value" if dial.node is None else "Length"
        controls += [
            Control("menu", "varied", "Vary", dial.label, labels, steps=(end - 1, end)),
            slider(dial.name, label, dial.value_in(self.pruned), self.curve, end - 1, end),
        ]
        if len(self.classes) > 1:
            name, steps = self.classes[self.rate_class], (first + 1, end - 2)
            controls.append(Control("toggle", "rate_class", "Rate", name, self.classes, "", steps))
        return tuple(controls)

    @property
    def page_plan(self) -> PagePlan:
        """Every value is a whole lesson of its own, so a page has one slider, with few stops."""
        *_, slider = (each for each in self.controls if each.kind == "slider")
        slow = {(each.name, option) for each in self.controls for option in each.options}
        values = list(slider.options[:: 4 if self.is_only_a_pair else 10])
        if not self.is_only_a_pair and self.dial.node is not None:
            values.append(float(self.lasting.lengths[self.dial.node]))
        has_room = len(self) <= MOST_STEPS_WITH_A_SAVED_SLIDER
        needed = {slider.name: values} if has_room else {}
        return PagePlan(needed, too_slow=slow, takes_ties=False, smaller="fewer sites")

    @cached_property
    def is_only_a_pair(self) -> bool:
        """Whether the opening steps have already given the whole likelihood."""
        is_plain = is_even(self.model) and len(self.classes) == 1
        return self.tips == 2 and is_plain and bool(self.pair.are_compared.all())

    @cached_property
    def _plans(self) -> list[dict[str, Maker]]:
        """The long way is shown once, at the first site that varies."""
        plans = [plan_of_site(self, False)] * len(self.columns)
        plans[int(self.columns.varies.argmax())] = plan_of_site(self, True)
        return plans

    @cached_property
    def starts(self) -> list[int]:
        return list(accumulate(map(len, self._plans), initial=len(self.pair.steps) + 1))

    def __len__(self) -> int:
        return len(self.pair.steps) if self.is_only_a_pair else self.starts[-1] + 2

    @property
    def landmarks(self) -> list[int]:
        return [] if self.is_only_a_pair else [self.starts[0] - 1, *self.starts]

    @property
    def is_small(self) -> bool:
        """Once dragged, it sends only the step on show."""
        is_short = len(self) <= MOST_STEPS_SENT_AHEAD and self.tips <= MOST_TIPS_WITH_LENGTHS
        return self.is_first and is_short

    def _place(self, position: int) -> tuple[int, str]:
        column = int(np.searchsorted(self.starts, position, side="right")) - 1
        return column, list(self._plans[column])[position - self.starts[column]]

    def same_place(self, before: Walk, position: int) -> int:
        assert isinstance(before, LikelihoodWalk)
        if position < before.starts[0]:
            return position
        if position >= before.starts[-1]:
            return len(self) - (len(before) - position)
        column, name = before._place(position)
        names = list(self._plans[column])
        return self.starts[column] + names.index(name if name in names else "root")

    def explain(self, position: int) -> Step:
        if position < len(self.pair.steps):
            return self.pair.steps[position](self.apart)
        if position < self.starts[0]:
            return self.opening()
        if position >= self.starts[-1]:
            return self.result() if position == self.starts[-1] else self.dragging()
        column, name = self._place(position)
        return self._plans[column][name](SiteSteps(self, self.numbers(column)))

    @cached_property
    def boxes_to_come(self) -> list[Note]:
        if self.is_small or self.tips > MOST_TIPS_WITH_BOXES:
            return []
        steps = SiteSteps(self, self.numbers(0))
        leaf, box = steps.leaf(0), steps.boxes(self.tree.root)[-1]
        widest = Quantity("room", "", 0, text="0.00×10⁻⁰")
        return [leaf, replace(box, cells=(widest,) * len(box.cells))]

    def opening(self) -> Step:
        noun = self.alignment.noun
        prose: Prose = (
            f"Now the guess is a whole tree, with its branch lengths, and the model"
            f" {self.model.title}: {self.model.family.about}. We find the chance of each {noun}"
            " by Felsenstein’s pruning, from the leaves up.",
        )
        if not self.tree.rooted:
            prose += (f" We take {self.names[-1]} as the root; any root gives the same answer.",)
        prose += (Tip(f" Click a {noun}’s number to go straight to it."),)
        panels = self.sites_panel(None, 0), self.shape_panel()
        return Step("The tree and the data", "Start", prose, panels, STYLE)

    def result(self) -> Step:
        total = self.total
        likelihood = small("L", "L", from_log(float(total.value)), lambda: formulas.undo_log(total))
        said = (
            ". That is the chance of exactly these data if the tree is right, and not the chance"
            " that the tree is right. It tells something only beside another tree’s."
        )
        prose: Prose = ("The logarithms add up to ", total, ", so L is ", likelihood, said)
        if self.about_the_impossible:
            prose = (self.about_the_impossible,)
        panels = self.sites_panel(None, len(self.columns)), self.shape_panel()
        return Step("The log likelihood", "Result", prose, panels, STYLE, (total,))

    def dragging(self) -> Step:
        dial, curve, total = self.dial, self.curve, self.total
        is_open = curve.top > -math.inf and curve.peak <= curve.stops[-1]
        peak = f"peak at {curve.peak:.3g}" if is_open else ""
        x_title = dial.label if len(dial.label) <= LONGEST_TITLE else "the marked branch"
        chart = curve.chart(x_title, dial.value_in(self.pruned), float(total.value), peak)
        gripped = range(self.tree.root) if self.tips <= MOST_TIPS_GRIPPED else ()
        tree = TreePanel(
            self.tree,
            self.names,
            f"ln L = {total.written(STYLE)}",
            fresh=[] if dial.node is None else [dial.node],
            branch=lambda node: self.length(node) if node == dial.node else None,
            layout="rectangular",
            grips={node: Dial("length", node, "").name for node in gripped},
            reach=ROOM_TO_DRAG * max(self.lasting.tree.depths()),
        )
        prose = (
            "The log likelihood is ",
            total,
            ". The curve shows how it would change with one number, while all the others stay."
            " Maximum likelihood looks for the peak of every such curve at once.",
            Invitation(" Drag a branch by its end, or pick a number and use the slider."),
        )
        options = [Option("Go to the peak", "peak")] if is_open else []
        if self.tuning.lengths:
            options.append(Option("Restore the lengths", "restore"))
        step = Step("Try other values", "Result", prose, (tree, chart), STYLE, (total,))
        return replace(step, options=tuple(options))
