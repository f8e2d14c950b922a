"""Distances between Y-STR haplotypes, and the pipeline from them to a tree for each cluster."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from phylostep.api.tree import Tree
from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Haplotypes, RatedTable, call_text
from phylostep.formats.haplotypes import read_haplotypes
from phylostep.methods.clustering.partition import NOISE
from phylostep.methods.clustering.quality import agreement
from phylostep.methods.clustering.run import ClusteringRun
from phylostep.methods.clustering.walk import ClusteringWalk
from phylostep.methods.neighbor_joining import NeighborJoiningRun
from phylostep.methods.ystr.pipeline import YStrWalk
from phylostep.methods.ystr.settings import YStrChoices, YStrSettings
from phylostep.stepping.method import Input, Link, Method

if TYPE_CHECKING:
    import pandas as pd


class YStrRun(ClusteringRun[YStrWalk]):
    @property
    def _method(self) -> ClusteringWalk:
        return self._walk.method

    @property
    def haplotypes(self) -> Haplotypes:
        return self._walk.numbers.table

    @property
    def weights(self) -> pd.DataFrame:
        """A row for each marker compared: rate, whether that rate is known, and weight."""
        import pandas as pd

        weights, markers = self._walk.numbers.weights, self._walk.numbers.markers
        known = [not assumed for assumed in weights.assumed]
        return pd.DataFrame(
            {"rate": weights.rates, "known": known, "weight": weights.values},
            index=pd.Index([marker.name for marker in markers], name="marker"),
        )

    def between(self, one: str, other: str) -> pd.DataFrame:
        """Two samples marker by marker, leaving out markers that either lacks."""
        import pandas as pd

        numbers = self._walk.numbers
        a, b = self._walk.samples.named(one), self._walk.samples.named(other)
        rows = {
            numbers.markers[at].name: (
                *map(call_text, numbers.calls(a, b, at)),
                numbers.steps(a, b, at).value,
                numbers.weight(at).value,
                numbers.weighted(a, b, at).value,
            )
            for at in numbers.compared(a, b)
        }
        names = self._walk.samples.names
        columns = [names[a], names[b], "steps", "weight", "weighted"]
        return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("marker")

    @property
    def trees(self) -> dict[int, Tree]:
        """The neighbor-joining tree of each cluster, by its number. Noise has none."""
        return dict(zip(self._method.members, map(Tree.of, self._walk.trees), strict=True))

    def cluster(self, number: int) -> NeighborJoiningRun:
        """One cluster's neighbor-joining run, shown beside that cluster's own map."""
        if (cluster := self._walk.cluster_named(number)) == NOISE:
            raise InputError("Noise has no tree. Its samples are those with −1 in run.clusters.")
        return NeighborJoiningRun(self._walk.tree_walk(cluster))

    @property
    def comparison(self) -> pd.DataFrame:
        """A row for each clustering: its size, its silhouette, and its agreement with the rest."""
        import pandas as pd

        methods, column = self._walk.methods, self._walk.column

        def value(score: Quantity | None) -> float:
            return float(score.value if score else "nan")

        rows = {
            name: {
                "clusters": len(each.members),
                "noise": len(each.noise),
                "silhouette": value(each.silhouette()),
                **{n: value(agreement(each.clusters, m.clusters)) for n, m in methods.items()},
                **({f"with {column}": value(each.agreement_with_column(column))} if column else {}),
            }
            for name, each in methods.items()
        }
        return pd.DataFrame.from_dict(rows, orient="index")


def ystr(
    table: Any,
    clustering: str = YStrSettings.clustering,
    *,
    weights: str = YStrSettings.weights,
    rates: Mapping[str, float] | None = None,
    column: str | None = None,
    dimensions: int = YStrSettings.dimensions,
    a: float = YStrSettings.a,
    c: int | None = None,
    k: float | None = None,
    eps1: float = YStrSettings.eps1,
    eps2: float | None = None,
    membership: str = YStrSettings.membership,
) -> YStrRun:
    """From Y-STR haplotypes to distances, a map, clusters, and a tree for each cluster.

    `table` is anything that `read_haplotypes` reads, and `clustering` is "fn-dbscan",
    "farthest-first" or "fcm". `weights` is "1/rate", "equal" or "rate", and `rates` adds or
    replaces mutation rates by marker. `column` names the labels to colour by and compare with.
    The rest are the settings of `farthest_first`, `fuzzy_c_means` and `fn_dbscan`.

    >>> from phylostep import examples
    >>> run = ystr(examples.simulated_haplotypes, "fcm")
    >>> [len(tree.labels) for tree in run.trees.values()]
    [19, 91, 35]
    """
    haplotypes = table.haplotypes if isinstance(table, YStrRun) else read_haplotypes(table)
    settings = YStrSettings(dimensions, a, c, k, eps1, eps2, membership, clustering, weights)
    walk = YStrWalk.of(RatedTable(haplotypes, rates), settings)
    return YStrRun(walk if column is None else walk.with_setting("column", column))


MARKERS = Input(
    "markers", (Haplotypes,), lambda source, read_as=None: RatedTable(read_haplotypes(source), None)
)

METHOD = Method(
    name="ystr",
    title="Y-STR clusters and trees",
    function=ystr,
    inputs=(MARKERS,),
    run=YStrRun,
    start=YStrWalk.of,
    settings=YStrSettings,
    choices=YStrChoices,
    practice=f"{__name__}.problems",
    link=Link("Distances", "distances", gives="matrix"),
    table_option="clusters",
    examples=("simulated_haplotypes",),
    place=120,
)
