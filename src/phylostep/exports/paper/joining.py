"""The joining methods on paper: a section for each round."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from phylostep.calculation.expression import Quantity
from phylostep.exports.paper.blocks import (
    Block,
    Cell,
    Layout,
    Look,
    beside,
    formulas,
    section,
    sentence,
    text,
)
from phylostep.exports.paper.drawing import drawing
from phylostep.methods.bionj.lesson import BionjWalk
from phylostep.methods.joining.exercise import JoiningExercise
from phylostep.methods.linkage.exercise import LinkageExercise
from phylostep.methods.neighbor_joining.exercise import NeighborJoiningExercise
from phylostep.stepping.panels import Margin, MatrixPanel
from phylostep.teaching.formulas import ANY_TIE, formulas_of

JoiningT = TypeVar("JoiningT", bound=JoiningExercise)


class JoiningLayout(Layout[JoiningT]):
    def data(self) -> Iterator[Block]:
        yield beside(*self.matrix(self.exercise.walk.distance_panel(0), self.given))

    def blocks(self) -> list[Block]:
        """The data are the first round's table."""
        return [*self.task(), *self.work()]

    def table(
        self,
        round_: int,
        panel: MatrixPanel,
        score: Callable[[int, int], Quantity] | None = None,
        is_input: bool = False,
    ) -> list[Block]:
        """With `score`, it is the table that the pair is picked from."""
        walk = self.exercise.walk
        looks: dict[str, Look] = {}
        if score and self.solved:
            looks = {score(*pair).key: "tied" for pair in walk.history.ties(round_)[0]}
            looks[score(*walk.pair(round_)).key] = "chosen"

        def cell(number: Quantity) -> Cell:
            if is_input and number.key not in looks:
                return self.given(number)
            return self.answer(number, looks.get(number.key, "answer"))

        return self.matrix(panel, cell, names_are_known=round_ == 0)

    def distances(
        self, round_: int, margins: tuple[Margin, ...] = (), picked_from: bool = False
    ) -> list[Block]:
        walk = self.exercise.walk
        panel = walk.distance_panel(round_, margins=margins)
        return self.table(round_, panel, walk.distance if picked_from else None, round_ == 0)

    def join(self, round_: int, branch: Callable[[int], Quantity], *more: str | Cell) -> Block:
        walk = self.exercise.walk
        i, j = (self.answer(walk.names[node], "label") for node in walk.pair(round_))
        first, second = (self.answer(branch(node)) for node in walk.pair(round_))
        new = f"as {walk.names[walk.history.taxa + round_]},"
        return sentence("Join", i, "and", j, new, *more, "with branches", first, "and", second)

    def explained(
        self, round_: int, before: Sequence[Quantity], after: Sequence[Quantity]
    ) -> Iterator[Block]:
        walk, new = self.exercise.walk, self.exercise.history.taxa + round_
        ties = [walk.pair_name(pair) for pair in walk.history.ties(round_)[0]]
        yield from self.working(before)
        yield from self.tie(walk.pair_name(walk.pair(round_)), ties)
        distances = [walk.distance(new, other) for other in self.exercise.others(round_)]
        yield from self.working([*after, *distances])

    def tree(self) -> Block:
        walk = self.exercise.walk

        def draw() -> Block:
            lengths = [walk.branch(node).written(self.style) for node in range(walk.tree.root)]
            caption = "Rooted" if walk.tree.rooted else "Unrooted"
            return beside(drawing(walk.tree, walk.names, lengths, caption, width=125))

        instruction = "Draw the tree, and write each branch’s length on it."
        return section("The tree", self.picture(draw, instruction, 25 + 6 * walk.history.taxa))


class NeighborJoiningLayout(JoiningLayout[NeighborJoiningExercise]):
    def task(self) -> Iterator[Block]:
        walk = self.exercise.walk
        L, D = walk.symbols["L"], walk.criterion_symbol
        yield text(
            f"Build the tree. In each round, with {L} nodes left, join the pair i, j with the"
            f" lowest {D} to a new node k, and find its distance to every other node m. {ANY_TIE}"
            + " Set negative branches to 0."
            * walk.clamp
        )
        yield formulas(*formulas_of(walk).values())

    def work(self) -> Iterator[Block]:
        walk, history = self.exercise.walk, self.exercise.history
        for round_ in range(history.rounds):
            criteria = walk.criterion_panel(round_)
            tables = self.distances(round_, walk.margins(round_))
            tables += self.table(round_, criteria, partial(walk.criterion, round_))
            before = [walk.margin(round_, node) for node in history.active(round_).tolist()]
            before += [walk.criterion(round_, *pair) for pair in self.exercise.pairs(round_)]
            after = [walk.branch(node) for node in walk.pair(round_)]
            sentences = [self.join(round_, walk.branch)]
            if isinstance(walk, BionjWalk):
                tables += self.table(round_, walk.variance_panel(round_), is_input=round_ == 0)
                sentences.append(
                    sentence("The first has the weight λ =", self.answer(walk.weight(round_)))
                )
                after.append(walk.weight(round_))
                after += [
                    walk.variance(history.taxa + round_, other)
                    for other in self.exercise.others(round_)
                ]
            title = f"Round {round_ + 1}, with {walk.symbols['L']} = {history.taxa - round_}"
            yield section(title, beside(*tables), *sentences)
            yield from self.explained(round_, before, after)
        i, j = (self.answer(walk.names[node], "label") for node in walk.last_pair)
        edge = self.answer(walk.branch(walk.last_pair[0]))
        yield section("The last edge", sentence("It joins", i, "and", j, "and its length is", edge))
        yield self.tree()


class LinkageLayout(JoiningLayout[LinkageExercise]):
    def task(self) -> Iterator[Block]:
        yield text(
            "Build the tree. Each leaf starts as a cluster of n = 1 at height h = 0. In each round,"
            " join the closest clusters i, j into a new one, k, and find its distance to every"
            f" other cluster m. {ANY_TIE}"
        )
        yield formulas(*formulas_of(self.exercise.walk).values())

    def work(self) -> Iterator[Block]:
        walk, history = self.exercise.walk, self.exercise.history
        for round_ in range(history.rounds):
            height = walk.height(history.taxa + round_)
            tables = self.distances(round_, walk.margins if round_ else (), picked_from=True)
            join = self.join(round_, walk.branch, "at height", self.answer(height))
            yield section(f"Round {round_ + 1}", beside(*tables), join)
            yield from self.explained(round_, [], [height, *map(walk.branch, walk.pair(round_))])
        yield self.tree()
