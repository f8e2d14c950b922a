"""What each swap or regraft would do to minus the log likelihood.

A move is first judged roughly, from partials that are already known. Only if it comes near the
present score is its tree made, and the branches around the change fitted.
"""

from collections.abc import Iterator
from heapq import nlargest

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.methods.evolution.partials import Partial
from phylostep.methods.evolution.unrooted import Unrooted
from phylostep.methods.maximum_likelihood.branch import BranchFitter
from phylostep.trees.scorer import Moves
from phylostep.trees.topology import ENDS, Topology, regrafted, siblings, swapped

LEAST_GAIN = 0.01
# How far too low a rough log likelihood may be: this much, or more if the sites are many.
LEAST_DOUBT, DOUBT_A_SITE = 5.0, 0.0015
# In multiples of that, the losses up to which:
VERY_NEAR = 0.2  # more branches are fitted around a move
WORTH_A_SWAP = 3  # a swap is fitted, as its rough score is the rougher
TOO_FAR = 6  # a subtree is tried further out
MOST_PLACES_FITTED = 3
MOST_TAXA_ALL_FITTED = 6
FEW_CHANGES = 5


def _with_neighbors(topology: Topology, ends: list[int]) -> list[int]:
    """These branches and those that touch them, each once."""
    both = [each for end in ends for each in (end, topology.item(end))]
    around = [other for end in both if end % ENDS for other in siblings(end)]
    return list(dict.fromkeys(min(end, topology.item(end)) for end in around + ends))


class LikelihoodScorer:
    """It can move only to a better tree that it has offered."""

    def __init__(self, tree: Unrooted) -> None:
        self.tree, self.topology, self.log_likelihood = tree, tree.topology, tree.log_likelihood
        self.fitter = BranchFitter(tree.sites, tree.model)
        n_sites = float(tree.sites.weights.sum())
        self._a_little = FEW_CHANGES / n_sites
        self._doubt = max(LEAST_DOUBT, DOUBT_A_SITE * n_sites)
        if len(tree.sites.tips) <= MOST_TAXA_ALL_FITTED:
            self._doubt = np.inf
        self._offers: dict[bytes, tuple[Unrooted, float]] = {}

    def move_to(self, topology: Topology) -> None:
        self.tree, self.log_likelihood = self._offers[topology.tobytes()]
        self.topology, self._offers = topology, {}

    def score(self) -> float:
        return -self.log_likelihood

    def _extra(self, topology: Topology, lengths: Numbers, ends: list[int]) -> float:
        """For this tree, once the branches at `ends` are fitted."""
        offer = self.fitter.settled(self.tree.with_tree(topology, lengths), ends)
        if -LEAST_GAIN > offer[1] - self.log_likelihood > -VERY_NEAR * self._doubt:
            offer = self.fitter.settled(offer[0], _with_neighbors(topology, ends))
        extra = self.log_likelihood - offer[1]
        if extra >= -LEAST_GAIN:
            return max(extra, 0)
        self._offers[topology.tobytes()] = offer
        return extra

    def swaps(self, branches: Indices) -> Numbers:
        ends = branches.tolist()
        return np.array([[self._swap(end, alternative) for end in ends] for alternative in (0, 1)])

    def _swap(self, end: int, alternative: int) -> float:
        tree, far = self.tree, self.topology.item(end)
        stays, leaves = siblings(end)
        comes, remains = siblings(far)[:: -1 if alternative else 1]
        here = tree.arriving(stays).joined(tree.arriving(comes))
        there = tree.arriving(remains).joined(tree.arriving(leaves))
        length, roughly = self.fitter.best(here, there, tree.lengths.item(end))
        if max(length, tree.lengths[end]) < self.fitter.least_start:
            return 0  # With no length either way, it is the same tree.
        # If its branch keeps some length, many sites favor it, and fitting may make up any loss.
        if length < self._a_little and roughly < self.log_likelihood - WORTH_A_SWAP * self._doubt:
            return self.log_likelihood - roughly
        lengths = tree.lengths.copy()
        lengths[[end, far, leaves, comes]] = length, length, lengths[comes], lengths[leaves]
        ends = [stays, leaves, comes, remains, end]
        return self._extra(swapped(self.topology, end, alternative), lengths, ends)

    def regrafts(self, reach: int | None) -> Iterator[Moves]:
        """A batch for each subtree, of the few places that look best for it."""
        for cut in range(len(self.topology)):
            if cut % ENDS and self.topology[cut] != cut:
                best = nlargest(MOST_PLACES_FITTED, self._places(cut, reach))
                targets = np.array([end for score, end in best if self._is_promising(score)], int)
                extra = np.array([self._regraft(cut, target) for target in targets.tolist()])
                yield Moves(regrafted, np.full_like(targets, cut), targets, extra)

    def _is_promising(self, roughly: float) -> bool:
        """A move along branches of no length changes neither the score nor the tree."""
        loss = self.log_likelihood - roughly
        return loss < self._doubt and abs(loss) > LEAST_GAIN / 10

    def _places(self, cut: int, reach: int | None) -> Iterator[tuple[float, int]]:
        """The log likelihood with the subtree on each branch, outward until that is hopeless."""
        tree, model, across = self.tree, self.tree.model, self.topology.item
        subtree, (left, right) = tree.arriving(cut), siblings(cut)
        # Each has an end, what arrives there once the subtree is gone, and the nodes passed.
        waiting: list[tuple[int, Partial, int]] = [
            (across(one), tree.arriving(other).along(model.changes(tree.lengths[one])), 1)
            for one, other in ((left, right), (right, left))
            if across(one) % ENDS
        ]
        while waiting:
            entry, arriving, passed = waiting.pop()
            for target, other in (siblings(entry), siblings(entry)[::-1]):
                near, far = model.changes(np.array(self._parted(target)))
                middle = arriving.joined(tree.arriving(other)).along(near)
                if passed > 1:
                    whole = middle.joined(tree.behind(across(target)).along(far)).joined(subtree)
                    roughly = tree.sites.total(whole.log_likelihoods(model))
                    yield roughly, target
                    if roughly < self.log_likelihood - TOO_FAR * self._doubt:
                        continue
                if passed != reach and across(target) % ENDS:
                    waiting.append((across(target), middle.along(far), passed + 1))

    def _parted(self, target: int) -> tuple[float, float]:
        """A subtree that fits nearly as well where it is belongs near that end of a long branch."""
        length = self.tree.lengths.item(target)
        near = min(length / 2, self._a_little)
        return near, length - near

    def _regraft(self, cut: int, target: int) -> float:
        topology, lengths, (left, right) = self.topology, self.tree.lengths.copy(), siblings(cut)
        healed = topology[[left, right]]
        lengths[healed] = lengths[left] + lengths[right]
        lengths[[left, target]], lengths[[right, topology[target]]] = self._parted(target)
        ends = [cut, left, right, healed.item(0)]
        return self._extra(regrafted(topology, cut, target), lengths, ends)
