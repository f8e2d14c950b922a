"""Fuzzy c-means clustering."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from phylostep.data.readings import ReadAs
from phylostep.methods.clustering.run import ClusteringRun
from phylostep.methods.distance_input import DISTANCES
from phylostep.methods.fuzzy_c_means.lesson import FuzzyCMeansSettings, FuzzyCMeansWalk
from phylostep.methods.mds.run import samples_in
from phylostep.methods.mds.walk import MapChoices, MapSettings
from phylostep.stepping.method import Method

if TYPE_CHECKING:
    import pandas as pd


class FuzzyCMeansRun(ClusteringRun[FuzzyCMeansWalk]):
    @property
    def memberships(self) -> pd.DataFrame:
        """A row for each sample and a column for each cluster."""
        fit = self._walk.fit
        return self._table_by_sample(fit.memberships().T, range(1, fit.c + 1))

    @property
    def coefficients(self) -> pd.DataFrame:
        """The partition coefficient and its normalised form, for each c that was tried."""
        import pandas as pd

        fits = self._walk.fits_tried
        rows = [(fit.c, fit.coefficient, fit.normalised_coefficient) for fit in fits]
        return pd.DataFrame(rows, columns=["c", "PC", "normalised"]).set_index("c")


def fuzzy_c_means(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    c: int | None = None,
    dimensions: int = MapSettings.dimensions,
    read_as: ReadAs = None,
) -> FuzzyCMeansRun:
    """Share the samples among c centres on their map. The partition coefficient suggests c."""
    settings = FuzzyCMeansSettings(dimensions, c)
    return FuzzyCMeansRun(
        FuzzyCMeansWalk.starting(samples_in(source, labels, read_as, settings), settings)
    )


METHOD = Method(
    name="fuzzy_c_means",
    title=FuzzyCMeansWalk.title,
    function=fuzzy_c_means,
    inputs=(DISTANCES,),
    run=FuzzyCMeansRun,
    start=FuzzyCMeansWalk.starting,
    settings=FuzzyCMeansSettings,
    choices=MapChoices,
    examples=("carnivores",),
    place=150,
)
