"""Hanging a tree from another point."""

from collections.abc import Sequence
from dataclasses import replace
from math import isclose

from phylostep.calculation.expression import Term
from phylostep.data.exact import Number
from phylostep.data.inner_labels import inner_label, name_and_support
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.data.wording import counted, listed, listed_in_quotes

# For each node, its neighbors, with the length and the support of the branch to each.
Edges = list[dict[int, tuple[Number | None, str]]]
# As a share of the tree's depth: enough for lengths that were rounded in a file.
LEVEL_WITHIN = 1e-4


def halfway(length: Term) -> Term:
    return length / 2


def _link(edges: Edges, a: int, b: int, length: Number | None, support: str) -> None:
    edges[a][b] = edges[b][a] = length, support


def _edges(tree: Tree) -> Edges:
    edges: Edges = [{} for _ in tree.parents]
    for node, parent in enumerate(tree.parents[:-1]):
        support = name_and_support(tree.label(node))[1] if node >= len(tree.labels) else ""
        _link(edges, node, parent, tree.lengths[node], support)
    return edges


def _remove_old_root(root: int, edges: Edges, tree: Tree) -> tuple[str, ...]:
    """Where it was only a point on a branch. A note tells of any support that goes with it."""
    old = tree.root
    while old != root and len(edges[old]) == 1:  # Brackets around the whole tree.
        old, above = next(iter(edges[old])), old
        del edges[old][above]
    if len(edges[old]) != 2 or root == old:
        return ()
    (a, (first, first_support)), (b, (second, second_support)) = edges[old].items()
    del edges[a][old], edges[b][old]
    kept = "" if min(a, b) < len(tree.labels) else first_support or second_support
    _link(edges, a, b, None if first is None or second is None else first + second, kept)
    lost = {first_support, second_support} - {kept, ""}
    if not lost or root in (a, b):
        return ()
    return (f"The support {listed(sorted(lost))} depended on the old root, and is left out.",)


def _has_clock(tree: Tree) -> bool:
    tips = tree.depths()[: len(tree.labels)]
    return tree.rooted and max(tips) > 0 and isclose(min(tips), max(tips), rel_tol=LEVEL_WITHIN)


def _labels_kept(tree: Tree, root: int) -> tuple[dict[int, str], tuple[str, ...]]:
    """As `_names_kept`, where the supports too are those of clades."""
    names, notes = _names_kept(tree, root)
    broken = tree.path(root, tree.root)
    if lost := sum(bool(name_and_support(tree.label(node))[1]) for node in broken):
        notes += (
            "In a tree with a clock, such as UPGMA's, a support is that of a clade. This root"
            f" breaks up {counted(lost, 'clade')}, whose support is left out.",
        )
    return {node: tree.label(node) for node in names}, notes


def _names_kept(tree: Tree, root: int) -> tuple[dict[int, str], tuple[str, ...]]:
    """The names of the clades that `root` does not break up, by node, and a note of the others."""
    tips = len(tree.labels)
    names = {tips + at: name_and_support(label)[0] for at, label in enumerate(tree.inner_labels)}
    broken = [names.pop(node, "") for node in tree.path(root, tree.root)]
    if not (lost := [name for name in broken if name]):
        return names, ()
    fate = "is no longer a clade, so its name is"
    if len(lost) > 1:
        fate = "are no longer clades, so their names are"
    return names, (f"With this root, {listed_in_quotes(lost)} {fate} left out.",)


def _hung_from(root: int, edges: Edges, tree: Tree, names: dict[int, str], rooted: bool) -> Tree:
    notes = _remove_old_root(root, edges, tree)
    tips, parents, order = len(tree.labels), {root: NO_PARENT}, [root]
    for node in order:
        below = [other for other in edges[node] if other != parents[node]]
        parents.update(dict.fromkeys(below, node))
        order += below
    order = [*range(tips), *(node for node in reversed(order) if node >= tips)]
    number = {node: place for place, node in enumerate(order)} | {NO_PARENT: NO_PARENT}
    lengths, supports = zip(*(edges[n].get(parents[n], (None, "")) for n in order), strict=True)
    inner = [
        inner_label(names.get(node, "") if node != tree.root else "", support)
        for node, support in zip(order[tips:-1], supports[tips:-1], strict=True)
    ]
    # The label at the top is about all the tips, wherever the root lies.
    inner.append(tree.label(tree.root))
    new_parents = tuple(number[parents[node]] for node in order)
    inner_labels = tuple(inner) if any(inner) else ()
    return Tree(tree.labels, new_parents, lengths, rooted, inner_labels, notes)


def rerooted(tree: Tree, branch: int, above: Number | None) -> Tree:
    """With the root on `branch`, `above` its lower end.

    Names stay with their clades. So do supports in a tree with a clock, and otherwise with their
    branches. Its notes say what was lost.
    """
    root, parent = len(tree.parents), tree.parents[branch]
    if _has_clock(tree):
        edges = [*_edges(replace(tree, inner_labels=())), {}]
        names, notes = _labels_kept(tree, parent)
    else:
        edges = [*_edges(tree), {}]
        names, notes = _names_kept(tree, parent)
    length, support = edges[branch].pop(parent)
    del edges[parent][branch]
    _link(edges, root, branch, above, support)
    _link(edges, root, parent, None if length is None or above is None else length - above, support)
    hung = _hung_from(root, edges, tree, names, rooted=True)
    return replace(hung, notes=notes + hung.notes)


def centred(tree: Tree) -> Tree:
    """An unrooted tree written from a node by its midpoint, so that like trees are drawn alike.

    One with named clades is left as it is, since that could break them up.
    """
    if tree.rooted or len(tree.labels) < 4 or None in tree.lengths[:-1]:
        return tree
    if any(name_and_support(label)[0] for label in tree.inner_labels):
        return tree
    start, end = longest_path(tree)
    branch, above = middle_of(tree, start, tree.path(start, end))
    is_nearer_below = branch >= len(tree.labels) and above < halfway(tree.lengths[branch])
    node = branch if is_nearer_below else tree.parents[branch]
    return _hung_from(node, _edges(tree), tree, {}, rooted=False)


def longest_path(tree: Tree) -> tuple[int, int]:
    """The two tips that are farthest apart."""
    # For each node, the farthest tip found below it so far, and how far that is.
    farthest: dict[int, tuple[int, Number]] = {tip: (tip, 0) for tip in range(len(tree.labels))}
    ends, longest = (0, 1), None
    for node, parent in enumerate(tree.parents[:-1]):
        tip, depth = farthest.pop(node)
        depth += tree.lengths[node] or 0
        if parent in farthest:
            other, other_depth = farthest[parent]
            if longest is None or depth + other_depth > longest:
                ends, longest = (min(tip, other), max(tip, other)), depth + other_depth
            if other_depth >= depth:
                continue
        farthest[parent] = tip, depth
    return ends


def middle_of(tree: Tree, start: int, path: Sequence[int]) -> tuple[int, Number]:
    """The branch halfway along a path, and how far above its lower end that point is."""
    node, left = start, halfway(sum(tree.lengths[branch] or 0 for branch in path))
    for branch in path:
        length, is_rising = tree.lengths[branch] or 0, branch == node
        if left <= length:
            break
        left -= length
        node = tree.parents[branch] if is_rising else branch
    return branch, left if is_rising else length - left
