"""FN-DBSCAN: density clustering with fuzzy neighborhoods (Nasibov and Ulutagay 2009)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from phylostep.data.readings import ReadAs
from phylostep.methods.clustering.run import ClusteringRun
from phylostep.methods.fn_dbscan.engine import FnDbscanSettings
from phylostep.methods.fn_dbscan.lesson import FnDbscanWalk
from phylostep.methods.mds.run import map_method, started
from phylostep.methods.mds.walk import MapSettings

if TYPE_CHECKING:
    import pandas as pd


class FnDbscanRun(ClusteringRun[FnDbscanWalk]):
    @property
    def cores(self) -> pd.Series[bool]:
        return self._by_sample(self._walk.engine.is_core, "core")["core"]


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
    return FnDbscanRun(started(FnDbscanWalk, source, labels, read_as, settings))


METHOD = map_method(fn_dbscan, FnDbscanRun, FnDbscanWalk, place=160)
