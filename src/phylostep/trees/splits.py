"""Groups of tips as the bits of an integer, which are quick to compare and to count.

A split is the group on one side of a branch; see `Tree.splits`.
"""

from collections.abc import Iterable

from phylostep.data.tree import NO_PARENT, Tree

Splits = frozenset[int]


def tips_in(group: int) -> list[int]:
    """The tips whose bits are set."""
    return [tip for tip, bit in enumerate(reversed(f"{group:b}")) if bit == "1"]


def smaller_side(split: int, tree: Tree) -> list[int]:
    return min(tips_in(split), tips_in(split ^ ((1 << len(tree.labels)) - 1)), key=len)


def inner_splits(tree: Tree) -> dict[int, int]:
    """By branch, the splits with two or more tips on each side."""
    tips = len(tree.labels)
    return {
        node: split for node, split in tree.splits().items() if 1 < split.bit_count() < tips - 1
    }


def groups_by_branch(tree: Tree) -> dict[int, int]:
    """By inner branch: the clade below it if the tree is rooted, and otherwise its split."""
    if not tree.rooted:
        return inner_splits(tree)
    return dict(list(enumerate(tree.clades()))[len(tree.labels) : -1])


def branches_not_in(tree: Tree, other: Tree) -> list[int]:
    shared = set(other.splits().values())
    return [node for node, split in tree.splits().items() if split not in shared]


def tree_of_splits(compatible: Splits, labels: tuple[str, ...]) -> Tree:
    """The unrooted tree with these splits, written from the node next to tip 0."""
    return tree_of_groups(compatible, labels, rooted=False)


def tree_of_groups(compatible: Iterable[int], labels: tuple[str, ...], rooted: bool) -> Tree:
    """Undoes `groups_by_branch`. Its inner nodes are in the order of their groups' numbers."""
    tips = len(labels)
    largest = tips - 1 if rooted else tips - 2
    inner = sorted(side for side in compatible if 1 < side.bit_count() <= largest)
    parents = [NO_PARENT] * (tips + len(inner) + 1)
    # A clade sorts after the clades within it. Those still without a parent are found by first tip.
    tops = {1 << tip: (tip, 1 << tip) for tip in range(tips)}
    for node, side in enumerate([*inner, (1 << tips) - 1], start=tips):
        rest = side
        while rest:
            child, below = tops.pop(rest & -rest)
            parents[child] = node
            rest ^= below
        tops[side & -side] = node, side
    return Tree(labels, tuple(parents), (None,) * len(parents), rooted)
