"""The settings of the pipeline, which has those of all three clusterings, and its choices."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from phylostep.data.errors import InputError
from phylostep.methods.clustering.walk import ClusteringWalk
from phylostep.methods.farthest_first.lesson import (
    Centres,
    FarthestFirstSettings,
    FarthestFirstWalk,
)
from phylostep.methods.fn_dbscan.engine import FnDbscanSettings
from phylostep.methods.fn_dbscan.lesson import FnDbscanWalk
from phylostep.methods.fuzzy_c_means.lesson import FuzzyCMeansSettings, FuzzyCMeansWalk
from phylostep.methods.joining.walk import Joins
from phylostep.methods.mds.walk import MapSettings
from phylostep.methods.ystr.weights import IMPORTANCE
from phylostep.stepping.settings import one_of

CLUSTERINGS: dict[str, type[ClusteringWalk]] = {
    "farthest-first": FarthestFirstWalk,
    "fcm": FuzzyCMeansWalk,
    "fn-dbscan": FnDbscanWalk,
}
TITLES = {key: walk.title for key, walk in CLUSTERINGS.items()}
# For each setting of a clustering, whose it is.
OWNERS = {name: key for key, walk in CLUSTERINGS.items() for name in walk.settings.adjustable()}


@dataclass(frozen=True)
class YStrSettings(FnDbscanSettings, FuzzyCMeansSettings, FarthestFirstSettings):
    clustering: str = one_of("fn-dbscan", TITLES, "the method that makes the clusters")
    weights: str = one_of("1/rate", list(IMPORTANCE), "of the markers")

    def __post_init__(self) -> None:
        if isinstance(self.weights, Mapping):
            raise InputError("weights names a scheme. Give mutation rates of your own as rates=.")
        super().__post_init__()

    def of_clustering(self, key: str) -> MapSettings:
        own = CLUSTERINGS[key].settings
        return replace(own, **{name: getattr(self, name) for name in own.described()})


@dataclass(frozen=True, kw_only=True)
class ChangedTree(Joins):
    cluster: int
    notation: str


@dataclass(frozen=True)
class YStrChoices(Centres):
    opened: int | None = None
    trees: tuple[ChangedTree, ...] = ()

    only_for_show = (*Centres.only_for_show, "opened")
