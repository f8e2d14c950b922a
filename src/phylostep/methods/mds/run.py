"""What users get from a method that is shown on the map."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from phylostep.api.run import Run
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.methods.distance_input import DISTANCES, distance_matrix
from phylostep.methods.mds.lesson import AXES, MdsWalk
from phylostep.methods.mds.walk import MapChoices, MapSettings, MapWalk
from phylostep.stepping.method import Method

if TYPE_CHECKING:
    import pandas as pd

MapWalkT = TypeVar("MapWalkT", bound=MapWalk)


class MapRun(Run[MapWalkT]):
    @property
    def matrix(self) -> DistanceMatrix:
        """The distances between the samples."""
        return self._walk.samples.matrix

    def set(self, **settings: Any) -> None:
        """Change settings as the sliders do, such as `run.set(k=3)`. Every view follows."""
        walk = self._walk
        # Choosing a membership function suggests a new k, which must not replace one given here.
        for name in sorted(settings, key=lambda name: name != "membership"):
            walk = walk.with_setting(name, settings[name])
        self._cursor.change(walk)

    def _by_sample(self, values: Any, *columns: Any) -> pd.DataFrame:
        import pandas as pd

        index = pd.Index(self._walk.samples.names, name="sample")
        return pd.DataFrame(values, index=index, columns=list(columns), copy=True)


class MdsRun(MapRun[MdsWalk]):
    @property
    def coordinates(self) -> pd.DataFrame:
        """A row for each sample: x, y and, in three dimensions, z."""
        points = self._walk.samples.scaling.points
        return self._by_sample(points, *AXES[: points.shape[1]])

    @property
    def stress(self) -> float:
        """√(Σ(distance on the map − d)² / Σd²), over all pairs."""
        return float(self._walk.samples.scaling.stresses[-1])


def started(
    walk: type[MapWalkT], source: Any, labels: Any, read_as: ReadAs, settings: MapSettings
) -> MapWalkT:
    """On a run's own samples, where they will do, since they keep its map."""
    matrix = distance_matrix(source, labels, read_as=read_as)
    known = source.steps.samples if isinstance(source, MapRun) else None
    will_do = known and known.matrix is matrix and known.dimensions == settings.dimensions
    return walk.starting(matrix, settings, known if will_do else None)


def map_method(
    function: Callable[..., Any], run: type[MapRun[Any]], walk: type[MapWalk], **details: Any
) -> Method:
    usual = Method(
        name=walk.method_name,
        title=walk.title,
        function=function,
        inputs=(DISTANCES,),
        run=run,
        start=walk.starting,
        settings=type(walk.settings),
        choices=MapChoices,
        examples=("carnivores",),
    )
    return replace(usual, **details)
