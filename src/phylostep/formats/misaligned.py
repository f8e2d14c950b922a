"""Telling sequences that merely have one length, as barcodes do, from an alignment.

Being unlike the rest proves nothing, since a simulation can leave sequences as unlike as chance.
The proof is that two sequences match far better once one of them is moved or turned round.
"""

import math
from heapq import nlargest
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices

MOST_SITES_SEEN = 20_000
MOST_SUSPECTS = 3
WORD_OF_BASES, WORD_OF_AMINO_ACIDS = 10, 4
# A move must gain matches at this share of the n sites, and at this many times √n of them.
# Between unrelated sequences that is at least seven standard deviations.
LEAST_SHARE, LEAST_ROOTS = 0.15, 5


def misalignment(alignment: Alignment) -> str:
    """What shows that these sequences were never aligned, in words; or else ""."""
    if alignment.kind == "morphology" or any(each.text == "-" for each in alignment.symbols):
        return ""
    codes, n_states = alignment.codes[:, :MOST_SITES_SEEN], len(alignment.states)
    n_sites = codes.shape[1]
    least = max(LEAST_SHARE * n_sites, LEAST_ROOTS * math.sqrt(n_sites))
    # Two models, in case one of them is no relative of the rest.
    for model in (0, len(codes) - 1):
        misses = [np.count_nonzero(_differ(row, codes[model], n_states)) for row in codes]
        for suspect in nlargest(MOST_SUSPECTS, range(len(codes)), misses.__getitem__):
            if misses[suspect] >= least and (how := _fault(alignment, suspect, model, least)):
                return f'"{alignment.labels[suspect]}" {how} "{alignment.labels[model]}"'
    return ""


def _differ(one: NDArray[Any], other: NDArray[Any], n_states: int) -> NDArray[np.bool_]:
    return np.asarray((one != other) & (one < n_states) & (other < n_states))


def _fault(alignment: Alignment, suspect: int, model: int, least: float) -> str:
    n_states, row = len(alignment.states), alignment.codes[suspect].astype(np.intp)
    fixed = alignment.codes[model, :MOST_SITES_SEEN].astype(np.intp)
    ways = {"is shifted against": row[:MOST_SITES_SEEN]}
    if alignment.kind != "protein":
        turned = np.where(row < n_states, n_states - 1 - row, row)[::-1]
        ways["is on the opposite strand to"] = turned[:MOST_SITES_SEEN]
    misses_now = _differ(row[:MOST_SITES_SEEN], fixed, n_states)
    for how, moving in ways.items():
        for shift in _likeliest_shifts(moving, fixed, n_states):
            moved = np.roll(moving, shift)
            # Of the best stretch, since a lost base shifts only what follows it.
            gains = np.cumsum(np.where(moved == fixed, misses_now, misses_now.astype(int) - 1))
            if np.max(gains - np.minimum.accumulate(gains)) >= least:
                return how
    return ""


def _likeliest_shifts(moving: Indices, fixed: Indices, n_states: int) -> list[int]:
    """The two that line up the most words, since the first may be no shift at all."""
    (words, places), (others, other_places) = (_words(each, n_states) for each in (moving, fixed))
    _, here, there = np.intersect1d(words, others, assume_unique=True, return_indices=True)
    shifts, votes = np.unique(other_places[there] - places[here], return_counts=True)
    return list(shifts[np.argsort(-votes, kind="stable")[:2]])


def _words(row: Indices, n_states: int) -> tuple[Indices, Indices]:
    """Those that occur once, and where. A row of mostly repeats fits anywhere, so has none."""
    size = WORD_OF_BASES if n_states == 4 else WORD_OF_AMINO_ACIDS
    every = sliding_window_view(np.minimum(row, n_states), size) @ (n_states + 1) ** np.arange(size)
    words, places, counts = np.unique(every, return_index=True, return_counts=True)
    is_kept = (counts == 1) & (2 * len(words) > len(every))
    return words[is_kept], places[is_kept]
