"""What users get from a method that is shown on the map."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from phylostep.api.run import Run
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.methods.distance_input import distance_matrix
from phylostep.methods.mds.lesson import AXES, MdsWalk
from phylostep.methods.mds.samples import Samples
from phylostep.methods.mds.walk import MapSettings, MapWalk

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

    def _by_sample(self, values: Any, name: str) -> pd.Series[Any]:
        import pandas as pd

        index = pd.Index(self._walk.samples.names, name="sample")
        return pd.Series(values, index=index, name=name, copy=True)

    def _table_by_sample(self, values: Any, columns: Sequence[Any]) -> pd.DataFrame:
        import pandas as pd

        index = pd.Index(self._walk.samples.names, name="sample")
        return pd.DataFrame(values, index=index, columns=list(columns), copy=True)


class MdsRun(MapRun[MdsWalk]):
    @property
    def coordinates(self) -> pd.DataFrame:
        """A row for each sample: x, y and, in three dimensions, z."""
        points = self._walk.samples.scaling.points
        return self._table_by_sample(points, AXES[: points.shape[1]])

    @property
    def stress(self) -> float:
        """√(Σ(distance on the map − d)² / Σd²), over all pairs."""
        return float(self._walk.samples.scaling.stresses[-1])


def samples_in(
    source: Any, labels: Sequence[str] | None, read_as: ReadAs, settings: MapSettings
) -> Samples:
    """A run's own, where they will do, since they keep its map."""
    matrix = distance_matrix(source, labels, read_as=read_as)
    known: Samples | None = source.steps.samples if isinstance(source, MapRun) else None
    if known and known.matrix is matrix and known.dimensions == settings.dimensions:
        return known
    return Samples(matrix, settings.dimensions)
