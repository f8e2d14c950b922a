"""Finding the lowest adjusted distance without looking at most rows."""

import numpy as np

from phylostep.data.exact import Indices, Number, Numbers
from phylostep.methods.joining.picking import partly_adjusted, ties_with
from phylostep.methods.joining.rule import Rule

MOST_CONTENDERS = 64
CELLS_A_BATCH = 60_000
NO_ROWS: Indices = np.empty(0, dtype=np.intp)


class PairSearch:
    """Gives each node a share s, such that d(i,j) ≥ s(i) + s(j) for every pair.

    Then D(i,j) = d(i,j) − r(i) − r(j) is at least the sum of the two nodes' bounds, s − r. A join
    leaves every old d as it was, so shares stay valid however r moves, and only a row whose bound
    is under half the lowest D found needs a look.

    Columns that are out of use must have an r far below any other.
    """

    def __init__(self, rule: Rule, distances: Numbers, r: Numbers, noise: float) -> None:
        self.criterion, self.distances, self.noise = rule.criterion, distances, noise
        self.shares = self._first_shares(r)

    def _first_shares(self, r: Numbers) -> Numbers:
        shares, batch = r.copy(), max(1, CELLS_A_BATCH // len(r))
        for start in range(0, len(r), batch):
            partial = partly_adjusted(self.distances[start : start + batch], r)
            np.fill_diagonal(partial[:, start:], np.inf)
            shares[start : start + batch] += partial.min(axis=1)
        return shares / 2

    def lowest(self, r: Numbers, newest: int) -> tuple[int, int, Indices]:
        """The first lowest pair in reading order, and the rows that could hold a tie with it.

        Column `newest` holds the last round's new node, which has no share yet.
        """
        noise, best = self.noise, newest
        least, best_partial = self._scan_newest(best, r)
        while True:
            bounds = self._bounds(r)
            row = int(bounds.argmin())
            if 2 * bounds.item(row) >= least - noise:
                break
            found, partial = self._scan(row, r)
            if found < least:
                least, best, best_partial = found, row, partial
        # No bound is under half the least, so both rows of a tied pair must be at just that.
        contenders = (bounds <= least / 2 + 2 * noise).nonzero()[0]
        if len(contenders) == 2:
            return contenders.item(0), contenders.item(1), NO_ROWS
        # They are scanned only as far as the first that does tie, so that an input full of ties
        # costs no more than any other.
        for place in range(len(contenders)):
            row = contenders.item(place)
            partial = best_partial if row == best else self._scan(row, r)[1]
            tied = ties_with(least, partial, r.item(row), noise)
            if tied[column := int(tied.argmax())]:
                return min(row, column), max(row, column), contenders[place:][:MOST_CONTENDERS]
        raise AssertionError("the row that gave the least value must tie with it")

    def _scan(self, row: int, r: Numbers) -> tuple[Number, Numbers]:
        """A row's least D, and its d(i,j) − r(j). Its bound becomes half that D, and other nodes
        give up what is needed of their shares."""
        distances, shares, own = self.distances[row], self.shares, r.item(row)
        partial = partly_adjusted(distances, r)
        partial[row] = np.inf
        column = partial.argmin()
        least = self.criterion(distances.item(column), own, r.item(column))
        share = own + least / 2
        np.minimum(shares, distances - share, out=shares)
        shares[row] = share
        return least, partial

    def _scan_newest(self, row: int, r: Numbers) -> tuple[Number, Numbers]:
        return self._scan(row, r)

    def _bounds(self, r: Numbers) -> Numbers:
        return self.shares - r

    def drop(self, column: int) -> None:
        self.shares[column] = np.inf

    def keep(self, columns: Indices, distances: Numbers) -> None:
        self.distances, self.shares = distances, self.shares[columns]


class ClosestPairSearch(PairSearch):
    """Without divergences, r is 0 and no share exceeds half a node's least distance, so only a new
    node can call for others to be lowered."""

    def _first_shares(self, r: Numbers) -> Numbers:
        np.fill_diagonal(self.distances, np.inf)
        shares: Numbers = self.distances.min(axis=1) / 2
        np.fill_diagonal(self.distances, 0)
        return shares

    def _scan(self, row: int, r: Numbers) -> tuple[Number, Numbers]:
        partial = partly_adjusted(self.distances[row], r)
        partial[row] = np.inf
        least = partial.item(partial.argmin())
        self.shares[row] = least / 2
        return least, partial

    def _scan_newest(self, row: int, r: Numbers) -> tuple[Number, Numbers]:
        least, partial = self._scan(row, r)
        np.minimum(self.shares, partial / 2, out=self.shares)
        return least, partial

    def _bounds(self, r: Numbers) -> Numbers:
        return self.shares
