"""A model's working as quantities: what all pairs share, and then each pair's own."""

from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, Term
from phylostep.calculation.memory import remembered
from phylostep.data.alignment import Alignment
from phylostep.methods.distances.counts import Tally
from phylostep.methods.distances.formulas import gamma_ln
from phylostep.methods.distances.models import Model

OF_A_PAIR = {
    "p": "the share of {site}s that differ",
    "P": "the share of {site}s with a transition",
    "P1": "the share of {site}s that have A with G",
    "P2": "the share of {site}s that have C with T",
    "Q": "the share of {site}s with a transversion",
    "b": "the share that would differ by chance alone",
}
OF_ALL_PAIRS = {
    "bases": "all the definite bases of the alignment",
    **{f"π{base}": f"the share of all bases that are {base}" for base in "ACGTU"},
    "πR": "the share of purines, A and G",
    "πY": "the share of pyrimidines, C and T",
    "u": "a weight for transitions",
    "v": "half the chance that two random bases differ by a transition",
    "w": "half the chance that two random bases differ by a transversion",
    "k1": "the weight for A with G",
    "k2": "the weight for C with T",
    "k3": "the weight for transversions",
}
FOR_A_LOGARITHM = "in place of a logarithm"


class PairWorking(NamedTuple):
    shared: list[Quantity]
    """The same for every pair: the number of bases, their six shares, and the weights."""
    own: list[Quantity]
    """The pair's intermediate results, and last its distance."""


class PairNumbers:
    def __init__(self, alignment: Alignment, model: Model, counts: Tally) -> None:
        self.alignment, self.model, self.counts = alignment, model, counts
        self.alpha = Quantity(
            "alpha", "α", model.alpha or 0.0, meaning="the lower, the more the rates vary"
        )

    @cached_property
    def bases(self) -> tuple[Quantity, ...]:
        counted = zip(self.alignment.states, self.counts.bases, strict=True)
        return tuple(
            Quantity(f"bases:{base}", f"number of {base}", Fraction(int(n))) for base, n in counted
        )

    def tally(self, a: int, b: int) -> Tally:
        def number(name: str, counts: Term, meaning: str) -> Quantity | None:
            if counts is None:
                return None
            return Quantity(f"{name}:{a}:{b}", name, Fraction(counts.item(a, b)), meaning=meaning)

        counts, nouns = self.counts, self.alignment.nouns
        about_compared = f"{nouns.site}s where both have a definite {nouns.letter}"
        return Tally(
            Quantity("states", "states", Fraction(counts.states)),
            self.bases,
            number("compared", counts.compared, about_compared),
            number("differences", counts.differences, f"compared {nouns.site}s that differ"),
            number("transitions", counts.transitions, "A with G, C with T"),
            number("transversions", counts.transversions, "the other differences"),
            number("A↔G", counts.a_with_g, "sites where one has A and the other G"),
            number("C↔T", counts.c_with_t, "sites where one has C and the other T"),
        )

    @remembered
    def working(self, a: int, b: int) -> PairWorking:
        working, logarithms = PairWorking([], []), count(1)

        def named(symbol: str, term: Expression) -> Quantity:
            symbol = f"π{self.alignment.states[3]}" if symbol == "πT" else symbol
            if symbol in OF_ALL_PAIRS:
                results, key, meaning = working.shared, symbol, OF_ALL_PAIRS[symbol]
            else:
                meaning = OF_A_PAIR.get(symbol, FOR_A_LOGARITHM).format(site=self.alignment.noun)
                results, key = working.own, f"{symbol}:{a}:{b}"
            results.append(Quantity.worked(key, symbol, term, meaning=meaning))
            return results[-1]

        def stand_in(x: Expression) -> Quantity:
            symbol = f"L{next(logarithms)}" if self.model.logarithms > 1 else "L"
            return named(symbol, gamma_ln(x, self.alpha))

        term = self.model.distance(
            self.tally(a, b), named, stand_in if self.model.alpha else np.log
        )
        name = f"d({self.alignment.labels[a]},{self.alignment.labels[b]})"
        working.own.append(Quantity.worked(f"d:{a}:{b}", name, term, nodes=(a, b)))
        return working
