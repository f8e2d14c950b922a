"""The climb: fit the lengths and parameters, go round the tree with swaps, and then with SPR."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.progress import task
from phylostep.data.tree import Tree
from phylostep.methods.evolution.fitting import (
    FINELY,
    best_fitted,
    check_size,
    fitted,
    free_parameters,
    without_specks,
)
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.evolution.unrooted import Unrooted, measured_tree, node_ends
from phylostep.methods.maximum_likelihood.scorer import LikelihoodScorer
from phylostep.methods.maximum_likelihood.settings import NJ, RANDOM, SPR, ClimbSettings
from phylostep.methods.maximum_likelihood.start import joined_start, random_start
from phylostep.substitution.model import SubstitutionModel
from phylostep.substitution.settings import ModelSettings
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.scorer import NNI_REACH
from phylostep.trees.spr import one_round
from phylostep.trees.topology import Topology

MOST_TAXA = {NJ: 1_000, RANDOM: 60}
SPR_REACH = 10
ROUGHLY = 0.2
LARGE_DATA = 100_000
LARGE_GAIN_A_SITE = 0.02


class Foothold(NamedTuple):
    """A tree that the search stood at. It holds no partials, and so is small."""

    topology: Topology
    lengths: Numbers
    """For each end."""
    model: SubstitutionModel

    def pruned(self, sites: Sites) -> Pruned:
        ends, parents = node_ends(self.topology)
        children: list[list[int]] = [[] for _ in parents]
        for node, parent in enumerate(parents[:-1]):
            children[parent].append(node)
        return Pruned(sites, self.model, children, self.lengths[ends])

    def fitted(self, sites: Sites, fit: Callable[[Pruned], Pruned]) -> Foothold:
        best, ends = fit(self.pruned(sites)), node_ends(self.topology)[0]
        lengths = np.zeros_like(self.lengths)
        lengths[ends] = lengths[self.topology[ends]] = best.lengths
        return Foothold(self.topology, lengths, best.model)

    def roughly_fitted(self, sites: Sites, free: Sequence[str]) -> Foothold:
        """Small data are fitted closely: it costs little, and their trees' scores lie close."""
        steepest = np.clip(sites.allowed.size / LARGE_DATA * ROUGHLY, FINELY, ROUGHLY)
        return self.fitted(sites, partial(fitted, free=free, steepest=steepest))


class Tried(NamedTuple):
    """A move, as `Moves` has it, and what it does to the log likelihood."""

    before: Topology
    end: int
    target: int
    gain: float


class Lap(NamedTuple):
    """One round of swaps or of regrafts, and the fit that follows if any was made."""

    is_spr: bool
    made: tuple[Tried, ...]
    closest: Tried | None
    """The best of the moves that did not help."""
    after: Foothold


def _lap(sites: Sites, start: Foothold, is_spr: bool, advance: Callable[[], None]) -> Lap:
    scorer = LikelihoodScorer(Unrooted(sites, start.model, start.topology, start.lengths))
    tried, before = [], start.topology
    for batch in one_round(scorer, SPR_REACH if is_spr else NNI_REACH):
        for best in batch.extra.argsort(kind="stable")[:1]:
            move = batch.ends.item(best), batch.targets.item(best)
            tried.append(Tried(before, *move, -batch.extra.item(best)))
        before = scorer.topology
        advance()
    made = tuple(each for each in tried if each.gain > 0)
    rest = (each for each in tried if each.gain <= 0)
    after = Foothold(scorer.topology, scorer.tree.lengths, start.model) if made else start
    return Lap(is_spr, made, max(rest, key=attrgetter("gain"), default=None), after)


def laps(sites: Sites, here: Foothold, free: Sequence[str], search: str) -> Iterator[Lap]:
    """From a fitted tree. Swaps are cheaper, so subtrees are moved only when no swap helps."""
    taxa, is_spr = len(sites.tips), False
    # With four taxa, the swaps reach every tree.
    has_spr = search == SPR and taxa > 4
    for number in count(1) if taxa > 3 else ():
        with task(f"Round {number}", 3 * (taxa - 2) if is_spr else taxa - 3) as advance:
            lap = _lap(sites, here, is_spr, advance)
        if lap.made:
            # A small change to the tree hardly moves the parameters, which are costly to fit.
            is_large = sum(move.gain for move in lap.made) > LARGE_GAIN_A_SITE * sites.weights.sum()
            here = lap.after.roughly_fitted(sites, free if is_large else [])
        yield lap._replace(after=here)
        if not lap.made and (is_spr or not has_spr):
            return
        is_spr = not lap.made


def first_foothold(sites: Sites, model: SubstitutionModel, settings: ClimbSettings) -> Foothold:
    if settings.start == RANDOM:
        return Foothold(*random_start(len(sites.tips), settings.seed), model)
    return Foothold(*joined_start(sites), model)


class Climb(NamedTuple):
    sites: Sites
    free: list[str]
    """The parameters that are estimated."""
    first: Foothold
    first_fitted: Foothold
    laps: tuple[Lap, ...]
    best: Foothold

    @classmethod
    def of(cls, patterns: SitePatterns, settings: ClimbSettings) -> Climb:
        _check_taxa(len(patterns.alignment), settings.start)
        model = SubstitutionModel.of(settings, patterns.alignment)
        check_size(patterns, model)
        sites, free = Sites.of(patterns), free_parameters(settings, model)
        first = first_foothold(sites, model, settings)
        begun = first.roughly_fitted(sites, free)
        gone = tuple(laps(sites, begun, free, settings.search))
        best = (gone[-1].after if gone else begun).fitted(sites, partial(best_fitted, free=free))
        best = best._replace(lengths=without_specks(best.lengths))
        return cls(sites, free, first, begun, gone, best)


def likeliest_tree(patterns: SitePatterns, model: ModelSettings) -> Tree:
    """What the usual search finds, for a method that needs only the tree."""
    best = Climb.of(patterns, ClimbSettings(model.model, **model.given)).best
    return measured_tree(best.topology, best.lengths, patterns.alignment.labels)


def _check_taxa(taxa: int, start: str) -> None:
    if taxa < 3:
        raise InputError(
            f"A search needs at least 3 taxa, and the alignment has {taxa}. For two, use"
            " likelihood, which finds the best length of their one branch."
        )
    if taxa > MOST_TAXA[NJ]:
        raise InputError(
            f"A likelihood search takes up to {MOST_TAXA[NJ]:,} taxa, and the alignment has"
            f" {taxa:,}. Use a part of the data, or neighbor joining."
        )
    if taxa > MOST_TAXA[start]:
        raise InputError(
            f"A random start takes up to {MOST_TAXA[start]} taxa, and the alignment has {taxa:,}."
            f' Use the start "{NJ}".'
        )
