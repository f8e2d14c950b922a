"""Setting a figure out: the tree, its labels, the bars of clades, the legend and the scale."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from phylostep.data.tree import Tree
from phylostep.views.figure.content import BLACK, FigureContent, Key
from phylostep.views.figure.options import FigureOptions
from phylostep.views.layout import TreeLayout, scale_bar_length
from phylostep.views.painting.ink import Drawing, TextBox
from phylostep.views.painting.marks import (
    MILLIMETRE,
    POINT,
    Badge,
    Patch,
    Pen,
    Words,
    bounds_of,
    cropped,
)
from phylostep.views.painting.painter import FEW_TIPS, Painter
from phylostep.views.painting.pies import lettered, pie, slices

# In heights of the tips' type.
REACH, LEAST_REACH, MARGIN, ROW, SMALL, WIDEST = 32, 8, 0.9, 1.3, 0.8, 55
WIDEST_TRIANGLE, TRIES_AT_WIDTH = 4.5, 4
PIE = 0.95


class Composition:
    def __init__(self, content: FigureContent, layout: TreeLayout, stretch: float = 1) -> None:
        """`stretch` makes the branches longer or shorter than would suit the tree best."""
        self.content, self.options, self.black = content, content.options, content.black
        self.size = self.options.font_size * POINT
        self.margin = MARGIN * self.size
        self.grey = "#555" if self.black == BLACK else self.black
        self.row = self._row()
        extent = float(max(np.ptp(layout.x), 0 if layout.elbows else np.ptp(layout.y)))
        if content.layout_name == "circular":
            extent = 2 * max(map(abs, layout.points))
        self.reach = stretch * self._reach(layout)
        """The pixels that the branches span."""
        # Lines are thinner where they are packed, and thicker where the whole is seen from afar.
        packing, distance = max(0.35, 2 * self.row / self.size), self.reach / (WIDEST * self.size)
        self.line = self.size / 11 * min(1, packing) * min(max(1, math.sqrt(distance)), 2)
        self.across = self.reach / (extent or 1)
        in_pixels = layout.scaled(self.across, self.row if layout.elbows else self.across)
        self.painter = Painter(content.tree, in_pixels, faint=self.grey)
        self.marks = self.painter.marks
        self._branches()
        self._labels()
        if layout.elbows:
            self._clade_bars()
        self._foot(scale_bar_length(content.tree, layout), [] if layout.elbows else content.clades)
        self.low, self.high = bounds_of(self.marks, self.margin)

    def _row(self) -> float:
        """The room for each tip. A few are spread out, and unnamed ones may be packed."""
        tips, least = self.content.tips, 2 if self.options.lengths or self.options.pies else ROW
        if not self.options.names:
            least = min(least, WIDEST / tips)
        return self.size * max(least, min(2.2, 20 / tips))

    def _reach(self, layout: TreeLayout) -> float:
        tips = self.content.tips
        if layout.elbows:
            return self.size * min(REACH + tips / 12, WIDEST)
        if not self.options.names:
            return WIDEST * self.size
        is_lettered = self.options.lengths or self.content.tree.inner_labels
        usual = (0.8 if tips <= FEW_TIPS else 1) * (1.4 if is_lettered else 1) * REACH
        # Names in a ring each need a row of it. An unrooted tree does not fill its ring.
        rows = (tips + 1) * (1.15 if self.content.layout_name == "circular" else 1.8)
        return self.size * max(usual, rows / math.pi)

    def _branches(self) -> None:
        content, painter, tree = self.content, self.painter, self.content.tree
        dashes = f"{self.size / 4:.1f} {self.size / 6:.1f}"
        pens = {
            node: Pen(colour, self.line, dashes if (tree.lengths[node] or 0) < 0 else None)
            for node, colour in enumerate(content.colours[:-1])
            if tree.parents[node] not in content.triangles
        }
        painter.branches(pens)
        if tree.rooted and painter.layout.elbows:
            root = painter.at[tree.root]
            painter.lines([[root - 0.6 * self.size, root]], Pen(content.colours[-1], self.line))
        for node in content.triangles:
            apex, first, middle, last = (painter.at[each] for each in (node, *tree.children[node]))
            half = (last - first) / 2
            half *= min(1, WIDEST_TRIANGLE * self.size / 2 / (abs(half) or 1))
            corners = [apex, middle - half, middle + half]
            self.marks.append(Patch(corners, Pen(content.colours[node], self.line)))
            painter.placer.ink([apex, corner] for corner in (*corners[1:], middle))

    def _labels(self) -> None:
        content, painter, small = self.content, self.painter, SMALL * self.size
        side = min(0.85 * self.size, max(self.row, 0.4 * self.size))
        for key in content.groups:
            for tip in key.tips:
                self.marks.append(Badge(painter.at[tip], side, key.shape, key.colour))
                painter.placer.take(painter.at[tip], side * (1 + 1j))
        gaps = dict.fromkeys(range(content.tips), side / 2 if content.groups else 0)
        radius, pies = PIE * self.size, content.pies()
        for node, shares in pies.items():
            self.marks.extend(pie(list(slices(lettered(shares))), painter.at[node], radius))
            painter.placer.take(painter.at[node], 2 * radius * (1 + 1j))
            gaps[node] = radius
        painter.name_tips(content.tip_names(), self.size, gaps)
        if self.row < small:
            return
        supports = content.supports()
        for node, support in supports.items():
            painter.mark_support(node, TextBox(support, self.black), small)
        for node, name in content.inner_names().items():
            gap = 3 + gaps.get(node, 0)
            painter.name_node(node, TextBox(name, self.black, bold=True), small, gap)
        for node, length in content.lengths().items():
            painter.number_branch(node, TextBox(length, self.grey), small, below=bool(supports))

    def _clade_bars(self) -> None:
        """A clade's bar stands beyond those of the clades within it."""
        beyond = np.full(self.content.tips, bounds_of(self.marks)[1].real)
        for name, colour, tips, _ in sorted(self.content.clades, key=lambda key: len(key.tips)):
            x = float(beyond[tips].max()) + 0.6 * self.size
            top, bottom = (tips[0] - 0.35) * self.row, (tips[-1] + 0.35) * self.row
            self.painter.lines([[complex(x, top), complex(x, bottom)]], Pen(colour, self.size / 4))
            label, at = TextBox(name, self.black), complex(x + self.size / 2, (top + bottom) / 2)
            self.painter.write(Words(label, self.size, at))
            beyond[tips] = at.real + label.width(self.size)

    def _foot(self, bar: float | None, clades: list[Key]) -> None:
        content, size, small = self.content, self.size, SMALL * self.size
        low, high = bounds_of(self.marks)
        left = max(low.real, 0) if self.painter.layout.elbows else low.real
        at = complex(left, high.imag + 1.3 * size)
        if bar and content.is_to_scale and self.options.scale_bar:
            label, pen = TextBox(f"{bar:g}", self.black), Pen(self.black, size / 11)
            self.painter.scale_bar(at, bar * self.across, label, small, pen)
            at += 1.6j * size
        for name, colour, _, shape in (*content.groups, *clades):
            label = TextBox("noise" if shape < 0 else name, self.black)
            if at.real > left and at.real + 1.3 * size + label.width(size) > high.real:
                at = complex(left, at.imag + 1.4 * size)
            if shape:
                self.marks.append(Badge(at + 0.45 * size, 0.85 * size, shape, colour))
            else:
                self.painter.lines([[at, at + 0.9 * size]], Pen(colour, size / 4))
            self.painter.write(Words(label, size, at + 1.3 * size))
            at += 2.7 * size + label.width(size)
        if at.real > left:
            at = complex(left, at.imag + 1.6 * size)
        notes = content.footnotes()
        if self.row < small and (content.tree.inner_labels or self.options.lengths):
            notes.append("There is no room for labels on the branches.")
        if self.painter.left_out:
            notes.append(f"Labels that found no room: {self.painter.left_out:,}.")
        for line, note in enumerate(notes):
            self.painter.write(Words(TextBox(note, self.grey), small, at + 1.3j * line * small))


class Figure(NamedTuple):
    composition: Composition
    scale: float
    """What makes it exactly as wide as was asked."""

    def drawing(self) -> Drawing:
        whole, scale = cropped(self.composition.marks, self.composition.margin), self.scale
        return Drawing(scale * whole.width, scale * whole.height, whole.at(0, 0, scale))


def compose(tree: Tree, options: FigureOptions, black: str = BLACK) -> Figure:
    """To reach a width, branches give way first. Only if they cannot is the type made smaller."""
    content = FigureContent(tree, options, black)
    layout = content.layout()
    composition = first = Composition(content, layout)
    if options.width is None:
        return Figure(composition, 1)
    width = options.width * MILLIMETRE
    least = LEAST_REACH * first.size
    if not layout.elbows and options.names:
        least = max(least, (content.tips + 1) * first.size / math.pi)
    for _ in range(TRIES_AT_WIDTH):
        reach = max(least, composition.reach + width - (composition.high - composition.low).real)
        if abs(reach - composition.reach) < 1:
            break
        composition = Composition(content, layout, reach / first.reach)
    return Figure(composition, width / (composition.high - composition.low).real)
