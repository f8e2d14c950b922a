"""The guide tree, which says in what order to merge, and the quick distances behind it."""

from typing import NamedTuple, Self

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.data.unaligned import Unaligned
from phylostep.methods.align.scores import LONGEST_WORD
from phylostep.methods.align.words import shared, vocabulary
from phylostep.methods.joining.history import History
from phylostep.methods.linkage.rules.upgma import RULE as UPGMA
from phylostep.methods.neighbor_joining.rule import NeighborJoining
from phylostep.trees.rerooting import longest_path, middle_of, rerooted

# Words are so long that a sequence has at most one in this many of all that there could be.
RARITY = 16


def word_distance(shared_words: Term, words: Term) -> Term:
    return 1 - shared_words / words


class WordCounts(NamedTuple):
    size: int
    """The letters in a word."""
    shared: Indices
    fewer: Indices
    """For each two sequences, the words of the one that has fewer, so that a part of a gene is
    close to the whole. At least 1."""

    @classmethod
    def of(cls, sequences: Unaligned) -> Self:
        is_protein, longest = sequences.kind == "protein", max(map(len, sequences.letters))
        if longest <= LONGEST_WORD:
            size = 2 if is_protein else 3
        else:
            letters = 20 if is_protein else 4
            size = next(size for size in range(longest) if letters**size >= RARITY * longest)
        words = [vocabulary(text, range(size), is_protein) for text in sequences.letters]
        counts = shared(words, words)
        return cls(size, counts, np.minimum.outer(counts.diagonal(), counts.diagonal()).clip(1))

    def matrix(self, labels: tuple[str, ...]) -> DistanceMatrix:
        distances = word_distance(self.shared, self.fewer)
        np.fill_diagonal(distances, 0)
        return DistanceMatrix(labels, distances)


def guide_tree(matrix: DistanceMatrix, method: str) -> Tree:
    """Rooted, with two children at every fork."""
    if method == "upgma":
        return History(matrix, UPGMA).tree()
    tree = History(matrix, NeighborJoining()).tree()
    start, end = longest_path(tree)
    return rerooted(tree, *middle_of(tree, start, tree.path(start, end)))
