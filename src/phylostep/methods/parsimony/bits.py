"""State sets packed so that Fitch's rule takes 64 site patterns at a time.

An array of state sets is states by subtrees by words. Bit b of `sets[s, i, w]` says that subtree
i may have state s at pattern 64·w + b, so one `&` intersects the sets of 64 patterns.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from phylostep.data.exact import Indices
from phylostep.data.tree import Tree
from phylostep.methods.fitch.formulas import disjoint, join
from phylostep.trees.patterns import SitePatterns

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
        return np.asarray(np.bitwise_count(patterns) @ self.word_weights, dtype=np.intp)

    def join(self, left: Bits, right: Bits) -> Bits:
        return join(left, right)

    def changes(self, left: Bits, right: Bits) -> Indices:
        """What it costs to join each pair of subtrees."""
        return self.count(disjoint(left & right))

    def changes_by_bit(self, tree: Tree) -> Indices:
        """For unordered patterns on a binary tree of the first taxa, which may be unrooted."""
        sets, shared = list(self.tips.swapaxes(0, 1)[: len(tree.labels)]), []
        for first, *others in tree.children[len(sets) :]:
            own_set = sets[first]
            for child in others:
                shared.append(own_set & sets[child])
                own_set = join(own_set, sets[child])
            sets.append(own_set)
        bits = np.unpackbits(disjoint(np.array(shared).swapaxes(0, 1)).view(np.uint8), axis=1)
        return np.asarray(bits.sum(axis=0, dtype=np.intp))


@dataclass(frozen=True, eq=False, kw_only=True)
class PackedWithLadders(Packed):
    """The last words hold ordered patterns, one to a byte, and `count` passes over them.

    Byte b of plane s says how many steps more than its fewest the subtree needs, with the branch
    above it, if its parent is at place s in the order. That too does not depend on the root.
    """

    places: int
    byte_weights: NDArray[np.float64]

    def _ladders(self, sets: Bits) -> NDArray[np.int8]:
        return sets[: self.places].view(np.int8)[..., -len(self.byte_weights) :]

    def join(self, left: Bits, right: Bits) -> Bits:
        steps = self._ladders(left) + self._ladders(right)
        steps -= steps.min(axis=0)
        for ladder in (steps, steps[::-1]):
            for last, rung in pairwise(ladder):
                np.minimum(rung, last + 1, out=rung)
        sets = np.ascontiguousarray(join(left, right))
        self._ladders(sets)[:] = steps
        return sets

    def changes(self, left: Bits, right: Bits) -> Indices:
        steps = (self._ladders(left) + self._ladders(right)).min(axis=0)
        return np.asarray(super().changes(left, right) + steps.dot(self.byte_weights), np.intp)


def pack_variable(patterns: SitePatterns) -> Packed:
    """Gives true scores for trees of only some of the taxa too."""
    return pack(patterns, patterns.weights * (patterns.star_changes > 0))


def pack_informative(patterns: SitePatterns) -> Packed:
    """Smaller, and enough to compare trees of the same taxa."""
    left_out = patterns.star_changes @ (patterns.weights * ~patterns.informative)
    return pack(patterns, patterns.weights * patterns.informative, int(left_out))


def pack_in_order(patterns: SitePatterns) -> Packed:
    """Bit i is pattern i, whatever its weight."""
    return _pack_sets(patterns, np.ones_like(patterns.weights), 0)


def pack(patterns: SitePatterns, weights: Indices, left_out: int = 0) -> Packed:
    ordered = [pattern for pattern in patterns.ladders if weights[pattern]]
    if not ordered:
        return _pack_sets(patterns, weights, left_out)
    others = weights.copy()
    others[ordered] = 0
    sets = _pack_sets(patterns, others, left_out)
    places = max(patterns.ladders[pattern].shape[1] for pattern in ordered)
    planes, words = max(places, len(sets.tips)), math.ceil(len(ordered) / 8)
    steps = np.zeros((planes, sets.n_taxa, 8 * words), dtype=np.int8)
    for byte, pattern in enumerate(ordered):
        ladder = patterns.ladders[pattern][patterns.codes[:, pattern]].T
        # Past a pattern's highest state, each place is one step further.
        beyond = np.arange(1, 1 + places - len(ladder))[:, None]
        steps[:places, :, byte] = np.vstack([ladder, ladder[-1] + beyond])
    tips = np.pad(sets.tips, [(0, planes - len(sets.tips)), (0, 0), (0, 0)])
    return PackedWithLadders(
        np.concatenate([tips, steps.view(np.uint64)], axis=2),
        np.pad(sets.word_weights, (0, words)),
        left_out,
        places=places,
        byte_weights=np.pad(weights[ordered].astype(float), (0, 8 * words - len(ordered))),
    )


def _pack_sets(patterns: SitePatterns, weights: Indices, left_out: int) -> Packed:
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
        return math.ceil(int(counts.sum()) / WORD)

    tops = range(max(1, int(weights.max()).bit_length()))
    classes = min(map(copies, tops), key=lambda classes: sum(map(words, classes)))
    sizes = [words(counts) for counts in classes]
    columns = np.full(WORD * sum(sizes), -1)
    for power, counts in enumerate(classes):
        start = WORD * sum(sizes[:power])
        columns[start : start + counts.sum()] = np.repeat(np.arange(len(weights)), counts)
    return columns, np.repeat(2.0 ** np.arange(len(sizes)), sizes)
