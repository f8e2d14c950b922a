"""Finding the cores, and growing clusters from them wave by wave."""

from dataclasses import dataclass

import numpy as np

from phylostep.calculation.number_style import FLOAT_NOISE
from phylostep.data.exact import Indices
from phylostep.methods.clustering.partition import NOISE
from phylostep.methods.fn_dbscan import formulas
from phylostep.methods.mds.walk import MapSettings
from phylostep.stepping.plots import Floats
from phylostep.stepping.settings import bounded, one_of

ROWS_AT_ONCE = 128
USUAL_EPS2 = 0.1


@dataclass(frozen=True)
class FnDbscanSettings(MapSettings):
    k: float | None = bounded(None, 0.001, 100_000, "how fast FN-DBSCAN’s membership falls")
    eps1: float = bounded(0.91, 0.01, 0.99, "the membership that makes a neighbor")
    eps2: float | None = bounded(None, 0, 1, "the density that makes a core")
    membership: str = one_of("exponential", list(formulas.MEMBERSHIPS), "the membership function")

    @property
    def reach(self) -> float:
        return float(formulas.MEMBERSHIPS[self.membership].reach(self.eps1))


class FnDbscan:
    def __init__(self, distances: Floats, k: float, settings: FnDbscanSettings) -> None:
        self.distances, self.k, self.largest = distances, k, float(distances.max()) or 1.0
        self.eps2 = USUAL_EPS2 if settings.eps2 is None else settings.eps2
        self.formula = formulas.MEMBERSHIPS[settings.membership].of
        self.radius: float = formulas.radius(settings.reach, self.largest, k)
        # Memberships fall with distance, so those of at least ε1 are the ones within the radius.
        self.near = distances <= self.radius * (1 + FLOAT_NOISE)
        self.cardinalities = self._cardinalities()
        self.densities = formulas.density(self.cardinalities, self.cardinalities.max())
        self.is_core = self.densities >= self.eps2 - FLOAT_NOISE
        self.clusters = np.full(len(distances), NOISE)
        self.waves: list[list[Indices]] = []
        """For each cluster, its first core and then the samples that each wave takes in."""
        for core in self.is_core.nonzero()[0].tolist():
            if self.clusters[core] == NOISE:
                self.waves.append(self._grow(core, len(self.waves) + 1))

    def memberships(self, distances: Floats) -> Floats:
        return np.asarray(self.formula(self.k, distances, self.largest))

    def _cardinalities(self) -> Floats:
        sums = []
        for start in range(0, len(self.near), ROWS_AT_ONCE):
            near = self.near[start : start + ROWS_AT_ONCE]
            places = np.flatnonzero(near)
            memberships = self.memberships(self.distances[start : start + len(near)].take(places))
            row_starts = places.searchsorted(np.arange(len(near)) * len(self.near))
            sums.append(np.add.reduceat(memberships, row_starts))
        return np.concatenate(sums)

    def _grow(self, core: int, cluster: int) -> list[Indices]:
        waves, wave = [], np.array([core])
        while len(wave):
            waves.append(wave)
            self.clusters[wave] = cluster
            reached = self.near[wave[self.is_core[wave]]].any(axis=0)
            wave = (reached & (self.clusters == NOISE)).nonzero()[0]
        return waves

    def reached_from(self, cluster: int, wave: int) -> Indices:
        """For each sample of a wave after the first, the nearest core of the wave before."""
        before, samples = self.waves[cluster - 1][wave - 1 : wave + 1]
        cores = before[self.is_core[before]]
        return np.asarray(cores[self.distances[np.ix_(cores, samples)].argmin(axis=0)])
