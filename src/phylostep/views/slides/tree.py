"""As much of a tree as has grown by one step."""

from collections.abc import Sequence

import numpy as np

from phylostep.data.json_text import Json
from phylostep.views.layout import TreeLayout
from phylostep.views.slides import ink
from phylostep.views.slides.ink import Point
from phylostep.views.slides.placing import AROUND, Placer
from phylostep.views.slides.plots import ticks
from phylostep.views.slides.scene import Scene, TextBox

SMALLEST_TYPE, TOP, FOOT = 8, 52, 62
ALONG_BRANCH = (0.5, 0.35, 0.65, 0.2, 0.8)
ABOVE_FIRST = [(0, -1), (0, 1), *AROUND]


class TreeDrawing:
    def __init__(self, spec: Json, scene: Scene, width: float, height: float) -> None:
        self.spec, self.scene, self.width, self.height = spec, scene, width, height
        self.geometry = geometry = scene.parts[spec["geometry"]]
        self.given = given = next(iter(geometry["layouts"].values()))
        self.parents, self.tips, self.names = (geometry[k] for k in ("parents", "tips", "names"))
        tops = set(spec["loose"] or [len(self.parents) - 1])
        present = set(tops)
        for node in reversed(range(len(self.parents))):
            if self.parents[node] in present:
                present.add(node)
        self.nodes, self.branches = sorted(present), sorted(present - tops)

        room_down = height - TOP - FOOT
        in_rows = min(22, 0.85 * (room_down + 20) / self.tips)
        self.type = in_rows if given["elbows"] else 22 - min(self.tips, 16) / 2
        self.notes = {note["node"]: note for note in spec["notes"] if not note["onBranch"]}
        is_named = self.type >= SMALLEST_TYPE
        longest = 18 + (max(map(self._tip_width, range(self.tips))) if is_named else 0)
        inner = max(map(self._note_reach, self.notes), default=0) + 14
        x, y = np.array(given["x"]), np.array(given["y"])
        # Heights are measured back from the tips.
        x = -x if geometry["heightAxis"] else x
        left = max(inner, 30) if given["elbows"] else min(longest, width / 3)
        room = np.array([max(width - left - longest, width / 4), room_down])
        spans = np.array([np.ptp(x), np.ptp(y)])
        scale = room / np.where(spans > 0, spans, 1)
        scale = np.minimum(scale, [np.inf, 80]) if given["elbows"] else np.full(2, scale.min())
        start = (room - scale * spans) / 2 + [left, TOP]
        self.across = float(scale[0])
        x, y = start[0] + (x - x.min()) * scale[0], start[1] + (y - y.min()) * scale[1]
        self.layout, self.at = TreeLayout(x, y, given["elbows"]), np.column_stack([x, y])

    def _note_cells(self, note: Json) -> list[TextBox]:
        node = note["node"]
        name = "" if note["onBranch"] or node < self.tips else self.names[node]
        named = [self.scene.name(node, name)] if name else []
        return [*named, *map(self.scene.cell, note["cells"])]

    def _widths(self, note: Json) -> list[float]:
        size = 0.85 * self.type
        return [max(ink.width_of(c.text, size), size) + size / 2 for c in self._note_cells(note)]

    def _note_reach(self, node: int) -> float:
        return sum(self._widths(self.notes[node])) / 2 if node in self.notes else 0

    def _tip_width(self, tip: int) -> float:
        name = ink.shortened(self.names[tip])
        return self._note_reach(tip) + ink.BOLD_WIDENING * ink.width_of(name, self.type)

    def _path(self, node: int) -> list[tuple[float, float]]:
        return self.layout.branch(node, self.parents[node])

    def _along(self, node: int) -> list[Point]:
        start, end = np.array(self._path(node)[-2:])
        return [start + share * (end - start) for share in ALONG_BRANCH]

    def _spokes(self) -> dict[int, list[Point]]:
        loose = self.spec["loose"] if self.spec["star"] and len(self.spec["loose"]) > 1 else []
        if not loose or not self.layout.elbows:
            return {node: [self.at[node], self.at[loose].mean(axis=0)] for node in loose}
        left, middle = self.layout.x.min(), self.layout.y[loose].mean()
        return {n: [self.at[n], (left, self.layout.y[n]), (left, middle)] for n in loose}

    def _note(self, note: Json, placer: Placer) -> str:
        node, size, widths = note["node"], 0.85 * self.type, self._widths(note)
        above = 0.85 * size if note["headings"] else 0.0
        width, height = sum(widths), above + 1.4 * size
        spots = self._along(node) if note["onBranch"] else [self.at[node]]
        shifts = [
            (0, 0),
            *((a * width * s, d * height * s) for s in (0.55, 1.1) for a, d in AROUND),
        ]
        centres = [(x + across, y + down) for across, down in shifts for x, y in spots]
        if not (corner := placer.place(width + 2, height + 2, centres, on_ink=True)):
            return ""
        (x, y), cells = corner, self._note_cells(note)
        svg = ink.box(x, y, width, height, ink.PAPER, stroke=ink.FAINT)
        headings = [""] * (len(cells) - len(note["headings"])) + list(note["headings"])
        for cell, heading, wide in zip(cells, headings, widths, strict=True):
            svg += TextBox(heading, ink.FAINT).drawn(x, y + 2, wide, above, 0.72 * size)
            svg += cell.drawn(x, y + above, wide, height - above, size)
            x += wide
        return svg

    def _name(self, node: int, placer: Placer) -> str:
        is_tip, sides = node < self.tips, list[Point](AROUND)
        cell = self.scene.name(node, self.names[node], is_tip or self.spec["boldNames"])
        if not is_tip:
            return placer.label(cell, 0.85 * self.type, [self.at[node]], gap=6)
        if not self.layout.elbows:
            away = self.at[node] - self.at[self.parents[node]]
            sides.sort(key=lambda side: -np.dot(side, away) / np.hypot(side[0], side[1]))
        gap = 5 + self._note_reach(node)
        return placer.label(cell, self.type, [self.at[node]], sides, gap, self.layout.elbows)

    def _number(self, node: int, cell: TextBox, placer: Placer) -> str:
        """One that is far longer than its branch would be taken for another's, and is left out."""
        size, (start, end) = 0.8 * self.type, np.array(self._path(node)[-2:])
        if not self.layout.elbows:
            return placer.label(cell, size, self._along(node), ABOVE_FIRST, 2)
        share = np.hypot(*(end - start)) / (ink.width_of(cell.text, size) + 6)
        if share < 0.6 and node not in self.spec["fresh"] and not self.spec["numbersMatter"]:
            return ""
        size *= np.clip(share, 0.7, 1)
        sides = ABOVE_FIRST[:2] if share >= 0.6 else [(-1, -1), (-1, 1), (1, 0), *ABOVE_FIRST]
        return placer.label(cell, size, self._along(node), sides, 2)

    def _scale(self) -> str:
        y, svg = min(self.layout.y.max() + 34, self.height - FOOT + 26), ""
        if axis := self.geometry["heightAxis"]:
            left, right = self.layout.x.min(), self.layout.x.max()
            svg = ink.lines([[(left, y - 8), (right, y - 8)]], ink.FAINT)
            for value in ticks(0, max(self.given["x"])):
                x = right - value * self.across
                svg += ink.lines([[(x, y - 8), (x, y - 3)]], ink.FAINT)
                svg += ink.aside(x, y + 7, f"{value:g}", "middle")
            return svg + ink.aside((left + right) / 2, y + 26, axis, "middle")
        if bar := self.given["scaleBar"]:
            end, y = 10 + bar["length"] * self.across, self.height - 14
            svg = ink.lines([[(10, y), (end, y)]], ink.FAINT, 2)
            svg += ink.aside(end + 8, y, bar["text"])
        return svg

    def _lines(self, spokes: dict[int, list[Point]]) -> str:
        spec, geometry, marks = self.spec, self.geometry, self.scene.frame["nodeMarks"]
        thick = 3 if self.tips <= 16 else 1.6 if self.tips <= 60 else 0.8
        chosen = [path for node, path in spokes.items() if marks.get(node) == "chosen"]
        others = [path for node, path in spokes.items() if marks.get(node) != "chosen"]
        svg = ink.lines(others, ink.FAINT, thick / 2, "6 5")
        svg += ink.lines(chosen, ink.ACCENT, thick, "6 5")
        plain = set(self.branches)
        for nodes, colour, width, dashes in (
            (geometry["negative"], ink.NOTABLE, thick, "4 4"),
            (spec["fresh"], ink.ACCENT, 1.5 * thick, None),
            (geometry["empty"], ink.FAINT, thick, "3 4"),
            (self.branches, ink.INK, thick, None),
        ):
            svg += ink.lines([self._path(n) for n in nodes if n in plain], colour, width, dashes)
            plain -= set(nodes)
        for node in self.nodes:
            if node in marks or (node < self.tips <= 60) or node in spec["loose"][:60]:
                colour = ink.MARK_COLOURS.get(marks.get(node), ink.INK)
                svg += ink.dot(self.at[node], 6 if node in marks else 1.5 * thick, colour)
        return svg

    def _labels(self, spokes: dict[int, list[Point]]) -> str:
        spec, marks = self.spec, self.scene.frame["nodeMarks"]
        if self.type < SMALLEST_TYPE:
            return ink.aside(self.width, 12, f"{self.tips:,} tips, too many to name", "end", 14)
        paths: list[Sequence[Point]] = [*map(self._path, self.branches), *spokes.values()]
        placer = Placer(self.width, self.height, paths)
        svg = "".join(self._note(note, placer) for note in self.notes.values())
        svg += "".join(self._name(node, placer) for node in self.nodes if node < self.tips)
        svg += "".join(self._note(note, placer) for note in spec["notes"] if note["onBranch"])
        numbers_all = self.tips <= 16 or spec["numbersMatter"]
        for node in self.nodes:
            is_wanted = numbers_all or spec["boldNames"] or node in marks
            if node >= self.tips and is_wanted and node not in self.notes:
                svg += self._name(node, placer)
        for node, key in sorted(spec["numbers"].items(), key=lambda n: n[0] not in spec["fresh"]):
            if numbers_all or node in spec["fresh"]:
                cell = self.scene.cell(key)._replace(edge=None, fill="none")
                if node in spec["fresh"]:
                    cell = cell._replace(colour=ink.ACCENT, bold=True)
                svg += self._number(node, cell, placer)
        return svg

    def svg(self) -> str:
        spokes, caption = self._spokes(), ink.caption(self.spec["title"])
        return caption + self._scale() + self._lines(spokes) + self._labels(spokes)


def tree(spec: Json, scene: Scene, width: float, height: float) -> str:
    return TreeDrawing(spec, scene, width, height).svg()
