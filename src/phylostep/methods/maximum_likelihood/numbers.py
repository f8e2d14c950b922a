"""One tree of the search, with its score traced down to the sites."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from phylostep.calculation.expression import Expression, Quantity
from phylostep.calculation.memory import remembered
from phylostep.calculation.tiny import from_log
from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree
from phylostep.methods.evolution import formulas
from phylostep.methods.evolution.fitting import without_specks
from phylostep.methods.evolution.partials import Partial, Sites
from phylostep.methods.evolution.unrooted import measured_tree
from phylostep.methods.maximum_likelihood.search import Foothold
from phylostep.methods.scoring.columns import Columns
from phylostep.substitution.settings import PAIRS

DIGITS = 4
MEANINGS = {
    "kappa": "a transition's rate over a transversion's",
    "rates": "how readily these two bases change into each other, beside the last pair",
    "invariable": "the share of the sites that cannot change",
    "alpha": "the lower it is, the more the sites differ in how fast they change",
}


class Parameter(NamedTuple):
    setting: str
    quantity: Quantity


class Visited:
    """Its `name` tells its numbers from those of the search's other trees."""

    def __init__(self, columns: Columns, sites: Sites, foothold: Foothold, name: str) -> None:
        self.columns, self.sites, self.foothold = columns, sites, foothold
        self.model, self.name = foothold.model, name

    @cached_property
    def tree(self) -> Tree:
        topology, lengths, _ = self.foothold
        return measured_tree(topology, without_specks(lengths), self.columns.alignment.labels)

    @cached_property
    def _root(self) -> Partial:
        return self.foothold.pruned(self.sites).partials[-1]

    @cached_property
    def pattern_logs(self) -> Numbers:
        return self._root.log_likelihoods(self.model)

    @cached_property
    def log_likelihood(self) -> float:
        return self.sites.total(self.pattern_logs)

    @cached_property
    def score(self) -> Quantity:
        total = self.columns.total("ln L", self.site_log, self.log_likelihood)
        meaning = "the log likelihood"
        return Quantity.worked(f"score:{self.name}", f"ln L({self.name})", total, meaning=meaning)

    @remembered
    def site_log(self, column: int) -> Quantity:
        return Quantity(
            f"log:{self.name}:{column}",
            f"ln L({self.columns.name(column)})",
            self.pattern_logs.item(self.columns.pattern_of[column]),
            lambda: np.log(self.site(column)),
        )

    def _chance(self, key: str, name: str, log: float, meaning: str) -> Quantity:
        return Quantity(f"{key}:{self.name}", name, from_log(log), meaning=meaning, digits=DIGITS)

    @remembered
    def site(self, column: int) -> Quantity:
        """Down to the partials at the node that the tree is drawn from."""
        name, log = self.columns.name(column), float(self.site_log(column).value)
        meaning = f"the chance that this tree and model give just the letters of {name}"
        site = self._chance(f"site:{column}", f"L({name})", log, meaning)
        # Arithmetic cannot be shown on numbers too small for a float.
        if site.value:
            is_mixed = len(self.model.class_shares) > 1
            site.derive = lambda: self._mixed(column) if is_mixed else self._at_root(column, 0)
        return site

    def _mixed(self, column: int) -> Expression:
        shares, likelihoods = [], []
        for at, rate in enumerate(self.model.class_rates.tolist()):
            sites = f"sites that change at {rate:.3g} times the mean rate"
            share, name = self.model.class_shares.item(at), f"class {at + 1}"
            key = f"{self.name}:{at}"
            shares.append(
                Quantity(f"share:{key}", f"share({name})", share, meaning=sites, digits=DIGITS)
            )
            likelihoods.append(
                Quantity.worked(
                    f"class:{key}:{column}",
                    f"L({name})",
                    self._at_root(column, at),
                    meaning=f"the likelihood of {self.columns.name(column)}, among {sites}",
                    digits=DIGITS,
                )
            )
        mixed: Expression = formulas.over_classes(np.array(shares), np.array(likelihoods))
        return mixed

    def _at_root(self, column: int, rate_class: int) -> Expression:
        pattern, root = self.columns.pattern_of[column], self._root
        with np.errstate(divide="ignore"):
            logs = np.log(root.values[rate_class, :, pattern])
        logs += np.broadcast_to(root.log_scale, self.pattern_logs.shape)[pattern]
        partials = [
            self._chance(
                f"partial:{column}:{rate_class}:{state}",
                f"L({state})",
                log,
                f"the chance of these letters if the leftmost ancestor has {state}, by pruning",
            )
            for state, log in zip(self.model.states, logs.tolist(), strict=True)
        ]
        total: Expression = formulas.at_root(np.array(self.frequencies), np.array(partials))
        return total

    @cached_property
    def frequencies(self) -> list[Quantity]:
        return [
            Quantity(f"π:{state}", f"π({state})", share, meaning=f"how common {state} is", digits=3)
            for state, share in zip(self.model.states, self.model.frequencies.tolist(), strict=True)
        ]

    @cached_property
    def parameters(self) -> list[Parameter]:
        """But for the frequencies, which the search does not change."""
        found = []
        for setting, value in self.model.parameters.items():
            named = {setting: value}
            if setting == "rates":
                last = self.model.states[-1]
                named = {f"rate {p[0]}–{p[1].replace('T', last)}": value[p] for p in PAIRS}
            for name, number in named.items() if setting in MEANINGS else ():
                key, meaning = f"{name}:{self.name}", MEANINGS[setting]
                quantity = Quantity(key, name, number, meaning=meaning, digits=3)
                found.append(Parameter(setting, quantity))
        return found
