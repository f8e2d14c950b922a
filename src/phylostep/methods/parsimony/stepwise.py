"""Stepwise addition and then NNI, recorded as decisions that can each be taken another way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from phylostep.data.exact import Indices
from phylostep.data.progress import task
from phylostep.methods.parsimony.bits import Packed
from phylostep.methods.parsimony.plateau import MOST_TREES, BestTrees, by_nni, explore
from phylostep.methods.parsimony.scorer import Scorer
from phylostep.trees.topology import (
    Topology,
    branches,
    first_pair,
    inner_branches,
    swapped,
    with_taxon,
)

KEEP = 0


@dataclass(frozen=True, eq=False)
class Decision:
    before: Topology
    scores: Indices
    """The score of the tree that each option gives."""
    taken: int

    def outcome(self, option: int) -> Topology:
        raise NotImplementedError

    @cached_property
    def after(self) -> Topology:
        return self.outcome(self.taken)

    @property
    def score(self) -> int:
        return int(self.scores[self.taken])


@dataclass(frozen=True, eq=False)
class Placement(Decision):
    """Where the next taxon goes. The options are `branches(before)`."""

    taxon: int

    def outcome(self, option: int) -> Topology:
        return with_taxon(self.before, self.taxon, branches(self.before)[option])


@dataclass(frozen=True, eq=False)
class Swap(Decision):
    """What to do at an inner branch. The options are KEEP and the branch's two NNIs."""

    branch: int
    detour: bool = False
    """Whether this is on the way, through equally good trees, to a better one."""

    def outcome(self, option: int) -> Topology:
        return self.before if option == KEEP else swapped(self.before, self.branch, option - 1)


@dataclass(frozen=True, eq=False)
class Stepwise:
    """Taxa are added in the alignment's order, and the first of tied options is taken.

    It runs when its result is first needed: a saved page names many forks that it has no room for.
    """

    packed: Packed
    most_trees: int = MOST_TREES
    earlier: tuple[Decision, ...] = ()
    """The decisions to go on from."""
    forks: tuple[tuple[int, int], ...] = ()
    """Each decision that the user took, and the option taken. They determine the rest."""

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return self._result[0]

    @property
    def best(self) -> BestTrees:
        return self._result[1]

    @cached_property
    def _result(self) -> tuple[tuple[Decision, ...], BestTrees]:
        packed, earlier = self.packed, self.earlier
        decisions = list(earlier)
        scorer = Scorer(packed, earlier[-1].after if earlier else self.start)
        with task("Adding taxa", packed.n_taxa - 3 - len(earlier)) as advance:
            for placement in placements(scorer, 3 + len(earlier)):
                decisions.append(placement)
                advance()
        while True:
            last = decisions[-1] if decisions else None
            with task("Trying swaps") as advance:
                for swap in _sweep(scorer, last.branch if isinstance(last, Swap) else -1):
                    decisions.append(swap)
                    advance()
            stuck = scorer.topology
            found = explore(scorer, [stuck], by_nni, self.most_trees)
            if isinstance(found, BestTrees):
                return tuple(decisions), found
            scorer.move_to(stuck)
            decisions.extend(_detour(scorer, found.moves))

    @cached_property
    def start(self) -> Topology:
        """The only tree of the first three taxa."""
        pair = first_pair(self.packed.n_taxa)
        return with_taxon(pair, 2, 0) if self.packed.n_taxa > 2 else pair

    @cached_property
    def start_score(self) -> int:
        return Scorer(self.packed, self.start).score()

    def fork(self, decision: int, option: int) -> Stepwise:
        """The search that is the same before `decision`, takes `option` there, and goes on."""
        if option == self.decisions[decision].taken:
            return self
        earlier = (*self.decisions[:decision], replace(self.decisions[decision], taken=option))
        forks = (*(fork for fork in self.forks if fork[0] < decision), (decision, option))
        return replace(self, earlier=earlier, forks=forks)


def placements(scorer: Scorer, first_taxon: int) -> Iterator[Placement]:
    score = scorer.score()
    for taxon in range(first_taxon, scorer.packed.n_taxa):
        scores = score + scorer.placements(taxon, branches(scorer.topology))
        placement = Placement(scorer.topology, scores, int(scores.argmin()), taxon)
        scorer.move_to(placement.after)
        score = placement.score
        yield placement


def _swap_scores(scorer: Scorer, ends: Indices, score: int) -> Indices:
    """A row for each inner branch."""
    extra = scorer.swaps(ends).extra.reshape(2, -1)
    return score + np.column_stack([np.zeros_like(ends), *extra])


def _sweep(scorer: Scorer, last_branch: int) -> Iterator[Swap]:
    """Go round the inner branches until all have been seen since the last swap."""
    score = scorer.score()
    while True:
        ends = inner_branches(scorer.topology)
        ends = np.concatenate([ends[ends > last_branch], ends[ends <= last_branch]])
        for last_branch, scores in zip(
            ends.tolist(), _swap_scores(scorer, ends, score), strict=True
        ):
            # A copy, or each decision would keep the whole table alive.
            swap = Swap(scorer.topology, scores.copy(), int(scores.argmin()), last_branch)
            yield swap
            if swap.taken != KEEP:
                break
        else:
            return
        scorer.move_to(swap.after)
        score = swap.score


def _detour(scorer: Scorer, moves: Sequence[tuple[int, int]]) -> Iterator[Swap]:
    for branch, alternative in moves:
        scores = _swap_scores(scorer, np.array([branch]), scorer.score())[0]
        swap = Swap(scorer.topology, scores, alternative + 1, branch, detour=True)
        scorer.move_to(swap.after)
        yield swap
