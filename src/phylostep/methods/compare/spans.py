"""The splits of a tree, in time and memory that grow only as its tips do (Day 1985)."""

from __future__ import annotations

from collections.abc import Sequence

from phylostep.data.tree import Tree

# A start and a stop in `SplitSpans.order`.
Span = tuple[int, int]


class SplitSpans:
    """Going round a drawing of the tree from tip 0, a branch's far side is a run of tips."""

    def __init__(self, tree: Tree) -> None:
        self.tree, tips = tree, len(tree.labels)
        sizes, first, order = tree.count_below(range(tips)), [0] * len(tree.parents), list[int]()
        for node in tree.preorder():
            first[node] = len(order)
            if node < tips:
                order.append(node)
        self.order = order[first[0] :] + order[: first[0]]
        self.branches: dict[Span, list[int]] = {}
        """For each split with two or more tips a side, its branch; a root may cut that in two."""
        for node, size in enumerate(sizes):
            if 1 < size < tips - 1:
                start = (first[node] - first[0]) % tips
                span = start, start + size
                if start == 0 or start + size > tips:  # Tip 0 is below this branch.
                    span = (start + size) % tips, start or tips
                self.branches.setdefault(span, []).append(node)

    def smaller_side(self, span: Span) -> list[int]:
        start, stop = span
        if 2 * (stop - start) <= len(self.order):
            return sorted(self.order[start:stop])
        return sorted(self.order[:start] + self.order[stop:])

    def highest(self, values: Sequence[int]) -> dict[Span, int]:
        """Given a value for each tip, the highest in each span."""
        tree, least = self.tree, min(values)
        best = [*values, *[least] * (len(tree.parents) - len(values))]
        for node, parent in enumerate(tree.parents[:-1]):
            best[parent] = max(best[parent], best[node])
        # On the way down to tip 0, a branch's far side is all that has been passed.
        passed = least
        for node in tree.path(tree.root, 0):
            siblings = tree.children[tree.parents[node]]
            passed = best[node] = max([passed, *(best[each] for each in siblings if each != node)])
        return {span: best[nodes[0]] for span, nodes in self.branches.items()}

    def lacking_in(self, other: SplitSpans) -> list[Span]:
        """Those that `other` does not have, ordered by their last tips and then by size."""
        places = sorted(range(len(other.order)), key=other.order.__getitem__)
        last, first = self.highest(places), self.highest([-place for place in places])
        lacking = []
        for span in self.branches:
            start, stop = -first[span], last[span] + 1
            if stop - start != span[1] - span[0] or (start, stop) not in other.branches:
                lacking.append(span)
        last_tip = self.highest(range(len(places)))
        return sorted(lacking, key=lambda span: (last_tip[span], span[1] - span[0]))
