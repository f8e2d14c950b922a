"""Distances from aligned sequences."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import ALIGNMENT, alignment_in
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.matrix import DistanceMatrix, labelled_square
from phylostep.data.readings import ReadAs
from phylostep.methods.distance_input import MODELS
from phylostep.methods.distances.lesson import DistancesWalk
from phylostep.methods.distances.models import DistancesSettings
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

    @property
    def alpha(self) -> float | None:
        """The shape of gamma rates, or None for one rate. Setting it changes every view."""
        return self._walk.model.alpha

    @alpha.setter
    def alpha(self, alpha: float | None) -> None:
        self._set("alpha", alpha)


def distances(
    alignment: Any,
    model: str = DistancesSettings.model,
    *,
    alpha: float | None = None,
    read_as: ReadAs = None,
) -> DistancesRun:
    """Work out the distance between each two aligned sequences.

    `model` is "differences", "p", "jc69"; for DNA and RNA "k2p", "f84" or "tn93"; or for proteins
    "poisson". All but the first two allow for rates that vary across sites if given `alpha`, the
    shape of a gamma distribution. A name such as "k2p+g" does so too, by default with alpha 0.5.

    >>> distances({"a": "ACGT-", "b": "ACGAA"}).steps[1].explain("d", "a", "b")
    'd(a,b) = differences / compared = 1 / 4 = 0.25'
    """
    settings = DistancesSettings(model, alpha)
    return DistancesRun(DistancesWalk(alignment_in(alignment, read_as), settings))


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
