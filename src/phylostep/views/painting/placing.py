"""Finding room for labels among the lines and marks of a drawing."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from phylostep.views.painting.ink import Point, TextBox

AROUND = (1, -1, -1j, 1j, 1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j)
MOST_CELLS = 16_000_000


def room_for(cell: TextBox, size: float) -> complex:
    """A width and a height, as the two parts of one number."""
    has_box = cell.edge or cell.fill != "none"
    return complex(
        cell.width(size) + (0.6 if has_box else 0.2) * size, (1.4 if has_box else 1) * size
    )


def beside(anchor: complex, side: complex, room: complex, gap: float) -> complex:
    """The centre of a box on that side of a point."""
    return anchor + complex(side.real * (room.real / 2 + gap), side.imag * (room.imag / 2 + gap))


class Placer:
    """Keeps coarse pictures of the lines and of the labels, so a place is tested at a glance."""

    def __init__(self, low: complex, high: complex) -> None:
        self._low, self._high, size = low, high, high - low
        self._cell = max(1, math.sqrt(size.real * size.imag / MOST_CELLS))
        shape = int(size.imag / self._cell) + 1, int(size.real / self._cell) + 1
        self._inked, self._taken = np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool)

    def ink(self, paths: Iterable[Sequence[complex]]) -> None:
        pieces = np.array([pair for path in paths for pair in pairwise(path)]).reshape(-1, 2)
        starts, ends = (pieces.T - self._low) / self._cell
        counts = abs(ends - starts).astype(int) // 2 + 2
        along = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
        strides = (ends - starts) / (counts - 1)
        points = np.repeat(starts, counts) + along * np.repeat(strides, counts)
        cells = points.imag.astype(int), points.real.astype(int)
        self._inked.put(np.ravel_multi_index(cells, self._inked.shape, mode="clip"), True)

    def _under(self, centre: complex, room: complex) -> tuple[slice, slice]:
        low = (centre - room / 2 - self._low) / self._cell
        high = low + room / self._cell
        rows = slice(max(round(low.imag), 0), max(round(high.imag), 0))
        return rows, slice(max(round(low.real), 0), max(round(high.real), 0))

    def take(self, centre: complex, room: complex) -> None:
        self._taken[self._under(centre, room)] = True

    def is_clear(self, centre: complex, room: complex) -> bool:
        under = self._under(centre, room)
        return not (self._taken[under].any() or self._inked[under].any())

    def place(
        self, room: complex, centres: Iterable[complex], on_ink: bool = False
    ) -> complex | None:
        """The free centre that covers least ink, the earliest if several. It is then taken."""
        low, high = self._low + room / 2, self._high - room / 2
        best, least = None, math.inf
        for wanted in centres:
            x = min(max(wanted.real, low.real), high.real)
            centre = complex(x, min(max(wanted.imag, low.imag), high.imag))
            under = self._under(centre, room)
            if np.count_nonzero(self._taken[under]):
                continue
            covered = 0 if on_ink else int(np.count_nonzero(self._inked[under]))
            if covered < least:
                best, least = centre, covered
            if not covered:
                break
        if best is not None:
            self.take(best, room)
        return best

    def label(
        self,
        cell: TextBox,
        size: float,
        anchors: Iterable[Point],
        sides: Sequence[complex] = AROUND,
        gap: float = 4,
    ) -> str:
        """Beside one of the anchors, or nowhere if all the places are taken."""
        room = room_for(cell, size)
        centres = (beside(complex(*at), side, room, gap) for at in anchors for side in sides)
        if not cell.text or (centre := self.place(room, centres)) is None:
            return ""
        corner = centre - room / 2
        return cell.drawn(corner.real, corner.imag, room.real, room.imag, size)
