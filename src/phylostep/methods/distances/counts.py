"""Counting, for every pair of sequences, the sites that can be compared and that differ."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.expression import Term
from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices, Numbers
from phylostep.data.progress import tracked

CELLS_A_CHUNK = 4_000_000
A, C, G, T = range(4)


class Detail(IntEnum):
    """How many kinds of difference a model tells apart."""

    ANY_DIFFERENCE = 1
    TRANSVERSIONS = 2
    BOTH_TRANSITIONS = 3


class Tally(NamedTuple):
    """Whole numbers for one pair, or arrays of them for all. What was not counted is None."""

    states: Term
    bases: tuple[Term, ...]
    """How many A, C, G and T the whole alignment has, for models that tell those apart."""
    compared: Term
    differences: Term
    transitions: Term = None
    transversions: Term = None
    a_with_g: Term = None
    c_with_t: Term = None


def _tally(alignment: Alignment, bases: tuple[Term, ...], *counts: Numbers) -> Tally:
    """`counts` are of the sites in each of the first `site_masks`."""
    compared, differences, *finer = (each.astype(np.int32, copy=False) for each in counts)
    tally = Tally(max(len(alignment.states), 2), bases, compared, differences)
    if finer:
        tally = tally._replace(transitions=differences - finer[0], transversions=finer[0])
    if len(finer) > 1:
        tally = tally._replace(a_with_g=finer[1], c_with_t=tally.transitions - finer[1])
    return tally


def _is_purine(codes: Numbers) -> Numbers:
    purine: Numbers = codes & 1 == 0
    return purine


def site_masks(
    alignment: Alignment, a: int | Indices, b: int | Indices, sites: slice = slice(None)
) -> tuple[NDArray[np.bool_], ...]:
    """By pair: the sites that are compared, that differ, by transversion, and as A with G."""
    first, second = alignment.codes[a, sites], alignment.codes[b, sites]
    compared = np.maximum(first, second) < len(alignment.states)
    differ = compared & (first != second)
    purines = _is_purine(first), _is_purine(second)
    return compared, differ, differ & (purines[0] != purines[1]), differ & purines[0] & purines[1]


def count_sites(alignment: Alignment, detail: Detail = Detail.ANY_DIFFERENCE) -> Tally:
    """A site with a gap or an ambiguous state in either sequence is left out for that pair."""
    taxa, states = len(alignment), len(alignment.states)
    compared, same, same_class, a_with_g = np.zeros((4, taxa, taxa), dtype=np.float32)
    bases = np.zeros(states)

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
            alike = shared(codes == state)
            same += alike
            bases[state] += alike.trace(dtype=float)
            if detail >= Detail.BOTH_TRANSITIONS and state in (A, G):
                a_with_g -= alike
        if detail >= Detail.TRANSVERSIONS:
            purine = _is_purine(codes)
            both_purines = shared(known & purine)
            same_class += both_purines + shared(known & ~purine)
            if detail >= Detail.BOTH_TRANSITIONS:
                a_with_g += both_purines
    counts = [compared, np.subtract(compared, same, out=same)]
    if detail >= Detail.TRANSVERSIONS:
        counts += [np.subtract(compared, same_class, out=same_class), a_with_g]
    return _tally(alignment, tuple(bases), *counts[: detail + 1])


def count_drawn_sites(alignment: Alignment, detail: Detail, times: Numbers) -> Tally:
    """For many resamples at once, on a last axis. `times` is sites by resamples, in float32."""
    taxa = len(alignment)
    a, b = np.triu_indices(taxa)
    totals = np.zeros((detail + 1, len(a), times.shape[1]), dtype=np.float32)
    width = CELLS_A_CHUNK // len(a)
    for start in range(0, alignment.n_sites, width):
        sites = slice(start, start + width)
        for total, mask in zip(totals, site_masks(alignment, a, b, sites), strict=False):
            total += mask.astype(np.float32) @ times[sites]
    pair_of = np.empty((taxa, taxa), dtype=np.intp)
    pair_of[a, b] = pair_of[b, a] = np.arange(len(a))
    counted = (A, C, G, T) if detail >= Detail.TRANSVERSIONS else ()
    bases = tuple((alignment.codes == base).sum(axis=0) @ times for base in counted)
    return _tally(alignment, bases, *totals.astype(np.int32)[:, pair_of])
