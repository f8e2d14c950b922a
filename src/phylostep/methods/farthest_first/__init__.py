"""Farthest-first clustering."""

from collections.abc import Sequence
from typing import Any, Self

from phylostep.data.readings import ReadAs
from phylostep.methods.clustering.run import ClusteringRun
from phylostep.methods.farthest_first.lesson import (
    Centres,
    FarthestFirstSettings,
    FarthestFirstWalk,
)
from phylostep.methods.mds.run import map_method, started
from phylostep.methods.mds.walk import MapSettings


class FarthestFirstRun(ClusteringRun[FarthestFirstWalk]):
    @property
    def centres(self) -> list[str]:
        """In the order in which they were chosen, which is that of their clusters."""
        return self._walk.names_of(self._walk.engine.centres)

    def choose(self, *names: str) -> Self:
        """Where a centre is being chosen: a new run that takes this other tied pair or sample."""
        return self._fork(list(names))


def farthest_first(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    a: float = FarthestFirstSettings.a,
    dimensions: int = MapSettings.dimensions,
    read_as: ReadAs = None,
) -> FarthestFirstRun:
    """Add centres until every sample is within a × the largest distance of one.

    >>> run = farthest_first([[0, 4, 5, 10], [4, 0, 7, 12], [5, 7, 0, 9], [10, 12, 9, 0]], a=0.5)
    >>> run.centres, run.clusters.to_dict()
    (['B', 'D', 'C'], {'A': 1, 'B': 1, 'C': 3, 'D': 2})
    """
    settings = FarthestFirstSettings(dimensions, a)
    return FarthestFirstRun(started(FarthestFirstWalk, source, labels, read_as, settings))


METHOD = map_method(
    farthest_first,
    FarthestFirstRun,
    FarthestFirstWalk,
    choices=Centres,
    practice=f"{__name__}.problems",
    place=140,
)
