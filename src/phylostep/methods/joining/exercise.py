"""What the exercises on joining methods share: the pick, and a tree that knows no future."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, Self

from phylostep.calculation.expression import Quantity
from phylostep.data.exact import Number
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.stepping.panels import TreePanel
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import (
    OPERANDS,
    WORKED,
    ChoiceQuestion,
    Mistake,
    NumberQuestion,
    Question,
    names_in,
)

Pair = tuple[int, int]
Sheet = Callable[[int], Step]


class JoiningExercise(Exercise):
    walk: JoiningWalk

    def __init__(self, walk: Any) -> None:
        self.walk, self.history, self.names = walk, walk.history, walk.names

    @abstractmethod
    def stand_in(self, node: int) -> Number:
        """A length at which to draw a node that has no parent yet, known from the start."""

    @abstractmethod
    def own_numbers(self, round_: int) -> Iterable[Number]:
        """What the method works out in a round, besides branches and new distances."""

    def arithmetic(self) -> Iterator[Number]:
        """The answers in the default notation, far sooner than `questions` gives them."""
        for round_ in range(self.history.rounds):
            yield from self.own_numbers(round_)
            new = self.history.taxa + round_
            yield from (self.history.entry(new, other) for other in self.others(round_))
        yield from (length or 0 for length in self.walk.tree.lengths[:-1])

    def advice(self, round_: int, kind: str) -> str:
        return ""

    def after(self, question: Question, choice: Choice) -> Self:
        return self.joining(int(str(question.group)), choice) if question.kind == "pair" else self

    def joining(self, round_: int, pair: Pair) -> Self:
        """The exercise that goes on from this pair, be it right or wrong."""
        if pair == self.walk.pair(round_):
            return self
        return type(self)(self.walk.with_history(self.history.fork(round_, pair)))

    def read_pair(self, round_: int, answer: object, how: str = "") -> Pair:
        active = self.history.active(round_).tolist()
        places = sorted(set(names_in(answer, [self.names[node] for node in active], how)))
        if len(places) != 2:
            raise Unreadable(how)
        return active[places[0]], active[places[1]]

    def tree_so_far(self, joins: int, unknown: Sequence[int] = ()) -> TreePanel:
        """Laid out from these joins alone. `unknown` branches share their distance equally."""
        walk, history = self.walk, self.history
        top, loose = history.taxa + joins, history.active(joins).tolist()
        parents = [min(parent, top) for parent in walk.tree.parents[:top]]
        lengths = list(walk.tree.lengths[:top])
        for node in loose:
            parents[node], lengths[node] = top, self.stand_in(node)
        for node in unknown:
            lengths[node] = history.joins[joins - 1].distance / 2
        tree = Tree(
            history.matrix.labels, (*parents, NO_PARENT), (*lengths, None), walk.tree.rooted
        )
        fresh = walk.pair(joins - 1) if joins else ()
        panel = walk.tree_panel(joins, fresh)
        return replace(
            panel,
            tree=tree,
            names=[*self.names[:top], ""],
            unknown=[*loose, *unknown],
            layout=None if tree.rooted else "unrooted",
        )

    def sheet(
        self,
        make: Callable[[], Step],
        joins: int,
        picked: bool = False,
        unknown: Sequence[int] = (),
    ) -> Sheet:
        def shown(_hints: int) -> Step:
            step = make()
            panels = (*step.panels[:-1], self.tree_so_far(joins, unknown))
            return replace(
                step, panels=panels, marks={}, node_marks=step.node_marks if picked else {}
            )

        return shown

    def number(
        self,
        round_: int,
        kind: str,
        name: str,
        prompt: str,
        quantity: Quantity,
        sheet: Sheet,
        mistakes: Iterable[Mistake] = (),
    ) -> Question:
        return NumberQuestion(
            name=f"round {round_ + 1}, {kind}, {name}",
            kind=kind,
            prompt=prompt,
            sheet=sheet,
            group=round_,
            quantity=quantity,
            style=self.walk.style,
            advice=self.advice(round_, kind),
            mistakes=tuple(mistakes),
        )

    def pairs(self, round_: int) -> list[Pair]:
        return list(combinations(self.history.active(round_).tolist(), 2))

    def others(self, round_: int) -> list[int]:
        return [n for n in self.history.active(round_).tolist() if n not in self.walk.pair(round_)]

    def lowest(self, round_: int, score: Callable[[int, int], Number]) -> list[Pair]:
        scores = {pair: score(*pair) for pair in self.pairs(round_)}
        least = min(scores.values())
        return [pair for pair, value in scores.items() if value == least]

    def pick(
        self,
        round_: int,
        sheet: Sheet,
        symbol: str,
        score: Callable[[int, int], Quantity],
        rule: str,
        mistakes: Iterable[Mistake],
    ) -> Question:
        active = self.history.active(round_).tolist()
        names = [self.names[node] for node in active]
        how = f"Click a number in the table of {symbol}, or type two of these: {', '.join(names)}."
        ties, _ = self.history.ties(round_)
        rows = [[score(a, b) for b in active[at + 1 :]] for at, a in enumerate(active[:-1])]
        return ChoiceQuestion(
            name=f"round {round_ + 1}, pair",
            kind="pair",
            prompt=f"Which pair is joined? Click its number in the table of {symbol}.",
            sheet=sheet,
            group=round_,
            names=names,
            read=lambda answer: self.read_pair(round_, answer, how),
            right=ties,
            say=self.walk.pair_name,
            rule=rule,
            pointer="The lowest number in each row is marked. Compare just those.",
            lit={
                OPERANDS: [min(row, key=lambda cell: float(cell.value)).key for row in rows],
                WORKED: [score(*pair).key for pair in ties],
            },
            mistakes=tuple(mistakes),
        )


def every_way(exercise: JoiningExercise, start: int = 0) -> Iterator[JoiningExercise]:
    """The exercise along each way through its ties, short of those that cannot matter."""
    history = exercise.history
    for round_ in range(start, history.rounds - 1):
        for pair in history.ties(round_)[0][1:]:
            yield from every_way(exercise.joining(round_, pair), round_ + 1)
    yield exercise
