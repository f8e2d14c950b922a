"""A table of distances between named taxa."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers, as_fractions
from phylostep.data.names import place_of
from phylostep.data.taxa import HasTaxa

if TYPE_CHECKING:
    import pandas as pd

    from phylostep.data.alignment import Alignment

MOST_TAXA = 10_000
LARGEST_DISTANCE = 1e100
MOST_EXACT_TAXA = 30
MOST_EDITABLE_TAXA = 25


def labelled_square(labels: list[str] | tuple[str, ...], values: Numbers) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(values.astype(float), index=list(labels), columns=list(labels), copy=False)


class Origin(NamedTuple):
    """What some distances were worked out from, by the names that a saved run gives those."""

    data: Mapping[str, Any]
    settings: Mapping[str, Any]


class Measured(NamedTuple):
    """The alignment that some distances were measured on, and the settings that say how."""

    alignment: Alignment
    settings: Any


@dataclass(frozen=True, eq=False, repr=False)
class DistanceMatrix(HasTaxa):
    """Symmetric, finite, non-negative distances with a zero diagonal and distinct labels.

    `read_matrix` checks all that; code that builds one directly vouches for it.
    """

    labels: tuple[str, ...]
    values: NDArray[np.float64]
    notes: tuple[str, ...] = ()
    """Sentences for the user: where the data are from, or what was done to read them."""
    in_floats: bool = False
    """Whether to do without fractions, since nobody will check this matrix by hand."""
    origin: Origin | None = None
    """For distances whose worked lines go back to other data."""
    measured: Measured | None = None
    """So that the sites can be drawn afresh."""

    reader = "read_matrix"

    def __post_init__(self) -> None:
        # Runs read their input lazily, so it must not change under them.
        self.values.flags.writeable = False

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def numbers(self) -> Numbers:
        """What methods compute with: Fractions where people check by hand, otherwise floats."""
        is_small = len(self) <= MOST_EXACT_TAXA and not self.in_floats
        fractions = as_fractions(self.values) if is_small else None
        return self.values if fractions is None else fractions

    @property
    def is_exact(self) -> bool:
        return self.numbers is not self.values

    @property
    def is_editable(self) -> bool:
        """Whether it is small enough to work out again at a click, for a "what if?"."""
        return len(self) <= MOST_EDITABLE_TAXA

    def among(self, places: Sequence[int]) -> Any:
        """A plain matrix, since what its distances came from is no longer theirs."""
        labels, values = tuple(self.labels[at] for at in places), self.values
        if len(places) < len(self):
            values = values[np.ix_(places, places)]
        return DistanceMatrix(labels, values, self.notes, self.in_floats)

    def changed(self, one: int | str, other: int | str, distance: float) -> DistanceMatrix:
        """A copy with one distance altered, and a note that says so. Taxa go by name or place."""
        a, b = (
            place_of(taxon, self.labels, "The matrix") if isinstance(taxon, str) else taxon
            for taxon in (one, other)
        )
        if a == b:
            raise InputError("A taxon's distance from itself is always 0. Name two taxa.")
        pair = f"{self.labels[a]}–{self.labels[b]}"
        if not 0 <= distance <= LARGEST_DISTANCE:
            raise InputError(f"The distance {pair} must be a number, 0 or more, such as 7 or 2.5.")
        if distance == self.values[a, b]:
            return self
        values = self.values.copy()
        values[a, b] = values[b, a] = distance
        note = f"{pair} was changed from {self.values[a, b]:.10g} to {distance:.10g}."
        return DistanceMatrix(self.labels, values, (*self.notes, note))

    def to_pandas(self) -> pd.DataFrame:
        return labelled_square(self.labels, self.values)

    def __repr__(self) -> str:
        return "\n".join([repr(self.to_pandas()), *self.notes])

    def _repr_html_(self) -> str:
        table = self.to_pandas().to_html(max_rows=30, max_cols=30, float_format="{:.6g}".format)
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}{notes}</div>'
