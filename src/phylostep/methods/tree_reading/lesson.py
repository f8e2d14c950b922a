"""The questions as steps for a lecture: each is asked, and then answered on its tree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.data.wording import listed_in_quotes
from phylostep.methods.tree_reading.dealing import KINDS, ReadingSettings, dealt
from phylostep.methods.tree_reading.own_tree import own_stock, stored_inputs
from phylostep.methods.tree_reading.puzzle import Board, Drawn
from phylostep.methods.tree_reading.stock import built_in_stocks
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import Note, Panel, TreePanel
from phylostep.stepping.step import Step
from phylostep.stepping.tables import LinesPanel
from phylostep.stepping.walk import Walk

BUILT_IN = "The trees and traits of these organisms were compiled from general knowledge."
UNRESOLVED = "Tips are picked so that no question has a node with more than two branches from it."
SOME_CHARACTERS = "{} of the {} characters are used: those whose one new state marks one clade."
LAST_WORD = "Relatives are close when their common ancestor is recent, however a tree is drawn."


def _panel(drawn: Drawn, labels: tuple[str, ...], is_clickable: bool) -> TreePanel:
    """Its tips are numbered as in `labels`, so that a tip is the same in all the panels."""
    tree = drawn.tree.with_tips(labels)
    rows = [labels.index(label) for label in drawn.tree.labels]
    number = [*rows, *range(len(labels), len(tree.parents))]
    targets = [replace(each, node=number[each.node]) for each in drawn.targets]
    return TreePanel(
        tree,
        tree.drawn_labels,
        drawn.caption,
        fresh=[number[node] for node in drawn.lit],
        notes=[
            Note(
                number[node], (Quantity(f"tag:{tag}", "branch label", 0, text=tag),), on_branch=True
            )
            for node, tag in drawn.tags.items()
        ],
        shape_only="cladogram" if tree.rooted else "unrooted",
        bold_names=True,
        rows=rows,
        targets=targets if is_clickable else (),
    )


def _panels(board: Board, is_clickable: bool) -> Iterator[Panel]:
    if isinstance(board.given, LinesPanel):
        yield replace(board.given, is_clickable=is_clickable)
    elif board.given:
        yield board.given
    for drawn in board.drawings:
        yield _panel(drawn, board.drawings[0].tree.labels, is_clickable)


class ReadingWalk(Walk):
    title, style, is_small = "Reading trees", NumberStyle(is_exact=False), True
    settings: ReadingSettings

    def __init__(
        self, tree: Tree | None, characters: Alignment | None, settings: ReadingSettings
    ) -> None:
        self.settings, self._inputs = settings, stored_inputs(tree, characters)
        tree, characters = self._inputs.get("tree"), self._inputs.get("alignment")
        stocks = [own_stock(tree, characters)] if tree else built_in_stocks()
        self.notes = tuple({note: None for each in self._inputs.values() for note in each.notes})
        if not tree:
            self.notes = (BUILT_IN,)
        elif not stocks[0].is_resolved:
            self.notes += (UNRESOLVED,)
        if tree and tree.rooted and characters and len(stocks[0].traits) < characters.n_sites:
            self.notes += (SOME_CHARACTERS.format(len(stocks[0].traits), characters.n_sites),)
        self.puzzles = list(dealt(stocks, settings))
        if not self.puzzles:
            raise InputError(
                "No four tips of this tree are resolved, so there is nothing to ask about it. Give"
                " a tree with more inner branches."
            )
        self.left_out = {
            kind: _why_not(kind, tree, characters)
            for kind in KINDS
            if kind not in dict(self.puzzles)
        }
        """The kinds that cannot be asked, each with the reason."""
        for reason in dict.fromkeys(self.left_out.values()):
            kinds = [KINDS[kind] for kind, why in self.left_out.items() if why == reason]
            self.notes += (f"{reason} Left out: {listed_in_quotes(kinds, len(KINDS))}.",)
        self._labels = [stock.tree.labels for stock in stocks]

    @property
    def recipe(self) -> Recipe:
        return Recipe("tree_reading", self._inputs, self.settings)

    @property
    def labels_of_inputs(self) -> Iterable[Sequence[str]]:
        return self._labels if self._inputs else ()

    @property
    def landmarks(self) -> Sequence[int]:
        return range(0, len(self) - 1, 2)

    @property
    def result_rows(self) -> Iterator[Sequence[str]]:
        yield ["question", "answer"]
        for _, puzzle in self.puzzles:
            yield [puzzle.prompt, puzzle.solution]

    def __len__(self) -> int:
        return 2 * len(self.puzzles)

    def shown(self, number: int, board: Board, words: str = "") -> Step:
        """Without words, it is for a tutor, and can be clicked."""
        stage = f"Question {number + 1} of {len(self.puzzles)}"
        panels = tuple(_panels(board, is_clickable=not words))
        title = KINDS[self.puzzles[number][0]]
        return Step(title, stage, (words,), panels, self.style, node_marks=board.marks)

    def explain(self, position: int) -> Step:
        number, is_answered = divmod(position, 2)
        _, puzzle = self.puzzles[number]
        if not is_answered:
            return self.shown(number, puzzle.board, puzzle.prompt)
        if isinstance(puzzle.right, Tree):
            words = f"This is the tree. {puzzle.why}"
        else:
            words = f"The answer: {puzzle.solution}. {puzzle.why}"
        return self.shown(number, puzzle.solved, words)


def _why_not(kind: str, tree: Tree | None, characters: Alignment | None) -> str:
    if tree is not None and not tree.rooted:
        return "This tree has no root, which ps.root can give it."
    if kind not in ("traits", "table"):
        return "This tree has too few resolved branches."
    if characters is None:
        return "No characters were given."
    return "Too few of the characters have a new state that marks just one clade."
