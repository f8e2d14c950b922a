"""Two trees of the same taxa, compared by their splits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from phylostep.calculation.expression import Quantity, Term
from phylostep.data.errors import InputError
from phylostep.data.names import fitting, match_names
from phylostep.data.tree import Tree
from phylostep.data.wording import counted, listed_in_quotes
from phylostep.methods.compare.spans import Span, SplitSpans
from phylostep.stepping.method import Choices, Recipe
from phylostep.stepping.panels import Panel
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.walk import Walk
from phylostep.trees.rerooting import centred
from phylostep.trees.showing import group_name, panel_of, style_of

MOST_TAXA_SENT_AHEAD = 30
MOST_NAMES_LISTED = 10_000_000
UNTITLED = "First tree", "Second tree"


def robinson_foulds(only_in_first: Term, only_in_second: Term) -> Term:
    return only_in_first + only_in_second


def _in_order_of(first: Tree, second: Tree) -> Tree:
    """`second`, with its tips named and numbered as in `first`."""
    for which, tree in (("first", first), ("second", second)):
        if len(set(tree.labels)) < len(tree.labels):
            raise InputError(f"Two tips of the {which} tree share a name. Give each its own.")
    try:
        places, notes = match_names(second.labels, first.labels, "The first tree", "tip")
    except InputError:
        for which, has, lacks in (("first", first, second), ("second", second, first)):
            fits = fitting(has.labels, lacks.labels)
            _refuse_any(which, [name for name in fits if not fits[name]])
        raise
    matched = set(places)
    _refuse_any("first", [name for tip, name in enumerate(first.labels) if tip not in matched])
    labels = tuple(first.labels[place] for place in places)
    return replace(second, labels=labels, notes=second.notes + notes).with_tips(first.labels)


def _refuse_any(which: str, extra: Sequence[str]) -> None:
    if extra:
        raise InputError(
            f"Only the {which} tree has {listed_in_quotes(sorted(extra))}. Trees can be compared"
            " only if they have the same taxa."
        )


@dataclass(frozen=True)
class Captions(Choices):
    """What the runs that made the trees say of them, which the trees alone do not keep."""

    titles: tuple[str, str] = ("", "")
    notes: tuple[str, ...] = ()

    only_for_show = ("titles", "notes")


class TreeComparisonWalk(Walk):
    """The whole picture, and then each split that only one tree has."""

    title = "Two trees"

    def __init__(self, first: Tree, second: Tree, titles: tuple[str, str]) -> None:
        self.given = first, second
        second = _in_order_of(first, second)
        self.pair = centred(first), centred(second)
        same = titles[0] == titles[1]
        self.titles = UNTITLED if same or not all(titles) else titles
        self.names = ("the first tree", "the second tree") if self.titles == UNTITLED else titles
        self.notes = tuple(dict.fromkeys(first.notes + second.notes))
        self.style = style_of(*self.pair)
        self.splits = ours, theirs = SplitSpans(self.pair[0]), SplitSpans(self.pair[1])
        self.only = ours.lacking_in(theirs), theirs.lacking_in(ours)
        self.shared = len(ours.branches) - len(self.only[0])
        counts = [
            Quantity(f"only:{side}", f"only in {name}", len(self.only[side]), meaning="splits")
            for side, name in enumerate(self.names)
        ]
        self.distance = Quantity.worked("rf", "Robinson-Foulds distance", robinson_foulds(*counts))

    @property
    def recipe(self) -> Recipe:
        inputs = {"tree": self.given[0], "second tree": self.given[1]}
        return Recipe("compare", inputs, choices=Captions(self.titles, self.notes))

    @property
    def summary(self) -> str:
        return f"The Robinson-Foulds distance is {self.distance.value}."

    def with_choices(self, choices: Captions) -> Self:
        walk = type(self)(*self.given, choices.titles)
        walk.notes = choices.notes
        return walk

    def __len__(self) -> int:
        return 1 + sum(map(len, self.only))

    @property
    def landmarks(self) -> Sequence[int]:
        return [1, 1 + len(self.only[0])] if len(self) > 1 else []

    @property
    def is_small(self) -> bool:
        return len(self.pair[0].labels) <= MOST_TAXA_SENT_AHEAD

    @property
    def trees(self) -> Sequence[Tree]:
        return self.pair

    @property
    def tree_titles(self) -> Sequence[str]:
        return self.titles

    def names_only_in(self, side: int) -> list[frozenset[str]]:
        """Each split that only one tree has, as the names on its smaller side."""
        labels, spans = self.pair[side].labels, self.only[side]
        sizes = (stop - start for start, stop in spans)
        if sum(min(size, len(labels) - size) for size in sizes) > MOST_NAMES_LISTED:
            raise InputError(
                f"Listing these {len(spans):,} splits would take over {MOST_NAMES_LISTED:,} names."
                " Step through the comparison to see them one by one."
            )
        sides = map(self.splits[side].smaller_side, spans)
        return [frozenset(labels[tip] for tip in tips) for tips in sides]

    def _branches(self, side: int, spans: Sequence[Span]) -> list[int]:
        return sorted(node for span in spans for node in self.splits[side].branches[span])

    def _panels(self, marked: Sequence[Sequence[Span]]) -> tuple[Panel, ...]:
        return tuple(
            panel_of(self.pair[side], self.titles[side], self._branches(side, spans))
            for side, spans in enumerate(marked)
        )

    def explain(self, position: int) -> Step:
        if position == 0:
            return self._overview()
        side, other = (0, 1) if position <= len(self.only[0]) else (1, 0)
        split = self.only[side][position - self.landmarks[side]]
        tips = self.splits[side].smaller_side(split)
        sentence = (
            f"The thick branch parts {group_name(tips, self.pair[0])} from the rest. It is in"
            f" {self.names[side]}, and no branch in {self.names[other]} does the same."
        )
        return Step(
            f"Only in {self.names[side]}",
            f"Split {position:,} of {len(self) - 1:,}",
            (sentence,),
            self._panels(([], [split]) if side else ([split], [])),
            self.style,
            featured=(self.distance,),
            node_marks=dict.fromkeys(tips, "chosen"),
        )

    def _overview(self) -> Step:
        prose: Prose = ("Cutting an inner branch splits the taxa in two. ",)
        if len(self) == 1:
            prose += ("These trees have just the same splits, so they have the same shape.",)
        else:
            prose += (
                f"The trees agree on {counted(self.shared, 'split')}. The thick branches are the ",
                self.distance,
                " that only one of them has. Step on to see each.",
            )
        if empty := sum(
            tree.lengths[node] == 0
            for side, tree in enumerate(self.pair)
            for node in self._branches(side, self.only[side])
        ):
            prose += (f" Of those, {empty:,} have length 0, and so say nothing about the taxa.",)
        if any(tree.rooted for tree in self.pair):
            prose += (" Where a root lies makes no difference to this.",)
        return Step(
            "Where they differ" if any(self.only) else "The same shape",
            "Start",
            prose,
            self._panels(self.only),
            self.style,
            featured=(self.distance,),
        )
