"""Aligned sequences or characters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Kind = Literal["dna", "rna", "protein", "morphology"]


@dataclass(frozen=True)
class Symbol:
    """Something written in one cell of an alignment."""

    text: str
    """As shown: "A", "R", "-", "(01)"."""
    states: frozenset[int]
    """The states it may stand for. A gap or a missing value stands for all of them."""


@dataclass(frozen=True, eq=False, repr=False)
class Alignment:
    labels: tuple[str, ...]
    kind: Kind
    states: tuple[str, ...]
    """A, C, G and T (or U) in that order; the twenty amino acids; or a morphology's states."""
    symbols: tuple[Symbol, ...]
    """Symbol k is state k for every state; ambiguous symbols and gaps follow."""
    codes: NDArray[np.uint8] | NDArray[np.uint16]
    """Taxa by sites, each an index into `symbols`."""
    notes: tuple[str, ...] = ()
    """Sentences for the user: where the data are from, or what was done to read them."""

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def n_sites(self) -> int:
        return int(self.codes.shape[1])
