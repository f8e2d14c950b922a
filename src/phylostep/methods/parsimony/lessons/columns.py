"""The columns that a lesson works through: a short alignment's sites, or a long one's patterns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, Sum
from phylostep.calculation.memory import remembered
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.exact import Number
from phylostep.methods.parsimony.bits import Packed, pack_in_order
from phylostep.methods.parsimony.patterns import Flags, SitePatterns
from phylostep.stepping.panels import AlignmentPanel, Margin, SiteKind
from phylostep.stepping.step import Prose
from phylostep.stepping.wording import counted

MOST_SITES_ONE_BY_ONE = 20
PATTERNS_IN_VIEW = 10
WHOLE_NUMBERS = NumberStyle(is_exact=False, whole_digits=1)


class Columns:
    def __init__(self, patterns: SitePatterns) -> None:
        self.patterns = patterns
        self.alignment = patterns.alignment
        self.are_sites = self.alignment.n_sites <= MOST_SITES_ONE_BY_ONE
        self.noun = "site" if self.are_sites else "pattern"
        self.sites = np.arange(self.alignment.n_sites) if self.are_sites else patterns.first_sites
        self.pattern_of = patterns.pattern_of_site[self.sites]
        self.weights = np.ones_like(self.sites) if self.are_sites else patterns.weights

    def __len__(self) -> int:
        return len(self.sites)

    def of_site(self, site: int) -> int:
        return site if self.are_sites else int(self.patterns.pattern_of_site[site])

    def tip_sets(self, column: int) -> Flags:
        return self.patterns.tip_sets([self.pattern_of[column]])

    @cached_property
    def packed(self) -> Packed:
        return pack_in_order(self.patterns)

    def name(self, column: int) -> str:
        return f"site {self.sites[column] + 1}"

    @remembered
    def weight(self, column: int) -> Quantity:
        meaning = f"sites that read the same as {self.name(column)}, itself included"
        return Quantity(f"weight:{column}", "sites", int(self.weights[column]), meaning=meaning)

    def weighted(self, column: int, score: Quantity) -> Expression:
        return score if self.are_sites else self.weight(column) * score

    def total(self, what: str, score: Callable[[int], Quantity], value: Number) -> Sum:
        description = (
            f"{what} at each site" if self.are_sites else f"sites × {what} of each pattern"
        )
        return Sum(f"sum of {description}", len(self), lambda c: self.weighted(c, score(c)), value)

    @cached_property
    def informative(self) -> SiteKind:
        flags = self.patterns.informative
        count = Quantity(
            "informative",
            "informative sites",
            int(self.patterns.weights @ flags),
            meaning="at any other site, every tree needs the same number of changes",
        )
        return SiteKind("informative", "★", "new", flags[self.pattern_of], count)

    def introduction(self) -> Prose:
        assert self.informative.count
        sites = counted(self.alignment.n_sites, "site")
        in_patterns = "" if self.are_sites else f", in {counted(len(self), 'distinct pattern')},"
        verb = "is" if self.informative.count.value == 1 else "are"
        return (
            f"Of {sites}{in_patterns} ",
            self.informative.count,
            f" {verb} informative (★): only those can favor one tree over another.",
        )

    @cached_property
    def _panel(self) -> AlignmentPanel:
        rows = range(len(self.alignment))
        if self.are_sites:
            return AlignmentPanel("Alignment", self.alignment, rows)
        return AlignmentPanel(
            "Site patterns",
            replace(self.alignment, codes=self.patterns.codes),
            rows,
            margins=(Margin("sites", self.weight),),
            site_numbers=self.sites,
            most_sites=PATTERNS_IN_VIEW,
            corner="first site",
        )

    def panel(
        self, kinds: Sequence[SiteKind], margins: Sequence[Margin] = (), focus: int = 0
    ) -> AlignmentPanel:
        margins = (*self._panel.margins, *margins)
        return replace(self._panel, kinds=tuple(kinds), margins=margins, focus=focus)
