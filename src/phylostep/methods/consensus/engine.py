"""The table of groups, and which of them a rule keeps."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm

from phylostep.data.errors import InputError
from phylostep.data.progress import tracked
from phylostep.data.tree import Tree
from phylostep.data.trees import Trees
from phylostep.methods.consensus.formulas import are_compatible, is_in_all, is_in_most
from phylostep.trees.splits import tips_in

TREES_REMEMBERED = 64


class GroupTable:
    """A group is a clade; or, if the trees count as unrooted, a split's side without taxon 0."""

    def __init__(self, trees: Trees, rooted: bool) -> None:
        self.trees, self.rooted, self.labels = trees, rooted, trees.labels
        self.everyone = (1 << len(self.labels)) - 1
        self._bits = {label: 1 << tip for tip, label in enumerate(self.labels)}
        self._in_any_tree = {0, self.everyone, *self._bits.values()}
        if not rooted:
            self._in_any_tree.add(self.everyone ^ 1)
        # Weights are counted in whole units, so that ties are true ties.
        self._units = lcm(*(weight.denominator for weight in trees.weights))
        self._votes: Counter[int] = Counter()
        self._all_votes = 0
        for at in tracked("Counting groups", range(len(trees))):
            self._count(trees[at], int(trees.weights[at] * self._units))
        if not self._all_votes:
            raise InputError("Every one of these trees has the weight 0. Remove the weights.")
        self.total = Fraction(self._all_votes, self._units)
        self.groups_in = lru_cache(TREES_REMEMBERED)(lambda at: self._groups(trees[at]))

    def _count(self, tree: Tree, votes: int) -> None:
        self._all_votes += votes
        if votes:
            groups = self._groups(tree)
            self._votes.update(groups if votes == 1 else dict.fromkeys(groups, votes))

    def clades(self, tree: Tree) -> list[int]:
        """As the tree is written, for each of its inner nodes."""
        below = [*map(self._bits.__getitem__, tree.labels)]
        below += [0] * (len(tree.parents) - len(below))
        for node, parent in enumerate(tree.parents[:-1]):
            below[parent] |= below[node]
        return below[len(tree.labels) :]

    def _groups(self, tree: Tree) -> set[int]:
        sides, everyone = self.clades(tree), self.everyone
        if not self.rooted:
            sides = [side ^ everyone if side & 1 else side for side in sides]
        return set(sides) - self._in_any_tree

    def found(self, group: int) -> Fraction:
        return Fraction(self._votes[group], self._units)

    def __len__(self) -> int:
        return len(self._votes)

    @cached_property
    def ranked(self) -> list[int]:
        """The commonest first. Equally common ones go by their bits, whatever the trees' order."""
        return sorted(sorted(self._votes), key=self._votes.__getitem__, reverse=True)

    def are_tied(self, one: int, other: int) -> bool:
        return self._votes[one] == self._votes[other]

    def passes(self, group: int, rule: str) -> bool:
        """Whether it is common enough to be kept without a look at the others."""
        return self.is_enough(self.found(group), rule)

    def is_enough(self, found: Fraction | int, rule: str) -> bool:
        return bool((is_in_all if rule == "strict" else is_in_most)(found, self.total))

    @property
    def most_groups(self) -> int:
        """Those of a tree with no unresolved fork."""
        return max(0, len(self.labels) - (2 if self.rooted else 3))

    def side(self, group: int) -> int:
        """The one by which a group is named: of a split the smaller, or that with taxon 0."""
        return group if self.rooted else min(group ^ self.everyone, group, key=int.bit_count)

    def names(self, side: int) -> list[str]:
        return [self.labels[tip] for tip in tips_in(side)]


class Consensus:
    """Goes down the table. `moves` take a group of `ranked` at an earlier row, among its ties."""

    def __init__(self, table: GroupTable, rule: str, moves: Iterable[tuple[int, int]] = ()) -> None:
        self.table, self.rule, self.rows = table, rule, list(table.ranked)
        for row, rank in moves:
            self._move(row, rank)
        self.kept: dict[int, int] = {}
        """The row of each group that is kept, in order."""
        self.rivals: dict[int, list[int]] = {}
        """By a kept group, those just as common that it alone, or it first, keeps out."""
        self.seen = 0
        """How many rows it took to decide."""
        while self.seen < len(self.rows) and table.passes(self.rows[self.seen], rule):
            self.kept[self.rows[self.seen]] = self.seen
            self.seen += 1
        if rule == "extended":
            self._extend()

    def _move(self, row: int, rank: int) -> None:
        rows, ranked = self.rows, self.table.ranked
        is_open = self.rule == "extended" and 0 <= min(row, rank) <= max(row, rank) < len(rows)
        if not (is_open and self.table.are_tied(rows[row], ranked[rank])):
            raise InputError(f"There is no tie with group {rank} at row {row} of the table.")
        rows.remove(ranked[rank])
        rows.insert(row, ranked[rank])

    def _extend(self) -> None:
        table, kept = self.table, self.kept
        for row in tracked("Trying groups", range(self.seen, len(self.rows))):
            group = self.rows[row]
            if len(kept) < table.most_groups:
                self.seen = row + 1
            elif not table.are_tied(group, self.rows[self.seen - 1]):
                return
            if (conflict := first_conflict(group, kept)) is None:
                kept[group] = row
            elif table.are_tied(group, conflict):
                self.rivals.setdefault(conflict, []).append(group)


def first_conflict(group: int, kept: Mapping[int, int]) -> int | None:
    for other in kept:
        if not are_compatible(group, other):
            return other
    return None
