"""The table as it stands at a step: partly filled, or with some of the way back drawn on it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal

from phylostep.calculation.expression import Quantity
from phylostep.methods.align.numbers import GAP_LAYERS, TableNumbers
from phylostep.methods.align.paths import Path, WaysBack
from phylostep.stepping.grid import Candidate, Cell, GridCell, GridPanel, Move, Overview, Stretch
from phylostep.stepping.tables import Row, TablePanel

# Rows and columns: the most that are shown whole, and the window on a larger table.
WHOLE, WINDOW = (13, 15), (8, 8)
LAYERED_WHOLE, LAYERED_WINDOW = (13, 11), (7, 5)
COLUMNS_IN_VIEW = 20
MOST_PAIR_SCORES = 150
ABOUT_LAYERS = (
    "U is the best score that comes from above, and L from the left: both end in a gap."
    " The large number F is the best of all."
)


def filling_order(cell: Cell) -> tuple[bool, int, int]:
    """The first row, the first column, and then row by row."""
    return all(cell), *cell


class PairPanels:
    def __init__(self, ways: WaysBack, labels: tuple[str, ...]) -> None:
        self.ways, self.table = ways, ways.table
        # A name such as A would pass for one of the letters.
        self.labels = [f"Sequence {each}" if len(each) == 1 else each for each in labels]
        self.numbers = TableNumbers(self.table)
        whole, window = (
            (LAYERED_WHOLE, LAYERED_WINDOW) if self.numbers.is_affine else (WHOLE, WINDOW)
        )
        self.is_whole = all(end < most for end, most in zip(self.table.corner, whole, strict=True))
        self._window = whole if self.is_whole else window
        scores, sample = self.table.scores, self.table.sample
        telling = [sample.min(), sample.min() + 1, sample.max(), sample.max() - 1]
        self._digits = max(len(scores.style.text(scores.number(each))) for each in telling)

    def _grid(self, cell: Callable[[int, int], GridCell | None], focus: Cell) -> GridPanel:
        letters = self.table.first, self.table.second
        grid = GridPanel("F", self.labels, letters, cell, self._window, self._digits, focus, focus)
        if self.numbers.is_affine:
            return replace(grid, layers=tuple(GAP_LAYERS.values()), legend=[ABOUT_LAYERS])
        return grid

    def _overview(self, rows_filled: int, path: list[Cell]) -> Overview | None:
        return None if self.is_whole else Overview(self.table.sample, rows_filled, path)

    def _filled(self, i: int, j: int) -> GridCell:
        arrows: Mapping[Move, Literal["plain"]] = dict.fromkeys(self.ways.arrows(i, j), "plain")
        return GridCell(self.numbers.cell(i, j), arrows, self.numbers.small(i, j))

    def filling(self, last: Cell, focus: Cell) -> GridPanel:
        def cell(i: int, j: int) -> GridCell | None:
            return self._filled(i, j) if filling_order((i, j)) <= filling_order(last) else None

        overview = self._overview(last[0] + 1 if all(last) else 0, [])
        return replace(self._grid(cell, focus), overview=overview)

    def candidates(self, i: int, j: int) -> list[Candidate]:
        a, b = self.numbers.letters(i, j)
        words = {
            "diagonal": f"pair {a} with {b}",
            "up": f"{a} (side) faces a gap",
            "left": f"{b} (top) faces a gap",
        }
        best = self.numbers.cell(i, j).value
        found = [
            Candidate(move, words[move], number, move in self.ways.arrows(i, j))
            for move, number in self.numbers.candidates(i, j).items()
        ]
        if self.table.scores.local:
            zero = Quantity("afresh", "a fresh start", 0, meaning="leave out all that came before")
            found.append(Candidate(None, "start afresh", zero, best == 0))
        return found

    def going_back(self, path: Path, at: int, done: int, shows_ties: bool = True) -> GridPanel:
        """About the cell after `at` moves, with the path drawn for `done` moves."""
        cells = [place.cell for place in path.places[: done + 1]]
        taken = dict(zip(cells, [*path.moves[:done], None], strict=True))
        tied = self.ways.ties.moves if shows_ties else {}
        on_this_path = dict(
            zip((place.cell for place in path.places), [*path.moves, None], strict=True)
        )

        def cell(i: int, j: int) -> GridCell:
            plain = self._filled(i, j)
            arrows = dict(plain.arrows)
            for move in sorted(tied.get((i, j), ())):
                arrows[move] = "plain" if move == on_this_path.get((i, j)) else "tied"
            if move_taken := taken.get((i, j)):
                arrows[move_taken] = "taken"
            if (i, j) in taken:
                return plain._replace(arrows=arrows, path="taken")
            is_elsewhere = (i, j) in tied and (i, j) not in on_this_path
            return plain._replace(arrows=arrows, path="tied" if is_elsewhere else None)

        grid = self._grid(cell, cells[at])
        legend = [*grid.legend]
        if shows_ties and self.ways.ties.alignments > 1:
            legend.insert(0, "Dashes mark other paths with the same score.")
        overview = self._overview(self.table.corner[0] + 1, cells)
        stretch = self.stretch(path, at, done, is_finished=shows_ties and at == len(path.moves))
        return replace(grid, overview=overview, stretch=stretch, legend=legend)

    def stretch(self, path: Path, at: int, done: int, is_finished: bool) -> Stretch:
        """The columns that those moves have written, of which the ones since `at` are fresh."""
        rows = self.ways.rows(path)
        total = len(rows[0])
        head = sum(path.places[-1].cell) if self.table.scores.free_ends else 0
        first, last_fresh = (head + len(path.moves) - each for each in (done, at))
        first = 0 if is_finished else first
        start, stop = first, total
        if not self.is_whole:
            start = max(first, min(last_fresh - COLUMNS_IN_VIEW // 2, total - COLUMNS_IN_VIEW))
            stop = min(total, start + COLUMNS_IN_VIEW)
        return Stretch(
            "Alignment" if is_finished else "Alignment so far",
            (rows[0][start:stop], rows[1][start:stop]),
            range(0) if is_finished else range(first - start, last_fresh - start),
            f"{stop - start} of {total - first:,} columns" if stop - start < total - first else "",
        )

    def pair_scores(self) -> tuple[TablePanel, ...]:
        """The part of a substitution table that these sequences use, if that is small."""
        down, along = sorted(set(self.table.first)), sorted(set(self.table.second))
        if not self.table.scores.settings.matrix or len(down) * len(along) > MOST_PAIR_SCORES:
            return ()
        rows = [Row(a, [self.numbers.pair_score(a, b) for b in along]) for a in down]
        return (TablePanel("Scores s", along, rows),)
