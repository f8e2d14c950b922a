"""Classical scaling for a start, then SMACOF to lower the stress."""

import numpy as np

from phylostep.calculation.number_style import FLOAT_NOISE
from phylostep.data.exact import Indices
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.progress import task
from phylostep.methods.mds import formulas
from phylostep.stepping.plots import Floats

MOST_FOR_ALL_EIGENVECTORS = 400
MOST_ROUNDS = 500
SETTLED = 3e-6
CELLS_AT_ONCE = 40_000
# Added to squared distances, in units of the largest: it outweighs rounding and avoids 0 / 0.
NEVER_QUITE_ZERO = 1e-14


class Scaling:
    def __init__(self, matrix: DistanceMatrix, dimensions: int = 2) -> None:
        self.maps = [np.zeros((len(matrix), dimensions))]
        """Samples by axes: the classical map, then the map after each round of SMACOF."""
        self.squared_errors, self.squared_distances = np.zeros(1), 0.0
        """Summed over pairs; the errors for each map."""
        if largest := float(matrix.values.max()):
            firsts, places, counts = _distinct(matrix.values, largest)
            distances = matrix.values[np.ix_(firsts, firsts)]
            distances /= largest
            total = float(np.einsum("ij,ij,j->i", distances, distances, counts) @ counts) / 2
            first_map = classical(distances, counts, dimensions)
            maps, errors = smacof(distances, counts, first_map, total)
            self.maps = [points[places] * largest for points in maps]
            self.squared_errors = np.array(errors) * largest**2
            self.squared_distances = total * largest**2
        self.points: Floats = self.maps[-1]
        self.stresses: Floats = formulas.stress(self.squared_errors, self.squared_distances or 1)


def _distinct(distances: Floats, largest: float) -> tuple[Indices, Indices, Floats]:
    """Identical samples, which are common, move as one point that counts several times.

    Gives the first sample of each kind, each sample's kind, and how many there are of each.
    """
    twins = distances.argmin(axis=1)
    for sample in np.flatnonzero(twins != np.arange(len(twins))).tolist():
        # Where markers are blank, samples can be 0 apart and still differ towards a third.
        if abs(distances[sample] - distances[twins[sample]]).max() > FLOAT_NOISE * largest:
            twins[sample] = sample
    firsts, places, counts = np.unique(twins, return_inverse=True, return_counts=True)
    return firsts, places, counts.astype(float)


def classical(distances: Floats, counts: Floats, dimensions: int) -> Floats:
    """The leading eigenvectors of the doubly centred squared distances (Torgerson 1952)."""
    shares, roots = counts / counts.sum(), np.sqrt(counts)
    products = distances**2
    products -= shares @ products
    products -= (products @ shares)[:, None]
    products *= -0.5 * roots
    products *= roots[:, None]
    if len(products) <= MOST_FOR_ALL_EIGENVECTORS:
        spreads, axes = np.linalg.eigh(products)
    else:
        from scipy.sparse.linalg import eigsh

        start = np.random.default_rng(0).normal(size=len(products))
        spreads, axes = eigsh(products, dimensions, which="LA", v0=start, tol=1e-10)
    leading = spreads.argsort()[::-1][:dimensions]
    spreads = np.where(spreads[leading] > 1e-12 * spreads.max(), spreads[leading], 0)
    points = np.zeros((len(products), dimensions))
    points[:, : len(leading)] = axes[:, leading] * np.sqrt(spreads) / roots[:, None]
    # An eigenvector's sign is arbitrary: put the first sample that is off an axis on its low side.
    first = (abs(points) > 1e-6).argmax(axis=0)
    return np.where(points[first, range(dimensions)] > 0, -points, points)


def smacof(
    distances: Floats, counts: Floats, points: Floats, total: float
) -> tuple[list[Floats], list[float]]:
    """Guttman transforms with Nesterov's momentum, which is dropped whenever it overshoots."""
    target, error = _guttman(distances, counts, points, total)
    maps, errors = [points], [error]
    previous, streak = target, 0
    with task("Drawing the map") as advance:
        while len(maps) <= MOST_ROUNDS and error > NEVER_QUITE_ZERO * total:
            trial = target + streak / (streak + 3) * (target - previous)
            trial_target, trial_error = _guttman(distances, counts, trial, total)
            gain = error - trial_error
            if gain > 0:
                previous, target, error = target, trial_target, trial_error
                maps.append(trial)
                errors.append(error)
            if gain > SETTLED * error:
                streak += 1
            elif streak:
                streak = 0
            else:
                break
            advance()
    return maps, errors


def _guttman(
    distances: Floats, counts: Floats, points: Floats, total: float
) -> tuple[Floats, float]:
    """Where each point is pulled to, and the squared error of the points as they stand.

    The pull on i is the mean over j of (d / distance on the map) × (i − j). It is summed over
    strips of the upper triangle that fit the processor's cache.
    """
    count, samples = len(points), counts.sum()
    points = points - counts @ points / samples
    norms, ones = (points**2).sum(axis=1), np.ones(count)
    left = np.column_stack([-2 * points, norms + NEVER_QUITE_ZERO, ones])
    right = np.vstack([points.T, ones, norms])
    counted = np.column_stack([points, ones]) * counts[:, None]
    sums = np.zeros_like(counted)
    start = 0
    while start < count:
        stop = min(count, start + max(16, CELLS_AT_ONCE // (count - start)))
        ratios = left[start:stop] @ right[:, start:]
        np.divide(distances[start:stop, start:], np.sqrt(ratios, out=ratios), out=ratios)
        sums[start:stop] += ratios @ counted[start:]
        sums[stop:] += ratios[:, stop - start :].T @ counted[start:stop]
        start = stop
    pulls = points * sums[:, -1:] - sums[:, :-1]
    # Σ(map − d)² = Σd² + Σmap² − 2Σ(d × map), and the last two need no second pass over pairs.
    error = total + samples * (counts @ norms) - 2 * np.vdot(counted[:, :-1], pulls)
    return pulls / samples, max(float(error), 0.0)
