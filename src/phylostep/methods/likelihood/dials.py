"""The numbers that can be dragged: each branch's length, and the model's parameters."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from phylostep.methods.evolution.fitting import LONGEST
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.likelihood.curve import Curve, along_length, peak_of, stops_to
from phylostep.substitution.model import SubstitutionModel
from phylostep.substitution.settings import PAIRS, RANGES

# A slider reaches this many times as far as the peak, unless that is very far out.
PAST_THE_PEAK = 2.5
FARTHEST = {"length": 2, "kappa": 80, "alpha": 4, "rates": 40, "invariable": 0.4}
LEAST_REACH = {"length": 0.02, "kappa": 5, "alpha": 1, "rates": 3, "invariable": 0.5}


class Dial(NamedTuple):
    kind: str
    """A parameter's name, or "length"."""
    at: int | None
    """Which branch, or which of the rates."""
    label: str

    @property
    def name(self) -> str:
        return self.kind if self.at is None else f"{self.kind}:{self.at}"

    @property
    def node(self) -> int | None:
        return self.at if self.kind == "length" else None

    def value_in(self, pruned: Pruned) -> float:
        values: Any = pruned.lengths if self.kind == "length" else getattr(pruned.model, self.kind)
        return float(values if self.at is None else values[self.at])

    def set_in(self, model: SubstitutionModel, value: float) -> dict[str, Any]:
        """For a parameter, as a keyword."""
        if self.at is None:
            return {self.kind: value}
        rates = list(model.rates or ())
        rates[self.at] = value
        return {self.kind: tuple(rates)}

    def curve(self, pruned: Pruned, reach: float) -> Curve:
        def by_parameter(value: float) -> float:
            model = replace(pruned.model, **self.set_in(pruned.model, value))
            return replace(pruned, model=model).log_likelihood

        height = by_parameter if self.node is None else along_length(pruned, self.node)
        least, most = RANGES.get(self.kind, (0, math.inf))
        peak = peak_of(height, least, LONGEST if self.kind == "length" else most)
        reach = max(reach, PAST_THE_PEAK * min(peak, FARTHEST[self.kind]), LEAST_REACH[self.kind])
        return Curve.of(height, stops_to(reach, least, most), peak, self.value_in(pruned))


def dials_of(model: SubstitutionModel, names: Sequence[str]) -> dict[str, Dial]:
    dials = [Dial(k, None, k) for k in ("kappa", "alpha", "invariable") if k in model.parameters]
    if model.rates:
        dials += [Dial("rates", at, f"rate {a}↔{b}") for at, (a, b) in enumerate(map(tuple, PAIRS))]
    dials += [Dial("length", node, f"branch to {name}") for node, name in enumerate(names[:-1])]
    return {dial.name: dial for dial in dials}
