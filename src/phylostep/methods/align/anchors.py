"""Stretches in which two sequences plainly match. The best path stays near a chain of them."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from phylostep.data.exact import Indices
from phylostep.methods.align.words import SKIPPING_THIRDS, UNSURE, words_in

SPACING = 16
AROUND = np.arange(-16, 32)
"""The letters that are compared about a shared word."""
LEAST_EQUAL_BASES, LEAST_EQUAL_AMINO_ACIDS = 34, 18
MOST_REPEATS = 4


class Anchors(NamedTuple):
    """Places in two sequences that belong together, in rising order."""

    first: Indices
    second: Indices


def anchors_of(first: Indices, second: Indices, is_protein: bool) -> Anchors:
    """From two sequences, as `states_of` numbers them."""
    offsets = range(3) if is_protein else SKIPPING_THIRDS[: 7 if len(second) < 8_000 else 9]
    i, j = _shared_words(*(words_in(each, offsets, is_protein) for each in (first, second)))
    # One is enough for each stretch of a diagonal.
    _, kept = np.unique(i // SPACING * (len(first) + len(second)) + j - i, return_index=True)
    i, j = i[kept], j[kept]
    beside_first = np.pad(first.astype(np.int8), len(AROUND), constant_values=UNSURE)
    beside_second = np.pad(second.astype(np.int8), len(AROUND), constant_values=UNSURE)
    own = beside_first[i[:, None] + AROUND + len(AROUND)]
    equal = (own == beside_second[j[:, None] + AROUND + len(AROUND)]) & (own != UNSURE)
    least = LEAST_EQUAL_AMINO_ACIDS if is_protein else LEAST_EQUAL_BASES
    is_match = equal.sum(axis=1) >= least
    return _longest_chain(i[is_match], j[is_match])


def _shared_words(first: Indices, second: Indices) -> tuple[Indices, Indices]:
    """But for those that are so common as to say nothing of where they belong."""
    order = second.argsort(kind="stable")
    starts, ends = (second[order].searchsorted(first, side) for side in ("left", "right"))
    counts = np.where((ends - starts > MOST_REPEATS) | (first == UNSURE), 0, ends - starts)
    i = np.repeat(np.arange(len(first)), counts)
    return i, order[ends[i] - (counts.cumsum()[i] - np.arange(len(i)))]


def _longest_chain(i: Indices, j: Indices) -> Anchors:
    order = np.lexsort((-j, i))
    least_ends: list[int] = []
    last: list[int] = []
    before = []
    for at, place in enumerate(j[order].tolist()):
        length = bisect_left(least_ends, place)
        least_ends[length : length + 1], last[length : length + 1] = [place], [at]
        before.append(last[length - 1] if length else -1)
    chain = last[-1:]
    while chain and before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return Anchors(i[order[chain[::-1]]], j[order[chain[::-1]]])
