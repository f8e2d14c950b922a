"""How much a change at each marker counts."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Real

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Marker
from phylostep.data.markers import DYS389_REST, RATES, copy_name, marker_named
from phylostep.data.names import fitting, place_of
from phylostep.stepping.plots import Floats

IMPORTANCE: dict[str, Callable[[Term], Term]] = {
    "1/rate": lambda rate: 1 / rate,
    "equal": lambda rate: rate / rate,
    "rate": lambda rate: rate,
}


def weight(importance: Term, mean_importance: Term) -> Term:
    return importance / mean_importance


class Weights:
    def __init__(
        self, markers: Sequence[Marker], scheme: str, own_rates: Mapping[str, float] | None
    ) -> None:
        own = _by_marker(dict(own_rates or {}), [marker.name for marker in markers])
        known = {name: own.get(name.rstrip("ab"), rate) for name, rate in RATES.items()}
        known |= {name: rate for name, rate in own.items() if name + "a" not in RATES}
        self.scheme, self.mean_rate = scheme, sum(known.values()) / len(known)
        found = [known.get(_rate_name(m.name), known.get(m.family)) for m in markers]
        self.rates = np.array([rate or self.mean_rate for rate in found])
        self.assumed = [rate is None for rate in found]
        """For each marker, whether it has no known rate and so takes the mean."""
        self.importances: Floats = IMPORTANCE[scheme](self.rates)
        self.values: Floats = weight(self.importances, self.importances.mean())


def _rate_name(name: str) -> str:
    """The rate published for DYS389II is that of its own part, II − I."""
    return "DYS389II" if name == DYS389_REST else name


def _marker_meant(name: str, in_table: Sequence[str]) -> str:
    """A marker under any of its names; or else one in the table, by the rule for all names."""
    if name not in in_table and (marker := marker_named(name, bare_numbers=True)):
        if not marker.copy:
            return marker.family
        return copy_name(marker.family, ord(marker.copy) - ord("a"))
    if not fitting([name], in_table)[name]:
        raise InputError(f'rates: "{name}" is not the name of a marker. Use names such as DYS393.')
    return in_table[place_of(name, in_table, "rates: the table", "marker")]


def _by_marker(rates: Mapping[str, object], in_table: Sequence[str]) -> dict[str, float]:
    found: dict[str, float] = {}
    for name, rate in rates.items():
        marker = _rate_name(_marker_meant(str(name), in_table))
        if not isinstance(rate, Real) or not 1e-100 <= float(rate) <= 1e100:
            raise InputError(
                f"rates: the rate of {name} is {rate!r}. It must be a number above 0, such as"
                " 0.002."
            )
        if found.setdefault(marker, float(rate)) != float(rate):
            raise InputError(f'rates: "{name}" gives {marker} a second rate. Keep one of them.')
    return found
