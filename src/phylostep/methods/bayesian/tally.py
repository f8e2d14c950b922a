"""What is left after the burn-in: each split's support, and whether that can be believed."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree
from phylostep.methods.bayesian import formulas
from phylostep.methods.bayesian.samples import RUNS, SampledTrees
from phylostep.methods.consensus.formulas import is_in_most, per_cent
from phylostep.trees.splits import tree_of_splits

WIDEST_GAP = 5
SIZE_NEEDED, SIZE_NEEDED_FOR_A_SPLIT = 200, 400
DOUBTFUL = 5, 95
SLOWEST_SPLIT = "slowest split"


def lags(traces: Numbers) -> Numbers:
    """For each of runs by samples by traces, the samples in a row that are worth one.

    It is 1 plus twice the sum of the autocorrelations, for as long as pairs of them stay positive
    and fall (Geyer 1992). Each run is cut in two, and a difference among the pieces counts as
    correlation, so that runs which differ or drift have a long lag (Gelman et al. 2013).
    """
    half = traces.shape[1] // 2
    pieces = traces[:, -2 * half :].reshape(2 * len(traces), half, -1)
    means = pieces.mean(axis=1, keepdims=True)
    power = abs(np.fft.rfft(pieces - means, 1 << (2 * half).bit_length(), axis=1)) ** 2
    within = np.fft.irfft(power.mean(axis=0), axis=0)[: half // 2 * 2] / half
    shared = within + means.var(axis=0, ddof=1)
    varies = np.ptp(pieces, axis=(0, 1)) > 0
    correlations = shared / np.where(varies, shared[0], np.inf)
    pairs = np.minimum.accumulate(correlations[::2] + correlations[1::2])
    return np.asarray(np.maximum(2 * pairs.clip(min=0).sum(axis=0) - 1, 1))


class EffectiveSize(NamedTuple):
    name: str
    lag: float
    size: float
    needed: int


class SplitTally:
    """A split is known here by its place in `samples.splits`."""

    def __init__(self, samples: SampledTrees, burn_in: int, labels: tuple[str, ...]) -> None:
        self.samples, self.labels = samples, labels
        self.first: int = samples.traces.shape[1] * burn_in // 100
        """The place of the first sample that is kept."""
        self._branches = samples.branches[:, self.first :]
        self.traces = samples.traces[:, self.first :]
        self.each = self.traces.shape[1]
        self.total = RUNS * self.each
        met = len(samples.splits)
        self.found = np.array([np.bincount(run.ravel(), minlength=met) for run in self._branches])
        """Runs by splits."""
        self.support: Numbers = per_cent(self.found.sum(axis=0), self.total)
        self.in_runs: Numbers = per_cent(self.found, self.each)
        self.gaps: Numbers = formulas.gap(*self.in_runs)
        sizes = np.array([split.bit_count() for split in samples.splits])
        self.inner = np.flatnonzero((sizes > 1) & (sizes < len(labels) - 1) & (self.support > 0))

    @cached_property
    def climb(self) -> int:
        """The samples that it took for both runs to reach the usual log likelihood of the end."""
        heights = self.samples.traces[..., 0]
        has_reached = heights >= np.median(heights[:, heights.shape[1] // 2 :])
        return max(int(run.argmax()) if run.any() else len(run) for run in has_reached)

    @cached_property
    def effective_sizes(self) -> list[EffectiveSize]:
        """Of each trace, and of the slowest to come and go of the splits that are in doubt."""
        named = zip(self.samples.traced, lags(self.traces).tolist(), strict=True)
        wanted = [(name, lag, SIZE_NEEDED) for name, lag in named]
        doubtful = np.flatnonzero((self.support >= DOUBTFUL[0]) & (self.support <= DOUBTFUL[1]))
        if len(doubtful):
            column = np.full(len(self.support), -1)
            column[doubtful] = range(len(doubtful))
            is_there = np.zeros((RUNS, self.each, len(doubtful) + 1))
            np.put_along_axis(is_there, column[self._branches], 1, axis=2)
            slowest = float(lags(is_there[..., :-1]).max())
            wanted.append((SLOWEST_SPLIT, slowest, SIZE_NEEDED_FOR_A_SPLIT))
        return [
            EffectiveSize(name, lag, formulas.effective_size(self.total, lag), needed)
            for name, lag, needed in wanted
        ]

    @property
    def is_past_the_climb(self) -> bool:
        return self.first >= self.climb

    @property
    def runs_agree(self) -> bool:
        return bool(self.gaps.max() <= WIDEST_GAP)

    @property
    def scarcest(self) -> EffectiveSize:
        return min(self.effective_sizes, key=lambda each: each.size / each.needed)

    @property
    def has_enough(self) -> bool:
        return self.scarcest.size >= self.scarcest.needed

    @property
    def has_converged(self) -> bool:
        return self.is_past_the_climb and self.runs_agree and self.has_enough

    @cached_property
    def places(self) -> dict[int, int]:
        return {split: place for place, split in enumerate(self.samples.splits)}

    def _measured(self, lengths: dict[int, float]) -> Tree:
        tree = tree_of_splits(frozenset(lengths), self.labels)
        return replace(tree, lengths=(*map(lengths.get, tree.splits().values()), None))

    def majority_tree(self) -> Tree:
        """A branch's length is its mean in the trees that have it."""
        found = self.found.sum(axis=0)
        lengths = self.samples.lengths[:, self.first :]
        sums = np.bincount(self._branches.ravel(), lengths.ravel())
        kept = np.flatnonzero(is_in_most(found, self.total))
        return self._measured({self.samples.splits[at]: float(sums[at] / found[at]) for at in kept})

    def _tree(self, run: int, at: int) -> Tree:
        samples = self.samples
        splits = [samples.splits[place] for place in samples.branches[run, at].tolist()]
        return self._measured(dict(zip(splits, samples.lengths[run, at].tolist(), strict=True)))

    @cached_property
    def trees(self) -> list[Tree]:
        """Those of one run, and then those of the other."""
        return [self._tree(run, self.first + at) for run, at in np.ndindex(RUNS, self.each)]
