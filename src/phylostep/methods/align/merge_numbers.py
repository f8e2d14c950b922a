"""The numbers of one merge, for the lesson."""

from collections import Counter
from fractions import Fraction
from functools import cached_property

import numpy as np

from phylostep.calculation.expression import Quantity, Sum, Term
from phylostep.data.exact import Indices, Numbers, simple_fraction
from phylostep.methods.align.profiles import Profile, with_gap
from phylostep.methods.align.progressive import Merged
from phylostep.methods.align.trimming import Mask


def column_score(pair_scores: Term, pairs: Term) -> Term:
    return pair_scores / pairs


def merge_score(column_scores: Term, gaps_opened: Term, gap_open: Term) -> Term:
    return column_scores + gaps_opened * gap_open


class MergeNumbers:
    """Gaps never move, so each group is found again in the finished alignment."""

    def __init__(self, merge: Merged, whole: Profile, name: str) -> None:
        self.name, self.moves, self.scores = name, merge.moves, whole.scores
        self.groups = whole.among(merge.first), whole.among(merge.second)
        self.profile = self.groups[0].merged(self.groups[1], merge.moves)

    @cached_property
    def is_scored(self) -> Mask:
        """Not where one group runs on past the other, if the ends are free."""
        if not self.scores.free_ends:
            return np.ones(len(self.profile), dtype=bool)
        so_far = self.moves.cumsum(axis=1)
        is_within = self.moves | ((so_far > 0) & (so_far < so_far[:, -1:]))
        both: Mask = is_within[0] & is_within[1]
        return both

    @cached_property
    def is_new_gap(self) -> Mask:
        """For each group, in the columns that are scored."""
        return ~self.moves & self.is_scored

    @cached_property
    def starts(self) -> Mask:
        """For each group, the columns at which its new gaps start."""
        return np.diff(self.is_new_gap, prepend=False) & self.is_new_gap

    @cached_property
    def _counts(self) -> list[Indices]:
        """For each group, as a profile's counts but by the merged columns."""
        spread = []
        for group, own in zip(self.groups, self.moves, strict=True):
            counts = np.zeros((len(own), group.gap + 1), dtype=np.intp)
            counts[own], counts[~own, -1] = group.counts, len(group.members)
            spread.append(counts)
        return spread

    def _pair_name(self, a: int, b: int) -> str:
        letters, settings = self.scores.letters, self.scores.settings
        if len(letters) in (a, b):
            return "two gaps" if a == b else "a letter and a gap"
        usual = settings.match if a == b else settings.mismatch
        if float(self.scores.number(self.scores.pairs[a, b])) == usual:
            return "a match" if a == b else "a mismatch"
        return f"s({letters[a]},{letters[b]})"

    def column(self, column: int) -> Quantity | None:
        if not self.is_scored[column]:
            return None
        scores, table = self.scores, with_gap(self.scores)
        times = np.outer(*(counts[column] for counts in self._counts))
        kinds: Counter[tuple[str, int]] = Counter()
        for a, b in np.argwhere(times).tolist():
            kinds[self._pair_name(a, b), int(table[a, b])] += int(times[a, b])

        def term(at: int) -> Term:
            (name, units), count = kinds.most_common()[at]
            score = Quantity(f"pair:{name}", name, scores.number(units))
            return score if count == 1 else count * score

        total = scores.number((times * table).sum())
        about = "one letter from each group, in every way"
        pairs = Quantity(f"pairs:{self.name}:{column}", "pairs", int(times.sum()), meaning=about)
        return Quantity.worked(
            f"column:{self.name}:{column}",
            f"column {column + 1}",
            column_score(Sum("the pairs' scores", len(kinds), term, total), pairs),
            places=1 if scores.units_in_one == 1 else None,
        )

    @cached_property
    def column_scores(self) -> Numbers:
        first, second = self._counts
        totals = ((first @ with_gap(self.scores)) * second).sum(axis=1)
        pairs = first.sum(axis=1) * second.sum(axis=1)
        averages: Numbers = column_score(totals, pairs) / self.scores.units_in_one
        return averages

    @cached_property
    def new_gaps(self) -> Quantity:
        return Quantity(f"new:{self.name}", "new gaps", int(self.starts.sum()))

    @cached_property
    def score(self) -> Quantity:
        columns = np.flatnonzero(self.is_scored)
        total = float(self.column_scores[columns].sum())
        value: Term = simple_fraction(total) or total
        value = Sum.over("the columns' scores", columns, self.column, value)
        if self.scores.gap_open:
            gap_open = Quantity("gap_open", "opening", self.scores.number(self.scores.gap_open))
            value = merge_score(value, self._opened(), gap_open)
        return Quantity.worked(f"merge:{self.name}", f"score({self.name})", value)

    def _opened(self) -> Quantity:
        opened = Fraction(0)
        for starts, other, own in zip(self.starts[::-1], self.groups, self.moves, strict=True):
            for column in (own.cumsum() - 1)[starts]:
                opened += Fraction(int(other.unopened[column]), int(other.present[column]))
        meaning = "a new gap counts for less where some of the other group start a gap too"
        return Quantity(f"opened:{self.name}", "gaps opened", opened, meaning=meaning)

    @property
    def focus(self) -> int:
        """A column worth looking at: that of a new gap, if possible between letters."""
        starts = np.flatnonzero(self.starts.any(axis=0))
        return int(starts[len(starts) // 2] if len(starts) else self.is_scored.argmax())

    @property
    def greatest_column(self) -> float:
        return float(abs(self.column_scores[self.is_scored]).max(initial=0))

    def telling_column(self, columns: range) -> Quantity | None:
        """Of these, the one with the most kinds of pair, whose worked line shows the most."""
        first, second = ((counts[columns] > 0).sum(axis=1) for counts in self._counts)
        return self.column(columns[int((first * second * self.is_scored[columns]).argmax())])
