"""The table of two sequences. Only some rows are kept, and the rest are worked out again from
those when they are looked at, so that memory grows with the square root of the rows."""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.progress import task
from phylostep.methods.align.recurrence import Along, Down, Layers, first_row, next_row
from phylostep.methods.align.scores import Scores
from phylostep.stepping.grid import Cell

MOST_LETTERS = 100_000
MOST_CELLS = 1_000_000_000
MOST_STARTS = 1_000
SAMPLED_SIDE = 80
FEWEST_ROWS_IN_A_BAND = 64
BANDS_KEPT = 2
SPARE_COLUMNS = 32


def check_size(first: str, second: str) -> None:
    if max(len(first), len(second)) > MOST_LETTERS or len(first) * len(second) > MOST_CELLS:
        raise InputError(
            f"These sequences have {len(first):,} and {len(second):,} letters. Two sequences can"
            f" have up to {MOST_LETTERS:,} each, and their table up to {MOST_CELLS:,} cells."
            " Align a part of them, such as one gene."
        )


class Table:
    """In the units of its scores. The first sequence runs down the side."""

    def __init__(self, first: str, second: str, scores: Scores) -> None:
        check_size(first, second)
        self.first, self.second, self.scores = first, second, scores
        self.corner = rows, columns = len(first), len(second)
        largest_step = int(abs(scores.pairs).max()) - scores.gap - scores.gap_open
        whole = np.int32 if largest_step * (rows + 2 * columns) < 2**29 else np.int64
        self._codes = scores.codes(first).tolist()
        self._pair_scores = scores.pairs.astype(whole).take(scores.codes(second), axis=1)
        self._ramp = np.arange(columns + 1, dtype=whole) * scores.gap
        self._down = np.tile(np.array([[scores.gap_open], [scores.gap]], whole), columns + 1)
        along = Along(scores.gap_open, self._ramp)
        if scores.free_ends:
            self._down[:, 0], along = 0, Along(0, np.zeros_like(self._ramp))
        self._band_rows = max(FEWEST_ROWS_IN_A_BAND, isqrt(rows))
        self._kept = [first_row(along, scores.local)]
        """The row above each band."""
        self._bands: dict[int, list[Layers]] = {}
        self.score = 0
        self.starts: list[Cell] = []
        """The cells where a best alignment ends, and the way back can start."""
        self._fill()

    def _rows_below(self, row: Layers, top: int, count: int, width: int) -> Iterator[Layers]:
        """No cell depends on one to its right, so the first columns can be had alone."""
        row = Layers(*(layer[:width] for layer in row))
        pair_scores, local = list(self._pair_scores[:, : width - 1]), self.scores.local
        down, along = Down(*self._down[:, :width]), Along(self.scores.gap_open, self._ramp[:width])
        for code in self._codes[top : top + count]:
            yield (row := next_row(row, pair_scores[code], down, along, local))

    def _fill(self) -> None:
        rows, columns = self.corner
        row, last_column = self._kept[0], [self._kept[0].best[-1]]
        down, across = (np.arange(SAMPLED_SIDE) * (end + 1) // SAMPLED_SIDE for end in self.corner)
        sampled = dict.fromkeys(down.tolist(), row.best[across])
        with task("Filling the table", rows) as advance:
            for i, row in enumerate(self._rows_below(self._kept[0], 0, rows, columns + 1), 1):
                if i % self._band_rows == 0:
                    self._kept.append(row)
                    advance(self._band_rows)
                if i in sampled:
                    sampled[i] = row.best[across]
                if self.scores.local:
                    self._note_highest(i, row)
                last_column.append(row.best[-1])
        self.sample = np.array([sampled[i] for i in down.tolist()])
        """Evenly spaced cells, for a picture of the whole."""
        if self.scores.free_ends:
            self.score = int(max(row.best.max(), *last_column))
            ends = [(rows, j) for j in np.flatnonzero(row.best == self.score).tolist()]
            ends += [(i, columns) for i in range(rows) if last_column[i] == self.score]
            self.starts = sorted(ends, key=sum, reverse=True)[:MOST_STARTS]
        elif not self.scores.local:
            self.score, self.starts = int(row.best[-1]), [self.corner]

    def _note_highest(self, i: int, row: Layers) -> None:
        highest = int(row.best.max())
        if highest > self.score:
            self.score, self.starts = highest, []
        if highest == self.score > 0 and (room := MOST_STARTS - len(self.starts)):
            self.starts += [(i, j) for j in np.flatnonzero(row.best == highest)[:room].tolist()]

    def _row(self, i: int, j: int) -> Layers:
        number, place = divmod(i, self._band_rows)
        band = self._bands.get(number)
        if band is None or len(band[-1].best) <= j:
            nearest = sorted(self._bands.keys() - {number}, key=lambda other: abs(other - number))
            self._bands = {each: self._bands[each] for each in nearest[: BANDS_KEPT - 1]}
            width, top = min(j + SPARE_COLUMNS, self.corner[1]) + 1, self._kept[number]
            band = [top, *self._rows_below(top, i - place, self._band_rows - 1, width)]
            self._bands[number] = band
        return band[place]

    def best(self, i: int, j: int) -> int:
        return int(self._row(i, j).best[j])

    def highest_in(self, i: int) -> int:
        """The column of a row's best cell, other than the first."""
        return 1 + int(self._row(i, self.corner[1]).best[1:].argmax())

    def layers(self, i: int, j: int) -> tuple[int, int, int]:
        """F, U and L."""
        best, up, left = self._row(i, j)
        return best.item(j), up.item(j), left.item(j)

    def pair_score(self, i: int, j: int) -> int:
        return int(self._pair_scores[self._codes[i - 1], j - 1])
