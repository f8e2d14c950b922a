"""Stepwise addition and NNI, recorded as decisions that can each be taken another way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.data.progress import tracked
from phylostep.trees.plateau import MOST_TREES, BestTrees, explore
from phylostep.trees.scorer import NNI_REACH, Scorer, ScorerOf
from phylostep.trees.topology import ENDS, Topology, branches, inner_branches, swapped, with_taxon

KEEP = 0


@dataclass(frozen=True, eq=False)
class Decision:
    before: Topology
    scores: Numbers
    """The score of the tree that each option gives."""
    taken: int
    detour: bool = field(default=False, kw_only=True)
    """Whether this is on the way, through equally good trees, to a better one."""

    def outcome(self, option: int) -> Topology:
        raise NotImplementedError

    @cached_property
    def after(self) -> Topology:
        return self.outcome(self.taken)

    @property
    def score(self) -> float:
        score: float = self.scores.item(self.taken)
        return score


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

    def outcome(self, option: int) -> Topology:
        return self.before if option == KEEP else swapped(self.before, self.branch, option - 1)


@dataclass(frozen=True, eq=False)
class Stepwise:
    """The taxa that `start` lacks are added in order, and the first of tied options is taken.

    It runs when its result is first needed: a saved page names many forks that it has no room for.
    """

    scorer_of: ScorerOf
    start: Topology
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
        decisions = list(self.earlier)
        scorer = self.scorer_of(decisions[-1].after if decisions else self.start)
        decisions += tracked("Adding taxa", placements(scorer), len(_absent(scorer.topology)))
        while True:
            last = decisions[-1] if decisions else None
            swaps = _sweep(scorer, last.branch if isinstance(last, Swap) else -1)
            decisions += tracked("Trying swaps", swaps)
            stuck = scorer.topology
            found = explore(scorer, [stuck], NNI_REACH, self.most_trees)
            if isinstance(found, BestTrees):
                return tuple(decisions), found
            scorer.move_to(stuck)
            decisions.extend(_detour(scorer, found.moves))

    @cached_property
    def start_score(self) -> float:
        return self.scorer_of(self.start).score()

    def fork(self, decision: int, option: int) -> Stepwise:
        """The search that is the same before `decision`, takes `option` there, and goes on."""
        if option == self.decisions[decision].taken:
            return self
        earlier = (*self.decisions[:decision], replace(self.decisions[decision], taken=option))
        forks = (*(fork for fork in self.forks if fork[0] < decision), (decision, option))
        return replace(self, earlier=earlier, forks=forks)


def _absent(topology: Topology) -> list[int]:
    return [tip // ENDS for tip in range(0, len(topology), ENDS) if topology[tip] == tip]


def placements(scorer: Scorer) -> Iterator[Placement]:
    score = scorer.score()
    for taxon in _absent(scorer.topology):
        scores = score + scorer.placements(taxon, branches(scorer.topology))
        placement = Placement(scorer.topology, scores, int(scores.argmin()), taxon)
        scorer.move_to(placement.after)
        score = placement.score
        yield placement


def _swap_scores(scorer: Scorer, ends: Indices, score: float) -> Numbers:
    """A row for each inner branch."""
    return score + np.column_stack([np.zeros_like(ends), *scorer.swaps(ends)])


def _sweep(scorer: Scorer, last_branch: int) -> Iterator[Swap]:
    """Go round the inner branches until all have been seen since the last swap."""
    score = scorer.score()
    while True:
        ends = inner_branches(scorer.topology)
        ends = np.concatenate([ends[ends > last_branch], ends[ends <= last_branch]])
        table = _swap_scores(scorer, ends, score)
        for last_branch, scores in zip(ends.tolist(), table, strict=True):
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
