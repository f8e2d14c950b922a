"""Moving c centres over a map until they settle, for each c that is worth trying."""

from functools import cached_property
from math import isqrt

import numpy as np

from phylostep.calculation.memory import remembered
from phylostep.data.exact import Indices
from phylostep.methods.clustering.partition import first_largest
from phylostep.methods.fuzzy_c_means import formulas
from phylostep.methods.mds.formulas import map_distance
from phylostep.stepping.plots import Floats

MOST_CLUSTERS_TRIED = 8
MOST_CLUSTERS = 50
NEIGHBORS = 5
MOST_ROUNDS = 300
# These two are shares of the map's width.
SETTLED = 1e-5
SAME_PLACE = 1e-6


def distances_to(centres: Floats, points: Floats) -> Floats:
    """Centres by samples."""
    return np.asarray(map_distance(*(points.T[:, None, :] - centres.T[:, :, None])))


class FuzzyFit:
    """One value of c. Only the centres are kept, since they give the memberships of any round."""

    def __init__(self, points: Floats, start_groups: list[Indices]) -> None:
        self.start_groups, self.c = start_groups, len(start_groups)
        self.points = np.asfortranarray(points)
        self.width = float(np.ptp(points, axis=0).max()) or 1.0
        # Not quite 0, so that a sample on a centre belongs to it without a division by 0.
        self.nearest_possible = 1e-12 * self.width
        self.centres = [np.array([points[group].mean(axis=0) for group in start_groups])]
        while len(self.centres) <= MOST_ROUNDS:
            pulls = formulas.pull(self.memberships())
            self.centres.append(formulas.centre(pulls @ points, pulls.sum(axis=1, keepdims=True)))
            if abs(self.centres[-1] - self.centres[-2]).max() < SETTLED * self.width:
                break
        final = self.memberships()
        self.clusters: Indices = final.argmax(axis=0) + 1
        self.squares = float((final**2).sum())
        self.coefficient = formulas.partition_coefficient(self.squares, len(points))
        self.normalised = formulas.normalised(self.coefficient, self.c) if self.c > 1 else 0.0

    def distances(self, round_: int = -1) -> Floats:
        return np.maximum(distances_to(self.centres[round_], self.points), self.nearest_possible)

    def memberships(self, round_: int = -1) -> Floats:
        """Centres by samples."""
        closeness = formulas.closeness(self.distances(round_))
        return np.asarray(formulas.membership(closeness, closeness.sum(axis=0)))


class FuzzyCMeans:
    """Every fit to one map, each made when first needed."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        self.seeds = self._spread_out_samples()

    def _spread_out_samples(self) -> list[int]:
        """The sample farthest from the middle, then each time the farthest from those so far."""
        points = self.points
        same_place = SAME_PLACE * float(np.ptp(points, axis=0).max())
        from_middle = distances_to(points.mean(axis=0, keepdims=True), points)[0]
        seeds, gaps = [first_largest(from_middle, same_place)], np.full(len(points), np.inf)
        while len(seeds) < MOST_CLUSTERS:
            gaps = np.minimum(gaps, distances_to(points[seeds[-1:]], points)[0])
            if gaps.max() <= same_place:
                break
            seeds.append(first_largest(gaps, same_place))
        return seeds

    def _start_groups(self, c: int) -> list[Indices]:
        """Each seed with its nearest neighbors, leaving out any that are nearer another seed."""
        distances = distances_to(self.points[self.seeds[:c]], self.points)
        owners = distances.argmin(axis=0)
        nearest = distances.argsort(axis=1, kind="stable")[:, : NEIGHBORS + 1]
        return [group[owners[group] == seed] for seed, group in enumerate(nearest)]

    @remembered
    def fit(self, c: int) -> FuzzyFit:
        fit = FuzzyFit(self.points, self._start_groups(c))
        # A centre may end up nobody's nearest; put it last, to leave no gap in the numbers.
        is_empty = np.bincount(fit.clusters - 1, minlength=c) == 0
        if not is_empty.any():
            return fit
        order = is_empty.argsort(kind="stable")
        return FuzzyFit(self.points, [fit.start_groups[at] for at in order])

    @property
    def tried(self) -> range:
        """Up to √n: with few samples to a centre the coefficient nears 1 and says nothing."""
        worthwhile = min(MOST_CLUSTERS_TRIED, isqrt(len(self.points)))
        most = min(max(worthwhile, 2), len(self.seeds))
        return range(min(2, most), most + 1)

    @cached_property
    def suggested(self) -> int:
        return max(self.tried, key=lambda c: self.fit(c).normalised)
