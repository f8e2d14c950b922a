"""Finding the lowest adjusted distance without looking at most rows."""

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.methods.neighbor_joining.formulas import adjusted_distance

FIRST_BATCH = 6
CELLS_A_BATCH = 250_000


class PairSearch:
    """Keeps, for each row i, a floor under the least d(i,j) − r(j).

    A join leaves every old d as it was, so a floor stays valid if it drops by the largest rise
    in any r, and takes in the new node's column. Only rows whose floor could win are rescanned.
    Without divergences (r = 0) this finds the closest pair, as UPGMA needs.
    """

    def __init__(self, distances: Numbers, noise: float) -> None:
        self.distances = distances
        self.noise = noise
        self.floors = np.full(len(distances), -np.inf, dtype=distances.dtype)

    def lowest(self, r: Numbers) -> tuple[int, int, Indices]:
        """The first lowest pair in reading order, and the rows that could hold a tie with it.

        Columns that are not in use have r = −∞.
        """
        bounds = adjusted_distance(self.floors, r, 0)
        least = np.inf
        batch = FIRST_BATCH
        while len(rows := (bounds < least - self.noise).nonzero()[0]):
            if len(rows) > batch:
                rows = rows[bounds[rows].argpartition(batch)[:batch]]
            self._scan(rows, r)
            bounds[rows] = found = adjusted_distance(self.floors[rows], r[rows], 0)
            least = min(least, found.min())
            batch = min(4 * batch, max(FIRST_BATCH, CELLS_A_BATCH // len(r)))
        # Rows that can at best tie are scanned only as far as the first that does, so that an
        # input full of ties costs no more than any other.
        contenders = (bounds <= least + self.noise).nonzero()[0]
        for place, row in enumerate(contenders):
            partial = self._scan(contenders[place : place + 1], r)[0]
            tied = adjusted_distance(partial, r[row], 0) <= least + self.noise
            if tied[column := int(tied.argmax())]:
                return min(int(row), column), max(int(row), column), contenders[place:]
        raise AssertionError("the row that gave the least value must tie with it")

    def _scan(self, rows: Indices, r: Numbers) -> Numbers:
        partial: Numbers = adjusted_distance(self.distances[rows], 0, r)
        partial[np.arange(len(rows)), rows] = np.inf
        self.floors[rows] = partial.min(axis=1)
        return partial

    def after_join(self, kept: int, dropped: int, rise: Numbers, r: Numbers) -> None:
        """Column `kept` now holds a new node, and each old node's r has changed by `rise`."""
        rise[kept] = -np.inf
        to_new_node = adjusted_distance(self.distances[kept], 0, r[kept])
        np.minimum(self.floors - rise.max(), to_new_node, out=self.floors)
        self.floors[kept] = -np.inf
        self.floors[dropped] = np.inf

    def keep(self, columns: Indices, distances: Numbers) -> None:
        self.distances = distances
        self.floors = self.floors[columns]
