"""From a first tree, each swap is tried, and taken if it makes the tree shorter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from typing import Literal, Self, cast

from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.data.wording import counted
from phylostep.methods.fitting.given import GivenDistances, check_taxa
from phylostep.methods.fitting.groups import Subtree
from phylostep.methods.fitting.walk import FittingWalk
from phylostep.methods.minimum_evolution.measured import MeasuredTree, Pairings
from phylostep.methods.minimum_evolution.search import (
    BALANCED,
    MOST_TAXA_FOR_A_POOR_START,
    NJ,
    POOR,
    EvolutionSettings,
    search,
)
from phylostep.stepping.method import Choices, Recipe, option_at
from phylostep.stepping.outline import Outline
from phylostep.stepping.panels import Mark, Option, TreePanel
from phylostep.stepping.step import Choice, Prose, Step, Tip
from phylostep.stepping.tables import Row, TablePanel
from phylostep.stepping.walk import Switch, Walk
from phylostep.trees.splits import tree_of_splits
from phylostep.trees.stepwise import KEEP, Stepwise, Swap
from phylostep.trees.topology import as_tree, count_of_trees

MOST_TAXA = 1_000
MOST_EXACT_TAXA = 12
MOST_TAXA_UNROOTED = 7
TREES_KEPT = 3
MOST_TAXA_MARKED = 10
GROUP_MARKS: tuple[Mark, ...] = ("chosen", "new", "notable")


@dataclass(frozen=True)
class SwapsTaken(Choices):
    swaps: tuple[tuple[int, int], ...] = ()
    """Each try, from 0, at which the user overruled the method, and the option taken."""


class EvolutionWalk(FittingWalk):
    title = "Minimum evolution"
    settings: EvolutionSettings

    def __init__(
        self, given: GivenDistances, settings: EvolutionSettings, begun: str, stepwise: Stepwise
    ) -> None:
        super().__init__(given)
        self.settings, self.begun, self.stepwise = settings, begun, stepwise
        self.is_balanced = settings.criterion == BALANCED
        self._measured = lru_cache(TREES_KEPT)(self._measure)

    @classmethod
    def start(cls, matrix: DistanceMatrix, settings: EvolutionSettings) -> Self:
        check_taxa(cls.title, len(matrix), MOST_TAXA)
        return cls(GivenDistances(matrix, MOST_EXACT_TAXA), settings, *search(matrix, settings))

    @property
    def tries(self) -> Sequence[Swap]:
        return cast(Sequence[Swap], self.stepwise.decisions)

    @cached_property
    def _swaps_before(self) -> list[int]:
        return [0, *accumulate(int(each.taken != KEEP) for each in self.tries)]

    def _measure(self, swaps: int) -> MeasuredTree:
        index = self._swaps_before.index(swaps)
        topology = self.tries[index - 1].after if index else self.stepwise.start
        return MeasuredTree(self.given, self.is_balanced, topology, str(swaps))

    def before(self, index: int) -> MeasuredTree:
        return self._measured(self._swaps_before[index])

    @property
    def last(self) -> MeasuredTree:
        return self.before(len(self.tries))

    @cached_property
    def tree(self) -> Tree:
        return self.last.tree

    @property
    def recipe(self) -> Recipe:
        taken = SwapsTaken(self.stepwise.forks)
        return Recipe("minimum_evolution", {"matrix": self.given.matrix}, self.settings, taken)

    @property
    def summary(self) -> str:
        length, swaps = float(self.last.length.value), counted(self._swaps_before[-1], "swap")
        return f"Length {length:.6g} ({self.settings.criterion}), after {swaps}."

    @property
    def switches(self) -> tuple[Switch, ...]:
        criterion, start = super().switches
        if self.given.taxa > MOST_TAXA_FOR_A_POOR_START:
            return (criterion,)
        return criterion, replace(start, value=self.begun)

    def same_place(self, before: Walk, position: int) -> int:
        """Another search has other tries, so only its ends correspond."""
        assert isinstance(before, EvolutionWalk)
        is_a_try = isinstance(before.name_at(position), tuple)
        return self.positions["first"] if is_a_try else super().same_place(before, position)

    def edit(self, key: str, value: float) -> Self:
        return self.start(self.given.edited(key, value), self.settings)

    def fork(self, index: int, option: int) -> Self:
        option_at(option_at(self.tries, index).scores, option)
        return type(self)(self.given, self.settings, self.begun, self.stepwise.fork(index, option))

    def with_choices(self, choices: SwapsTaken) -> Self:
        walk = self
        for index, option in choices.swaps:
            walk = walk.fork(index, option)
        return walk

    def choose(self, position: int, choice: Choice) -> Self:
        """`choice` is 0 to keep the tree, or the number of a swap."""
        match self.name_at(position):
            case ("try", int(index)):
                return self.fork(index, choice)
        raise InputError("There is nothing to choose here. Go to a step that tries both swaps.")

    def outline(self) -> Outline:
        steps: Outline = {"opening": self.opening, "first": self.first_tree}
        for index, swap in enumerate(self.tries):
            steps["try", index] = partial(self.try_swaps, index)
            if swap.taken != KEEP:
                steps["take", index] = partial(self.take, index)
        return steps | {"verdict": self.verdict, "tree": lambda: self.finished(self.last.panel())}

    @property
    def landmarks(self) -> Sequence[int]:
        """Each tree that the search stands at, and its end."""
        taken = (at for at, swap in enumerate(self.tries) if swap.taken != KEEP)
        names = ["first", *(("take", index) for index in taken), "verdict"]
        return [self.positions[name] for name in names]

    def shape_panel(self, tree: Tree, title: str = "", fresh: Sequence[int] = ()) -> TreePanel:
        is_small = self.given.taxa <= MOST_TAXA_UNROOTED
        layout: Literal["unrooted", "cladogram"] = "unrooted" if is_small else "cladogram"
        return TreePanel(tree, tree.drawn_labels, title, fresh=fresh, shape_only=layout)

    def _at(self, title: str, stage: str, prose: Prose, tree: MeasuredTree, *fresh: int) -> Step:
        distances = self.given.panel()
        panels = distances, tree.panel(fresh)
        return Step(title, stage, prose, panels, self.style, (tree.length,), distances=distances)

    def opening(self) -> Step:
        taxa, distances = self.given.taxa, self.given.panel()
        lengths = (
            "balanced: from means in which the two sides of every fork count alike"
            if self.is_balanced
            else "those of ordinary least squares"
        )
        trees = f"are {count_of_trees(taxa)} trees" if taxa > 3 else "is only one tree"
        said = (
            f"We seek the tree whose branches add up to the least, L. Their lengths are {lengths}."
            f" For {taxa:,} taxa there {trees}."
        )
        panels = (
            distances,
            self.shape_panel(tree_of_splits(frozenset(), self.names), "No groups yet"),
        )
        return Step("The question", "Start", (said,), panels, self.style, distances=distances)

    def first_tree(self) -> Step:
        first = self.before(0)
        said = {
            POOR: "We start badly on purpose, with each taxon put where it adds the most length.",
            NJ: "We start from the neighbor-joining tree, which is seldom far from the shortest.",
        }[self.begun]
        prose: Prose = (f"{said} The branches add up to ", first.length, ".")
        if any((length or 0) < 0 for length in first.tree.lengths):
            prose += (
                " A negative one, drawn dotted, is a sign of a poor fit, and counts as it is.",
            )
        prose += (Tip(" Point at a length to see where it comes from."),)
        return self._at("The first tree", "Start", prose, first)

    def pairings(self, index: int) -> Pairings:
        return Pairings(self.before(index), self.tries[index].branch, str(index))

    def option_panel(self, index: int, pairings: Pairings, option: int, title: str) -> TreePanel:
        """The tree that an option gives, with the branch in question pointed out."""
        tree = as_tree(self.tries[index].outcome(option), self.names)
        return self.shape_panel(tree, title, [_middle(tree, pairings, option)])

    def pairings_table(self, pairings: Pairings, with_means: bool = True) -> TablePanel:
        rows = [
            Row(
                f"swap {option}" if option else "now",
                [
                    *(pairings.means[option] if with_means else ()),
                    pairings.sums[option],
                    pairings.change(option) if option else "",
                ],
            )
            for option in range(3)
        ]
        means = ["one pair", "other pair"] if with_means else []
        return TablePanel(
            "How far apart the paired groups are", [*means, "sum", "change in L"], rows
        )

    def try_swaps(self, index: int) -> Step:
        swap, pairings = self.tries[index], self.pairings(index)
        first, second = pairings.change(1), pairings.change(2)
        why = "" if index else "A tree is shorter when it pairs groups that are close. "
        titles = ["Now", "Swap 1", "Swap 2"]
        titles[swap.taken] = f"✓ {titles[swap.taken]}"
        trees = (self.option_panel(index, pairings, *each) for each in enumerate(titles))
        prose = (
            f"{why}Across the thick branch, {pairings.mover.name} can trade places with"
            f" {pairings.partner(1).name}, which changes the length by ",
            first,
            f", or with {pairings.partner(2).name}, for ",
            second,
            f". {self._verdict(index)}",
        )
        lowest = [option for option in (1, 2) if swap.scores[option] == swap.scores.min()]
        marks: dict[str, Mark] = {
            pairings.change(option).key: "chosen" if option == swap.taken else "tied"
            for option in lowest
        }
        shown = swap.taken or 1 + int(swap.scores[1:].argmin())
        return Step(
            "Try both swaps",
            self._stage(index),
            prose,
            (self.pairings_table(pairings), *trees),
            self.style,
            (pairings.sums[shown], pairings.change(shown)),
            marks,
            _marks(pairings.mover, pairings.partner(1), pairings.partner(2)),
            tuple(Option(pairings.label(each), each) for each in range(3) if each != swap.taken),
            self.given.panel(),
        )

    def _stage(self, index: int) -> str:
        return f"Try {index + 1:,} of {len(self.tries):,}"

    def _verdict(self, index: int) -> str:
        swap = self.tries[index]
        which = f"swap {swap.taken}" if swap.taken else "to keep the tree"
        is_tied = (swap.scores == swap.score).sum() > 1
        if index in dict(self.stepwise.forks):
            is_worse = swap.score > swap.scores.min()
            return f"You chose {which}" + (", though it is not the best." if is_worse else ".")
        if swap.taken == KEEP:
            said = "Neither shortens the tree, so it stays."
            return f"{said} A change of 0 gives another tree that is as good." if is_tied else said
        if is_tied:
            return "Both shorten the tree alike, and we take the first."
        return f"We take {which}, which gives the shortest tree."

    def take(self, index: int) -> Step:
        pairings, taken, after = (
            self.pairings(index),
            self.tries[index].taken,
            self.before(index + 1),
        )
        mover, sister = pairings.mover, pairings.sisters[taken]
        # Its own worked line would point at the branches of a tree that is no longer on show.
        was, meaning = pairings.before.length.value, "the sum of the last tree's branches"
        before = Quantity(f"before:{index}", "L before", was, meaning=meaning)
        prose = (
            f"Now {mover.name} is next to {sister.name}. With the lengths fitted afresh, the tree"
            " has gone from ",
            before,
            " to ",
            after.length,
            ".",
        )
        fresh = _middle(after.tree, pairings, taken)
        step = self._at(pairings.label(taken), self._stage(index), prose, after, fresh)
        return replace(step, node_marks=_marks(mover))

    def verdict(self) -> Step:
        last = self.last
        prose: Prose = (
            "No swap at any branch improves on ",
            last.length,
            ", so the search stops. ",
        )
        if self.given.taxa <= 4:
            prose += ("There is no other tree to try, so it is the shortest.",)
        elif self._is_stuck():
            prose += (f'It is stuck: the start "{NJ}" leads to a shorter tree.',)
        else:
            prose += ("That is no proof: a shorter tree could lie several swaps away.",)
        return self._at("No swap helps", "Finish", prose, last)

    def _is_stuck(self) -> bool:
        if self.begun == NJ and not self.stepwise.forks:
            return False
        _, other = search(self.given.matrix, replace(self.settings, start=NJ))
        ours, theirs = self.stepwise.best.score, other.best.score
        return theirs < ours and not math.isclose(ours, theirs)


def _marks(*groups: Subtree) -> dict[int, Mark]:
    marked = zip(groups, GROUP_MARKS, strict=False)
    small = ((group.taxa, mark) for group, mark in marked if len(group.taxa) <= MOST_TAXA_MARKED)
    return {taxon: mark for taxa, mark in small for taxon in taxa.tolist()}


def _middle(tree: Tree, pairings: Pairings, option: int) -> int:
    """The branch between the two pairs, in the tree that an option gives."""
    pair, other = (
        sum(1 << taxon for group in pair for taxon in group.taxa.tolist())
        for pair in pairings.pairs[option]
    )
    return next(node for node, split in tree.splits().items() if split in (pair, other))
