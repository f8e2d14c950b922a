"""What the exercises on joining methods share: a round on the sheet, the pick, and the tree."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.exact import Number
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.methods.joining.history import History
from phylostep.methods.joining.rounds import RoundTables, entry
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.stepping.panels import Mark, MatrixPanel, TreePanel
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import (
    OPERANDS,
    WORKED,
    ChoiceQuestion,
    Mistake,
    MistakesOnDemand,
    NumberQuestion,
    PickWording,
    Question,
    Screen,
    names_in,
)
from phylostep.teaching.sheet import (
    Blank,
    Clause,
    Copied,
    Given,
    Heading,
    Merge,
    Merges,
    Part,
    Picture,
    Section,
    SheetCell,
    SheetTable,
    Slot,
    Text,
    TreeToDraw,
)
from phylostep.teaching.sheet_parts import headings, matrix_table, square
from phylostep.teaching.ties import QuizAnswers, agreed

NodePair = tuple[int, int]
ANY_TIE = "If pairs tie, take any of them."
PICK_WORDING = PickWording(
    "This could not be read as two of the round's names.",
    "The pair to join is {}",
    "The rest is marked as if you had joined {}",
)
MOST_TAXA_WITH_ROOM, LONGEST_SHORT_NAME = 6, 4


def place(round_: int, kind: str, number: int = 1) -> str:
    """By position, since names depend on the picks."""
    return f"round {round_ + 1}, {kind} {number}"


def named(symbol: str, first: str | Slot, second: str | Slot = "") -> Text:
    return (f"{symbol}(", first, ",", second, ")") if second else (f"{symbol}(", first, ")")


def placed(round_: int, questions: Iterable[Question], names: Iterable[Text]) -> list[Blank]:
    """For all of a round's questions of one kind."""
    return [
        Blank.of(question, name, place(round_, question.kind, number))
        for number, (question, name) in enumerate(zip(questions, names, strict=True), 1)
    ]


def branch_lengths(first: Blank, second: Blank) -> Clause:
    return Clause("Branch lengths", ["with branches", first, "and", second])


class JoiningExercise(Exercise):
    walk: JoiningWalk
    repeats_data = True

    def __init__(self, walk: Any) -> None:
        self.walk, self.history, self.names = walk, walk.history, walk.names
        self.has_long_names = max(map(len, self.names)) > LONGEST_SHORT_NAME

    @abstractmethod
    def stand_in(self, node: int) -> Number:
        """A length at which to draw a node that has no parent yet, known from the start."""

    @abstractmethod
    def own_numbers(self, round_: int) -> Iterable[Number]:
        """What the method works out in a round, besides branches and new distances."""

    @abstractmethod
    def before_the_pick(self, round_: int, plan: RoundTables) -> list[SheetTable]:
        """The last is the table that the pair is picked from."""

    @abstractmethod
    def pick(self, round_: int, plan: RoundTables) -> tuple[ChoiceQuestion, str]:
        """The question, and in a few words which pair it wants."""

    @abstractmethod
    def after_the_pick(self, round_: int) -> Iterator[Clause]:
        """All that comes before the new distances."""

    @abstractmethod
    def new_distance(self, round_: int, other: int, screen: Screen) -> Question: ...

    def last_parts(self) -> Iterator[Part]:
        lengths = [self.walk.branch(node) for node in range(self.walk.tree.root)]
        caption = "Rooted" if self.walk.tree.rooted else "Unrooted"
        picture = Picture(self.walk.tree, self.names, lengths, caption, width=125)
        instruction = "Draw the tree, and write each branch’s length on it."
        yield TreeToDraw(picture, instruction, 25 + 6 * self.history.taxa, is_marked=True)

    @property
    def formulas(self) -> Mapping[str, str]:
        return self.walk.formulas

    def data(self) -> Iterator[Part]:
        yield matrix_table(self.walk.distance_panel(0))

    @cached_property
    def merges(self) -> Merges:
        history, rounds = self.history, []
        lineups = [history.active(0).tolist()]
        for round_ in range(history.rounds):
            others = [node for node in lineups[-1] if node not in self.walk.pair(round_)]
            lineups += [[*self.walk.pair(round_), *others], history.active(round_ + 1).tolist()]
            distances = [place(round_, "distance", at) for at, _ in enumerate(others, 1)]
            rounds.append(Merge(place(round_, "pair") if others else "", distances))
        given = [list(map(self.walk.style.text, row)) for row in history.numbers.tolist()]
        return Merges(self.names, given, rounds, lineups)

    def slots(self, round_: int, is_picked: bool = False) -> list[Slot]:
        """For the round's nodes in reading order, or once picked for its pair and the others."""
        lineup = 2 * round_ + 1 if is_picked else 2 * round_
        return [Slot(lineup, at) for at in range(self.history.taxa - round_)]

    def table(self, caption: str, rows: Sequence[Sequence[SheetCell]]) -> SheetTable:
        is_roomy = self.has_long_names and len(rows) <= MOST_TAXA_WITH_ROOM + 1
        return SheetTable(caption, rows, is_roomy=is_roomy)

    def distances(
        self, round_: int, caption: str, margins: Mapping[str, Sequence[Blank]]
    ) -> SheetTable:
        """With further columns, by their symbols."""
        nodes, slots = self.history.active(round_).tolist(), self.slots(round_)
        top, *rows = square(
            self.walk.distance_symbol,
            [Heading([each]) for each in slots],
            lambda a, b: Copied(self.walk.distance(nodes[a], nodes[b]), (slots[a], slots[b])),
        )
        rows = [[*row, *(each[at] for each in margins.values())] for at, row in enumerate(rows)]
        return self.table(caption, [[*top, *headings(*margins)], *rows])

    def _further_table(self, round_: int, panel: MatrixPanel) -> SheetTable:
        nodes = panel.nodes.tolist()

        def cell(row: int, column: int) -> SheetCell:
            number = entry(panel, nodes[row], nodes[column]).written(self.walk.style)
            return Blank(number) if round_ and row != column else Given(number)

        names = [Heading([each]) for each in self.slots(round_)]
        return self.table(f"{panel.title} {panel.symbol}", square(panel.symbol, names, cell))

    def _new_rows(self, round_: int, plan: RoundTables) -> Iterator[Clause]:
        walk, new, others = self.walk, self.history.taxa + round_, self.others(round_)
        if plan.weight:
            weight = plan.weight.number
            yield Clause("Weight", [f"and the first’s weight {weight.name} =", Blank(weight)])
        screen = self.screen_of(partial(walk.round_steps[-1], round_), round_ + 1, picked=True)
        questions = (self.new_distance(round_, other, screen) for other in others)
        slots = self.slots(round_, is_picked=True)[2:]
        names = [named(walk.distance_symbol, self.names[new], each) for each in slots]
        yield Clause("New distances", placed(round_, questions, names))
        for panel in plan.tables[1:]:
            yield Clause(panel.title, [Blank(entry(panel, new, other)) for other in others])

    def _round(self, round_: int) -> Iterator[Part]:
        plan, new = self.walk.round_tables(round_), self.names[self.history.taxa + round_]
        *before, scores = self.before_the_pick(round_, plan)
        if not self.others(round_):
            yield from (*before, scores)
            yield Clause("", [f"Join them as {new},"])
            yield from self.after_the_pick(round_)
            return
        question, wanted = self.pick(round_, plan)
        marks: dict[str, Mark] = {entry(plan.scores, *pair).key: "tied" for pair in question.right}
        marks[entry(plan.scores, *question.followed).key] = "chosen"
        yield from (*before, replace(scores, marks=marks))
        yield from (self._further_table(round_, panel) for panel in plan.tables[1:])
        i, j = (Blank.for_name(self.names[node]) for node in question.followed)
        i = i._replace(question=question, place=place(round_, "pair"), among=self.slots(round_))
        how = f"Join {wanted}. In the formulas they are i and j, and {new} is k. {ANY_TIE}"
        note = ANY_TIE if round_ else how
        yield Clause(f"The two to join as {new}", ["Join", i, "and", j, f"as {new},"], note)
        yield from self.after_the_pick(round_)
        yield from self._new_rows(round_, plan)

    def ask(self) -> Iterator[Section]:
        for round_ in range(self.history.rounds):
            yield Section(f"Round {round_ + 1}", list(self._round(round_)))
        yield Section("Finish", list(self.last_parts()), explained=())

    def versions(self) -> Iterator[Self]:
        """With the numbers that the sheet shows, and then with the data in full if those differ."""
        matrix, shown = self.history.matrix, self.merges.given
        rows = [[float(Fraction(text.replace("−", "-"))) for text in row] for row in shown]
        if rows != matrix.values.tolist():
            rounded = DistanceMatrix(matrix.labels, np.array(rows), matrix.notes)
            yield type(self)(self.walk.with_history(History(rounded, self.history.rule)))
        yield self

    def safe_at_the_end(self, answers: Callable[[JoiningWalk], QuizAnswers]) -> QuizAnswers:
        """Those of a finished walk's answers, and its tree's length, that no tie changes."""

        def finished(way: JoiningExercise) -> QuizAnswers:
            total = sum(length or 0 for length in way.walk.tree.lengths)
            return answers(way.walk) | {
                "The sum of all the branch lengths in the finished tree": total
            }

        return agreed(every_way(self), finished, self.walk.style.noise)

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

    def joining(self, round_: int, pair: NodePair) -> Self:
        """The exercise that goes on from this pair, be it right or wrong."""
        if pair == self.walk.pair(round_):
            return self
        return type(self)(self.walk.with_history(self.history.fork(round_, pair)))

    def read_pair(self, round_: int, answer: object, how: str = "") -> NodePair:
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

    def screen_of(
        self,
        make: Callable[[], Step],
        joins: int,
        picked: bool = False,
        unknown: Sequence[int] = (),
    ) -> Screen:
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
        screen: Screen,
        mistakes: Iterable[Mistake] = (),
    ) -> Question:
        return NumberQuestion(
            name=f"round {round_ + 1}, {kind}, {name}",
            kind=kind,
            prompt=prompt,
            screen=screen,
            group=round_,
            quantity=quantity,
            style=self.walk.style,
            advice=self.advice(round_, kind),
            mistakes=MistakesOnDemand(mistakes),
        )

    def pairs(self, round_: int) -> list[NodePair]:
        return list(combinations(self.history.active(round_).tolist(), 2))

    def others(self, round_: int) -> list[int]:
        return [n for n in self.history.active(round_).tolist() if n not in self.walk.pair(round_)]

    def lowest(self, round_: int, score: Callable[[int, int], Number]) -> list[NodePair]:
        scores = {pair: score(*pair) for pair in self.pairs(round_)}
        least = min(scores.values())
        return [pair for pair, value in scores.items() if value == least]

    def pick_from(
        self,
        round_: int,
        table: MatrixPanel,
        screen: Screen,
        symbol: str,
        rule: str,
        mistakes: Iterable[Mistake],
    ) -> ChoiceQuestion:
        active, score = table.nodes.tolist(), partial(entry, table)
        names = [self.names[node] for node in active]
        how = f"Click a number in the table of {symbol}, or type two of these: {', '.join(names)}."
        ties, _ = self.history.ties(round_)
        rows = [[score(a, b) for b in active[at + 1 :]] for at, a in enumerate(active[:-1])]
        return ChoiceQuestion(
            name=f"round {round_ + 1}, pair",
            kind="pair",
            prompt=f"Which pair is joined? Click its number in the table of {symbol}.",
            screen=screen,
            group=round_,
            names=names,
            read=lambda answer: self.read_pair(round_, answer, how),
            right=ties,
            taken=self.walk.pair(round_),
            scores=[(pair, score(*pair)) for pair in combinations(active, 2)],
            wording=PICK_WORDING,
            say=self.walk.pair_name,
            rule=rule,
            pointer="The lowest number in each row is marked. Compare just those.",
            lit={
                OPERANDS: [min(row, key=lambda cell: float(cell.value)).key for row in rows],
                WORKED: [score(*pair).key for pair in ties],
            },
            mistakes=MistakesOnDemand(mistakes),
        )


def every_way(exercise: JoiningExercise, start: int = 0) -> Iterator[JoiningExercise]:
    """The exercise along each way through its ties, short of those that cannot matter."""
    history = exercise.history
    for round_ in range(start, history.rounds - 1):
        for pair in history.ties(round_)[0][1:]:
            yield from every_way(exercise.joining(round_, pair), round_ + 1)
    yield exercise
