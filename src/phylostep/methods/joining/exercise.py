"""What the exercises on joining methods share: a round on the sheet, the pick, and the tree."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations
from typing import Any, ClassVar, Self

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.exact import Number
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import NO_PARENT
from phylostep.methods.joining.rounds import RoundTables, entry
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.stepping.panels import Mark, MatrixPanel, TreePanel
from phylostep.stepping.step import Choice, Step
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
    so_many_names,
)
from phylostep.teaching.sheet import (
    Blank,
    Given,
    Merge,
    Merges,
    Part,
    Picture,
    Section,
    Sentence,
    SheetCell,
    SheetTable,
    Slot,
    TreeToDraw,
)
from phylostep.teaching.sheet_parts import matrix_table, square
from phylostep.teaching.ties import QuizAnswers, agreed

NodePair = tuple[int, int]
NumbersByNodes = Mapping[tuple[int, ...], Quantity]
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


class JoiningExercise(Exercise):
    """A question's group is its round."""

    walk: JoiningWalk
    repeats_data = True
    prompts: ClassVar[Mapping[str, str]]
    """For each kind of number."""

    def __init__(self, walk: Any, earlier: Sequence[Section] = ()) -> None:
        """`earlier` has the first rounds' sections, if they are made already."""
        self.walk, self.history, self.names, self.earlier = walk, walk.history, walk.names, earlier

    @abstractmethod
    def stand_in(self, node: int) -> Number:
        """A length at which to draw a node that has no parent yet, known from the start."""

    @abstractmethod
    def own_numbers(self, round_: int) -> Iterable[Number]:
        """What the method works out in a round, besides branches and new distances."""

    @abstractmethod
    def step_for(self, round_: int, kind: str) -> Step:
        """The lesson's step that works out this kind of answer."""

    @abstractmethod
    def mistakes(self, round_: int, kind: str, *nodes: int) -> Iterator[Mistake]:
        """In the answer that is about these nodes, besides the new one."""

    @abstractmethod
    def before_the_pick(self, round_: int, plan: RoundTables) -> list[SheetTable]:
        """The last is the table that the pair is picked from."""

    @property
    @abstractmethod
    def about_picking(self) -> tuple[str, str, str]:
        """What the table of scores holds, which pair is wanted, and the rule as a hint."""

    def after_the_pick(self, round_: int) -> Iterator[Sentence]:
        """All that comes before the new distances."""
        first, second = self.branches(round_)
        yield Sentence(["with branches", first, "and", second], "Branch lengths")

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
            others = history.others(round_).tolist()
            lineups += [[*self.walk.pair(round_), *others], history.active(round_ + 1).tolist()]
            distances = [place(round_, "distance", at) for at, _ in enumerate(others, 1)]
            rounds.append(Merge(place(round_, "pair") if others else "", distances))
        given = [list(map(self.walk.style.text, row)) for row in history.numbers.tolist()]
        return Merges(self.names, given, rounds, lineups)

    def slot(self, lineup: int, node: int) -> Slot:
        return Slot(lineup, self.merges.lineups[lineup].index(node))

    def table(
        self,
        round_: int,
        caption: str,
        symbol: str,
        cell: Callable[[int, int], SheetCell],
        margins: Mapping[str, Sequence[Blank]],
    ) -> SheetTable:
        """`cell` takes two nodes, and `margins` are further columns by their symbols."""
        nodes = self.merges.lineups[2 * round_]
        slots = [self.slot(2 * round_, node) for node in nodes]
        top, *rows = square(symbol, slots, lambda a, b: cell(nodes[a], nodes[b]))
        rows = [[*row, *(each[at] for each in margins.values())] for at, row in enumerate(rows)]
        has_long_names = max(map(len, self.names)) > LONGEST_SHORT_NAME
        is_roomy = has_long_names and len(nodes) <= MOST_TAXA_WITH_ROOM
        return SheetTable(caption, [[*top, *margins], *rows], is_roomy=is_roomy)

    def distances(
        self, round_: int, caption: str, margins: Mapping[str, Sequence[Blank]]
    ) -> SheetTable:
        def cell(a: int, b: int) -> Given:
            between = self.slot(2 * round_, a), self.slot(2 * round_, b)
            return Given(self.walk.distance(a, b), between)

        return self.table(round_, caption, self.walk.distance_symbol, cell, margins)

    def _further_table(self, round_: int, panel: MatrixPanel) -> SheetTable:
        def cell(a: int, b: int) -> SheetCell:
            number = entry(panel, a, b).written(self.walk.style)
            return Blank(number) if round_ and a != b else Given(number)

        return self.table(round_, f"{panel.title} {panel.symbol}", panel.symbol, cell, {})

    def blanks(self, round_: int, kind: str, symbol: str, numbers: NumbersByNodes) -> list[Blank]:
        """For all of a round's numbers of one kind, given by the nodes that their names have."""
        new, blanks = self.history.taxa + round_, []
        about = {"new": self.names[new], "pair": self.walk.pair_name(self.walk.pair(round_))}
        for at, (nodes, quantity) in enumerate(numbers.items(), 1):
            old = [node for node in nodes if node != new]
            name = self.walk.pair_name(old or nodes)
            question = NumberQuestion(
                name=f"round {round_ + 1}, {kind}, {name}",
                kind=kind,
                prompt=self.prompts[kind].format(number=quantity.name, name=name, **about),
                group=round_,
                quantity=quantity,
                style=self.walk.style,
                advice=self.advice(kind),
                mistakes=MistakesOnDemand(self.mistakes(round_, kind, *old)),
            )
            lineup = 2 * round_ + 1 if new in nodes else 2 * round_
            first, *rest = (self.names[n] if n == new else self.slot(lineup, n) for n in nodes)
            label = (f"{symbol}(", first, *([",", *rest] if rest else []), ")")
            blanks.append(Blank.of(question, label, place(round_, kind, at)))
        return blanks

    def branches(self, round_: int, symbol: str = "") -> list[Blank]:
        new = self.history.taxa + round_
        lengths: NumbersByNodes = {(n, new): self.walk.branch(n) for n in self.walk.pair(round_)}
        return self.blanks(round_, "branch", symbol or self.walk.distance_symbol, lengths)

    def _round(self, round_: int) -> Iterator[Part]:
        walk, new = self.walk, self.history.taxa + round_
        plan, others = walk.round_tables(round_), self.history.others(round_).tolist()
        *before, scores = self.before_the_pick(round_, plan)
        ties = self.history.ties(round_)[0]
        marks: dict[str, Mark] = {entry(plan.scores, *pair).key: "tied" for pair in ties}
        marks[entry(plan.scores, *walk.pair(round_)).key] = "chosen"
        yield from (*before, replace(scores, marks=marks))
        yield from (self._further_table(round_, panel) for panel in plan.tables[1:])
        last = Sentence([f"Join them as {self.names[new]},"], "The last two")
        yield self._pick(round_, plan.scores, ties) if others else last
        yield from self.after_the_pick(round_)
        if plan.weight:
            weight = plan.weight.number
            yield Sentence([f"The first has the weight {weight.name} =", Blank(weight)])
        distances: NumbersByNodes = {(new, other): walk.distance(new, other) for other in others}
        blanks = self.blanks(round_, "distance", walk.distance_symbol, distances)
        yield Sentence(blanks, "New distances")
        for panel in plan.tables[1:]:
            yield Sentence([Blank(entry(panel, new, other)) for other in others], panel.title)

    def ask(self) -> Iterator[Section]:
        yield from self.earlier
        for round_ in range(len(self.earlier), self.history.rounds):
            yield Section(f"Round {round_ + 1}", list(self._round(round_)))
        yield Section("Finish", list(self.last_parts()), explained=())

    def form_likeness(self) -> Hashable:
        if self.history.rule.tables > 1:
            return None
        return type(self), self.title, self.task, *self.notes, *self.names, *self.formulas.values()

    def versions(self) -> Iterator[Self]:
        """With the numbers that the sheet shows, and then with the data in full if those differ."""
        matrix, shown = self.history.matrix, self.merges.given
        rows = [[float(Fraction(text.replace("−", "-"))) for text in row] for row in shown]
        if rows != matrix.values.tolist():
            rounded = DistanceMatrix(matrix.labels, np.array(rows), matrix.notes)
            yield type(self)(self.walk.on(rounded))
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
            yield from (self.history.entry(new, other) for other in self.history.others(round_))
        yield from (length or 0 for length in self.walk.tree.lengths[:-1])

    def advice(self, kind: str) -> str:
        return ""

    def after(self, question: Question, choice: Choice) -> Self:
        round_ = int(str(question.group))
        if question.kind != "pair" or choice == self.walk.pair(round_):
            return self
        return type(self)(self.walk.joining(round_, choice), self.sections[:round_])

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
        tree = replace(walk.tree, parents=(*parents, NO_PARENT), lengths=(*lengths, None))
        return replace(
            walk.tree_panel(joins, walk.pair(joins - 1) if joins else ()),
            tree=tree,
            names=[*self.names[:top], ""],
            unknown=[*loose, *unknown],
            layout=None if tree.rooted else "unrooted",
        )

    def screen(self, question: Question, hints: int) -> Step:
        round_, kind = int(str(question.group)), question.kind
        step = self.step_for(round_, kind)
        is_joined = kind in ("branch", "distance") and round_ < self.history.rounds
        # Where a clock gives the new node's height, that is known before its branches are.
        is_open = is_joined and kind == "branch" and not self.walk.tree.rooted
        unknown = self.walk.pair(round_) if is_open else ()
        tree = self.tree_so_far(round_ + 1 if is_joined else round_, unknown)
        node_marks = {} if kind == "pair" else step.node_marks
        return replace(step, panels=(*step.panels[:-1], tree), marks={}, node_marks=node_marks)

    def pairs(self, round_: int) -> list[NodePair]:
        return list(combinations(self.history.active(round_).tolist(), 2))

    def lowest(self, round_: int, score: Callable[[int, int], Number]) -> list[NodePair]:
        scores = {pair: score(*pair) for pair in self.pairs(round_)}
        least = min(scores.values())
        return [pair for pair, value in scores.items() if value == least]

    def _pick(self, round_: int, table: MatrixPanel, ties: list[NodePair]) -> Sentence:
        symbol, wanted, rule = self.about_picking
        active, score = table.nodes.tolist(), partial(entry, table)
        names = self.walk.names_of(active)
        how = f"Click a number in the table of {symbol}, or type two of these: {', '.join(names)}."
        rows = [[score(a, b) for b in active[at + 1 :]] for at, a in enumerate(active[:-1])]
        question = ChoiceQuestion(
            name=f"round {round_ + 1}, pair",
            kind="pair",
            prompt=f"Which pair is joined? Click its number in the table of {symbol}.",
            group=round_,
            names=names,
            read=lambda answer: tuple(active[at] for at in so_many_names(answer, 2, names, how)),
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
            mistakes=MistakesOnDemand(self.mistakes(round_, "pair")),
        )
        i, j = (Blank.for_name(self.names[node]) for node in question.followed)
        among = [self.slot(2 * round_, node) for node in active]
        i = i._replace(question=question, place=place(round_, "pair"), among=among)
        new = self.names[self.history.taxa + round_]
        first = f"Join {wanted}. In the formulas they are i and j, and {new} is k. {ANY_TIE}"
        note = ANY_TIE if round_ else first
        return Sentence(["Join", i, "and", j, f"as {new},"], f"The two to join as {new}", note)


def every_way(exercise: JoiningExercise, start: int = 0) -> Iterator[JoiningExercise]:
    """The exercise along each way through its ties, short of those that cannot matter."""
    history = exercise.history
    for round_ in range(start, history.rounds - 1):
        for pair in history.ties(round_)[0][1:]:
            yield from every_way(type(exercise)(exercise.walk.joining(round_, pair)), round_ + 1)
    yield exercise
