"""Likelihood-ratio tests, which hold only where one model is a special case of the other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.methods.choose_model import formulas
from phylostep.methods.choose_model.contest import Entrant
from phylostep.methods.choose_model.nesting import is_nested

LEVEL = 0.05
LEAST_WRITTEN = 1e-300
# A fit is good to about this in its log likelihood.
LEAST_GAIN = 0.005


def _probability(key: str, name: str, value: float, meaning: str) -> Quantity:
    text = "below 10⁻³⁰⁰" if value < LEAST_WRITTEN and not name.endswith("(0)") else ""
    return Quantity(key, name, value, meaning=meaning, text=text, digits=3)


@dataclass(frozen=True, eq=False)
class RatioTest:
    simpler: Entrant
    richer: Entrant

    @property
    def title(self) -> str:
        return f"{self.simpler.title} → {self.richer.title}"

    @property
    def is_at_edge(self) -> bool:
        """No invariable sites is a share of 0, and equal rates are an endless alpha."""
        added = set(self.richer.name.split("+")) - set(self.simpler.name.split("+"))
        return bool(added & {"i", "g"})

    def _key(self, symbol: str) -> str:
        return f"{symbol}:{self.simpler.name}:{self.richer.name}"

    @cached_property
    def statistic(self) -> Quantity:
        work = formulas.statistic(self.richer.log_likelihood, self.simpler.log_likelihood)
        if work.value < 2 * LEAST_GAIN:
            return Quantity(self._key("G"), "G", 0, meaning="the richer model fits no better")
        return Quantity.worked(self._key("G"), "G", work)

    @cached_property
    def freedom(self) -> Quantity:
        work = formulas.freedom(self.richer.k, self.simpler.k)
        return Quantity.worked(self._key("df"), "df", work, meaning="degrees of freedom")

    def tail(self, freedom: int) -> Quantity:
        from scipy.special import chdtrc

        gain, name = float(self.statistic.value), f"tail({freedom})"
        value = float(chdtrc(freedom, gain)) if freedom else float(gain == 0)
        meaning = f"the chance that χ² with df = {freedom} comes to G or more"
        return _probability(self._key(name), name, value, meaning)

    @cached_property
    def p(self) -> Quantity:
        freedom, key = int(self.freedom.value), self._key("p")
        tail = self.tail(freedom)
        if not self.is_at_edge or tail.text:
            return _probability(key, "p", float(tail.value), tail.meaning)
        fewer = self.tail(freedom - 1)
        work = formulas.at_the_edge(tail, fewer)
        if fewer.text:
            return _probability(key, "p", work.value, "the mean of two tails of χ²")
        return Quantity.worked(key, "p", work, digits=3)

    @property
    def winner(self) -> Entrant:
        return self.richer if self.p.value < LEVEL else self.simpler

    @cached_property
    def critical(self) -> float:
        """The G at which p is the usual level."""
        from scipy.optimize import brentq

        return float(brentq(lambda gain: float(self.chances(np.array(gain))) - LEVEL, 0.1, 1000))

    def chances(self, gains: np.ndarray) -> np.ndarray:
        """What p would be for other values of G above 0."""
        from scipy.special import chdtrc

        freedom = int(self.freedom.value)
        tail, fewer = chdtrc(freedom, gains), chdtrc(freedom - 1, gains) if freedom > 1 else 0
        return np.asarray(formulas.at_the_edge(tail, fewer) if self.is_at_edge else tail)


def nearest_tests(entrants: Sequence[Entrant]) -> Iterator[RatioTest]:
    """Of each nested pair that has none of the other models between them."""
    for simpler, richer in permutations(entrants, 2):
        if is_nested(simpler.name, richer.name) and not any(
            is_nested(simpler.name, each.name) and is_nested(each.name, richer.name)
            for each in entrants
        ):
            yield RatioTest(simpler, richer)
