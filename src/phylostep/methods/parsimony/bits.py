"""State sets packed so that Fitch's rule takes 64 site patterns at a time.

An array of state sets is states by subtrees by words. Bit b of `sets[s, i, w]` says that subtree
i may have state s at pattern 64·w + b, so one `&` intersects the sets of 64 patterns.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phylostep.data.exact import Indices
from phylostep.data.tree import Tree
from phylostep.methods.parsimony.fitch import disjoint, join
from phylostep.methods.parsimony.patterns import SitePatterns

Bits = NDArray[np.uint64]

WORD = 64


@dataclass(frozen=True, eq=False)
class Packed:
    """Site patterns as bits. All the patterns in a word have the same weight."""

    tips: Bits
    word_weights: NDArray[np.float64]
    left_out: int = 0
    """The changes at patterns that were not packed, the same on every tree of all the taxa."""

    @property
    def n_taxa(self) -> int:
        return int(self.tips.shape[1])

    @property
    def words_per_set(self) -> int:
        return int(self.tips[:, 0].size)

    def count(self, patterns: Bits) -> Indices:
        """How many sites the set bits of each row stand for."""
        return np.asarray(np.bitwise_count(patterns).dot(self.word_weights), dtype=np.intp)

    def changes(self, left: Bits, right: Bits) -> Indices:
        """What it costs to join each pair of subtrees."""
        return self.count(disjoint(left & right))

    def changes_by_bit(self, tree: Tree) -> Indices:
        """For a binary tree of the first taxa. Unrooted, it has three children at the top."""
        sets, shared = list(self.tips.swapaxes(0, 1)[: len(tree.labels)]), []
        for first, *others in tree.children[len(sets) :]:
            own_set = sets[first]
            for child in others:
                shared.append(own_set & sets[child])
                own_set = join(own_set, sets[child])
            sets.append(own_set)
        bits = np.unpackbits(disjoint(np.array(shared).swapaxes(0, 1)).view(np.uint8), axis=1)
        return np.asarray(bits.sum(axis=0, dtype=np.intp))


def pack_variable(patterns: SitePatterns) -> Packed:
    """Gives true scores for trees of only some of the taxa too."""
    return pack(patterns, patterns.weights * (patterns.star_changes > 0))


def pack_informative(patterns: SitePatterns) -> Packed:
    """Smaller, and enough to compare trees of the same taxa."""
    left_out = patterns.star_changes @ (patterns.weights * ~patterns.informative)
    return pack(patterns, patterns.weights * patterns.informative, int(left_out))


def pack_in_order(patterns: SitePatterns) -> Packed:
    """Bit i is pattern i, whatever its weight."""
    return pack(patterns, np.ones_like(patterns.weights))


def pack(patterns: SitePatterns, weights: Indices, left_out: int = 0) -> Packed:
    columns, word_weights = _lay_out(weights)
    padding = columns < 0
    codes = patterns.codes.take(columns, axis=1)
    # Each pattern numbers its own states, so a protein site with three residues takes three bits.
    absent = patterns.state_counts[columns] == 0
    states = np.argsort(absent, axis=1, kind="stable")
    n_states = np.count_nonzero(~absent[~padding], axis=1).max(initial=1)
    planes = [
        np.packbits(patterns.allows[codes, states[:, plane]] | padding, axis=1)
        for plane in range(n_states)
    ]
    return Packed(np.ascontiguousarray(planes).view(np.uint64), word_weights, left_out)


def _lay_out(weights: Indices) -> tuple[Indices, NDArray[np.float64]]:
    """The pattern at each bit (−1 for padding) and each word's weight.

    A pattern of weight 5 goes into a word of weight 1 and a word of weight 4. Heavy words would
    be mostly padding, so past some power of two a pattern is repeated instead.
    """

    def copies(top: int) -> list[Indices]:
        return [weights >> power & 1 for power in range(top)] + [weights >> top]

    def words(counts: Indices) -> int:
        return -(-int(counts.sum()) // WORD)

    tops = range(max(1, int(weights.max()).bit_length()))
    classes = min(map(copies, tops), key=lambda classes: sum(map(words, classes)))
    sizes = [words(counts) for counts in classes]
    columns = np.full(WORD * sum(sizes), -1)
    for power, counts in enumerate(classes):
        start = WORD * sum(sizes[:power])
        columns[start : start + counts.sum()] = np.repeat(np.arange(len(weights)), counts)
    return columns, np.repeat(2.0 ** np.arange(len(sizes)), sizes)
