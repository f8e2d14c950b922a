"""The tree of one cluster, as `ystr(table).cluster(1)` gives it."""

from dataclasses import replace

from phylostep.methods.cluster_tree.lesson import ClusterTreeWalk, ColouredJoins
from phylostep.methods.neighbor_joining import METHOD as NJ

METHOD = replace(
    NJ,
    name="cluster_tree",
    function=None,
    start=ClusterTreeWalk.start,
    choices=ColouredJoins,
    practice=f"{__name__}.problems",
)
