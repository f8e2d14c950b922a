"""The steps for two sequences: the table is filled, and then followed back."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby, product
from typing import Any

from phylostep.calculation.expression import Quantity, Sum
from phylostep.data.wording import counted, listed
from phylostep.methods.align.pair_panels import PairPanels
from phylostep.methods.align.paths import Path
from phylostep.methods.align.settings import AlignSettings
from phylostep.stepping.grid import Cell, GridPanel, Move
from phylostep.stepping.outline import Outline
from phylostep.stepping.panels import Option
from phylostep.stepping.step import Invitation, Prose, Step

MOST_CELLS_STEPPED = 900
CELLS_OF_A_LONG_TABLE, STAGES_OF_A_LONG_TABLE = 3, 12
MOST_COUNTED, OTHER_STARTS_OFFERED = 1_000_000, 3
BACK = "The way back"
FROM = {"diagonal": "from the diagonal", "up": "from above", "left": "from the left"}
GO = {"diagonal": "diagonally", "up": "up", "left": "left"}


class PairLesson:
    def __init__(self, panels: PairPanels, path: Path, given: AlignSettings) -> None:
        self.panels, self.path, self.given = panels, path, given
        self.ways, self.table, self.numbers = panels.ways, panels.table, panels.numbers
        self.scores = self.table.scores
        self.rows, self.columns = self.table.corner
        self.is_short = self.rows * self.columns <= MOST_CELLS_STEPPED

    def _is_tie(self, at: int) -> bool:
        return len(self.ways.onward(self.path.places[at])) > 1

    @cached_property
    def legs(self) -> dict[int, int]:
        """The steps of the way back: the moves made before each, and after it. A long one goes
        straight on until it turns or meets a tie."""
        moves = self.path.moves
        starts = [
            at
            for at, move in enumerate(moves)
            if self.is_short or at == 0 or move != moves[at - 1] or self._is_tie(at)
        ]
        return dict(zip(starts, [*starts[1:], len(moves)], strict=False))

    def _stages(self) -> list[int]:
        """The rows of a long table at which filling pauses."""
        count = min(self.rows, STAGES_OF_A_LONG_TABLE)
        return [self.rows * stage // count for stage in range(1, count + 1)]

    def outline(self) -> Outline:
        steps: Outline = {"sequences": self._opening, "row 0": self._top, "column 0": self._side}
        rows, columns = range(1, self.rows + 1), range(1, self.columns + 1)
        cells = (
            product(rows, columns)
            if self.is_short
            else product([1], columns[:CELLS_OF_A_LONG_TABLE])
        )
        steps |= {("cell", *cell): partial(self._cell, *cell) for cell in cells}
        if not self.is_short:
            steps |= {("rows", i): partial(self._many_rows, i) for i in self._stages()}
        steps["start"] = self._start
        steps |= {("move", at): partial(self._move, at) for at in self.legs}
        return steps | {"end": self.end}

    @property
    def landmarks(self) -> list[Hashable]:
        if not self.is_short:
            return [("cell", 1, 1), *(("rows", i) for i in self._stages()), "start", "end"]
        rows = [("cell", i, 1) for i in range(1, self.rows + 1)]
        return [*rows, "start", *(("move", at) for at in self.legs if self._is_tie(at)), "end"]

    def step(
        self,
        title: str,
        stage: str,
        prose: Prose,
        grid: GridPanel,
        *featured: Quantity,
        **more: Any,
    ) -> Step:
        beside = self.panels.pair_scores() if self.panels.is_whole else ()
        return Step(title, stage, prose, (grid, *beside), self.scores.style, featured, **more)

    def _opening(self) -> Step:
        what = (
            "a stretch of each that ends there" if self.scores.local else "the letters up to there"
        )
        grid = self.panels.filling((0, 0), (0, 0))
        given = self.given
        prose: Prose = (
            f"Each cell will hold the best score for aligning {what}. {self.scores.described}",
        )
        if given.gap is None or not (given.matrix or None not in (given.match, given.mismatch)):
            prose += (" Scores that you did not give are the usual ones for such sequences.",)
        if self.panels.pair_scores():
            prose += (Invitation(" Click a score in the table s to change it."),)
        step = self.step("Two sequences", "Start", prose, replace(grid, current=None))
        return replace(step, panels=(step.panels[0], *self.panels.pair_scores()))

    def _edge(self, title: str, last: Cell, shown: Cell, sequence: str) -> Step:
        if self.scores.local:
            words = "A local alignment may begin anywhere, so leaving letters out costs nothing."
        elif self.scores.free_ends:
            words = "Gaps at the ends are free, so letters that stick out cost nothing."
        elif self.numbers.is_affine:
            words = f"Here the letters {sequence} face one gap, which opens once and grows."
        else:
            words = f"Here the letters {sequence} face only gaps, so each cell adds one more gap."
        grid = replace(self.panels.filling(last, shown), current=None)
        return self.step(title, "Start", (words,), grid, self.numbers.cell(*shown))

    def _top(self) -> Step:
        shown = 0, min(self.columns, 2)
        return self._edge("The first row", (0, self.columns), shown, "along the top")

    def _side(self) -> Step:
        shown = min(self.rows, 2), 0
        return self._edge("The first column", (self.rows, 0), shown, "down the side")

    def _filled(self, title: str, prose: Prose, last: Cell, cell: Cell) -> Step:
        grid = replace(self.panels.filling(last, cell), candidates=self.panels.candidates(*cell))
        number, stage = self.numbers.cell(*cell), f"Row {cell[0]:,} of {self.rows:,}"
        featured = *self.numbers.small(*cell), number
        return self.step(title, stage, prose, grid, *featured, marks={number.key: "chosen"})

    def _cell(self, i: int, j: int) -> Step:
        a, b = self.numbers.letters(i, j)
        number, arrows = self.numbers.cell(i, j), self.ways.arrows(i, j)
        prose: Prose = f"Pairing {a} with {b} scores ", self.numbers.pair_score(a, b), ". "
        sources = listed([FROM[move] for move in arrows])
        if not arrows:
            prose += "No way in is above zero, so the cell starts afresh at ", number, "."
        elif len(arrows) == 1:
            prose += f"The best way in is {sources}, with ", number, ", and an arrow points back."
        else:
            prose += f"The ways in {sources} tie at ", number, ", so each gets an arrow."
        return self._filled(f"Fill {number.name}", prose, (i, j), (i, j))

    def _many_rows(self, i: int) -> Step:
        j = self.table.highest_in(i)
        words = f"Every cell is filled in the same way. The highest in row {i:,} is "
        prose = words, self.numbers.cell(i, j), f", in column {j:,}."
        return self._filled("Fill row after row", prose, (i, self.columns), (i, j))

    def how_many(self) -> str:
        count, is_exact, _ = self.ways.ties
        if count > MOST_COUNTED:
            return "More than a million alignments have this score."
        if count == 1:
            return "No other alignment scores as well."
        return f"There are {'' if is_exact else 'at least '}{count:,} alignments with this score."

    def _start(self) -> Step:
        cell, starts = self.path.places[0].cell, self.ways.starts
        number = self.numbers.cell(*cell)
        where = "in the last cell, where both sequences end"
        if self.scores.local:
            where = "the highest number anywhere in the table"
        elif self.scores.free_ends:
            where = "the highest in the last row or column, since what sticks out is free"
        tie = f" It stands in {len(starts):,} cells." if len(starts) > 1 else ""
        prose = "The best score is ", number, f", {where}.{tie} Arrows lead back from there."
        at = starts.index(cell)
        others = [*range(at + 1, len(starts)), *range(at)][:OTHER_STARTS_OFFERED]
        options = tuple(
            Option("Start at F({},{}) instead".format(*starts[other]), other) for other in others
        )
        grid, marks = self.panels.going_back(self.path, 0, 0), {number.key: "chosen"}
        marks |= {self.numbers.cell(*starts[other]).key: "tied" for other in others}
        return self.step("The best score", BACK, prose, grid, number, marks=marks, options=options)

    def _followed(self, at: int) -> Quantity:
        """The number whose worked line shows why a move is made."""
        place, move = self.path.places[at], self.path.moves[at]
        if move != "diagonal" and self.numbers.small(*place.cell):
            return self.numbers.in_gap(*place.cell, move)
        return self.numbers.cell(*place.cell)

    def _written(self, at: int, count: int) -> str:
        move = self.path.moves[at]
        a, b = self.ways.column(self.path.places[at], move)
        if move == "diagonal":
            return f"pairs {a} with {b}" if count == 1 else f"pairs {count:,} letters of each"
        sequence = "down the side" if move == "up" else "along the top"
        letters = (a + b).strip("-") if count == 1 else f"{count:,} letters"
        return f"sets {letters}, from the sequence {sequence}, against a gap"

    def _move(self, at: int) -> Step:
        place, move, done = self.path.places[at], self.path.moves[at], self.legs[at]
        number = self._followed(at)
        others: list[Move] = [each for each in self.ways.onward(place) if each != move]
        far = f" for {done - at:,} cells" if done - at > 1 else ""
        words = f"We go {GO[move]}{far}, which {self._written(at, done - at)}."
        if others:
            words = (
                f"A tie: going {listed([GO[each] for each in others])} would do as well. {words}"
            )
        elif not place.is_free:
            words = f"The gap was opened further back, so we follow {number.name}. {words}"
        options = tuple(Option(f"Go {GO[each]} instead", each) for each in others)
        grid = self.panels.going_back(self.path, at, done)
        marks = {self.numbers.cell(*place.cell).key: "chosen"}
        title = "A tie" if others else "Follow the arrow"
        return self.step(title, BACK, (words,), grid, number, marks=marks, options=options)

    def score(self) -> Quantity:
        """Added up again from the alignment's columns."""
        places, moves = self.path.places, self.path.moves
        cells = [
            place.cell for place, move in zip(places, moves, strict=False) if move == "diagonal"
        ]
        pairs = [self.numbers.pair_score(*self.numbers.letters(*cell)) for cell in cells[::-1]]
        total = Sum("sum of s", len(pairs), pairs.__getitem__, sum(each.value for each in pairs))
        gaps = sum(move != "diagonal" for move, _ in groupby(moves))
        whole = total + self.numbers.gaps(gaps, len(moves) - len(pairs)) if gaps else total
        return Quantity.worked("score", "score", whole)

    def end(self) -> Step:
        moves, score = len(self.path.moves), self.score()
        (i, j), (last_i, last_j) = self.path.places[-1].cell, self.path.places[0].cell
        if self.scores.local and not moves:
            prose: Prose = ("No pair of letters scores above 0, so the local alignment is empty.",)
        else:
            arrival = "We are back at the first cell."
            if self.scores.local:
                arrival = (
                    f"The path stops at a 0, having aligned letters {i + 1:,} to {last_i:,} of one"
                    f" sequence with {j + 1:,} to {last_j:,} of the other."
                )
            elif self.scores.free_ends and (
                free := i + j + self.rows + self.columns - last_i - last_j
            ):
                arrival = f"We are at the edge. The ends have {counted(free, 'free gap site')}."
            prose = f"{arrival} The columns add up to ", score, f". {self.how_many()}"
        grid = replace(self.panels.going_back(self.path, moves, moves), current=None)
        return self.step("The whole path", "Finish", prose, grid, score)
