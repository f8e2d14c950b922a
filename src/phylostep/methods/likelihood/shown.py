"""The numbers and panels that many steps show."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.methods.likelihood.chances import small
from phylostep.methods.likelihood.numbers import SiteNumbers
from phylostep.methods.likelihood.tuned import TunedWalk
from phylostep.stepping.panels import AlignmentPanel, Margin, Note, SiteKind, TreePanel

SITES_IN_VIEW, SITES_KEPT = 5, 16
MOST_TIPS_WITH_BOXES, MOST_TIPS_WITH_LENGTHS = 6, 16


class ShownWalk(TunedWalk):
    @cached_property
    @abstractmethod
    def starts(self) -> list[int]:
        """The first position of each column, and then that of the result."""

    @cached_property
    @abstractmethod
    def boxes_to_come(self) -> list[Note]: ...

    @partial(remembered, most=SITES_KEPT)
    def numbers(self, column: int) -> SiteNumbers:
        given = self.pruned, self.tree, self.names, self.columns
        return SiteNumbers(*given, column, self.rate_class)

    @cached_property
    def sizes(self) -> list[int]:
        return self.tree.count_below(range(self.tips))

    def site_log(self, column: int) -> Quantity:
        return self.numbers(column).log_likelihood

    def running_total(self, column: int) -> Quantity:
        earlier = slice(column)
        logs = self.pruned.pattern_log_likelihoods[self.columns.pattern_of[earlier]]
        weights = self.columns.weights[earlier]
        so_far = float(logs[weights > 0] @ weights[weights > 0])
        before = Quantity(f"before:{column}", "sum before", so_far)
        added = before + self.columns.weighted(column, self.site_log(column))
        value = added.value if self.columns.weights[column] else before.value
        return Quantity(f"after:{column}", "sum so far", value, lambda: added)

    @cached_property
    def total(self) -> Quantity:
        value = self.pruned.log_likelihood
        added = self.columns.total("ln L", self.site_log, value)
        return Quantity("ln L", "ln L", value, lambda: added)

    def length(self, node: int) -> Quantity:
        name, meaning = f"t({self.names[node]})", f"expected changes per {self.alignment.noun}"
        value = float(self.pruned.lengths[node])
        return small(f"length:{node}", name, value, meaning=meaning, branches=(node,))

    def sites_panel(self, column: int | None, scored: int, jumps: bool = True) -> AlignmentPanel:
        """The first `scored` columns show their logarithms."""
        is_current = np.arange(len(self.columns)) == column
        this = SiteKind(f"this {self.columns.noun}", "▲", "chosen", is_current)
        kinds = [] if column is None else [this]
        logs = Margin("ln L", lambda each: self.site_log(each) if each < scored else None)
        panel = self.columns.panel(kinds, [logs], column or 0)
        step_of = self.starts.__getitem__ if jumps else None
        return replace(panel, most_sites=SITES_IN_VIEW, step_of=step_of)

    def shape_panel(
        self, title: str = "", notes: Sequence[Note] = (), fresh: Sequence[int] = ()
    ) -> TreePanel:
        """Not to scale, so that a short branch has room for its length and its ends' boxes."""
        has_pies = any(note.pie for note in notes)
        most_tips = MOST_TIPS_WITH_BOXES if has_pies else MOST_TIPS_WITH_LENGTHS
        return TreePanel(
            self.lasting.shape,
            self.names,
            title,
            fresh=fresh,
            branch=self.length if self.tips <= most_tips else None,
            notes=notes,
            boxes_to_come=() if has_pies else self.boxes_to_come,
            has_tall_rows=True,
            shape_only="cladogram",
            bold_names=True,
        )
