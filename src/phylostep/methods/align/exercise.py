"""Aligning two sequences by hand: the table, the way back, and what each gap writes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, ClassVar, Self

from phylostep.calculation.expression import Quantity
from phylostep.methods.align import mistakes
from phylostep.methods.align.mistakes import STOP, mistake
from phylostep.methods.align.numbers import GAP_LAYERS
from phylostep.methods.align.pair_lesson import BACK
from phylostep.methods.align.pair_walk import PairWalk
from phylostep.stepping.grid import Cell, GridCell, GridPanel
from phylostep.stepping.panels import Mark, Option
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import (
    OPERANDS,
    ChoiceQuestion,
    Mistake,
    MistakesOnDemand,
    NumberQuestion,
    Question,
)
from phylostep.teaching.sheet import Blank, Given, Part, Section, Sentence, SheetCell, SheetTable

MOST_LETTERS = 12
ARROWS = {"diagonal": "↖", "up": "↑", "left": "←"}
MOVE_BUTTONS = {"diagonal": "↖ Diagonal", "up": "↑ Up", "left": "← Left", STOP: "Stop"}
START_BUTTONS = {
    "corner": "The last cell",
    "edge": "The highest in the last row or column",
    "highest": "The highest anywhere",
}


def _pick(buttons: dict[str, str], **details: Any) -> ChoiceQuestion:
    def read(answer: object) -> str:
        for choice, label in buttons.items():
            if str(answer).strip().casefold() in (choice.casefold(), label.casefold()):
                return choice
        raise Unreadable(f"Answer with one of: {', '.join(buttons)}.")

    options = tuple(Option(label, choice) for choice, label in buttons.items())
    return ChoiceQuestion(read=read, say=buttons.__getitem__, options=options, **details)


class PairExercise(Exercise):
    walk: PairWalk
    kinds: ClassVar = {
        "edge": "The first row and column",
        "cell": "Cells",
        "path": "The way back",
        "column": "Writing gaps",
    }

    def __init__(self, walk: PairWalk) -> None:
        super().__init__(walk)
        self.table, self.numbers, self.scores = walk.panels.table, walk.panels.numbers, walk.scores
        self.rows, self.columns = (range(end + 1) for end in self.table.corner)

    @property
    def task(self) -> str:
        kind = "local" if self.scores.local else "global"
        return (
            f"Find a best {kind} alignment of the two sequences."
            f" {self.scores.described}\nFill in the table, with an arrow from each cell to every"
            " neighbour that its number comes from. Then follow the arrows back, and write out the"
            " alignment and its score."
        )

    @property
    def formulas(self) -> dict[str, str]:
        ways, zero = "F(i−1,j) + gap, F(i,j−1) + gap", ", 0" if self.scores.local else ""
        if not self.numbers.is_affine:
            return {"cell": f"F(i,j) = max(F(i−1,j−1) + s, {ways}{zero}); s scores the two letters"}
        return {
            "up": "U(i,j) = max(F(i−1,j) + open + gap, U(i−1,j) + gap)",
            "left": "L(i,j) = max(F(i,j−1) + open + gap, L(i,j−1) + gap)",
            "cell": f"F(i,j) = max(F(i−1,j−1) + s, U(i,j), L(i,j){zero}); s scores the two letters",
        }

    def data(self) -> Iterator[Part]:
        for panel in self.walk.panels.pair_scores():
            rows: list[list[SheetCell]] = [[row.name, *map(Given, row.cells)] for row in panel.rows]
            yield SheetTable("Scores of pairs", [["s", *panel.headings], *rows])

    def ask(self) -> Iterator[Section]:
        filling, back = [*self._edges(), *self._cells()], list(self._way_back())
        blanks = list(map(Blank.of, filling))
        yield Section("The table", [Sentence(blanks), *self._tables()], explained=[])
        worked = [Blank.of(each) for each in filling if each.quantity and each.quantity.derive]
        picks = [Blank.of(each, [self._tie_name(each)]) for each in back]
        score = self.walk.lesson.score()
        result: list[Part] = [
            Sentence(picks),
            self._alignment(),
            Sentence(["Score:", Blank(score)]),
        ]
        yield Section("The alignment", result)
        yield Section(
            "The working", [self.walk.lesson.how_many()], explained=worked, is_key_only=True
        )

    def _tie_name(self, question: Question) -> str:
        if not isinstance(question.group, int):
            return ""
        return (
            f"the move from {self.numbers.cell(*self.walk.path.places[question.group].cell).name}"
        )

    def after(self, question: Question, choice: Choice) -> Self:
        if isinstance(question.group, int) and choice != STOP:
            walk = self.walk.turning(question.group, choice)
            return self if walk is self.walk else type(self)(walk)
        return self

    def finish(self) -> Step:
        return self._screen(self.walk.lesson.end())

    def _screen(self, step: Step) -> Step:
        """Practice has no controls to show the scores, and needs the whole table in sight."""
        grid = step.panels[0]
        assert isinstance(grid, GridPanel)
        whole = len(self.rows), len(self.columns)
        grid = replace(
            grid, window=whole, overview=None, legend=[self.scores.described, *grid.legend]
        )
        return replace(step, panels=(grid, *self.walk.panels.pair_scores()))

    def _filling_screen(self, cell: Cell, _hints: int) -> Step:
        grid = self.walk.panels.filling(cell, cell)

        def shown(i: int, j: int) -> GridCell | None:
            filled = grid.cell(i, j)
            return filled._replace(arrows={}) if filled and (i, j) == cell else filled

        blank = replace(grid, cell=shown)
        return self._screen(self.walk.lesson.step("Fill the table", "The table", (), blank))

    def _number(
        self, kind: str, cell: Cell, number: Quantity, slips: Iterable[Mistake]
    ) -> Question:
        where = "in the first row" if cell[0] == 0 else "in the first column"
        if all(cell):
            where = "where {} meets {}".format(*self.numbers.letters(*cell))
        return NumberQuestion(
            name=number.name,
            kind=kind,
            prompt=f"Work out {number.name}, {where}.",
            screen=partial(self._filling_screen, cell),
            group=kind,
            quantity=number,
            style=self.walk.style,
            advice="" if number.derive else f"{number.meaning.capitalize()}.",
            mistakes=MistakesOnDemand(slips),
        )

    def _edges(self) -> Iterator[Question]:
        for cell in [*product([0], self.columns[1:]), *product(self.rows[1:], [0])]:
            slips = mistakes.in_an_edge(self.table, *cell)
            yield self._number("edge", cell, self.numbers.cell(*cell), slips)

    def _cells(self) -> Iterator[Question]:
        for cell in product(self.rows[1:], self.columns[1:]):
            for move, number in zip(GAP_LAYERS, self.numbers.small(*cell), strict=False):
                yield self._number("cell", cell, number, mistakes.in_a_gap(self.table, *cell, move))
            slips = mistakes.in_a_cell(self.table, *cell)
            yield self._number("cell", cell, self.numbers.cell(*cell), slips)

    def _back_screen(self, at: int | None, hints: int, has_moved: bool = False) -> Step:
        """The arrows would give each move away, so they come only as a hint."""
        panels, path = self.walk.panels, self.walk.path
        if at is None:
            grid = replace(panels.filling(self.table.corner, (0, 0)), current=None)
            return self._screen(self.walk.lesson.step("The best score", BACK, (), grid))
        grid = panels.going_back(path, at, at + has_moved, shows_ties=False)

        def shown(i: int, j: int) -> GridCell | None:
            cell = grid.cell(i, j)
            assert cell
            taken = {move: look for move, look in cell.arrows.items() if look == "taken"}
            return cell if hints >= OPERANDS else cell._replace(arrows=taken)

        written = panels.stretch(path, at, at, is_finished=False)
        marks = {self.numbers.cell(*path.places[at].cell).key: "notable"}
        blank = replace(grid, cell=shown, stretch=written)
        return self._screen(self.walk.lesson.step("Go back", BACK, (), blank, marks=marks))

    def _way_back(self) -> Iterator[Question]:
        scores, path = self.scores, self.walk.path
        right = "highest" if scores.local else "edge" if scores.free_ends else "corner"
        yield _pick(
            START_BUTTONS,
            name="start",
            kind="path",
            prompt="In this kind of alignment, which cell holds the best score?",
            screen=partial(self._back_screen, None),
            right=[right],
            rule="The way back starts where the alignment ends.",
            pointer="Must this alignment reach the end of both sequences, of one, or of neither?",
            mistakes=[mistake("wrong start", *START_BUTTONS.keys() - {right})],
        )
        for at, move in enumerate(path.moves):
            yield self._move(at, move)
            if move != "diagonal":
                yield self._column(at)
        if path.places[-1].cell != (0, 0):
            yield self._move(len(path.moves), STOP)

    def _move(self, at: int, move: str) -> Question:
        place = self.walk.path.places[at]
        name = self.numbers.cell(*place.cell).name
        rule = "Go to the neighbour that this cell’s number was worked out from, if there is one."
        if self.numbers.is_affine:
            rule += " A gap goes on until the cell where U or L paid for opening it."
        return _pick(
            MOVE_BUTTONS,
            name=f"move {at + 1}",
            kind="path",
            prompt=f"Which way does the path go back from {name}?",
            screen=partial(self._back_screen, at),
            group=at,
            right=list(self.walk.ways.onward(place)) or [STOP],
            taken=move,
            rule=rule,
            pointer="The arrows are now shown. Point at the cell to see how it was worked out.",
            mistakes=MistakesOnDemand(mistakes.on_the_way_back(self.walk.ways, place)),
        )

    def _column(self, at: int) -> Question:
        place, move = self.walk.path.places[at], self.walk.path.moves[at]
        buttons = {
            "lower": "A letter from the side, over a gap",
            "upper": "A gap, over a letter from the top",
        }
        right, wrong = buttons if move == "up" else reversed(buttons)
        return _pick(
            buttons,
            name=f"column {at + 1}",
            kind="column",
            prompt=f"The path goes {move}. What does that write into the alignment?",
            screen=partial(self._back_screen, at, has_moved=True),
            right=[right],
            rule="A move uses up the letter of each row or column that it leaves.",
            pointer=f"This one leaves {f'row {place.i}' if move == 'up' else f'column {place.j}'}.",
            mistakes=[mistake("gap in the wrong sequence", wrong)],
        )

    def _grid(self, symbol: str, cell: Callable[[int, int], SheetCell]) -> list[list[SheetCell]]:
        side, top = ([None, *map(Given, each)] for each in (self.table.first, self.table.second))
        rows: list[list[SheetCell]] = [
            [str(i), side[i], *(cell(i, j) for j in self.columns)] for i in self.rows
        ]
        return [[symbol, "", *map(str, self.columns)], ["", None, *top], *rows]

    def _tables(self) -> Iterator[SheetTable]:
        def with_arrows(i: int, j: int) -> SheetCell:
            number = self.numbers.cell(i, j)
            arrows = "".join(ARROWS[move] for move in self.walk.ways.arrows(i, j))
            text = f"{arrows} {number.written(self.walk.style)}".strip()
            return Blank(replace(number, text=text)) if i or j else Given(number)

        def in_gap(layer: int, i: int, j: int) -> SheetCell:
            return Blank(self.numbers.small(i, j)[layer]) if i and j else None

        path = (self.numbers.cell(*place.cell).key for place in self.walk.path.places)
        marks: dict[str, Mark] = dict.fromkeys(path, "chosen")
        yield SheetTable("Best scores", self._grid("F", with_arrows), marks=marks)
        if self.numbers.is_affine:
            yield SheetTable("Ending in a gap, from above", self._grid("U", partial(in_gap, 0)))
            yield SheetTable("Ending in a gap, from the left", self._grid("L", partial(in_gap, 1)))

    def _alignment(self) -> SheetTable:
        def table(rows: Sequence[Sequence[str]]) -> list[list[SheetCell]]:
            named = zip(self.walk.sequences.labels, rows, strict=True)
            top = ["column", *map(str, range(1, len(rows[0]) + 1))]
            letters: list[list[SheetCell]] = [[label, *map(Blank, row)] for label, row in named]
            return [[*top], *letters]

        room = [[""] * sum(self.table.corner)] * 2
        rows = table(self.walk.rows)
        return SheetTable("", rows, is_alignment=True, worksheet_rows=table(room))
