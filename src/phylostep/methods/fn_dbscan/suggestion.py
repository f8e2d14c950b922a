"""First settings that give a useful picture: the published ε1 and ε2 come without a k."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from phylostep.data.exact import Indices
from phylostep.data.progress import task
from phylostep.methods.clustering.partition import NOISE
from phylostep.methods.clustering.quality import silhouettes
from phylostep.methods.fn_dbscan.engine import FnDbscan, FnDbscanSettings
from phylostep.stepping.plots import Floats

# Of all pairs of different samples, the shares that are tried as neighbors.
SHARES_OF_PAIRS = np.geomspace(0.5, 0.002, 24)
MOST_ROWS_SAMPLED = 100
SMALLEST_SHARE_WORTH_SEEING = 0.02
CLUTTER_OF_A_SMALL_CLUSTER = 0.1


def usefulness(distances: Floats, clusters: Indices) -> float:
    """High where most samples are in clusters that are well apart and of comparable size.

    The silhouette alone prefers one huge cluster beside a few outliers, or little but noise.
    """
    sizes = np.bincount(np.maximum(clusters, 0))
    sizes[0] = 0
    too_small = sizes < max(2, SMALLEST_SHARE_WORTH_SEEING * len(clusters))
    clutter = 1 + CLUTTER_OF_A_SMALL_CLUSTER * (too_small & (sizes > 1)).sum()
    sizes[too_small] = 0
    scores = silhouettes(distances, np.where(sizes[np.maximum(clusters, 0)], clusters, NOISE))
    if scores is None:
        return 0.0
    pairs_apart = 1 - ((sizes / sizes.sum()) ** 2).sum()
    return float(scores.sum() / len(clusters) * pairs_apart / clutter)


def candidates(distances: Floats, reach: float) -> list[float]:
    """Values of k in rising order, rounded down to two digits so that they can be typed again."""
    sampled = distances[:: max(1, len(distances) // MOST_ROWS_SAMPLED)]
    apart = np.sort(sampled[sampled > 0])
    if not len(apart):
        return [1.0]
    radii = apart[(SHARES_OF_PAIRS * len(apart)).astype(int)]
    ks = np.clip(reach * distances.max() / radii, 0.01, 10_000)
    units = 10 ** (np.floor(np.log10(ks)) - 1)
    return sorted({float(f"{k:.2g}") for k in np.floor(ks / units) * units})


def suggested(distances: Floats, settings: FnDbscanSettings) -> FnDbscan:
    """The most useful k. In a small table even a lone sample reaches the usual ε2, so unless the
    user set that, it is put just beyond."""
    ks = candidates(distances, settings.reach)
    with task("Choosing k", len(ks)) as advance:

        def merit(result: FnDbscan) -> float:
            advance()
            return usefulness(distances, result.clusters)

        best = max((FnDbscan(distances, k, settings) for k in ks), key=merit)
    lone = 1 / best.cardinalities.max()
    if settings.eps2 is None and best.eps2 <= lone < 0.95:
        return FnDbscan(distances, best.k, replace(settings, eps2=(math.floor(lone * 20) + 1) / 20))
    return best


@lru_cache
def k_stops(reach: float) -> list[float]:
    """For a slider: neighborhoods from the largest distance down to a hundredth of it."""
    return sorted({float(f"{k:.2g}") for k in np.geomspace(reach, 100 * reach, 160)})
