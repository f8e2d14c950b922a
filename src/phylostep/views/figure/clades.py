"""Finding in a tree the clades and groups that a figure's options name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from phylostep.data.errors import InputError
from phylostep.data.inner_labels import name_and_support
from phylostep.data.names import fitting, match_names
from phylostep.data.tree import Tree
from phylostep.trees.rerooting import rerooted
from phylostep.views.figure.options import NamedLists

NO_GROUP = ("", "nan", "None", "<NA>")
# What a clustering calls the samples that are in no cluster.
NOISE = "-1"


def tips_of_clade(tree: Tree, name: str, members: Sequence[str]) -> list[int]:
    """`members` are tips, or else the one name that the tree itself gives the clade."""
    tips = len(tree.labels)
    inner = [name_and_support(label)[0] for label in tree.inner_labels]
    if len(members) == 1 and members[0] and members[0] in inner:
        return tree.tips_below(tips + inner.index(members[0]))
    if tuple(members) in ((), (name,)):
        raise InputError(
            f'This tree has no clade called "{name}". Name one by two or more of its tips, as in'
            f' {{"My clade": ["{tree.labels[0]}", "{tree.labels[1 % tips]}"]}}.'
        )
    return match_names(members, tree.labels, "This tree", "tip").places


def top_of(tree: Tree, tips: Sequence[int]) -> int:
    """The last common ancestor."""
    return tree.count_below(tips).index(len(tips))


def based_outside(tree: Tree, clades: Sequence[Sequence[int]]) -> Tree:
    """An unrooted tree may be written from inside a clade, and is then hung from its edge."""
    if tree.rooted:
        return tree
    sizes, edges = tree.count_below(range(len(tree.labels))), []
    for tips in clades:
        outside = [node for node, count in enumerate(tree.count_below(tips)) if not count]
        edge = max(outside, key=sizes.__getitem__, default=None)
        if edge is not None and sizes[-1] - sizes[edge] < sizes[top_of(tree, tips)]:
            edges.append(edge)
    if not edges:
        return tree
    edge = min(edges, key=sizes.__getitem__)
    length = tree.lengths[edge]
    hung = replace(rerooted(tree, edge, length and length / 2), rooted=False)
    if any(top_of(hung, tips) == hung.root for tips in clades if len(tips) < sizes[-1]):
        raise InputError("In this unrooted tree these clades overlap. Root it first, with ps.root.")
    return hung


def tips_by_group(tree: Tree, groups: NamedLists) -> Mapping[str, Sequence[int]]:
    """`groups` gives each group's tips, or each tip's group."""
    names, values = list(groups), [value for each in groups.values() for value in each]
    fits = fitting([*names, *values], tree.labels)

    def reach(texts: list[str]) -> int:
        return len({fits[text][0] for text in texts if len(fits[text]) == 1})

    if all(len(each) == 1 for each in groups.values()) and reach(names) > reach(values):
        pairs = list(zip(names, values, strict=True))
        if reach(names) == len(tree.labels):
            # A table may go on to samples that are not in this tree.
            found_as = fitting(tree.labels, names)
            pairs = [pairs[at] for at in sorted({at for each in found_as.values() for at in each})]
    else:
        pairs = [(tip, group) for group, tips in groups.items() for tip in tips]
    places = match_names([tip for tip, _ in pairs], tree.labels, "This tree", "tip").places
    found: dict[str, list[int]] = {}
    for place, (_, group) in zip(places, pairs, strict=True):
        if group not in NO_GROUP:
            found.setdefault(group, []).append(place)
    if all(group.isdecimal() or group == NOISE for group in found):
        return {name: found[name] for name in sorted(found, key=lambda n: (n == NOISE, int(n)))}
    return found
