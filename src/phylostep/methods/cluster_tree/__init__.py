"""The tree of one cluster, as `ystr(table).cluster(1)` gives it."""

from __future__ import annotations

from phylostep.methods.cluster_tree.lesson import ClusterTreeWalk, ColouredJoins
from phylostep.methods.distance_input import DISTANCES
from phylostep.methods.neighbor_joining import NeighborJoiningRun
from phylostep.methods.neighbor_joining.notation import NeighborJoiningSettings
from phylostep.stepping.method import Method

METHOD = Method(
    name="cluster_tree",
    title=ClusterTreeWalk.title,
    function=None,
    inputs=(DISTANCES,),
    run=NeighborJoiningRun,
    start=ClusterTreeWalk.start,
    settings=NeighborJoiningSettings,
    choices=ColouredJoins,
    practice=f"{__name__}.problems",
)
