"""Small trees as they are drawn: a tip's number is its row, counted from the top."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from phylostep.data.tree import Tree
from phylostep.trees.names import new_node_names
from phylostep.trees.splits import groups_by_branch, tree_of_groups


def tips_of(tree: Tree) -> range:
    return range(len(tree.labels))


def forks_of(tree: Tree) -> range:
    return range(len(tree.labels), len(tree.parents))


def lineage(tree: Tree, node: int) -> list[int]:
    """The branches from a node back to the root."""
    return tree.path(node, tree.root)


def ancestor_of(tree: Tree, tips: Iterable[int]) -> int:
    below = tree.count_below(tips)
    return below.index(below[-1])


def sister_of(tree: Tree, node: int) -> int:
    return next(each for each in tree.children[tree.parents[node]] if each != node)


def in_order(tree: Tree, rank: Callable[[int], float]) -> Tree:
    """With the lower ranked child of each node drawn first."""
    rows, stack = [], [tree.root]
    while stack:
        node = stack.pop()
        stack += sorted(tree.children[node], key=rank, reverse=True)
        if not tree.children[node]:
            rows.append(tree.labels[node])
    return tree.with_tips(tuple(rows))


def shuffled(tree: Tree, random: Random) -> Tree:
    return in_order(tree, [random.random() for _ in tree.parents].__getitem__)


def rotated(tree: Tree, node: int) -> Tree:
    """With all that hangs from a node turned over."""
    rows, below = list(tree.labels), tree.tips_below(node)
    turned = slice(below[0], below[-1] + 1)
    rows[turned] = reversed(rows[turned])
    return tree.with_tips(tuple(rows))


def with_named_nodes(tree: Tree) -> Tree:
    """The root is Z."""
    forks = [node for node in tree.preorder() if tree.children[node]]
    name = dict(zip(forks, new_node_names(tree.labels, len(forks)), strict=True))
    return replace(tree, inner_labels=tuple(name[node] for node in forks_of(tree)))


def without_node_names(tree: Tree) -> Tree:
    return replace(tree, inner_labels=())


def without_root(tree: Tree) -> Tree:
    """Nothing in it tells where the root was."""
    return tree_of_groups(set(tree.splits().values()), tree.labels, rooted=False)


def regrouped(tree: Tree, random: Random) -> Tree:
    """Another tree with its tips in the same rows: one clade passes to its other neighbor."""
    clades, node = tree.clades(), random.choice(forks_of(tree)[:-1])
    sister = sister_of(tree, node)
    nearer = tree.children[node][0 if clades[sister] < clades[node] else -1]
    groups = groups_by_branch(tree) | {node: clades[nearer] | clades[sister]}
    return tree_of_groups(groups.values(), tree.labels, rooted=True)
