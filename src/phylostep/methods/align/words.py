"""Short words that sequences share: a quick measure of likeness, which needs no alignment."""

from collections.abc import Sequence

import numpy as np

from phylostep.data.alignment import STATES
from phylostep.data.exact import Indices
from phylostep.data.progress import tracked

UNSURE = -1
# A word that skips every third base, where a gene changes most, is more often shared.
SKIPPING_THIRDS = (0, 1, 3, 4, 6, 7, 9, 10, 12, 13)


def states_of(text: str, is_protein: bool) -> Indices:
    """Each letter's number, or UNSURE for an ambiguity code."""
    numbers = np.full(128, UNSURE)
    for letters in [STATES["protein"]] if is_protein else [STATES["dna"], STATES["rna"]]:
        numbers[list(letters.encode())] = range(len(letters))
    return numbers[np.frombuffer(text.encode(), np.uint8)]


def words_in(states: Indices, offsets: Sequence[int], is_protein: bool) -> Indices:
    """For each place, the number of the word of the letters at `offsets` from it, or UNSURE."""
    count = max(len(states) - offsets[-1], 0)
    words, is_unsure = np.zeros(count, dtype=np.intp), np.zeros(count, dtype=bool)
    for offset in offsets:
        letters = states[offset : offset + count]
        words = words * (20 if is_protein else 4) + letters
        is_unsure |= letters == UNSURE
    return np.where(is_unsure, UNSURE, words)


def vocabulary(text: str, offsets: Sequence[int], is_protein: bool = False) -> Indices:
    """Its different words."""
    words = np.sort(words_in(states_of(text, is_protein), offsets, is_protein))
    return words[np.diff(words, prepend=UNSURE) > 0]


def shared(rows: Sequence[Indices], columns: Sequence[Indices]) -> Indices:
    """For each vocabulary of the rows and each of the columns, how many words are in both."""
    every = np.concatenate(columns)
    ends = np.cumsum([len(each) for each in columns])
    counts = np.empty((len(rows), len(columns)), dtype=np.intp)
    has = np.zeros(1 + max(each.max(initial=0) for each in (every, *rows)), dtype=bool)
    for at, words in enumerate(tracked("Counting shared words", rows)):
        has[words] = True
        counts[at] = np.diff(np.flatnonzero(has[every]).searchsorted(ends), prepend=0)
        has[words] = False
    return counts
