"""A model's numbers, each with its working. Their values are the engine's own."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, Sum
from phylostep.calculation.memory import remembered
from phylostep.data.exact import Numbers
from phylostep.methods.substitution_model import formulas
from phylostep.substitution.formulas import rate
from phylostep.substitution.model import SubstitutionModel

GROUPS = "purines", "pyrimidines"


def _number(
    name: str, value: float, derive: Callable[[], Expression] | None = None, meaning: str = ""
) -> Quantity:
    return Quantity(name, name, float(value), derive, meaning)


def _total(words: str, terms: list[Expression]) -> Sum:
    return Sum(words, len(terms), terms.__getitem__, sum(each.value for each in terms))


def over_all_sites(model: SubstitutionModel, length: float | Numbers) -> Numbers:
    """The probabilities of change for a site whose class of rates is not known."""
    return np.asarray(np.einsum("c,...cij->...ij", model.class_shares, model.changes(length)))


def share_differing(model: SubstitutionModel, length: float | Numbers) -> Numbers:
    stays = over_all_sites(model, length).diagonal(axis1=-2, axis2=-1)
    return np.asarray((1 - stays) @ model.frequencies).clip(0)


class ModelNumbers:
    """States are given by their places, the one that a site starts in first."""

    def __init__(self, model: SubstitutionModel, length: float) -> None:
        self.model, self.length, self.states = model, length, range(len(model.states))
        self.t = _number("t", length, meaning="the branch's length, in expected changes per site")
        self.kappa = _number("κ", model.kappa or 1)
        self.has_classes = len(model.class_rates) > 1
        self.is_even = model.kappa is None and model.exchanges.std(where=model.exchanges > 0) == 0

    def _way(self, start: int, end: int) -> str:
        return f"{self.model.states[start]}→{self.model.states[end]}"

    def others(self, state: int) -> list[int]:
        return [each for each in self.states if each != state]

    @remembered
    def share(self, state: int) -> Quantity:
        name, value = self.model.states[state], self.model.frequencies[state]
        return _number(f"π({name})", value, meaning=f"the share of sites that have {name}")

    @remembered
    def exchange(self, start: int, end: int) -> Quantity:
        one, other = (self.model.states[each] for each in sorted((start, end)))
        meaning = f"how readily {one} and {other} swap, beside other pairs"
        return _number(f"s({one}↔{other})", self.model.exchanges[start, end], meaning=meaning)

    @cached_property
    def mean_rate(self) -> Quantity:
        def work() -> Expression:
            pairs = [(a, b) for a in self.states for b in self.states if a < b]
            terms: list[Expression] = [
                self.share(a) * self.exchange(a, b) * self.share(b) for a, b in pairs
            ]
            return 2 * _total("sum of π × s × π over the pairs", terms)

        meaning = "dividing by it makes a branch of length 1 hold one change per site"
        return _number("μ", self.model.mean_rate, work, meaning)

    @remembered
    def rate(self, start: int, end: int) -> Quantity:
        def work() -> Expression:
            if start == end:
                rest: list[Expression] = [self.rate(start, each) for each in self.others(start)]
                return -_total("the rest of its row", rest)
            term: Expression = rate(self.exchange(start, end), self.share(end), self.mean_rate)
            return term

        return _number(f"Q({self._way(start, end)})", self.model.rate_matrix[start, end], work)

    def guess(self, start: int, end: int) -> Quantity:
        work = formulas.straight_guess(self.rate(start, end), self.t)
        return Quantity.worked(
            "guess", "guess", work, meaning="the chance if no site changed twice"
        )

    @cached_property
    def unstruck(self) -> Quantity:
        work = formulas.unstruck(self.t, self.mean_rate)
        return Quantity.worked(
            "m", "m", work, meaning="the memory of the start, which fades from 1 to 0"
        )

    @remembered
    def group(self, parity: int) -> Quantity:
        work = self.share(parity) + self.share(parity + 2)
        name = f"π({'RY'[parity]})"
        return Quantity.worked(name, name, work, meaning=f"the share of {GROUPS[parity]}")

    @remembered
    def unstruck_in_group(self, parity: int) -> Quantity:
        name = f"m({'RY'[parity]})"
        work = formulas.unstruck_in_group(self.t, self.mean_rate, self.kappa, self.group(parity))
        return Quantity.worked(name, name, work, meaning=f"the memory among the {GROUPS[parity]}")

    def memories(self, start: int) -> tuple[Quantity, ...]:
        """What the closed forms for this row are made of."""
        if self.model.kappa is not None:
            return self.unstruck, self.unstruck_in_group(start % 2)
        return (self.unstruck,) if self.is_even else ()

    def _probability(self, start: int, end: int) -> Expression:
        pi, work = self.share(end), None
        if self.is_even:
            work = (formulas.stayed if start == end else formulas.changed)(pi, self.unstruck)
        elif self.model.kappa is None:
            work = pi + self._fading(start, end)
        elif start % 2 != end % 2:
            work = formulas.changed(pi, self.unstruck)
        else:
            formula = formulas.stayed_in_group if start == end else formulas.transition
            work = formula(pi, self.group(end % 2), *self.memories(start))
        assert isinstance(work, Expression)
        return work

    def _fading(self, start: int, end: int) -> Sum:
        left, values, right = self.model.spectrum
        terms = [
            formulas.fading(
                _number(f"c{number}({self._way(start, end)})", left[start, at] * right[at, end]),
                _number(f"λ{number}", values[at], meaning="an eigenvalue of Q"),
                self.t,
            )
            for number, at in enumerate(reversed(self.states[:-1]), 1)
        ]
        return _total("terms c × exp(λ × t), which fade", terms)

    @cached_property
    def _probabilities(self) -> Numbers:
        return self.model.probabilities(self.length)

    @remembered
    def probability(self, start: int, end: int) -> Quantity:
        """For a site of the mean rate."""
        value, work = self._probabilities[start, end], partial(self._probability, start, end)
        return _number(f"P({self._way(start, end)})", value, work)

    @cached_property
    def class_names(self) -> list[str]:
        moving = (
            ["variable"] if self.model.alpha is None else ["slowest", "slow", "fast", "fastest"]
        )
        return moving if self.model.invariable is None else ["invariable", *moving]

    def class_share(self, at: int) -> Quantity:
        return _number(f"share({self.class_names[at]})", self.model.class_shares[at])

    def class_rate(self, at: int) -> Quantity:
        meaning = "how many times as fast as the mean these sites change"
        return _number(f"r({self.class_names[at]})", self.model.class_rates[at], meaning=meaning)

    def class_length(self, at: int) -> Quantity:
        name = f"t({self.class_names[at]})"
        return Quantity.worked(name, name, self.class_rate(at) * self.t)

    @cached_property
    def _changes(self) -> Numbers:
        return self.model.changes(self.length)

    def in_class(self, at: int, start: int, end: int) -> Quantity:
        way, name = self._way(start, end), self.class_names[at]
        meaning = f"P({way}) on a branch of length t({name})"
        return _number(f"P({way}, {name})", self._changes[at, start, end], meaning=meaning)

    @cached_property
    def _overall(self) -> Numbers:
        return over_all_sites(self.model, self.length)

    @remembered
    def overall(self, start: int, end: int) -> Quantity:
        """For any site."""
        if not self.has_classes:
            return self.probability(start, end)

        def work() -> Expression:
            places = range(len(self.class_names))
            terms: list[Expression] = [
                self.class_share(at) * self.in_class(at, start, end) for at in places
            ]
            return _total("sum of share × P over the classes", terms)

        return _number(f"mean P({self._way(start, end)})", self._overall[start, end], work)

    @cached_property
    def differing(self) -> Quantity:
        def work() -> Expression:
            terms: list[Expression] = [self.share(s) * self.overall(s, s) for s in self.states]
            return 1 - _total("sum of π × P(same) over the states", terms)

        value = float(share_differing(self.model, self.length))
        return _number("p", value, work, "the share of sites expected to differ")
