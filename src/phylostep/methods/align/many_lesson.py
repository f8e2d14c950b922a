"""The steps of a progressive alignment: a guide tree, and then a merge for each of its forks."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.data.alignment import Alignment, Symbol
from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.data.unaligned import Unaligned
from phylostep.data.wording import counted
from phylostep.methods.align import pair_controls
from phylostep.methods.align.guide import word_distance
from phylostep.methods.align.merge_numbers import MergeNumbers
from phylostep.methods.align.pair_walk import TiesTaken
from phylostep.methods.align.profiles import Profile, sum_of_pairs
from phylostep.methods.align.progressive import Progression, progression
from phylostep.methods.align.result import MOST_COLUMNS
from phylostep.methods.align.scores import LONGEST_WORD
from phylostep.methods.align.settings import GUIDES, AlignSettings
from phylostep.methods.align.walk import AlignWalk
from phylostep.stepping.controls import Control
from phylostep.stepping.method import Recipe
from phylostep.stepping.outline import Outline, OutlinedWalk
from phylostep.stepping.panels import AlignmentPanel, Margin, MatrixPanel, TreePanel
from phylostep.stepping.step import Prose, Step
from phylostep.trees.names import new_node_names

MOST_TAXA_SHOWN_WHOLE = MOST_TAXA_SENT_AHEAD = 12
MOST_ROWS, COLUMNS_BESIDE_TREE, MOST_COLUMNS_WITH_NUMBERS = 12, 24, 12


class ManyWalk(AlignWalk, OutlinedWalk):
    title = "Progressive alignment"

    def __init__(
        self,
        sequences: Unaligned,
        settings: AlignSettings,
        by_guide: dict[str, Progression] | None = None,
    ) -> None:
        """`by_guide` is the work done so far with these scores, which such walks share."""
        self.sequences, self.settings, self._by_guide = sequences, settings, by_guide or {}
        if settings.guide not in self._by_guide:
            self._by_guide[settings.guide] = progression(sequences, settings)
        self.done = done = self._by_guide[settings.guide]
        self.notes, self.taxa = done.notes, len(sequences)
        self.style = replace(done.scores.style, prefers_fractions=False)
        self.names = [*sequences.labels, *new_node_names(sequences.labels, self.taxa - 1)]
        self.alignment  # noqa: B018 - trimming may be refused

    @property
    def recipe(self) -> Recipe:
        return Recipe("align", {"sequences": self.sequences}, self.settings, TiesTaken())

    @cached_property
    def rows(self) -> Sequence[str]:
        return self.done.whole.among(tuple(range(self.taxa))).rows

    @cached_property
    def score(self) -> Fraction:
        return self.done.scores.number(sum_of_pairs(self.done.whole))

    @property
    def is_small(self) -> bool:
        return self.taxa <= MOST_TAXA_SENT_AHEAD

    def outline(self) -> Outline:
        steps: Outline = {"start": self.opening, "words": self.likeness_step, "guide": self.guide}
        for at in range(self.taxa - 1):
            steps["groups", at] = partial(self.before_merge, at)
            steps["merged", at] = partial(self.after_merge, at)
        if self.settings.trim != "nothing":
            steps["cut"] = self.cut_step
        return steps | {"result": self.ending}

    @property
    def landmarks(self) -> Sequence[int]:
        return range(self.positions["groups", 0], self.positions["merged", self.taxa - 2] + 2, 2)

    @property
    def controls(self) -> tuple[Control, ...]:
        at, guide = self.positions["guide"], GUIDES[self.settings.guide]
        menu = Control("menu", "guide", "Guide tree", guide, [*GUIDES.values()], steps=(at, at + 1))
        return menu, *self.trim_controls(self.landmarks[-1])

    def with_setting(self, name: str, value: Any) -> Self:
        if name in ("guide", "trim", "most_gaps"):
            settings = replace(self.settings, **{name: value})
            return type(self)(self.sequences, settings, self._by_guide)
        wanted = pair_controls.changes(name, value, self.done.scores, "")
        settings = pair_controls.changed(self.settings, self.sequences, wanted)
        return type(self)(self.sequences, settings)

    def with_choices(self, choices: TiesTaken) -> Self:
        if choices != TiesTaken():
            raise InputError("Only an alignment of two sequences has ties to take.")
        return self

    def likeness(self, position: int) -> Hashable:
        return id(self.done if position < self.landmarks[-1] else self), position

    def _shown(self, *profiles: Profile) -> Alignment:
        """Each profile from the first column on. Beyond their ends the cells are blank."""
        symbols = tuple(Symbol(each, frozenset()) for each in (*self.done.scores.letters, "-", ""))
        codes = np.full((self.taxa, max(map(len, profiles))), len(symbols) - 1, dtype=np.uint8)
        for each in profiles:
            codes[list(each.members), : len(each)] = each.codes
        return Alignment(self.sequences.labels, self.sequences.kind, (), symbols, codes)

    @cached_property
    def _shape(self) -> Tree:
        return replace(self.done.tree, lengths=(None,) * len(self.names))

    def _tree(self, fork: int | None = None) -> TreePanel:
        fresh = () if fork is None else self._shape.children[fork]
        return TreePanel(self._shape, self.names, "Guide tree", fresh=fresh, shape_only="cladogram")

    def _unaligned(self) -> AlignmentPanel:
        texts, scores = self.done.sequences.letters, self.done.scores
        shown = self._shown(*(Profile.of(at, text, scores) for at, text in enumerate(texts)))
        rows = range(self.taxa)
        return AlignmentPanel("Unaligned", shown, rows, most_sites=MOST_COLUMNS, has_overview=True)

    def opening(self) -> Step:
        sentence = (
            f"We have {self.taxa:,} sequences of {self.sequences.lengths}, and must put in gaps so"
            " that related letters stand in one column. Trying every way would take too long, so"
            " we align the two that are most alike, and build up from there."
        )
        prepared = self.done.sequences.notes[len(self.sequences.notes) :]
        prose = (" ".join([sentence, *prepared]),)
        return Step("The sequences", "Start", prose, (self._unaligned(),), self.style)

    @remembered
    def distance(self, a: int, b: int) -> Quantity:
        words, key = self.done.words, f"{a}:{b}"
        shared = Quantity(f"shared:{key}", "shared words", Fraction(int(words.shared[a, b])))
        about = "the different words of whichever sequence has fewer"
        fewer = Quantity(f"words:{key}", "words", Fraction(int(words.fewer[a, b])), meaning=about)
        name = f"d({self.names[a]},{self.names[b]})"
        return Quantity.worked(f"d:{key}", name, word_distance(shared, fewer), nodes=(a, b))

    def _distances(self) -> tuple[MatrixPanel, Quantity]:
        """And the lowest of them."""
        values = self.done.words.matrix(self.sequences.labels).values
        closest = sorted(divmod(int((values + 2 * np.eye(self.taxa)).argmin()), self.taxa))
        panel = MatrixPanel(
            "Quick distances",
            "d",
            np.arange(self.taxa),
            self.sequences.labels,
            lambda a, b: None if a == b else self.distance(min(a, b), max(a, b)),
            lambda rows, columns: values[np.ix_(rows, columns)],
            upper_only=True,
            windowed=self.taxa > MOST_TAXA_SHOWN_WHOLE,
            focus=tuple(closest),
        )
        return panel, self.distance(*closest)

    def likeness_step(self) -> Step:
        (panel, lowest), size = self._distances(), self.done.words.size
        word = max(self.done.sequences.letters, key=len)[:size]
        prose = (
            "Which are most alike? With no columns to compare yet, we read each sequence as"
            f" overlapping words of {size} letters, such as {word}. The more words two sequences"
            " share, the smaller their distance. The smallest is ",
            lowest,
            ".",
        )
        marks: Any = {lowest.key: "chosen"}
        is_short = max(map(len, self.sequences.letters)) <= LONGEST_WORD
        panels = (self._unaligned(), panel) if is_short else (panel,)
        return Step("Shared words", "Start", prose, panels, self.style, (lowest,), marks)

    def guide(self) -> Step:
        rooted = ", rooted at its midpoint" if self.settings.guide == "nj" else ""
        sentence = (
            f"From these distances {GUIDES[self.settings.guide]} builds a guide tree{rooted}. It is"
            " too rough to be the sequences' history, and only says in what order to align them:"
            " fork by fork, from the tips to the root."
        )
        panels = self._distances()[0], self._tree()
        return Step("The guide tree", "Start", (sentence,), panels, self.style)

    def _numbers(self, at: int) -> MergeNumbers:
        return MergeNumbers(self.done.merges[at], self.done.whole, self.names[self.taxa + at])

    def _merge_step(
        self, at: int, title: str, prose: Prose, panel: AlignmentPanel, *featured: Quantity
    ) -> Step:
        fork, stage = self.taxa + at, f"Merge {at + 1:,} of {self.taxa - 1:,}"
        marks: Any = dict.fromkeys(self.done.tree.children[fork], "chosen") | {fork: "new"}
        panels = panel, self._tree(fork)
        return Step(title, stage, prose, panels, self.style, featured, node_marks=marks)

    def _panel(
        self, title: str, shown: Alignment, numbers: MergeNumbers, focus: int
    ) -> AlignmentPanel:
        """Some of each group, if there are too many."""
        first, second = (group.members for group in numbers.groups)
        above = min(len(first), max(MOST_ROWS // 2, MOST_ROWS - len(second)))
        below = MOST_ROWS - above
        rows = [*first[:above], *second[:below], *first[above:], *second[below:]]
        return AlignmentPanel(
            title,
            shown,
            rows,
            most_rows=MOST_ROWS,
            focus=focus,
            most_sites=COLUMNS_BESIDE_TREE,
            second_group=second,
            has_overview=True,
        )

    def _pair(self, at: int) -> tuple[str, str]:
        first, second = self.done.tree.children[self.taxa + at]
        return self.names[first], self.names[second]

    def before_merge(self, at: int) -> Step:
        numbers, (first, second) = self._numbers(at), self._pair(at)
        sizes = [len(group.members) for group in numbers.groups]
        if sizes == [1, 1]:
            how = "Each is a single sequence, so this is an ordinary alignment of two."
        else:
            name, size = (first, sizes[0]) if sizes[0] > 1 else (second, sizes[1])
            what = "Each is" if min(sizes) > 1 else f"{name}, of {size:,} sequences, is"
            how = f"{what} a profile: a block that is aligned already, whose columns move as one."
        sentence = f"The guide tree joins {first} and {second}. {how}"
        sentence += f" {self.done.scores.described}" if at == 0 else ""
        title, focus = f"{first} and {second}", int(numbers.moves[0, : numbers.focus].sum())
        panel = self._panel("Before merging", self._shown(*numbers.groups), numbers, focus)
        if len(numbers.profile) <= MOST_COLUMNS_WITH_NUMBERS:
            panel = replace(panel, margins=(Margin("score", None),))
        return self._merge_step(at, title, (sentence,), panel)

    def after_merge(self, at: int) -> Step:
        numbers, name = self._numbers(at), self.names[self.taxa + at]
        second, profile = set(numbers.groups[1].members), numbers.profile
        members = set(profile.members)

        def counted_by(row: int, column: int) -> Quantity | None:
            is_new = row in members and numbers.is_new_gap[int(row in second), column]
            return numbers.new_gaps if is_new else None

        panel = self._panel(f"Profile {name}", self._shown(profile), numbers, numbers.focus)
        panel, scores = replace(panel, counted_by=counted_by), Margin("score", numbers.column)
        if len(profile) <= MOST_COLUMNS_WITH_NUMBERS:
            panel = replace(panel, margins=(scores,))
        else:
            panel = replace(panel, bars=scores, tallest_bar=numbers.greatest_column or 1)
        window = range(len(profile))[max(numbers.focus - 6, 0) : numbers.focus + 7]
        featured = filter(None, [numbers.telling_column(window), numbers.score])
        prose = self._about_merge(at, numbers)
        step = self._merge_step(at, f"Merged as {name}", prose, panel, *featured)
        return replace(step, marks={numbers.new_gaps.key: "chosen"})

    def _about_merge(self, at: int, numbers: MergeNumbers) -> Prose:
        count, is_doubtful = numbers.new_gaps, self.done.merges[at].is_doubtful
        opening = "This fit scores " if is_doubtful else "The best fit scores "
        prose: Prose = (opening, numbers.score, " and needs ")
        if count.value:
            prose += (count, " new gap." if count.value == 1 else " new gaps.")
        else:
            prose += ("no new gap." if numbers.is_scored.all() else "no gap but at the ends.",)
        if len(numbers.profile.members) > 2:
            prose += (" A column scores the average of its pairs, one letter from each group.",)
        if old := sum(group.gapped_columns for group in numbers.groups):
            prose += (
                f" Earlier gaps, in {counted(old, 'column')}, stay where they are: a gap once made"
                " is never moved, even if it was a mistake.",
            )
        if is_doubtful:
            prose += (" But no fit of these two is better than chance, so do not trust it.",)
        return prose

    def ending(self) -> Step:
        about = "the scores of every two sequences, added up"
        score = Quantity("score", "sum of pairs", self.score, meaning=about)
        step = self.result_step((" The scores of every two sequences add up to ", score, "."))
        return replace(step, prose=(*step.prose, *(f" {each}" for each in self.done.doubts)))
