"""What a painted tree is made of. Places are in pixels, as x + yj, with y increasing downwards."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from phylostep.views.painting import ink
from phylostep.views.painting.ink import Drawing, TextBox
from phylostep.views.painting.placing import room_for

POINT, MILLIMETRE = 96 / 72, 96 / 25.4
# The share of a text that stands before its place.
ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Pen(NamedTuple):
    colour: str = ink.INK
    width: float = 1
    dashes: str | None = None


class Strokes(NamedTuple):
    paths: Sequence[Sequence[complex]]
    pen: Pen
    name: str = "lines"

    def outline(self) -> list[complex]:
        return [corner for path in self.paths for corner in path]

    def svg(self) -> str:
        return ink.lines((((at.real, at.imag) for at in path) for path in self.paths), *self.pen)


class Patch(NamedTuple):
    corners: Sequence[complex]
    pen: Pen
    fill: str | None = None
    """If not a tint of the pen's colour."""

    def outline(self) -> list[complex]:
        return list(self.corners)

    def svg(self) -> str:
        points = " ".join(f"{at.real:.1f},{at.imag:.1f}" for at in self.corners)
        edge = {"stroke": self.pen.colour, "stroke_width": self.pen.width}
        fill, opacity = (self.fill, 1) if self.fill else (self.pen.colour, 0.25)
        look = {"fill": fill, "fill_opacity": opacity, "stroke_linejoin": "round"}
        return ink.tag("polygon", "", points=points, **edge, **look)


class Badge(NamedTuple):
    """The shape that stands for a group, from 1."""

    at: complex
    side: float
    group: int
    colour: str

    def outline(self) -> list[complex]:
        return [self.at + corner * self.side / 2 for corner in (-1 - 1j, 1 + 1j)]

    def svg(self) -> str:
        return ink.marker((self.at.real, self.at.imag), self.side, self.group, colour=self.colour)


class Words(NamedTuple):
    cell: TextBox
    size: float
    at: complex
    anchor: str = "start"
    way: complex = 1
    """The direction in which they are read."""
    name: str = "labels"

    @property
    def centre(self) -> complex:
        return self.at + self.way * (0.5 - ANCHORS[self.anchor]) * self.cell.width(self.size)

    @property
    def degrees(self) -> float:
        return math.degrees(cmath.phase(self.way))

    def outline(self) -> list[complex]:
        half, centre = room_for(self.cell, self.size) / 2, self.centre
        corners = half, half.conjugate(), -half, -half.conjugate()
        return [centre + self.way * corner for corner in corners]

    def svg(self) -> str:
        x, y = self.at.real, self.at.imag
        text = ink.text(x, y, self.cell.spans(), self.size, self.anchor)
        if self.way != 1:
            return ink.tag("g", text, transform=f"rotate({self.degrees:.2f} {x:.2f} {y:.2f})")
        room = room_for(self.cell, self.size)
        corner = self.centre - room / 2
        return (
            self.cell.behind(corner.real, corner.imag, room.real, room.imag, self.size / 12) + text
        )


PaintMark = Strokes | Patch | Badge | Words


def bounds(points: Iterable[complex], margin: float = 0) -> tuple[complex, complex]:
    """The top left and bottom right corners."""
    at = np.fromiter(points, dtype=complex)
    low, high = complex(at.real.min(), at.imag.min()), complex(at.real.max(), at.imag.max())
    return low - margin * (1 + 1j), high + margin * (1 + 1j)


def bounds_of(marks: Iterable[PaintMark], margin: float = 0) -> tuple[complex, complex]:
    return bounds((point for mark in marks for point in mark.outline()), margin)


def cropped(marks: Sequence[PaintMark], margin: float) -> Drawing:
    low, high = bounds_of(marks, margin)
    whole = Drawing((high - low).real, (high - low).imag, "".join(mark.svg() for mark in marks))
    return whole._replace(svg=whole.at(-low.real, -low.imag))
