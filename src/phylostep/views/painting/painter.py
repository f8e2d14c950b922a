"""The one painter of trees, for figures, slides, paper and pages without widgets.

Its callers say how large a tree is and how each part looks. It draws the branches, and finds each
label a place that is clear of the others and of the lines.
"""

from __future__ import annotations

import cmath
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from itertools import chain

from phylostep.data.tree import Tree
from phylostep.views.layout import CircularLayout, TreeLayout
from phylostep.views.painting import ink
from phylostep.views.painting.ink import TextBox
from phylostep.views.painting.marks import PaintMark, Pen, Strokes, Words, bounds
from phylostep.views.painting.placing import AROUND, Placer, beside, room_for

# The names of an unrooted tree are level, unless there are more than a few and they would crowd.
FEW_TIPS, MOST_LEVEL_NAMES = 7, 30
ALONG_BRANCH = (0.5, 0.35, 0.65, 0.2, 0.8)
COMPASS = [cmath.rect(1, cmath.tau * at / 16) for at in range(16)]
ROOM_AROUND = 600


def _cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


def _facing(way: complex, sides: Iterable[complex]) -> list[complex]:
    """Those that point most nearly that way come first."""
    return sorted(sides, key=lambda side: abs(side / abs(side) - way))


def _side_towards(way: complex) -> complex:
    return way / max(abs(way.real), abs(way.imag))


def _onward(way: complex) -> complex:
    """The side for a name: beside its tip, unless the branch is nearly upright."""
    if abs(way.real) < 0.2:
        return _side_towards(way)
    return complex(way.real / abs(way.real), 0.8 * way.imag)


class Painter:
    def __init__(
        self, tree: Tree, layout: TreeLayout, frame: complex | None = None, faint: str = ink.FAINT
    ) -> None:
        """`layout` is in pixels. Labels stay between the origin and `frame`, if there is one."""
        self.tree, self.layout, self.at = tree, layout, layout.points
        self.placer = Placer(0, frame) if frame else Placer(*bounds(self.at, ROOM_AROUND))
        self.marks: list[PaintMark] = []
        self.left_out = 0
        """How many labels found no room."""
        self._leader = Pen(faint, 0.7, "1.2 1.6")

    def path(self, node: int) -> list[complex]:
        return self.layout.branch(node, self.tree.parents[node])

    def way(self, node: int) -> complex:
        return self.layout.way(node, self.tree.parents[node])

    def along(self, node: int) -> list[complex]:
        """Places on a branch, from its middle outwards."""
        start, end = self.path(node)[-2:]
        return [start + share * (end - start) for share in ALONG_BRANCH]

    def lines(self, paths: Sequence[Sequence[complex]], pen: Pen, name: str = "lines") -> None:
        if paths:
            self.marks.append(Strokes(paths, pen, name))
            self.placer.ink(paths)

    def branches(self, pens: Mapping[int, Pen]) -> None:
        """Each is named by the node below it. Only the part that shows its length is dashed."""
        paths = defaultdict(list)
        for node, pen in pens.items():
            path = self.path(node)
            if pen.dashes and len(path) > 2:
                paths[pen._replace(dashes=None)].append(path[:-1])
                path = path[-2:]
            paths[pen].append(path)
        for pen, each in paths.items():
            self.lines(each, pen, "branches")

    def write(self, words: Words) -> None:
        self.marks.append(words)
        if words.way == 1:
            self.placer.take(words.centre, room_for(words.cell, words.size))

    def name_tips(
        self, names: Mapping[int, TextBox], size: float, gaps: Mapping[int, float] | None = None
    ) -> None:
        """`gaps` is the room taken by whatever else stands at a tip."""
        gap = {tip: 0.35 * size + (gaps or {}).get(tip, 0) for tip in names}
        if self.layout.elbows:
            for tip, cell in names.items():
                self.write(Words(cell, size, self.at[tip] + gap[tip], name="tips"))
        elif isinstance(self.layout, CircularLayout):
            rim = max(map(abs, self.at))
            self._radiate(names, size, gap, {tip: rim - abs(self.at[tip]) for tip in names})
        elif self.layout.ways is not None and self._are_crowded(names, size, gap):
            self._radiate(names, size, gap, self._clearances(size))
        else:
            for tip, cell in names.items():
                way = self.way(tip)
                sides = [_onward(way), _side_towards(way), *_facing(way, AROUND)[:3]]
                self._near(cell, size, [self.at[tip]], sides, gap[tip] - 0.15 * size, way, "tips")

    def _are_crowded(
        self, names: Mapping[int, TextBox], size: float, gap: Mapping[int, float]
    ) -> bool:
        if not FEW_TIPS < len(names) <= MOST_LEVEL_NAMES:
            return len(names) > FEW_TIPS
        trial = deepcopy(self.placer)
        for tip, cell in names.items():
            room = room_for(cell, size)
            centre = beside(self.at[tip], _onward(self.way(tip)), room, gap[tip] - 0.15 * size)
            if not trial.is_clear(centre, room):
                return True
            trial.take(centre, room)
        return False

    def _clearances(self, size: float) -> dict[int, float]:
        """How far beyond each tip the branches and names on both sides are a line's height away."""
        tips = [node for node in self.tree.preorder() if node < len(self.tree.labels)]
        beyond = dict.fromkeys(tips, 0.0)
        for one, other in zip(tips, [*tips[1:], tips[0]], strict=True):
            between = self.tree.path(one, other)
            for tip, neighbor in (one, other), (other, one):
                way = self.way(tip)
                side = 1 if _cross(way, self.way(neighbor)) > 0 else -1
                for node in between:
                    parting = side * _cross(way, self.way(node))
                    if parting > 1e-9 and abs(self.way(node) - way) < 1:
                        apart = side * _cross(self.way(node), self.at[node] - self.at[tip])
                        beyond[tip] = max(beyond[tip], (size - max(apart, 0)) / parting)
        return beyond

    def _radiate(
        self,
        names: Mapping[int, TextBox],
        size: float,
        gap: Mapping[int, float],
        beyond: Mapping[int, float],
    ) -> None:
        leaders, outlines = [], []
        for tip, cell in names.items():
            way, at = self.way(tip), self.at[tip]
            start = at + way * (gap[tip] + beyond[tip])
            if beyond[tip] > size / 3:
                leaders.append([at + way * gap[tip], start - way * size / 4])
            anchor, reading = ("start", way) if way.real >= 0 else ("end", -way)
            words = Words(cell, size, start, anchor, reading, "tips")
            self.write(words)
            outlines += [[*words.outline(), words.outline()[0]], [start, words.centre]]
        self.placer.ink(outlines)
        self.lines(leaders, self._leader)

    def name_node(self, node: int, cell: TextBox, size: float, gap: float = 3) -> None:
        self._near(cell, size, [self.at[node]], AROUND, gap, -1 - 1j)

    def cover_node(self, node: int, cell: TextBox, size: float) -> None:
        if cell.text:
            self.write(Words(cell, size, self.at[node], "middle"))

    def number_branch(self, node: int, cell: TextBox, size: float, below: bool = False) -> None:
        way, (start, end) = self.way(node), self.path(node)[-2:]
        up = way * (-1j if way.real >= 0 else 1j) * (-1 if below else 1)
        # One that is far longer than its branch would be taken for another's.
        is_long = self.layout.elbows and abs(end - start) < 0.6 * cell.width(size)
        sides = [] if is_long else [_side_towards(up), _side_towards(-up)]
        self._near(cell, size, self.along(node), sides, 0.2 * size, up)

    def mark_support(self, node: int, cell: TextBox, size: float) -> None:
        """Just before the node, as journals have it; or else in its fork."""
        way = self.way(node)
        if not self.layout.elbows and not isinstance(self.layout, CircularLayout):
            return self.number_branch(node, cell, size)
        turn = 1 if way.real >= 0 else -1
        before = [way * (-1 - turn * 1j), way * (-1 + turn * 1j)]
        sides = [*map(_side_towards, [*before, way])]
        return self._near(cell, size, [self.at[node]], sides, 0.15 * size, before[0])

    def _near(
        self,
        cell: TextBox,
        size: float,
        anchors: Sequence[complex],
        sides: Sequence[complex],
        gap: float,
        way: complex,
        name: str = "labels",
    ) -> None:
        """Beside an anchor if there is room; or else farther off, with a line back to the first."""
        if not cell.text:
            return
        room, anchor = room_for(cell, size), anchors[0]
        close = [beside(at, side, room, gap) for at in anchors for side in sides]
        farther = (
            beside(anchor + side * (gap + lines * size), _side_towards(side), room, 0)
            for lines in (0.7, 1.3, 2, 3, 4.5)
            for side in _facing(way, COMPASS)
        )
        if (centre := self.placer.place(room, chain(close, farther))) is None:
            self.left_out += 1
            return
        self.marks.append(Words(cell, size, centre, "middle", name=name))
        if centre not in close:
            low, high = centre - room / 2, centre + room / 2
            x = min(max(anchor.real, low.real), high.real)
            edge = complex(x, min(max(anchor.imag, low.imag), high.imag))
            self.lines([[anchor, edge]], self._leader)

    def scale_bar(self, at: complex, length: float, label: TextBox, size: float, pen: Pen) -> None:
        ticks = [[end - size / 4 * 1j, end + size / 4 * 1j] for end in (at, at + length)]
        self.lines([[at, at + length], *ticks], pen, "scale bar")
        self.write(Words(label, size, at + length + size / 2))
