"""What users get from a clustering."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.names import match_names
from phylostep.methods.clustering.quality import agreement
from phylostep.methods.clustering.walk import ClusteringWalk
from phylostep.methods.mds.lesson import MdsWalk
from phylostep.methods.mds.run import MapRun, MapWalkT, MdsRun
from phylostep.methods.mds.samples import groups_of_column
from phylostep.methods.mds.walk import MapSettings

if TYPE_CHECKING:
    import pandas as pd


class ClusteringRun(MapRun[MapWalkT]):
    @property
    def _method(self) -> ClusteringWalk:
        assert isinstance(self._walk, ClusteringWalk)
        return self._walk

    @property
    def clusters(self) -> pd.Series[int]:
        """Each sample's cluster, numbered from 1; −1 is noise."""
        return self._by_sample(self._method.clusters, "cluster")["cluster"]

    @property
    def settings(self) -> dict[str, Any]:
        """The clustering's settings, with any that were suggested."""
        return {control.name: control.value for control in self._method.controls}

    @property
    def mds(self) -> MdsRun:
        """The map, as a run of its own."""
        walk = self._walk
        return MdsRun(MdsWalk(walk.samples, (), walk.column, MapSettings(walk.samples.dimensions)))

    @property
    def silhouette(self) -> float | None:
        """The mean over the samples that are not noise; None with a single cluster."""
        score = self._method.silhouette()
        return None if score is None else float(score.value)

    def agreement(self, other: Any) -> float:
        """The adjusted Rand index with another run, a column's name, or a label for each sample."""
        if isinstance(other, str):
            return float(self._method.agreement_with_column(other).value)
        import pandas as pd

        mine = self.clusters
        theirs = other.clusters if isinstance(other, ClusteringRun) else pd.Series(other)
        if not isinstance(theirs.index, pd.RangeIndex):
            names = list(map(str, theirs.index))
            places, _ = match_names(list(mine.index), names, "The other grouping", "sample")
            theirs = theirs.iloc[places]
        elif len(theirs) != len(mine):
            raise InputError(f"Give a label for each of the {len(mine):,} samples, and no others.")
        if isinstance(other, ClusteringRun):
            return float(agreement(self._method.clusters, np.asarray(theirs)).value)
        groups = groups_of_column(["" if pd.isna(each) else str(each) for each in theirs])
        return float(self._method.agreement_with(groups).value)
