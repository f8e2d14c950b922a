"""A model of substitution with a value for every parameter: its rates, and what they lead to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from phylostep.data.alignment import STATES, Alignment, Kind
from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.wording import listed, listed_in_quotes
from phylostep.stepping.settings import whole_number
from phylostep.substitution import formulas
from phylostep.substitution.amino_acids import PUBLISHED, published
from phylostep.substitution.families import Family, family_of, parameters_of, title_of
from phylostep.substitution.settings import PAIRS, ModelSettings

GAMMA_CLASSES = 4
MOST_MADE_UP_STATES = 10
USUAL_VALUES = {"kappa": 2.0, "rates": (1.0,) * len(PAIRS), "invariable": 0.2, "alpha": 1.0}


class Spectrum(NamedTuple):
    """The rate matrix as `left @ diag(values) @ right`."""

    left: Numbers
    values: Numbers
    right: Numbers


@lru_cache(maxsize=8)
def gamma_rates(alpha: float) -> Numbers:
    """The mean rate in each of four equally likely classes (Yang 1994)."""
    from scipy.special import gammainc, gammaincinv

    borders = gammaincinv(alpha, np.arange(GAMMA_CLASSES + 1) / GAMMA_CLASSES)
    return np.asarray(np.diff(gammainc(alpha + 1, borders)) * GAMMA_CLASSES)


def state_counts(alignment: Alignment) -> Numbers:
    """An ambiguous letter is shared among its states, by how common each is. Gaps do not count."""
    size, states = len(alignment.symbols), len(alignment.states)
    seen = np.asarray(sum(np.bincount(row, minlength=size) for row in alignment.codes))
    counts = seen[:states].astype(float)
    for symbol, times in zip(alignment.symbols[states:], seen[states:], strict=True):
        members = list(symbol.states)
        if len(members) < states and seen[members].any():
            counts[members] += times * seen[members] / seen[members].sum()
    return counts


@dataclass(frozen=True, eq=False)
class SubstitutionModel:
    """Parameters that it does not take are None. `dataclasses.replace` gives it other values."""

    name: str
    states: tuple[str, ...]
    frequencies: Numbers
    kappa: float | None = None
    rates: Sequence[float] | None = None
    invariable: float | None = None
    alpha: float | None = None

    @classmethod
    def of(cls, settings: ModelSettings, alignment: Alignment) -> SubstitutionModel:
        """Frequencies that are not given are counted, and other parameters have USUAL_VALUES."""
        counts = state_counts(alignment)
        # A state of frequency 0 could never be reached.
        counts = counts if counts.all() else counts + 1
        return cls.without_data(settings, alignment.kind, alignment.states, counts)

    @classmethod
    def without_data(
        cls,
        settings: ModelSettings,
        kind: Kind,
        states: tuple[str, ...],
        counts: Numbers | None = None,
    ) -> SubstitutionModel:
        name = settings.name_for(kind)
        taken, family = parameters_of(name), name.partition("+")[0]
        if len(states) < 2:
            raise InputError("The characters have only one state. A model needs at least two.")
        shares = published(family)[1] if family in PUBLISHED else np.ones(len(states))
        if settings.frequencies:
            shares = np.array(settings.frequencies)
        elif "frequencies" in taken and counts is not None:
            shares = counts
        if len(shares) != len(states):
            raise InputError(
                f"There are {len(shares)} frequencies. Give {len(states)}, for {', '.join(states)}."
            )
        values = USUAL_VALUES | settings.given
        chosen: dict[str, Any] = {each: values[each] for each in USUAL_VALUES if each in taken}
        return cls(name, states, shares / shares.sum(), **chosen)

    @classmethod
    def made_up(cls, settings: ModelSettings, states: int | None = None) -> SubstitutionModel:
        """Its name says what kind of data it is for. Only Mk takes a number of `states`."""
        kind = family_of(settings.model or settings.usual["dna"]).kinds[0]
        if kind == "morphology":
            count = whole_number("states", 2 if states is None else states, 2, MOST_MADE_UP_STATES)
            return cls.without_data(settings, kind, tuple(map(str, range(count))))
        if states is not None:
            raise InputError('Only the model "mk" takes a number of states. Leave that out.')
        return cls.without_data(settings, kind, tuple(STATES[kind]))

    @property
    def kind(self) -> Kind:
        """Of the data that it makes."""
        return self.family.kinds[0]

    @property
    def in_words(self) -> str:
        """For example "K2P+G with kappa 4 and alpha 0.5"."""
        values = [
            f"{name} {' : '.join(f'{each:.4g}' for each in np.ravel(getattr(self, name)))}"
            for name in parameters_of(self.name)
        ]
        return f"{self.title} with {listed(values)}" if values else self.title

    @property
    def family(self) -> Family:
        return family_of(self.name)

    @property
    def title(self) -> str:
        return title_of(self.name)

    @property
    def parameters(self) -> dict[str, Any]:
        """As keywords that give this model again."""
        values: dict[str, Any] = {}
        for name in parameters_of(self.name):
            value = np.asarray(getattr(self, name), dtype=float).tolist()
            keys = {"rates": PAIRS, "frequencies": self.states}.get(name)
            values[name] = dict(zip(keys, value, strict=True)) if keys else value
        return values

    @cached_property
    def exchanges(self) -> Numbers:
        """States by states: how readily each pair changes, either way. The diagonal is 0."""
        if (family := self.name.partition("+")[0]) in PUBLISHED:
            return published(family)[0]
        if self.kappa is None and self.rates is None:
            return 1 - np.eye(len(self.states))
        ac, ag, at, cg, ct, gt = (
            (1, self.kappa, 1, 1, self.kappa, 1) if self.rates is None else self.rates
        )
        rows = [[0, ac, ag, at], [ac, 0, cg, ct], [ag, cg, 0, gt], [at, ct, gt, 0]]
        return np.array(rows, dtype=float)

    @cached_property
    def mean_rate(self) -> float:
        """What the rates are divided by, so that a branch of length 1 has one change per site."""
        return float(self.frequencies @ self.exchanges @ self.frequencies)

    @cached_property
    def rate_matrix(self) -> Numbers:
        """Q, from the row's state to the column's. Each row adds up to 0."""
        rates = formulas.rate(self.exchanges, self.frequencies, self.mean_rate)
        return np.asarray(rates - np.diag(rates.sum(axis=1)))

    @cached_property
    def class_shares(self) -> Numbers:
        """Of the sites, in each class of rates. Invariable sites are the first class."""
        count = 1 if self.alpha is None else GAMMA_CLASSES
        shares = np.full(count, (1 - (self.invariable or 0)) / count)
        return shares if self.invariable is None else np.append(self.invariable, shares)

    @cached_property
    def class_rates(self) -> Numbers:
        """What each class multiplies a branch's length by. Over all sites the mean is 1."""
        rates = np.ones(1) if self.alpha is None else gamma_rates(float(self.alpha))
        return rates if self.invariable is None else np.append(0, rates / (1 - self.invariable))

    @cached_property
    def spectrum(self) -> Spectrum:
        # A reversible model's rates become symmetric when weighed by these roots.
        roots = np.sqrt(self.frequencies)
        values, vectors = np.linalg.eigh(roots[:, None] * self.rate_matrix / roots)
        values[-1] = 0
        return Spectrum(vectors / roots[:, None], values, vectors.T * roots)

    @cached_property
    def _terms(self) -> tuple[Numbers, Numbers]:
        """The identity matrix, and each eigenvalue's part of it, flattened."""
        left, values, right = self.spectrum
        return np.eye(len(values)), (left.T[:, :, None] * right[:, None]).reshape(len(values), -1)

    def probabilities(self, length: float | Numbers) -> Numbers:
        """P = exp(Q × length), from the row's state to the column's; for many lengths, many."""
        identity, parts = self._terms
        # With expm1, a length of 0 allows no change at all, and a tiny one keeps its digits.
        moved = np.expm1(np.multiply.outer(length, self.spectrum.values)) @ parts
        return np.asarray(np.abs(moved.reshape(*moved.shape[:-1], *identity.shape) + identity))

    def changes(self, length: float | Numbers) -> Numbers:
        """`probabilities` in each class of rates: (lengths by) classes by states by states."""
        return self.probabilities(np.multiply.outer(length, self.class_rates))


def _without_data(alignment: Alignment) -> list[str]:
    """The taxa that have only gaps and unknowns."""
    states = len(alignment.states)
    is_known = np.array([0 < len(symbol.states) < states for symbol in alignment.symbols])
    is_known[:states] = True
    rows = zip(alignment.labels, alignment.codes, strict=True)
    return [label for label, row in rows if not is_known[row].any()]


def notes_on(
    model: SubstitutionModel, settings: ModelSettings, alignment: Alignment
) -> tuple[str, ...]:
    """What the model does with these data that a user might not expect."""
    notes = []
    if blank := _without_data(alignment):
        notes.append(
            f"There are only gaps and unknowns for {listed_in_quotes(blank)}. Such a taxon fits"
            " anywhere, on a branch of any length, so its place in a tree means nothing."
        )
    is_counted = "frequencies" in parameters_of(model.name) and not settings.frequencies
    if is_counted and not (counts := state_counts(alignment)).all():
        absent = ", ".join(np.compress(counts == 0, alignment.states))
        notes.append(f"The data have no {absent}, so 1 is added to each count for the frequencies.")
    if alignment.kind == "morphology":
        notes.append(
            f"Mk allows every character all {len(model.states)} states, and counts one that never"
            " varies like any other. If such characters were left out, as is usual, no correction"
            " is made, and branches come out too long."
        )
    if alignment.n_ordered:
        notes.append("The model ignores the order of states: any can change into any other.")
    if alignment.n_weighted:
        notes.append(f"Each {alignment.noun} counts as many times as its weight.")
    return tuple(notes)
