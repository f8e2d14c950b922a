"""A step's tree for the painter: how much of it has grown, its room on the slide, and its notes."""

from __future__ import annotations

import numpy as np

from phylostep.data.json_text import Json
from phylostep.data.tree import Tree
from phylostep.views.layout import TreeLayout
from phylostep.views.painting import ink
from phylostep.views.painting.ink import TextBox
from phylostep.views.painting.marks import Pen
from phylostep.views.painting.painter import Painter
from phylostep.views.painting.pies import Slice, pie
from phylostep.views.painting.placing import AROUND
from phylostep.views.slides.plots import ticks
from phylostep.views.slides.scene import Scene

SMALLEST_TYPE, FAIR_TYPE, TOP, FOOT, MOST_NUMBERED = 8, 13, 52, 62, 16
PIE = 2.4


class GrowingTree:
    def __init__(self, spec: Json, scene: Scene, width: float, height: float) -> None:
        self.spec, self.scene, self.width, self.height = spec, scene, width, height
        self.geometry = geometry = scene.parts[spec["geometry"]]
        self.given = given = next(iter(geometry["layouts"].values()))
        parents, self.tips, self.names = (geometry[k] for k in ("parents", "tips", "names"))
        self.marks = scene.frame["nodeMarks"]
        tops = set(spec["loose"] or [len(parents) - 1])
        present = set(tops)
        for node in reversed(range(len(parents))):
            if parents[node] in present:
                present.add(node)
        self.nodes, self.branches = sorted(present), sorted(present - tops)

        in_rows = min(22, 0.85 * (height - TOP - FOOT + 20) / self.tips)
        self.type = in_rows if given["elbows"] else 22 - min(self.tips, 16) / 2
        self.notes = {note["node"]: note for note in spec["notes"] if not note["onBranch"]}
        labels = tuple(self.names[: self.tips])
        self.tip_names = [scene.name(tip, label) for tip, label in enumerate(labels)]
        if self.type > FAIR_TYPE:
            # Long names give way, so as to leave the branches more than half the width.
            widest = max(name.width(1) for name in self.tip_names)
            self.type = max(FAIR_TYPE, min(self.type, 0.4 * width / (widest or 1)))
        shape = Tree(labels, tuple(parents), (None,) * len(parents), geometry["rooted"])
        self.painter = Painter(shape, self._fitted(), complex(width, height))

    @property
    def is_named(self) -> bool:
        return self.type >= SMALLEST_TYPE

    def _fitted(self) -> TreeLayout:
        given, names = self.given, enumerate(self.tip_names if self.is_named else ())
        widths = [self._note_reach(tip) + name.width(self.type) for tip, name in names]
        longest = 18 + max(widths, default=0)
        inner = max(map(self._note_reach, self.notes), default=0) + 14
        x, y = np.array(given["x"]), np.array(given["y"])
        # Heights are measured back from the tips.
        x = -x if self.geometry["heightAxis"] else x
        left = max(inner, 30) if given["elbows"] else min(longest, self.width / 3)
        room = np.array(
            [max(self.width - left - longest, self.width / 4), self.height - TOP - FOOT]
        )
        spans = np.array([np.ptp(x), np.ptp(y)])
        scale = room / np.where(spans > 0, spans, 1)
        row = 130 if given.get("hasTallRows") else 80
        scale = np.minimum(scale, [np.inf, row]) if given["elbows"] else np.full(2, scale.min())
        start = (room - scale * spans) / 2 + [left, TOP]
        self.across = float(scale[0])
        x, y = start[0] + (x - x.min()) * scale[0], start[1] + (y - y.min()) * scale[1]
        return TreeLayout(x, y, given["elbows"])

    def _note_cells(self, note: Json) -> list[TextBox]:
        node = note["node"]
        name = "" if note["onBranch"] or node < self.tips else self.names[node]
        named = [self.scene.name(node, name)] if name else []
        return [*named, *map(self.scene.cell, note["cells"])]

    def _widths(self, note: Json) -> list[float]:
        size = 0.85 * self.type
        widths = [max(ink.width_of(c.text, size), size) + size / 2 for c in self._note_cells(note)]
        if note.get("isStacked"):
            headings = max(ink.width_of(heading, size) for heading in note["headings"])
            return [widths[0], headings + size / 2, max(widths[1:])]
        return [PIE * size] if note.get("pie") else widths

    def _pie(self, note: Json) -> str:
        painter, node, size = self.painter, note["node"], 0.85 * self.type
        radius = PIE * size / 2
        painter.placer.take(painter.at[node], 2 * radius * (1 + 1j))
        painter.name_node(node, self.scene.name(node, self.names[node]), size, gap=radius + 2)
        marks = pie([Slice(*each) for each in note["pie"]], painter.at[node], radius)
        return "".join(mark.svg() for mark in marks)

    def _stack(self, note: Json, x: float, y: float, height: float) -> str:
        (name, *cells), size = self._note_cells(note), 0.85 * self.type
        (left, middle, right), row = self._widths(note), height / len(cells)
        svg = name.drawn(x, y, left, height, size)
        for at, (cell, heading) in enumerate(zip(cells, note["headings"], strict=True)):
            svg += TextBox(heading, ink.FAINT).drawn(x + left, y + at * row, middle, row, size)
            svg += cell.drawn(x + left + middle, y + at * row, right, row, size)
        return svg

    def _note_reach(self, node: int) -> float:
        return sum(self._widths(self.notes[node])) / 2 if node in self.notes else 0

    def _note(self, note: Json) -> str:
        if note.get("pie"):
            return self._pie(note)
        painter, node, size, widths = (
            self.painter,
            note["node"],
            0.85 * self.type,
            self._widths(note),
        )
        above = 0.85 * size if note["headings"] else 0.0
        width, height = sum(widths), above + 1.3 * size
        if note.get("isStacked"):
            height = 1.2 * size * len(note["cells"])
        spots = painter.along(node) if note["onBranch"] else [painter.at[node]]
        shifts = [complex(a.real * width, a.imag * height) * s for s in (0.55, 1.1) for a in AROUND]
        centres = [spot + shift for shift in (0, *shifts) for spot in spots]
        centre = painter.placer.place(complex(width + 2, height), centres, on_ink=True)
        if centre is None:
            painter.left_out += 1
            return ""
        x, y, cells = centre.real - width / 2, centre.imag - height / 2, self._note_cells(note)
        svg = ink.box(x, y, width, height, ink.PAPER, stroke=ink.FAINT)
        if note.get("isStacked"):
            return svg + self._stack(note, x, y, height)
        headings = [""] * (len(cells) - len(note["headings"])) + list(note["headings"])
        for cell, heading, wide in zip(cells, headings, widths, strict=True):
            svg += TextBox(heading, ink.FAINT).drawn(x, y + 2, wide, above, 0.72 * size)
            svg += cell.drawn(x, y + above, wide, height - above, size)
            x += wide
        return svg

    def _scale(self) -> str:
        layout = self.painter.layout
        if axis := self.geometry["heightAxis"]:
            y = min(layout.y.max() + 34, self.height - FOOT + 26)
            left, right = layout.x.min(), layout.x.max()
            svg = ink.lines([[(left, y - 8), (right, y - 8)]], ink.FAINT)
            for value in ticks(0, max(self.given["x"])):
                x = right - value * self.across
                svg += ink.lines([[(x, y - 8), (x, y - 3)]], ink.FAINT)
                svg += ink.aside(x, y + 7, f"{value:g}", "middle")
            return svg + ink.aside((left + right) / 2, y + 26, axis, "middle")
        if bar := self.given["scaleBar"]:
            at, label = complex(10, self.height - 14), TextBox(bar["text"], ink.FAINT)
            self.painter.scale_bar(at, bar["length"] * self.across, label, 15, Pen(ink.FAINT, 2))
        return ""

    def _spokes(self, thick: float) -> None:
        """From a common centre to the nodes that have no parent yet."""
        loose, at, layout = self.spec["loose"], self.painter.at, self.painter.layout
        centre = sum(at[node] for node in loose) / len(loose)
        if layout.elbows:
            centre = complex(layout.x.min(), centre.imag)
        for is_chosen, pen in (False, Pen(ink.FAINT, thick / 2)), (True, Pen(ink.ACCENT, thick)):
            ends = [at[node] for node in loose if (self.marks.get(node) == "chosen") == is_chosen]
            paths = [
                [end, complex(centre.real, end.imag), centre] if layout.elbows else [end, centre]
                for end in ends
            ]
            self.painter.lines(paths, pen._replace(dashes="6 5"))

    def _branches(self, thick: float) -> None:
        pens = dict.fromkeys(self.branches, Pen(ink.INK, thick))
        for nodes, pen in (
            (self.geometry["empty"], Pen(ink.FAINT, thick, "3 4")),
            (self.spec["fresh"], Pen(ink.ACCENT, 1.5 * thick)),
            (self.geometry["negative"], Pen(ink.NOTABLE, thick, "4 4")),
        ):
            pens |= {node: pen for node in nodes if node in pens}
        self.painter.branches(pens)

    def _dots(self, thick: float) -> str:
        svg, marks, at = "", self.marks, self.painter.at
        for node in self.nodes:
            if node in self.notes and self.is_named:
                continue
            if node in marks or (node < self.tips <= 60) or node in self.spec["loose"][:60]:
                colour = ink.MARK_COLOURS.get(marks.get(node), ink.INK)
                radius = 6 if node in marks else 1.5 * thick
                svg += ink.dot((at[node].real, at[node].imag), radius, colour)
                self.painter.placer.take(at[node], 2 * radius * (1 + 1j))
        return svg

    def _labels(self) -> str:
        spec, painter = self.spec, self.painter
        if not self.is_named:
            return ink.aside(self.width, 12, f"{self.tips:,} tips, too many to name", "end", 14)
        names = {node: self.tip_names[node] for node in self.nodes if node < self.tips}
        painter.name_tips(names, self.type, {tip: 5 + self._note_reach(tip) for tip in names})
        svg = "".join(map(self._note, self.notes.values()))
        svg += "".join(self._note(note) for note in spec["notes"] if note["onBranch"])
        numbers_all = self.tips <= MOST_NUMBERED or spec["numbersMatter"]
        for node in self.nodes:
            is_wanted = numbers_all or spec["boldNames"] or node in self.marks
            if node >= self.tips and is_wanted and node not in self.notes:
                name = self.scene.name(node, self.names[node], spec["boldNames"])
                painter.name_node(node, name, 0.85 * self.type, gap=6)
        for node, key in sorted(spec["numbers"].items(), key=lambda n: n[0] not in spec["fresh"]):
            cell = self.scene.cell(key)._replace(edge=None, fill="none")
            if node in spec["fresh"]:
                cell = cell._replace(colour=ink.ACCENT, bold=True)
            if numbers_all or node in spec["fresh"]:
                painter.number_branch(node, cell, 0.75 * self.type)
        if painter.left_out:
            svg += ink.aside(self.width, 12, f"no room for {painter.left_out:,} more", "end", 14)
        return svg

    def svg(self) -> str:
        thick = 3 if self.tips <= 16 else 1.6 if self.tips <= 60 else 0.8
        if self.spec["star"] and len(self.spec["loose"]) > 1:
            self._spokes(thick)
        self._branches(thick)
        dots, scale, labels = self._dots(thick), self._scale(), self._labels()
        painted = "".join(mark.svg() for mark in self.painter.marks)
        return ink.caption(self.spec["title"]) + scale + painted + dots + labels


def tree(spec: Json, scene: Scene, width: float, height: float) -> str:
    return GrowingTree(spec, scene, width, height).svg()
