"""FN-DBSCAN: density clustering with fuzzy neighborhoods (Nasibov and Ulutagay 2009)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from phylostep.data.readings import ReadAs
from phylostep.methods.clustering.run import ClusteringRun
from phylostep.methods.distance_input import DISTANCES
from phylostep.methods.fn_dbscan.lesson import FnDbscanSettings, FnDbscanWalk
from phylostep.methods.mds.run import samples_in
from phylostep.methods.mds.walk import MapChoices, MapSettings
from phylostep.stepping.method import Method

if TYPE_CHECKING:
    import pandas as pd


class FnDbscanRun(ClusteringRun[FnDbscanWalk]):
    @property
    def cores(self) -> pd.Series[bool]:
        return self._by_sample(self._walk.engine.is_core, "core")


def fn_dbscan(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    k: float | None = None,
    eps1: float = FnDbscanSettings.eps1,
    eps2: float | None = None,
    membership: str = FnDbscanSettings.membership,
    dimensions: int = MapSettings.dimensions,
    read_as: ReadAs = None,
) -> FnDbscanRun:
    """Grow clusters from samples that have many close neighbors; the rest is noise.

    `membership` is "exponential", "linear" or "crisp". Unless given, `k` is chosen to give
    well-separated clusters, and `eps2` is 0.1 or just enough that a lone sample is no core.
    """
    settings = FnDbscanSettings(dimensions, k, eps1, eps2, membership)
    return FnDbscanRun(
        FnDbscanWalk.starting(samples_in(source, labels, read_as, settings), settings)
    )


METHOD = Method(
    name="fn_dbscan",
    title=FnDbscanWalk.title,
    function=fn_dbscan,
    inputs=(DISTANCES,),
    run=FnDbscanRun,
    start=FnDbscanWalk.starting,
    settings=FnDbscanSettings,
    choices=MapChoices,
    examples=("carnivores",),
    place=160,
)
