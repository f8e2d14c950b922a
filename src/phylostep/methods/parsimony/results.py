"""The end of a search: the equally good trees, each with its ancestors, and their consensus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.data.progress import tracked
from phylostep.data.tree import Tree
from phylostep.data.wording import counted
from phylostep.methods.fitch.engine import reconstruct
from phylostep.methods.parsimony.search import Search
from phylostep.methods.scoring.ancestry import Ancestry, node_names
from phylostep.methods.scoring.columns import WHOLE_NUMBERS
from phylostep.stepping.ending import finished_tree
from phylostep.stepping.step import Prose, Step
from phylostep.trees.plateau import strict_consensus
from phylostep.trees.showing import shape_panel
from phylostep.trees.splits import branches_not_in, tree_of_splits
from phylostep.trees.topology import as_tree

MOST_SIDE_BY_SIDE = 3


def _inner_branches(tree: Tree) -> range:
    return range(len(tree.labels), tree.root)


@dataclass(frozen=True)
class _MadeWhenAsked(Sequence[Tree]):
    """Measuring a hundred large trees takes seconds, and showing a run needs only the first few."""

    length: int
    tree: Callable[[int], Tree]

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, place: Any) -> Any:
        places = range(self.length)[place]
        return list(map(self.tree, places)) if isinstance(places, range) else self.tree(places)


class Results:
    def __init__(self, search: Search, units: str) -> None:
        self.search, self.best, self.units = search, search.best, units
        self.alignment, self.collapse = search.patterns.alignment, search.settings.collapse
        self.count = len(self.best.topologies)
        # Only one is kept, since each is larger than the alignment.
        self.ancestry = lru_cache(maxsize=1)(self._ancestry)

    def _ancestry(self, index: int) -> Ancestry:
        tree = as_tree(self.best.topologies[index], self.alignment.labels)
        traced, names = reconstruct(tree, self.search.patterns), node_names(tree, self.alignment)
        found = Ancestry(traced, traced.measured_tree(), names, self.units, f"best:{index}:")
        return found.without_empty_branches() if self.collapse else found

    @cached_property
    def _distinct(self) -> dict[int, Tree]:
        """Collapsing can make trees the same; the first of each kind stands for it."""
        kinds: dict[frozenset[int], tuple[int, Tree]] = {}
        for index in tracked("Measuring trees", range(self.count)):
            tree = self.ancestry(index).tree
            kinds.setdefault(frozenset(tree.splits().values()), (index, tree))
        return dict(kinds.values())

    @cached_property
    def trees(self) -> Sequence[Tree]:
        if self.collapse:
            return list(self._distinct.values())
        return _MadeWhenAsked(self.count, cache(lambda index: self.ancestry(index).tree))

    def ancestry_of_tree(self, place: int) -> Ancestry:
        """`place` is in `trees`."""
        indices = list(self._distinct) if self.collapse else range(self.count)
        if not -len(indices) <= place < len(indices):
            raise InputError(
                f"There is no tree {place}. Use a number from 0 to {len(indices) - 1}."
            )
        return self.ancestry(indices[place])

    @cached_property
    def consensus(self) -> Tree:
        shared = strict_consensus(self.best, self.search.stepwise.scorer_of)
        return tree_of_splits(shared, self.alignment.labels)

    @property
    def steps(self) -> list[Callable[[], Step]]:
        each: list[Callable[[], Step]] = [partial(self.one_tree, at) for at in range(self.count)]
        has_ties = self.count > 1 or self.best.capped
        return [self.overview, *each, self.agreement] if has_ties else [*each, self.ending]

    def ending(self) -> Step:
        ancestry = self.ancestry(0)
        step = finished_tree(ancestry.panels()[1], WHOLE_NUMBERS)
        return replace(
            step, prose=(step.prose[0], " Its branches add up to ", ancestry.score(), ".")
        )

    def overview(self) -> Step:
        shown = range(min(self.count, MOST_SIDE_BY_SIDE))
        panels = []
        for index in shown:
            tree = self.ancestry(index).tree
            differing = branches_not_in(tree, self.consensus)
            shape = replace(tree, lengths=(None,) * len(tree.lengths))
            panels.append(shape_panel(shape, f"Tree {index + 1}", differing))
        score = Quantity("best", "score", self.best.score, meaning="the lowest that was found")
        found = counted(self.count, "tree shares", "trees share")
        after = ", and parsimony cannot choose among them."
        if self.best.capped:
            found, after = f"More than {found}", f"{after} We keep {self.count:,}."
        if len(shown) < self.count:
            after += f" Here are the first {len(shown)}."
        after += " The highlighted branches are those that not all of them have."
        prose = (f"{found} this search’s best score, ", score, after)
        return Step("Equally good trees", "Result", prose, tuple(panels), WHOLE_NUMBERS)

    def one_tree(self, index: int) -> Step:
        ancestry = self.ancestry(index)
        tree, score = ancestry.tree, ancestry.score()
        weighted = " times their weights" if self.alignment.n_weighted else ""
        said = f"{ancestry.about_highlights}, and each branch is as long as its {self.units}"
        prose: Prose = (f"{said}{weighted}. They add up to ", score, ".")
        removed = max(0, len(tree.labels) - 3) - len(_inner_branches(tree))
        empty = sum(tree.lengths[node] == 0 for node in _inner_branches(tree))
        which = counted(removed or empty, "inner branch", "inner branches")
        if removed:
            prose += (f" We collapsed {which} of length 0.",)
        elif empty:
            prose += (f" Nothing changes on {which} (dotted), which you can collapse.",)
        title = f"Tree {index + 1:,} of {self.count:,}" if self.count > 1 else "The tree found"
        return Step(title, "Result", prose, ancestry.panels(), WHOLE_NUMBERS, (score,))

    def agreement(self) -> Step:
        tree, taxa = self.consensus, len(self.alignment)
        kept = len(_inner_branches(tree))
        said = "The strict consensus keeps only the groups that all these trees have: "
        if kept:
            said += f"{kept:,} of {taxa - 3:,} inner branches. "
            said += "Where more than three branches meet, the trees disagree."
        else:
            said += "here there are none, so it is a star. These data cannot settle any grouping."
        return Step("Strict consensus", "Result", (said,), (shape_panel(tree),), WHOLE_NUMBERS)
