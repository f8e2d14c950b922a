"""Distances from sequences, and sequences from a tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import alignment_in, seed_in, tree_in, whole_number
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment, plain_symbols
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix, labelled_square
from phylostep.data.readings import ReadAs
from phylostep.formats.limits import MOST_ALIGNMENT_CELLS, MOST_SITES
from phylostep.methods.distances.lesson import DistancesWalk
from phylostep.methods.distances.models import model_named
from phylostep.trees.simulation import evolve

if TYPE_CHECKING:
    import pandas as pd


class DistancesRun(Run[DistancesWalk]):
    @property
    def alignment(self) -> Alignment:
        return self._walk.alignment

    @property
    def matrix(self) -> DistanceMatrix:
        """The finished distances, wherever the run stands."""
        return self._walk.matrix

    @property
    def compared(self) -> pd.DataFrame:
        """For each pair, the number of sites at which neither has a gap or an unknown."""
        return labelled_square(self.alignment.labels, self._walk.counts.compared).astype(int)

    @property
    def model(self) -> str:
        """Setting it changes every view of the run."""
        return self._walk.model.name

    @model.setter
    def model(self, name: str) -> None:
        self._set("model", name)


def distances(alignment: Any, model: str = "p", *, read_as: ReadAs = None) -> DistancesRun:
    """Work out the distance between each two aligned sequences.

    `model` is "differences", "p", "jc69", "k2p" (DNA and RNA) or "poisson" (proteins).

    >>> distances({"a": "ACGT-", "b": "ACGAA"}).steps[1].explain("d", "a", "b")
    'd(a,b) = differences / compared = 1 / 4 = 0.25'
    """
    sequences = alignment_in(alignment, read_as)
    return DistancesRun(DistancesWalk(sequences, model_named(model, sequences)))


def simulate(tree: Any, sites: int = 1000, *, seed: int = 0, kappa: float = 1) -> Alignment:
    """Evolve DNA along a tree whose branch lengths are expected changes per site.

    A transition is `kappa` times as likely as each transversion; 1 is the Jukes-Cantor model.
    """
    known = tree_in(tree)
    most_sites = min(MOST_SITES, MOST_ALIGNMENT_CELLS // len(known.labels))
    if not 0 < kappa < float("inf"):
        raise InputError(f"kappa must be a number above 0, not {kappa!r}.")
    codes = evolve(known, whole_number("sites", sites, 1, most_sites), kappa, seed_in(seed))
    symbols = plain_symbols(tuple("ACGT"))
    notes = (f"Simulated DNA, from seed {seed}.",)
    return Alignment(known.labels, "dna", tuple("ACGT"), symbols, codes, notes)
