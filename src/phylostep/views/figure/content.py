"""What a figure shows of a tree, whatever its size: the order, the colours and the words."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.inner_labels import NUMBER, name_and_support
from phylostep.data.species import shown_names
from phylostep.data.tree import Tree
from phylostep.trees.arranging import TIPS_A_TRIANGLE, arranged
from phylostep.views import layout as layouts
from phylostep.views.figure.clades import NOISE, based_outside, tips_by_group, tips_of_clade, top_of
from phylostep.views.figure.options import FigureOptions
from phylostep.views.painting import ink
from phylostep.views.painting.ink import TextBox
from phylostep.views.painting.pies import lettered

BLACK = "#000"


class Key(NamedTuple):
    """A clade or a group, with the tips of the figure that are in it."""

    name: str
    colour: str
    tips: list[int]
    shape: int = 0
    """Of a group's marker, as `ink.marker` takes it."""


def usual_layout(tree: Tree) -> str:
    """In the round there is little room for inner labels."""
    is_round = not tree.inner_labels and layouts.default_layout(tree) == "unrooted"
    return "unrooted" if is_round else "phylogram"


def _strength(support: str) -> float:
    """Of several supports, the highest. A star is full support."""
    numbers = map(float, re.findall(rf"(?<![-\[\d.]){NUMBER}", support))
    return float("inf") if "*" in support else max(numbers, default=0)


class FigureContent:
    def __init__(self, given: Tree, options: FigureOptions, black: str = BLACK) -> None:
        self.options, self.black = options, black
        coloured, folded = options.clades or {}, options.collapse or {}
        named = {**folded, **coloured}
        for name, given_tips in folded.items():
            if given_tips not in ((name,), named[name]):
                raise InputError(f'"{name}" has other tips in collapse. Give it just one list.')
        members = {name: tips_of_clade(given, name, each) for name, each in named.items()}
        self.whole = whole = based_outside(given, list(members.values()))
        tops = {name: top_of(whole, tips) for name, tips in members.items()}
        for name in folded:
            if not whole.children[tops[name]]:
                raise InputError(f'To collapse "{name}", give two or more of its tips.')
        self._folded = {tops[name]: name for name in folded}
        self.tree, self.sources = arranged(whole, options.ladderize, self._folded)
        self.tips = len(self.tree.labels)
        self.layout_name = options.layout or ("phylogram" if named else usual_layout(given))
        is_wanted = options.to_scale and self.layout_name != "cladogram"
        self.is_to_scale = is_wanted and layouts.is_to_scale(given)

        groups = tips_by_group(whole, options.groups or {})
        shapes = {name: at for at, name in enumerate({**groups, **coloured}, 1)}
        if NOISE in groups:
            shapes[NOISE] = -1
        colours = self._colours(shapes, list(folded))
        rows = {source: tip for tip, source in enumerate(self.sources[: self.tips])}
        self.groups = [
            Key(name, colours[name], [rows[tip] for tip in tips if tip in rows], shapes[name])
            for name, tips in groups.items()
        ]
        self._name_at = {top: name for name, top in tops.items()}
        own = {top: colours[name] for name, top in tops.items() if name in colours}
        inherited = [black] * (len(whole.parents) + 1)
        for node in whole.preorder():
            inherited[node] = own.get(node, inherited[whole.parents[node]])
        self.colours = [inherited[source] for source in self.sources]
        """Of each node's branch."""
        nodes = {source: node for node, source in enumerate(self.sources)}
        self.triangles = [nodes[top] for top in self._folded if top in nodes]
        self.clades = [
            Key(name, colours[name], self.tree.tips_below(nodes[tops[name]]))
            for name in coloured
            if tops[name] in nodes and name not in folded
        ]

    def _colours(self, shapes: dict[str, int], others: list[str]) -> dict[str, str]:
        chosen = self.options.colours or {}
        for name in chosen.keys() - {*shapes, *others}:
            raise InputError(f'There is a colour for "{name}", but no clade or group of that name.')
        return {name: ink.colour_of(shape) for name, shape in shapes.items()} | dict(chosen)

    def layout(self) -> layouts.TreeLayout:
        tree = self.tree
        if not self.is_to_scale:
            tree = replace(tree, lengths=(None,) * len(tree.lengths))
        if self.layout_name == "unrooted":
            return layouts.unrooted(tree)
        lay_out = layouts.rectangular if self.is_to_scale else layouts.cladogram
        rows = lay_out(tree, list(tree.preorder()))
        return layouts.circular(rows) if self.layout_name == "circular" else rows

    def tip_names(self) -> dict[int, TextBox]:
        """A triangle is named even where tips are not."""
        names, shown = {}, shown_names(self.whole.labels) if self.options.names else []
        for tip, source in enumerate(self.sources[: self.tips]):
            if source < len(shown):
                name = shown[source]
                species = name.species if self.options.italics else ""
                italic = name.text if self.options.all_italics else species
                names[tip] = TextBox(name.text, self.black, italic=len(italic))
        sizes = self.whole.count_below(range(len(self.whole.labels)))
        for node in self.triangles:
            source, middle = self.sources[node], self.tree.children[node][TIPS_A_TRIANGLE // 2]
            names[middle] = TextBox(f"{self._folded[source]} ({sizes[source]:,} taxa)", self.black)
        return names

    def _halves(self) -> list[int]:
        """The two pieces of one branch, where an unrooted tree is hung from a point on it."""
        below = self.tree.children[-1]
        return sorted(below) if len(below) == 2 and not self.tree.rooted else []

    def inner_names(self) -> dict[int, str]:
        """Those of the tree's own that a bar or a triangle does not show already."""
        labels = enumerate(self.tree.inner_labels, self.tips)
        names = {node: name_and_support(label)[0] for node, label in labels}
        shown = self._name_at.values()
        return {node: name for node, name in names.items() if name and name not in shown}

    def pies(self) -> dict[int, tuple[tuple[str, float], ...]]:
        """By node, but for those inside a triangle."""
        given, whole = self.options.pies or {}, self.whole
        names = [*whole.labels, *(name_and_support(label)[0] for label in whole.inner_labels)]
        for name in sorted(given.keys() - set(names)):
            raise InputError(f'There is a pie for "{name}", but no node of that name.')
        named = dict(enumerate(names))
        nodes = enumerate(named.get(source, "") for source in self.sources)
        return {node: given[name] for node, name in nodes if name and name in given}

    def supports(self) -> dict[int, str]:
        labels = enumerate(self.tree.drawn_labels[self.tips :], self.tips)
        shown = {node: support for node, label in labels if (support := name_and_support(label)[1])}
        strengths = {node: _strength(name_and_support(self.tree.label(node))[1]) for node in shown}
        least = self.options.min_support
        if 1 < least <= 100 and 0 < max(strengths.values(), default=0) <= 1:
            raise InputError(
                f"This tree's supports run from 0 to 1, so for min_support give {least / 100:g}."
            )
        if (halves := self._halves()) and shown.get(halves[0]) == shown.get(halves[1]):
            shown.pop(halves[0], None)
        return {node: support for node, support in shown.items() if strengths[node] >= least}

    def lengths(self) -> dict[int, str]:
        if not self.options.lengths:
            return {}
        lengths = {
            node: float(length)
            for node, length in enumerate(self.tree.lengths[:-1])
            if length is not None and self.tree.parents[node] not in self.triangles
        }
        if (halves := self._halves()) and lengths.keys() >= set(halves):
            lengths[halves[0]] += lengths.pop(halves[1])
        places = {node: 4 if abs(length) >= 1 else 3 for node, length in lengths.items()}
        return {
            node: f"{float(f'{length:.{places[node]}g}'):g}".replace("-", "−", length < 0)
            for node, length in lengths.items()
        }

    def footnotes(self) -> list[str]:
        lengths, notes = self.whole.lengths[:-1], []
        if not self.tree.rooted and self.layout_name != "unrooted":
            notes.append("Unrooted: the base is arbitrary.")
        if any(lengths) and not self.is_to_scale:
            notes.append("Not to scale.")
        if any((length or 0) < 0 for length in self.tree.lengths):
            notes.append("Dashed branches are negative.")
        if self.is_to_scale and None in lengths:
            notes.append("Unknown lengths are drawn as 0.")
        for shares in (self.options.pies or {}).values():
            named = zip(lettered(shares), shares, strict=True)
            keys = (name if key == name else f"{key} = {name}" for (key, _), (name, _) in named)
            if (order := f"Slices run clockwise from the top: {', '.join(keys)}.") not in notes:
                notes.append(order)
        return notes if self.options.footnote else []
