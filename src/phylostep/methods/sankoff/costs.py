"""What each change of state costs in Sankoff's method."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.exact import Number, Numbers, as_fractions
from phylostep.trees.patterns import steps_along

# Sums of costs must stay whole numbers that a float holds exactly.
LARGEST_UNITS = 10**9


@dataclass(frozen=True, eq=False)
class Costs:
    """Counted in whole units where that is possible, so that ties are true ties."""

    units: Numbers
    """From the parent's state (row) to the child's (column). Infinity forbids a change."""
    units_in_one: int | None
    name: str = ""
    """For a preset."""

    @classmethod
    def of(cls, values: Numbers, states: tuple[str, ...]) -> Costs:
        if values.shape != (len(states), len(states)):
            raise InputError(
                f"The costs need a row and a column for each of the {len(states)} states "
                f"({', '.join(states)}), but have the shape {' × '.join(map(str, values.shape))}."
            )
        if len(wrong := np.argwhere(~(values >= 0) | np.diag(values.diagonal() != 0))):
            row, column = wrong[0]
            rule = "Staying the same costs 0" if row == column else "A cost is a number, 0 or more"
            raise InputError(
                f"The cost from {states[row]} to {states[column]} is {values[row, column]:g}. "
                f"{rule}; correct it."
            )
        finite = values[np.isfinite(values)]
        if (fractions := as_fractions(finite)) is not None:
            units_in_one = math.lcm(*(fraction.denominator for fraction in fractions))
            if units_in_one * max(1, fractions.max()) <= LARGEST_UNITS:
                return cls(np.round(values * units_in_one), units_in_one)
        return cls(values, None)

    @property
    def ignore_the_root(self) -> bool:
        """Whether costs are the same both ways and no detour is cheaper than a direct change."""
        units = self.units
        detours = (units[:, [via]] + units[via] for via in range(len(units)))
        return bool((units == units.T).all()) and all((units <= each).all() for each in detours)

    @property
    def one(self) -> int:
        return self.units_in_one or 1

    @property
    def values(self) -> Numbers:
        return self.units / self.one

    @property
    def are_equal(self) -> bool:
        return len(np.unique(self.units[~np.eye(len(self.units), dtype=bool)])) <= 1

    def number(self, units: float) -> Number:
        if self.units_in_one is None or math.isinf(units):
            return float(units)
        return Fraction(int(units), self.units_in_one)


def _equal(alignment: Alignment) -> Numbers:
    return 1 - np.eye(len(alignment.states))


def _nucleotide_costs(transition: float, transversion: float, alignment: Alignment) -> Numbers:
    is_purine = np.isin(alignment.states, ["A", "G"])
    is_transition = is_purine[:, None] == is_purine
    return np.asarray(np.where(is_transition, transition, transversion) * _equal(alignment))


def _ordered(alignment: Alignment) -> Numbers:
    """Numbered states lie as far apart as their numbers, even if some numbers are not used."""
    states = alignment.states
    numbered = all(state.isdecimal() for state in states)
    return steps_along(list(map(int, states)) if numbered else range(len(states)))


NUCLEOTIDES = ("dna", "rna")
# Each preset, and the kinds of data that it suits. The first that suits is the default.
PRESETS: dict[str, tuple[Callable[[Alignment], Numbers], tuple[str, ...]]] = {
    "transitions": (partial(_nucleotide_costs, 1, 2.5), NUCLEOTIDES),
    "equal": (_equal, (*NUCLEOTIDES, "protein", "morphology")),
    "transversions only": (partial(_nucleotide_costs, 0, 1), NUCLEOTIDES),
    "ordered": (_ordered, ("morphology",)),
}
NUCLEOTIDE_PRESETS = [name for name, (_, kinds) in PRESETS.items() if kinds == NUCLEOTIDES]


def presets_for(alignment: Alignment) -> tuple[str, ...]:
    return tuple(name for name, (_, kinds) in PRESETS.items() if alignment.kind in kinds)


def preset(name: str, alignment: Alignment) -> Costs:
    if name not in (names := presets_for(alignment)):
        choices = ", ".join(f'"{choice}"' for choice in names)
        raise InputError(
            f'There are no costs called "{name}" for {alignment.kind} data. '
            f"Use one of {choices}, or give a table of costs."
        )
    return replace(Costs.of(PRESETS[name][0](alignment), alignment.states), name=name)
