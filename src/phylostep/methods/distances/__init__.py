"""Distances from aligned sequences."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import ALIGNMENT, alignment_in
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.matrix import DistanceMatrix, labelled_square
from phylostep.data.readings import ReadAs
from phylostep.methods.distance_input import MODELS
from phylostep.methods.distances.lesson import DistancesSettings, DistancesWalk
from phylostep.stepping.method import Link, Method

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


def distances(
    alignment: Any, model: str = DistancesSettings.model, *, read_as: ReadAs = None
) -> DistancesRun:
    """Work out the distance between each two aligned sequences.

    `model` is "differences", "p", "jc69", "k2p" (DNA and RNA) or "poisson" (proteins).

    >>> distances({"a": "ACGT-", "b": "ACGAA"}).steps[1].explain("d", "a", "b")
    'd(a,b) = differences / compared = 1 / 4 = 0.25'
    """
    return DistancesRun(DistancesWalk(alignment_in(alignment, read_as), DistancesSettings(model)))


METHOD = Method(
    name="distances",
    title="Distances from sequences",
    function=distances,
    inputs=(ALIGNMENT,),
    run=DistancesRun,
    start=DistancesWalk,
    settings=DistancesSettings,
    practice=f"{__name__}.problems",
    link=Link("Distances", "distances", models=MODELS, gives="matrix"),
    examples=("lakshman_five_sequences",),
    place=70,
)
