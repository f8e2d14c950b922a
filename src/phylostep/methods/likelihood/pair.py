"""The opening steps: two sequences, one branch, and the curve that peaks at their distance."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from phylostep.calculation.expression import Quantity, Term
from phylostep.calculation.tiny import from_log
from phylostep.data.tree import Tree
from phylostep.data.wording import counted
from phylostep.methods.distances.formulas import jukes_cantor, proportion, random_difference
from phylostep.methods.likelihood import formulas
from phylostep.methods.likelihood.chances import STYLE, even_chance, small
from phylostep.methods.likelihood.curve import Curve, stops_to
from phylostep.stepping.panels import AlignmentPanel, Panel, SiteKind
from phylostep.stepping.step import Invitation, Prose, Step
from phylostep.stepping.tables import Row, TablePanel
from phylostep.trees.patterns import SitePatterns

STAGE = "Two sequences"
KINDS = {True: "same", False: "different"}
SITES_IN_VIEW = 14
REACH_WITHOUT_A_PEAK = 3


class TwoSequences:
    """The first, and the next that differs from it. Its steps take the length between them."""

    def __init__(self, tree: Tree, patterns: SitePatterns) -> None:
        self.alignment, codes = patterns.alignment, patterns.codes
        self.states = len(self.alignment.states)
        is_known = codes[0] < self.states
        differing = ((codes[1:] != codes[0]) & (codes[1:] < self.states) & is_known).any(axis=1)
        self.rows = [0, 1 + int(differing.argmax())]
        self.path = tree.path(*self.rows)
        self.first_length = sum(float(tree.lengths[node] or 0) for node in self.path)
        one, other = self.alignment.codes[self.rows]
        self.are_compared = (one < self.states) & (other < self.states)
        self.differ = self.are_compared & (one != other)
        weights = patterns.site_weights[patterns.pattern_of_site]
        different = int(weights @ self.differ)
        self.counts = {True: int(weights @ self.are_compared) - different, False: different}

    @property
    def steps(self) -> list[Callable[[float], Step]]:
        return [self.one_site, self.all_sites, self.best_length]

    def count(self, stays: bool) -> Quantity:
        return Quantity(f"pair count:{stays}", f"n({KINDS[stays]})", self.counts[stays])

    def site(self, length: float, stays: bool) -> Quantity:
        start = small("pair start", "π", 1 / self.states, meaning="the chance of the first state")
        both = formulas.together([start, even_chance(length, self.states, stays)])
        return small(f"pair site:{stays}", f"L({KINDS[stays]})", both.value, lambda: both)

    def _kinds(self, length: float) -> list[tuple[Quantity, Quantity]]:
        seen = [stays for stays in KINDS if self.counts[stays]] or [True]
        return [(self.count(stays), self.site(length, stays)) for stays in seen]

    def height(self, length: float) -> float:
        with np.errstate(divide="ignore"):
            return float(formulas.log_of_sites(self._kinds(length)).value)

    def log_likelihood(self, length: float) -> Quantity:
        added = formulas.log_of_sites(self._kinds(length))
        return Quantity("pair ln L", "ln L", self.height(length), lambda: added)

    def likelihood(self, length: float) -> Quantity:
        product = formulas.together(site**count for count, site in self._kinds(length))
        return small("pair L", "L", from_log(self.height(length)), lambda: product)

    @cached_property
    def distance(self) -> Quantity | None:
        """None for sequences as different as unrelated ones, or with nothing to compare."""
        compared, b = sum(self.counts.values()), random_difference(self.states)
        if self.counts[False] >= b * compared:
            return None
        p = proportion(self.count(False), Quantity("pair compared", "n", compared))
        d: Term = jukes_cantor(p, small("pair b", "b", b), np.log)
        return small("pair d", "d", abs(d.value), lambda: d)

    @cached_property
    def curve(self) -> Curve:
        peak = float(self.distance.value) if self.distance else REACH_WITHOUT_A_PEAK
        stops = stops_to(max(3 * peak if self.distance else peak, self.first_length, 0.1))
        peak = peak if self.distance else 100 * stops[-1]
        return Curve.of(self.height, stops, peak, self.first_length)

    def _table(self, length: float) -> TablePanel:
        def row(stays: bool) -> Row:
            chance = even_chance(length, self.states, stays)
            return Row(KINDS[stays], [self.count(stays), chance, self.site(length, stays)])

        title = f"On a branch of length {length:.3g}"
        return TablePanel(title, ["how many", "chance P", "L of one"], list(map(row, KINDS)))

    def _panels(self, length: float) -> tuple[Panel, ...]:
        kinds = [SiteKind("different", "≠", "notable", self.differ, self.count(False))]
        if not self.are_compared.all():
            kinds.append(SiteKind("left out", "–", None, ~self.are_compared))
        rows = AlignmentPanel(STAGE, self.alignment, self.rows, tuple(kinds))
        return replace(rows, most_sites=SITES_IN_VIEW), self._table(length)

    def one_site(self, length: float) -> Step:
        one, other = (self.alignment.labels[row] for row in self.rows)
        stays, changes = (even_chance(length, self.states, each) for each in KINDS)
        prose = (
            f"Likelihood is the chance of the data, if a guess is right. Guess that {one} and"
            f" {other} are {length:.3g} changes per {self.alignment.noun} apart, with every change"
            " as likely. Then a state stays the same with chance ",
            stays,
            ", and becomes any one other with chance ",
            changes,
            ".",
        )
        featured = changes, self.site(length, False)
        return Step("One branch", STAGE, prose, self._panels(length), STYLE, featured)

    def all_sites(self, length: float) -> Step:
        likelihood, log = self.likelihood(length), self.log_likelihood(length)
        noun = self.alignment.noun
        prose: Prose = (
            f"Each {noun} changes on its own, so their chances multiply, to ",
            likelihood,
            ". (In a number such as 4×10⁻⁶, the point moves 6 places to the left.) With many"
            f" {noun}s it is always tiny, so we use its logarithm, ",
            log,
            ". The nearer that is to 0, the better the guess.",
        )
        if left_out := int((~self.are_compared).sum()):
            prose += (f" Here we leave out {counted(left_out, noun)} with a gap or in doubt.",)
        return Step("All the sites", STAGE, prose, self._panels(length), STYLE, (likelihood, log))

    def best_length(self, length: float) -> Step:
        log, distance = self.log_likelihood(length), self.distance
        prose: Prose = ("Try every length, and ln L draws a curve. The ring is our guess, at ", log)
        if distance:
            prose += (". The peak is the likeliest length, ", distance)
            prose += (": exactly the Jukes-Cantor distance.",)
        elif any(self.counts.values()):
            prose += (". It has no peak: these two are as different as unrelated sequences.",)
        else:
            prose += (". It is flat, since these two have nothing to compare.",)
        prose += (Invitation(" Drag the slider to climb it."),)
        name = f"Jukes-Cantor distance {distance.written(STYLE)}" if distance else ""
        chart = self.curve.chart("length of the branch", length, float(log.value), name)
        featured = (log, distance) if distance else (log,)
        panels = self._table(length), chart
        return Step("The likeliest length", STAGE, prose, panels, STYLE, featured)
