"""The columns that a lesson works through: sites if they are few or named, or else patterns."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, Sum
from phylostep.calculation.memory import remembered
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment, Character
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices, Number, Numbers
from phylostep.data.names import place_of
from phylostep.data.wording import counted, listed
from phylostep.stepping.panels import AlignmentPanel, Margin, SiteKind
from phylostep.stepping.step import Prose
from phylostep.trees.patterns import Flags, SitePatterns, steps_along

MOST_SITES_ONE_BY_ONE = 20
PATTERNS_IN_VIEW = 10
MOST_LISTED = 6
LONGEST_NAME_IN_A_STAGE = 30
WHOLE_NUMBERS = NumberStyle(is_exact=False, whole_digits=1)


def on_order_and_weights(alignment: Alignment) -> tuple[str, ...]:
    said, noun, total = [], alignment.noun, alignment.n_sites

    def which(is_one: Callable[[Character], object]) -> str:
        sites = [site for site, each in enumerate(alignment.characters) if is_one(each)]
        if len(sites) > MOST_LISTED or len(sites) == total:
            return f"{len(sites):,} of {counted(total, noun)}"
        return listed([alignment.heading(site) for site in sites])

    if alignment.n_ordered:
        said.append(
            f"Ordered: {which(lambda each: each.ranks)}. A change counts a"
            " step for each place that it moves along the order, so 0 to 2 is two steps."
        )
    if alignment.n_weighted:
        said.append(
            f"Weighted: {which(lambda each: each.weight != 1)}. The steps of"
            " each are multiplied by its weight."
        )
    return tuple(said)


class Columns:
    def __init__(self, patterns: SitePatterns) -> None:
        self.patterns = patterns
        self.alignment = alignment = patterns.alignment
        self.are_sites = alignment.n_sites <= MOST_SITES_ONE_BY_ONE or alignment.is_named
        self.noun = alignment.noun if self.are_sites else "pattern"
        self.counts_steps = bool(alignment.n_ordered or alignment.n_weighted)
        self.unit = "step" if self.counts_steps else "change"
        self.units = f"{self.unit}s"
        self.notes = (*alignment.notes, *on_order_and_weights(alignment))
        self.sites = np.arange(alignment.n_sites) if self.are_sites else patterns.first_sites
        self.pattern_of = patterns.pattern_of_site[self.sites]
        self.counts = np.ones_like(self.sites) if self.are_sites else patterns.counts
        self.varies = patterns.star_changes[self.pattern_of] > 0
        self.weights = self.counts * patterns.site_weights[self.pattern_of]

    def __len__(self) -> int:
        return len(self.sites)

    def called(self, site: int | str) -> int:
        """The column of a site, given the number that is on screen or its name."""
        alignment, noun = self.alignment, self.alignment.noun
        if isinstance(site, str) and alignment.is_named and not site.isdecimal():
            names = [each.name for each in alignment.characters]
            if names.count(site) > 1:
                numbers = [str(alignment.number(at)) for at, n in enumerate(names) if n == site]
                raise InputError(f'"{site}" names {noun}s {listed(numbers)}. Give the number.')
            return place_of(site, names, "The matrix", noun)
        sites = range(alignment.n_sites)
        at = bisect_left(sites, int(site), key=alignment.number) if str(site).isdecimal() else -1
        if at not in sites or alignment.number(at) != int(site):
            first, last = alignment.number(0), alignment.number(sites[-1])
            gaps = ", without those that the file excludes" if last - first >= len(sites) else ""
            raise InputError(
                f"There is no {noun} {site}. They are numbered from {first} to {last:,}{gaps}."
            )
        return at if self.are_sites else int(self.patterns.pattern_of_site[at])

    def character(self, column: int) -> Character:
        return self.alignment.character(self.sites[column])

    def is_ordered(self, column: int) -> bool:
        return bool(self.character(column).ranks)

    def steps(self, column: int) -> Numbers:
        """From each state of an ordered column to each other."""
        return steps_along(self.character(column).ranks)

    @remembered
    def words(self, column: int) -> tuple[str, ...]:
        return self.alignment.state_words(self.sites[column])

    @remembered
    def own_words(self, column: int) -> tuple[str, ...]:
        """If its states have names: without later states, which only other characters have."""
        character = self.character(column)
        if not character.state_names or list(character.ranks) != sorted(character.ranks):
            return self.words(column)
        seen = np.flatnonzero(self.state_counts(column))
        return self.words(column)[: max(len(character.state_names), seen.max(initial=0) + 1)]

    def state_counts(self, column: int) -> Indices:
        return np.asarray(self.patterns.state_counts[self.pattern_of[column]])

    def tip_sets(self, column: int) -> Flags:
        return self.patterns.tip_sets([self.pattern_of[column]])

    def name(self, column: int) -> str:
        return self.alignment.heading(self.sites[column])

    def spoken(self, column: int) -> str:
        return self.alignment.spoken(self.sites[column])

    def stage(self, column: int) -> str:
        """For example "Site 2 of 5" or, with a name or after exclusions, "hair (4 of 4)"."""
        place, character = f"{column + 1:,} of {len(self):,}", self.character(column)
        if 0 < len(character.name) <= LONGEST_NAME_IN_A_STAGE:
            return f"{character.name} ({place})"
        if self.are_sites and character.number:
            return f"{self.noun.capitalize()} {character.number} ({place})"
        return f"{self.noun.capitalize()} {place}"

    @remembered
    def count(self, column: int) -> Quantity:
        sites = f"{self.alignment.noun}s"
        meaning = f"{sites} that read the same as {self.name(column)}, itself included"
        return Quantity(f"count of:{column}", sites, int(self.counts[column]), meaning=meaning)

    @remembered
    def weight(self, column: int) -> Quantity:
        meaning = f"how many times a step in {self.name(column)} counts"
        return Quantity(
            f"weight:{column}", "weight", self.character(column).weight, meaning=meaning
        )

    def weighted(self, column: int, score: Quantity) -> Expression:
        if self.alignment.n_weighted:
            times = self.weight(column)
            return times * score if self.are_sites else self.count(column) * times * score
        return score if self.are_sites else self.count(column) * score

    def total(self, what: str, score: Callable[[int], Quantity], value: Number) -> Sum:
        noun, what = self.alignment.noun, f"weight × {what}" if self.alignment.n_weighted else what
        summed = f"{what} at each {noun}" if self.are_sites else f"{noun}s × {what} of each pattern"
        return Sum(f"sum of {summed}", len(self), lambda c: self.weighted(c, score(c)), value)

    @cached_property
    def informative(self) -> SiteKind:
        flags, noun = self.patterns.informative, self.alignment.noun
        count = Quantity(
            "informative",
            f"informative {noun}s",
            int(self.patterns.counts @ flags),
            meaning=f"at any other {noun}, every tree needs the same number of {self.units}",
        )
        return SiteKind("informative", "★", "new", flags[self.pattern_of], count)

    def introduction(self) -> Prose:
        assert self.informative.count
        sites = counted(self.alignment.n_sites, self.alignment.noun)
        in_patterns = "" if self.are_sites else f", in {counted(len(self), 'distinct pattern')},"
        verb = "is" if self.informative.count.value == 1 else "are"
        return (
            f"Of {sites}{in_patterns} ",
            self.informative.count,
            f" {verb} informative (★): only those can favor one tree over another.",
        )

    @cached_property
    def _panel(self) -> AlignmentPanel:
        rows, noun = range(len(self.alignment)), self.alignment.noun
        weights = (Margin("weight", self.weight),) if self.alignment.n_weighted else ()
        if self.are_sites:
            title = "Characters" if self.alignment.kind == "morphology" else "Alignment"
            panel = AlignmentPanel(title, self.alignment, rows, margins=weights)
            is_long = len(self) > MOST_SITES_ONE_BY_ONE
            return replace(panel, most_sites=PATTERNS_IN_VIEW) if is_long else panel
        return AlignmentPanel(
            f"{noun.capitalize()} patterns",
            replace(self.alignment, codes=self.patterns.codes),
            rows,
            margins=(Margin(f"{noun}s", self.count), *weights),
            site_numbers=self.sites,
            most_sites=PATTERNS_IN_VIEW,
            corner=f"first {noun}",
        )

    def panel(
        self, kinds: Sequence[SiteKind], margins: Sequence[Margin] = (), focus: int = 0
    ) -> AlignmentPanel:
        margins = (*self._panel.margins, *margins)
        return replace(self._panel, kinds=tuple(kinds), margins=margins, focus=focus)
