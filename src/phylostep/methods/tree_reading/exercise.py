"""The questions for a tutor, and on paper."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from phylostep.data.tree import Tree
from phylostep.methods.tree_reading.dealing import KINDS
from phylostep.methods.tree_reading.lesson import LAST_WORD, ReadingWalk
from phylostep.methods.tree_reading.puzzle import Board, Puzzle
from phylostep.stepping.step import Step
from phylostep.stepping.tables import LinesPanel
from phylostep.teaching.click_question import ClickQuestion
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import WORKED, Mistake, Question
from phylostep.teaching.sheet import (
    Blank,
    Given,
    Part,
    Picture,
    Section,
    Sentence,
    SheetCell,
    SheetTable,
)
from phylostep.teaching.tree_question import TreeQuestion

WIDTHS = {1: 95, 2: 52, 3: 26}
"""In millimetres, without the names, of each of so many trees in a row."""
WIDTH_WITH_TRAITS = 140


def _on_paper(board: Board) -> Iterator[Part]:
    if isinstance(board.given, LinesPanel):
        yield from board.given.numbered
    elif table := board.given:
        rows: list[list[SheetCell]] = [[row.name, *map(Given, row.cells)] for row in table.rows]
        yield SheetTable(table.title, [["", *table.headings], *rows])
    for drawn in board.drawings:
        tree = drawn.tree
        yield Picture(
            tree,
            tree.drawn_labels if tree.inner_labels else (),
            caption=drawn.caption,
            width=WIDTH_WITH_TRAITS if tree.rooted and drawn.tags else WIDTHS[len(board.drawings)],
            thick=drawn.lit,
            tags=drawn.tags,
        )


class ReadingExercise(Exercise):
    walk: ReadingWalk
    kinds: ClassVar[Mapping[str, str]] = KINDS
    task = (
        "Answer each question from its drawing. In a rooted tree, time runs from the root at the"
        " left to the tips at the right. The lengths of the branches mean nothing here."
    )
    hides_data = True

    @property
    def left_out(self) -> Mapping[str, str]:
        return self.walk.left_out

    def data(self) -> Iterator[Part]:
        yield from ()

    def _question(self, number: int, kind: str, puzzle: Puzzle) -> Question:
        shown = partial(self.walk.shown, number)
        mistakes = [
            Mistake(
                trap.cause.name.lower().replace("_", " "),
                trap.answers,
                trap.cause.value,
                trap.remedy,
                partial(shown, trap.shown) if trap.shown else None,
            )
            for trap in puzzle.traps
        ]
        fields: dict[str, Any] = {
            "name": f"question {number + 1}",
            "kind": kind,
            "prompt": f"{puzzle.prompt} {puzzle.how}",
            "screen": lambda hints: shown(puzzle.solved if hints == WORKED else puzzle.board),
            "rule": puzzle.rule,
            "pointer": puzzle.pointer,
        }
        if isinstance(puzzle.right, Tree):
            return TreeQuestion.of([puzzle.right], mistakes, **fields)
        fields |= {"buttons": puzzle.buttons, "takes_several": puzzle.takes_several}
        return ClickQuestion.of(puzzle.names, puzzle.right, mistakes, why=puzzle.why, **fields)

    def ask(self) -> Iterator[Section]:
        for number, (kind, puzzle) in enumerate(self.walk.puzzles):
            blank = Blank.of(self._question(number, kind, puzzle), [puzzle.prompt])
            answer = Sentence([puzzle.on_paper, blank._replace(holds_name=True)])
            parts = [puzzle.prompt, *_on_paper(puzzle.board), answer]
            yield Section(f"{number + 1}. {KINDS[kind]}", parts)

    def finish(self) -> Step:
        _, first = self.walk.puzzles[0]
        return replace(self.walk.shown(0, first.solved, LAST_WORD), stage="", title="")
