"""Making a user's tree and alignment ready to be scored together."""

from dataclasses import replace

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.names import match_names
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.data.wording import listed
from phylostep.methods.scoring.columns import Columns
from phylostep.trees.patterns import SitePatterns


def columns_for(tree: Tree, alignment: Alignment) -> Columns:
    """With a row for each of the tree's tips, in their order."""
    if len(tree.labels) < 2:
        raise InputError("The tree has only one tip. Give a tree of at least two.")
    rows, matched = match_names(tree.labels, alignment.labels, "The alignment", "sequence")
    scored = set(rows)
    absent = [name for row, name in enumerate(alignment.labels) if row not in scored]
    notes = alignment.notes + matched
    if absent:
        notes += (f"Not in the tree, and so not scored: {listed(absent)}.",)
    in_order = replace(alignment, labels=tree.labels, codes=alignment.codes[rows])
    return Columns(SitePatterns.of(replace(in_order, notes=notes + tree.notes)))


def with_nodes(tree: Tree, kept: list[int]) -> Tree:
    """The tree of these nodes, in this order. Each hangs from the nearest one above it."""
    tips = len(tree.labels)
    place = {node: number for number, node in enumerate(kept)} | {NO_PARENT: NO_PARENT}
    for node in reversed(range(tips, tree.root)):
        place.setdefault(node, place[tree.parents[node]])
    parents = tuple(place[tree.parents[node]] for node in kept)
    lengths = tuple(tree.lengths[node] for node in kept)
    names = tuple(map(tree.label, kept[tips:])) if tree.inner_labels else ()
    return Tree(tree.labels, parents, lengths, tree.rooted, names)


def in_drawn_order(tree: Tree) -> Tree:
    """With its ancestors numbered as they are drawn."""
    tips = len(tree.labels)
    inner, stack = [], [tree.root]
    while stack:
        inner.append(stack.pop())
        stack += [child for child in tree.children[inner[-1]] if child >= tips]
    return with_nodes(tree, [*range(tips), *reversed(inner)])


def top_to_bottom(tree: Tree) -> Tree:
    """And without lengths, which parsimony ignores."""
    return in_drawn_order(replace(tree, lengths=(None,) * len(tree.parents)))


def with_two_way_root(tree: Tree) -> Tree:
    """Where three branches meet at the top, a root on the one with most tips beyond it.

    For Fitch and for the usual costs the score is the same, and the lesson
    then needs only the rule for two children.
    """
    if len(tree.children[tree.root]) != 3 or tree.rooted:
        return tree
    tips = tree.count_below(range(len(tree.labels)))
    parents = [*tree.parents[:-1], tree.root + 1, NO_PARENT]
    parents[max(reversed(tree.children[tree.root]), key=tips.__getitem__)] = tree.root + 1
    # The name at the top is that of all the tips, and so goes up to the new root.
    inner_labels = (*tree.inner_labels[:-1], "", tree.inner_labels[-1]) if tree.inner_labels else ()
    return Tree(tree.labels, tuple(parents), (None,) * len(parents), tree.rooted, inner_labels)
