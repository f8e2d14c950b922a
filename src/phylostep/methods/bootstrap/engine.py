"""The bootstrap: how often each group of a tree comes back when the sites are drawn afresh."""

from collections import Counter
from dataclasses import replace
from itertools import chain

from phylostep.calculation.expression import Term
from phylostep.data.alignment import Alignment
from phylostep.data.progress import task
from phylostep.data.tree import Tree
from phylostep.methods.bootstrap.resampling import Resampler
from phylostep.methods.distances.models import Model
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.trees.rerooting import centred
from phylostep.trees.splits import groups_by_branch

RESAMPLES_KEPT = 3
MOST_REPLICATES = 100_000


def support(found: Term, replicates: Term) -> Term:
    """As a percentage."""
    return 100 * found / replicates


def groups_found(tree: Tree) -> set[int]:
    """A branch of length 0 is no evidence for its group."""
    return {group for node, group in groups_by_branch(tree).items() if tree.lengths[node]}


class Bootstrap:
    def __init__(
        self, alignment: Alignment, model: Model, joined: JoiningWalk, replicates: int, seed: int
    ) -> None:
        """`joined` is the method on the alignment's own distances."""
        self.matrix, self.replicates = joined.history.matrix, replicates
        self.tree = centred(joined.tree)
        self.groups = groups_by_branch(self.tree)
        self.found: Counter[int] = Counter()
        ours = set(self.groups.values())
        resampler = Resampler(alignment, model, joined.history.rule, seed, replicates + 10)
        with task("Resampling", replicates) as advance:
            self.first = [resampler.resample() for _ in range(min(replicates, RESAMPLES_KEPT))]
            rest = resampler.trees(replicates - len(self.first))
            for tree in chain((each.tree for each in self.first), rest):
                self.found.update(groups_found(tree) & ours)
                advance()
        self.redrawn = resampler.redrawn

    def support_of(self, node: int) -> float:
        return float(support(self.found[self.groups[node]], self.replicates))

    def supported_tree(self) -> Tree:
        """The original tree, with each inner node labelled by its support."""
        nodes = range(len(self.tree.labels), len(self.tree.parents))
        labels = (f"{self.support_of(node):.3g}" if node in self.groups else "" for node in nodes)
        return replace(self.tree, inner_labels=tuple(labels))
