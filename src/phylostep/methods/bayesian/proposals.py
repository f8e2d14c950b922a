"""The ways to change a tree a little at random, each with its prior and Hastings ratios."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, Literal, NamedTuple

from phylostep.calculation.expression import Term
from phylostep.methods.bayesian import formulas
from phylostep.methods.bayesian.target import Posterior
from phylostep.methods.evolution.unrooted import Unrooted
from phylostep.substitution.settings import PAIRS, RANGES
from phylostep.trees.topology import ENDS, branches, inner_branches, regrafted, siblings, swapped

Ratio = Callable[[Term, Term], Term]
# Steps are seldom near 0, which would waste them (Yang and Rodríguez 2013).
SHORTEST_STEP = 0.6
ACCEPTANCE_SOUGHT = 0.3
CHANCE_OF_GOING_FURTHER = 0.6


class Proposal(NamedTuple):
    kind: Literal["length", "swap", "regraft", "scale", "parameter"]
    tree: Unrooted | None
    """None if it leads nowhere that the prior allows, so that the chain stays."""
    ends: tuple[int, ...] = ()
    """Of any branch that it is about, which has that end in both trees."""
    old: float = 1
    new: float = 1
    """These two are what its ratios are worked out from."""
    prior_ratio: Ratio | None = None
    hastings_ratio: Ratio | None = None
    """Either is None if it is always 1."""
    dial: Hashable = None
    """Which width of step it used. For a parameter, its name."""


class Proposer:
    def __init__(self, posterior: Posterior, random: Random) -> None:
        self.random, taxa = random, len(posterior.labels)
        self._n_sites = float(posterior.sites.weights.sum())
        mean = posterior.settings.mean_length
        self._length_prior = partial(formulas.exponential_prior_ratio, mean=mean)
        self._all_lengths = partial(formulas.hastings_of_factors, count=2 * taxa - 3)
        self._inner_ends = [end for end in range(2 * ENDS, ENDS * taxa) if end % ENDS]
        # About how far the square root of any branch's length is in doubt.
        self._doubt = 1 / math.sqrt(self._n_sites + 1 / mean)
        self._widths: dict[Hashable, float] = defaultdict(lambda: 1.0)

    def tune(self, dial: Hashable, was_accepted: bool, by: float) -> None:
        self._widths[dial] *= math.exp(by * (was_accepted - ACCEPTANCE_SOUGHT))

    def _step(self, dial: Hashable) -> float:
        """As likely to be any amount up as the same amount down."""
        draw = 2 * self.random.random() - 1
        return self._widths[dial] * math.copysign(SHORTEST_STEP + abs(draw) * 0.8, draw)

    def length(self, tree: Unrooted, end: int) -> Proposal:
        """A step is added to its square root, in which long and short ones are as well known."""
        tips = [each for each in (end, tree.topology.item(end)) if not each % ENDS]
        dial, old = tips[0] if tips else "inner", tree.lengths.item(end)
        new = (math.sqrt(old) + self._doubt * self._step(dial)) ** 2
        ratios = self._length_prior, formulas.hastings_of_root
        return Proposal("length", tree.with_length(end, new), (end,), old, new, *ratios, dial)

    def any_length(self, tree: Unrooted) -> Proposal:
        return self.length(tree, self.random.choice(branches(tree.topology).tolist()))

    def scale(self, tree: Unrooted) -> Proposal:
        """Every length is multiplied by one factor."""
        factor = math.exp(self._doubt * self._step("scale"))
        old = float(tree.lengths.sum()) / 2
        scaled = Unrooted(tree.sites, tree.model, tree.topology, tree.lengths * factor)
        ratios = self._length_prior, self._all_lengths
        return Proposal("scale", scaled, (), old, old * factor, *ratios, "scale")

    def swap(self, tree: Unrooted) -> Proposal:
        """An NNI, most often at a short branch, since that is where a tree is in doubt.

        Every branch keeps its length, so the same one is as likely to be picked for the way back.
        """
        inner = inner_branches(tree.topology)
        changes = self._n_sites * tree.lengths[inner]
        (end,) = self.random.choices(inner.tolist(), ((1 + changes) ** -1.5).tolist())
        topology = swapped(tree.topology, end, self.random.randrange(2))
        lengths = tree.lengths.copy()
        for each in (*siblings(end), *siblings(topology.item(end))):
            lengths[each] = tree.lengths[topology[each]]
        return Proposal("swap", tree.with_tree(topology, lengths), (end,))

    def regraft(self, tree: Unrooted) -> Proposal:
        """An SPR. Two branches become one where the part is cut off, and one is split for it."""
        random, across, lengths = self.random, tree.topology, tree.lengths.copy()
        cut = onto = random.choice(self._inner_ends)
        forks = 2
        while random.random() < CHANCE_OF_GOING_FURTHER:
            forks += 1
        for _ in range(forks):
            if not onto % ENDS:
                return Proposal("regraft", None)
            onto = across.item(random.choice(siblings(onto)))
        left, right = siblings(cut)
        joined, split = lengths.item(left) + lengths.item(right), lengths.item(onto)
        share = random.random()
        lengths[[across[left], across[right]]] = joined
        lengths[[left, onto]] = split * share
        lengths[[right, across[onto]]] = split * (1 - share)
        moved = tree.with_tree(regrafted(across, cut, onto), lengths)
        return Proposal("regraft", moved, (cut,), joined, split, None, formulas.hastings_of_factor)

    def parameter(self, tree: Unrooted, name: str, pair: int = 0) -> Proposal:
        """It is multiplied by a factor. Six exponential rates give any sharing the same chance."""
        value = getattr(tree.model, name)
        dial, old = (f"rate {PAIRS[pair]}", value[pair]) if name == "rates" else (name, value)
        new = old * math.exp(min(5 * self._doubt, 1) * self._step(dial))
        changed: dict[str, Any] = {name: new}
        if name == "rates":
            changed[name] = (*value[:pair], new, *value[pair + 1 :])
        least, most = RANGES[name]
        moved = tree.with_model(replace(tree.model, **changed)) if least <= new <= most else None
        ratios = PRIOR_RATIOS[name], formulas.hastings_of_factor
        return Proposal("parameter", moved, (), old, new, *ratios, dial)


PRIOR_RATIOS: dict[str, Ratio | None] = {
    "kappa": formulas.kappa_prior_ratio,
    "rates": partial(formulas.exponential_prior_ratio, mean=1),
    "alpha": partial(formulas.exponential_prior_ratio, mean=1),
    "invariable": None,
}
