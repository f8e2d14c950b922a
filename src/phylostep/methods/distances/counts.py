"""Counting, for every pair of sequences, the sites that can be compared and that differ."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.expression import Term
from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices, Numbers
from phylostep.data.progress import tracked

CELLS_A_CHUNK = 4_000_000


class Tally(NamedTuple):
    """Whole numbers for one pair, or arrays of them for all."""

    compared: Term
    differences: Term
    transitions: Term
    transversions: Term
    states: Term


def _tally(alignment: Alignment, compared: Term, differ: Term, transversions: Term = None) -> Tally:
    states = max(len(alignment.states), 2)
    if transversions is None:
        return Tally(compared, differ, differ, np.broadcast_to(0, differ.shape), states)
    return Tally(compared, differ, differ - transversions, transversions, states)


def _is_purine(codes: Numbers) -> Numbers:
    """Of A, C, G and T in that order."""
    purine: Numbers = codes & 1 == 0
    return purine


def site_masks(
    alignment: Alignment, a: int | Indices, b: int | Indices, sites: slice = slice(None)
) -> tuple[NDArray[np.bool_], ...]:
    """By pair: the sites that are compared, that differ, and that differ by transversion."""
    first, second = alignment.codes[a, sites], alignment.codes[b, sites]
    compared = np.maximum(first, second) < len(alignment.states)
    differ = compared & (first != second)
    return compared, differ, differ & (_is_purine(first) != _is_purine(second))


def count_sites(alignment: Alignment, transversions: bool) -> Tally:
    """A site with a gap or an ambiguous state in either sequence is left out for that pair."""
    taxa, states = len(alignment), len(alignment.states)
    compared, same, same_class = (np.zeros((taxa, taxa), dtype=np.float32) for _ in range(3))

    def shared(sites: NDArray[np.bool_]) -> Numbers:
        # Matrix products count fastest, and float32 counts exactly up to 16 million.
        ones = sites.astype(np.float32)
        return ones @ ones.T

    width = max(CELLS_A_CHUNK // taxa, 256)
    for start in tracked("Comparing sequences", range(0, alignment.n_sites, width)):
        codes = alignment.codes[:, start : start + width]
        known = codes < states
        compared += codes.shape[1] if known.all() else shared(known)
        for state in range(states):
            same += shared(codes == state)
        if transversions:
            purine = _is_purine(codes)
            same_class += shared(known & purine) + shared(known & ~purine)
    return _tally(
        alignment,
        compared.astype(np.int32),
        (compared - same).astype(np.int32),
        (compared - same_class).astype(np.int32) if transversions else None,
    )


def count_drawn_sites(alignment: Alignment, transversions: bool, times: Numbers) -> Tally:
    """For many resamples at once, on a last axis. `times` is sites by resamples, in float32."""
    taxa = len(alignment)
    a, b = np.triu_indices(taxa)
    totals = np.zeros((3 if transversions else 2, len(a), times.shape[1]), dtype=np.float32)
    width = CELLS_A_CHUNK // len(a)
    for start in range(0, alignment.n_sites, width):
        sites = slice(start, start + width)
        for total, mask in zip(totals, site_masks(alignment, a, b, sites), strict=False):
            total += mask.astype(np.float32) @ times[sites]
    pair_of = np.empty((taxa, taxa), dtype=np.intp)
    pair_of[a, b] = pair_of[b, a] = np.arange(len(a))
    return _tally(alignment, *totals.astype(np.int32)[:, pair_of])
