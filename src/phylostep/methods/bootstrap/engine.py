"""The bootstrap: how often each group of a tree comes back when the sites are drawn afresh."""

from collections import Counter
from dataclasses import replace

from phylostep.calculation.expression import Term
from phylostep.data.progress import tracked
from phylostep.data.tree import Tree
from phylostep.methods.bootstrap.analysis import Analysis, groups_found
from phylostep.methods.bootstrap.resampling import Resampler
from phylostep.trees.rerooting import centred
from phylostep.trees.splits import groups_by_branch

# The trees of a larger bootstrap are built again if they are asked for.
MOST_TIPS_KEPT = 200_000


def support(found: Term, replicates: Term) -> Term:
    """As a percentage."""
    return 100 * found / replicates


class Bootstrap:
    def __init__(self, analysis: Analysis, tree: Tree, replicates: int, seed: int) -> None:
        """`tree` is that of the data themselves."""
        self.analysis, self.replicates, self.seed = analysis, replicates, seed
        bare = replace(tree, inner_labels=())
        self.tree = centred(bare.with_tips(analysis.alignment.labels))
        self.groups = groups_by_branch(self.tree)
        self.found: Counter[int] = Counter()
        self._kept: list[Tree] = []
        ours = set(self.groups.values())
        resampler = self._resampler()
        for each in tracked("Resampling", resampler.trees(replicates), replicates):
            self.found.update(groups_found(each) & ours)
            if replicates * len(tree.labels) <= MOST_TIPS_KEPT:
                self._kept.append(each)
        self.first, self.redrawn = resampler.first, resampler.redrawn

    def _resampler(self) -> Resampler:
        return Resampler(self.analysis, self.seed, self.replicates + 10)

    def trees(self) -> list[Tree]:
        """Of every resample."""
        again = self._resampler().trees(self.replicates)
        return self._kept or list(tracked("Resampling", again, self.replicates))

    def support_of(self, node: int) -> float:
        return float(support(self.found[self.groups[node]], self.replicates))

    def supported_tree(self) -> Tree:
        """The original tree, with each inner node labelled by its support."""
        nodes = range(len(self.tree.labels), len(self.tree.parents))
        labels = (f"{self.support_of(node):.3g}" if node in self.groups else "" for node in nodes)
        return replace(self.tree, inner_labels=tuple(labels))
