"""What the lessons of all joining methods share: rounds, the distance table, ties and forks."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

from phylostep.calculation.expression import Quantity, Term
from phylostep.calculation.memory import remembered
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.names import match_names
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.methods.joining.history import History
from phylostep.methods.joining.rounds import RoundTables
from phylostep.stepping.ending import finished_tree
from phylostep.stepping.method import Choices, Recipe, option_at
from phylostep.stepping.panels import Margin, Mark, MatrixPanel, Option, Panel, TreePanel
from phylostep.stepping.settings import Settings
from phylostep.stepping.step import Choice, Prose, Step
from phylostep.stepping.walk import Walk
from phylostep.trees.names import new_node_names

MOST_TAXA_SHOWN_WHOLE = 25
MOST_TAXA_SENT_AHEAD = 14
MOST_OPTIONS = 3
Triangle = tuple[Term, Term, Term]


@dataclass(frozen=True)
class Joins(Choices):
    joins: tuple[tuple[int, str, str], ...] = ()
    """The rounds, from 0, in which the user overruled the method, each with the pair's names."""


@dataclass(eq=False, repr=False)
class JoiningWalk(Walk):
    """An opening step, the same few steps for each round, and some closing steps."""

    history: History
    settings: Settings = Walk.settings

    distance_symbol = "d"

    def __post_init__(self) -> None:
        history, labels = self.history, self.history.matrix.labels
        self.style, self.notes = history.style, history.matrix.notes
        self.names = [*labels, *new_node_names(labels, history.rounds)]

    @abstractmethod
    def opening(self) -> Step: ...

    @property
    @abstractmethod
    def round_steps(self) -> Sequence[Callable[[int], Step]]:
        """Each takes the round's number. The last must be the one that makes the new matrix."""

    @property
    @abstractmethod
    def closing_steps(self) -> Sequence[Callable[[], Step]]: ...

    @cached_property
    def tree(self) -> Tree:
        return self.history.tree()

    @abstractmethod
    def branch(self, node: int) -> Quantity:
        """The length of the branch above a node."""

    @abstractmethod
    def new_distance(self, round_: int, other: int) -> Term:
        """From the node that a round makes to another."""

    @property
    def recipe(self) -> Recipe:
        history = self.history
        return Recipe(history.rule.name, {"matrix": history.matrix}, self.settings, self.joins)

    @property
    def joins(self) -> Joins:
        overruled = (
            (round_, self.names[join.left], self.names[join.right])
            for round_, join in enumerate(self.history.joins)
            if (join.left, join.right) != join.lowest
        )
        return Joins(tuple(overruled))

    def with_choices(self, choices: Joins) -> Self:
        walk = self
        for round_, *pair in choices.joins:
            walk = walk.choose(option_at(walk.landmarks, round_), pair)
        return walk

    @abstractmethod
    def round_tables(self, round_: int) -> RoundTables:
        """If two nodes are left at the end, one more round has just the edge between them."""

    @property
    @abstractmethod
    def formulas(self) -> Mapping[str, str]:
        """By what each gives. Nodes i and j are the pair, k is their parent and m is any other."""

    def workbook(self) -> bytes:
        from phylostep.methods.joining.workbook import rounds_xlsx

        notes = [*self.notes, "", *self.formulas.values()]
        return rounds_xlsx(self.title, notes, self.history, self.names, self.round_tables)

    def ending(self) -> Step:
        last = self.distance_panel(self.history.rounds)
        return replace(finished_tree(self.tree_panel(None), self.style), distances=last)

    def __len__(self) -> int:
        return 1 + self.history.rounds * len(self.round_steps) + len(self.closing_steps)

    def explain(self, position: int) -> Step:
        if position == 0:
            return self.opening()
        round_, phase = divmod(position - 1, len(self.round_steps))
        if round_ < self.history.rounds:
            return self.round_steps[phase](round_)
        return self.closing_steps[position - len(self)]()

    @property
    def landmarks(self) -> range:
        return range(1, len(self) - len(self.closing_steps) + 1, len(self.round_steps))

    @property
    def is_small(self) -> bool:
        return self.history.taxa <= MOST_TAXA_SENT_AHEAD

    @property
    def trees(self) -> Sequence[Tree]:
        return (self.tree,)

    def choose(self, position: int, choice: Choice) -> Self:
        """`choice` is the names of two nodes of the matrix that is current at the position."""
        round_ = position // len(self.round_steps)
        if round_ >= self.history.rounds:
            raise InputError("No pair is left to pick at this step. Go back to a round first.")
        active = self.history.active(round_).tolist()
        first, second = (str(name) for name in choice)
        if first == second:
            raise InputError(f'"{first}" cannot be joined to itself. Choose two different nodes.')
        # Nodes that are gone count too, or their names could pass for parts of others.
        (a, b), notes = match_names([first, second], self.names, "This run", "node")
        for node in (a, b):
            if node not in active:
                raise InputError(
                    f'Round {round_ + 1} has no node "{self.names[node]}". '
                    f"Choose two of {listed(self.names_of(active), most=12)}."
                )
        fork = self.joining(round_, (a, b))
        fork.notes += notes
        return fork

    def joining(self, round_: int, pair: tuple[int, int]) -> Self:
        """The walk that goes on from this pair, be it among the lowest or not."""
        old = self.history
        return replace(self, history=History(old.matrix, old.rule, old.joins[:round_], pair))

    def on(self, matrix: DistanceMatrix) -> Self:
        return replace(self, history=History(matrix, self.history.rule))

    def edit(self, key: str, value: float) -> Self:
        _, a, b = key.split(":")
        return self.on(self.history.matrix.changed(int(a), int(b), value))

    def pair(self, round_: int) -> tuple[int, int]:
        join = self.history.joins[round_]
        return join.left, join.right

    def sibling(self, round_: int, node: int) -> int:
        left, right = self.pair(round_)
        return right if node == left else left

    def triangle(self, between: Callable[[int, int], Term], round_: int, m: int) -> Triangle:
        """For the round's pair i, j: the entries (i,m), (j,m) and (i,j) that make a new one."""
        i, j = self.pair(round_)
        return between(i, m), between(j, m), between(i, j)

    def names_of(self, nodes: Iterable[int]) -> list[str]:
        return [self.names[node] for node in nodes]

    def pair_name(self, pair: Iterable[int]) -> str:
        return "–".join(self.names_of(pair))

    def named(self, symbol: str, *nodes: int) -> str:
        return f"{symbol}({','.join(self.names_of(nodes))})"

    @remembered
    def distance(self, a: int, b: int) -> Quantity:
        history = self.history
        a, b = sorted((a, b), key=history.places.__getitem__)
        key, name = f"d:{a}:{b}", self.named(self.distance_symbol, a, b)
        if a == b:
            return Quantity(key, name, 0, meaning="a node is no distance from itself", nodes=(a,))
        value = history.entry(a, b)
        if max(a, b) < history.taxa:
            editable = history.matrix.is_editable
            return Quantity(key, name, value, None, "given in the input", (a, b), editable=editable)
        round_ = max(a, b) - history.taxa
        derive = partial(self.new_distance, round_, min(a, b))
        return Quantity(key, name, value, derive, f"from round {round_ + 1:,}", (a, b))

    def distance_panel(
        self,
        round_: int,
        focus: tuple[int, ...] = (),
        margins: tuple[Margin, ...] = (),
        title: str = "Distances",
        pickable: bool = False,
    ) -> MatrixPanel:
        """The matrix at the start of a round."""
        if not focus and round_ < self.history.rounds:
            focus = self.pair(round_)
        return MatrixPanel(
            title,
            self.distance_symbol,
            self.history.active(round_),
            self.names,
            self.distance,
            self.history.block,
            margins,
            windowed=self.history.taxa > MOST_TAXA_SHOWN_WHOLE,
            focus=focus,
            pickable=pickable,
        )

    def tree_panel(self, round_: int | None, fresh: Sequence[int] = ()) -> TreePanel:
        """The tree at the start of a round, or with None the whole of it."""
        loose = () if round_ is None else self.history.active(round_).tolist()
        names = self.names + [""] * (len(self.tree.parents) - len(self.names))
        return TreePanel(self.tree, names, loose=loose, fresh=fresh, branch=self.branch)

    @remembered
    def identical_taxa_remark(self) -> str:
        for a, row in enumerate(self.history.matrix.values):
            if not row[a + 1 :].all():
                b = a + 1 + int((row[a + 1 :] == 0).argmax())
                return (
                    f" {self.names[a]} and {self.names[b]} are 0 apart: these data cannot tell them"
                    " from each other, so expect branches of length 0."
                )
        return ""

    def round_step(
        self, round_: int, title: str, prose: Prose, panels: tuple[Any, ...], *featured: Quantity
    ) -> Step:
        """The first of `panels` is the round's distances. After the last round comes the finish."""
        rounds = self.history.rounds
        stage = f"Round {round_ + 1:,} of {rounds:,}" if round_ < rounds else "Finish"
        return Step(title, stage, prose, panels, self.style, featured, distances=panels[0])

    def joining_step(
        self, round_: int, title: str, prose: Prose, panels: tuple[Any, ...], *featured: Quantity
    ) -> Step:
        """A `round_step` that points out the pair and their new parent."""
        (left, right), new = self.pair(round_), self.history.taxa + round_
        step = self.round_step(round_, title, prose, panels, *featured)
        return replace(step, node_marks={left: "chosen", right: "chosen", new: "new"})

    def picking(
        self,
        round_: int,
        panels: tuple[Panel, ...],
        symbol: str,
        score: Callable[[int, int], Quantity],
        about_ties: Callable[[list[tuple[int, int]]], str],
    ) -> Step:
        """The step that picks the pair with the lowest `score`."""
        chosen = self.pair(round_)
        ties, complete = self.history.ties(round_)
        name, value = self.pair_name(chosen), score(*chosen)
        prose: Prose
        if chosen not in ties:
            prose = (
                f"You chose {name}, whose {symbol} is ",
                value,
                f". The method itself would join {self.pair_name(ties[0])}, which is lower at ",
                score(*ties[0]),
                ". Step on to see what your choice does to the tree.",
            )
        elif len(ties) == 1:
            prose = (f"{name} has the lowest {symbol}, ", value, ", so this is the pair to join.")
        else:
            names = [self.pair_name(pair) for pair in ties]
            which = listed(names, most=4) if complete else f"At least {len(ties):,} pairs"
            why = "the first in reading order" if chosen == ties[0] else "as you chose"
            prose = (
                f"{which} tie for the lowest {symbol}, ",
                value,
                f". We join {name}, {why}. {about_ties(ties)}",
            )
        others = [pair for pair in ties if pair != chosen]
        marks: dict[str, Mark] = {score(*pair).key: "tied" for pair in others[:300]}
        return replace(
            self.round_step(round_, "Pick the pair", prose, panels, value),
            marks=marks | {value.key: "chosen"},
            node_marks=dict.fromkeys(chosen, "chosen"),
            options=tuple(
                Option(f"Join {self.pair_name(pair)} instead", self.names_of(pair))
                for pair in others[:MOST_OPTIONS]
            ),
            distances=self.distance_panel(round_),
        )

    def new_matrix(self, round_: int, prose: Prose, margins: tuple[Margin, ...] = ()) -> Step:
        """The step that sets the next round's matrix beside the one it is computed from."""
        pair, new = self.pair(round_), self.history.taxa + round_
        examples = self.history.others(round_)[:1].tolist()
        before = self.distance_panel(round_, (*pair, *examples), margins)
        after = self.distance_panel(round_ + 1, (new, *examples), title="New distances")
        panels = before, after, self.tree_panel(round_ + 1)
        featured = [self.distance(new, other) for other in examples]
        step = self.joining_step(round_, "New matrix", prose, panels, *featured)
        return replace(step, distances=after)
