"""Multidimensional scaling: a map on which distances are kept as well as they can be."""

from collections.abc import Sequence
from typing import Any

from phylostep.data.readings import ReadAs
from phylostep.methods.mds.lesson import MdsWalk
from phylostep.methods.mds.run import MdsRun, map_method, started
from phylostep.methods.mds.walk import MapSettings


def mds(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    dimensions: int = MapSettings.dimensions,
    read_as: ReadAs = None,
) -> MdsRun:
    """Draw distances as a map, by classical scaling and then SMACOF.

    >>> run = mds([[0, 3, 4], [3, 0, 5], [4, 5, 0]])
    >>> round(run.stress, 6), list(run.coordinates)
    (0.0, ['x', 'y'])
    """
    return MdsRun(started(MdsWalk, source, labels, read_as, MapSettings(dimensions)))


METHOD = map_method(mds, MdsRun, MdsWalk, title="Map (MDS)", place=130)
