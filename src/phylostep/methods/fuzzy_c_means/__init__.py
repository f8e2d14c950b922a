"""Fuzzy c-means clustering."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from phylostep.data.readings import ReadAs
from phylostep.methods.clustering.run import ClusteringRun
from phylostep.methods.fuzzy_c_means.lesson import FuzzyCMeansSettings, FuzzyCMeansWalk
from phylostep.methods.mds.run import map_method, started
from phylostep.methods.mds.walk import MapSettings

if TYPE_CHECKING:
    import pandas as pd


class FuzzyCMeansRun(ClusteringRun[FuzzyCMeansWalk]):
    @property
    def memberships(self) -> pd.DataFrame:
        """A row for each sample and a column for each cluster."""
        fit = self._walk.fit
        return self._by_sample(fit.memberships().T, *range(1, fit.c + 1))

    @property
    def coefficients(self) -> pd.DataFrame:
        """The partition coefficient and its normalised form, for each c that was tried."""
        import pandas as pd

        columns = ["c", "PC", "normalised"]
        return pd.DataFrame(self._walk.coefficients, columns=columns).set_index("c")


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
    return FuzzyCMeansRun(started(FuzzyCMeansWalk, source, labels, read_as, settings))


METHOD = map_method(fuzzy_c_means, FuzzyCMeansRun, FuzzyCMeansWalk, place=150)
