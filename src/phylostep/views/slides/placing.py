"""Finding room for labels among the lines and marks of a drawing."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from phylostep.views.slides import ink
from phylostep.views.slides.ink import Point
from phylostep.views.slides.scene import TextBox

AROUND = [(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)]
POINTS_A_LINE = 30


class Placer:
    def __init__(self, width: float, height: float, paths: Iterable[Sequence[Point]]) -> None:
        self.size = np.array([width, height])
        ends = np.array([pair for path in paths for pair in pairwise(path)]).reshape(-1, 2, 2)
        self._inked = np.linspace(ends[:, 0], ends[:, 1], POINTS_A_LINE).reshape(-1, 2)
        self._taken = np.empty((0, 4))

    def place(
        self, width: float, height: float, centres: Sequence[Point], on_ink: bool = False
    ) -> tuple[float, float] | None:
        """The top left corner of the free place that covers least ink, the earliest if several."""
        half, free = np.array([width, height]) / 2, []
        for centre in np.clip(centres, half, self.size - half):
            if (abs(self._taken[:, :2] - centre) < self._taken[:, 2:] + half).all(axis=1).any():
                continue
            covered = 0 if on_ink else (abs(self._inked - centre) < half).all(axis=1).sum()
            free.append((covered, centre))
            if not covered:
                break
        if not free:
            return None
        centre = min(free, key=lambda each: each[0])[1]
        self._taken = np.vstack([self._taken, [*centre, *half]])
        return centre[0] - half[0], centre[1] - half[1]

    def label(
        self,
        cell: TextBox,
        size: float,
        anchors: Iterable[Point],
        sides: Sequence[Point] = AROUND,
        gap: float = 4,
        in_order: bool = False,
    ) -> str:
        """Beside one of the anchors, or nowhere if all the places are taken."""
        width, height = ink.width_of(cell.text, size) * ink.BOLD_WIDENING + 6, size * 1.1
        centres = [
            (x + across * (width / 2 + gap), y + down * (height / 2 + gap))
            for x, y in anchors
            for across, down in sides
        ]
        corner = cell.text and self.place(width, height, centres, in_order)
        return cell.drawn(*corner, width, height, size) if corner else ""
