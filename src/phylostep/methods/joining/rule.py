"""What an engine asks of a joining method, and the tree that the answers make."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices, Number, Numbers
from phylostep.data.matrix import MOST_EXACT_TAXA
from phylostep.data.tree import NO_PARENT, Tree


class Pair(NamedTuple):
    """The two nodes being joined. In a stack of matrices, each number has a last axis for those."""

    left: Numbers
    """Its row of each table. Entries for nodes that are no longer active are meaningless."""
    right: Numbers
    between: Term
    """Each table's entry for the two."""
    row_sums: tuple[Term, Term]
    leaves: tuple[Term, Term]
    all_leaves: Numbers
    """Of the node in each column."""
    others: Numbers
    """1 in the columns of the other active nodes, and 0 in the rest."""
    active: int


class Rounds(NamedTuple):
    """A row for each round: the pair, their distance, and their row sums."""

    pairs: Indices
    between: Numbers
    row_sums: Numbers


class Rule(ABC):
    name: str
    """Of its method."""
    nodes_left: int
    """Joining stops when this many nodes remain: one, the root, or two and the edge between."""
    tables = 1
    """The distances, and any further tables that start as a copy of them."""
    has_divergences = False
    """If not, the engine saves itself the row sums, and gives zeros."""

    has_tidy_problems = True
    """Whether generated problems can be held to answers in whole quarters."""

    most_exact_taxa = MOST_EXACT_TAXA
    has_friendly_fractions = True
    """If not, a run opens in decimals however small it is."""

    @staticmethod
    def divergences(row_sum: Term, L: Term) -> Term:
        """What is taken off a distance for each of its nodes before pairs are compared."""
        return row_sum

    @staticmethod
    def criterion(d_ij: Term, r_i: Term, r_j: Term) -> Term:
        """The pair for which this is lowest is joined: the distance less any divergences."""
        return d_ij

    @abstractmethod
    def new_rows(self, pair: Pair) -> list[Numbers]:
        """The new node's row of each table."""

    @abstractmethod
    def branches(self, rounds: Rounds, taxa: int) -> Numbers:
        """The branch above each node of `rounds.pairs`."""


def joined_tree(
    labels: tuple[str, ...], pairs: Indices, branches: Numbers, last_edge: Number, noise: float
) -> Tree:
    """`pairs` and their `branches` have a row for each round.

    Where two nodes are left, the older hangs from the younger by `last_edge`.
    """
    taxa = len(labels)
    root = taxa + len(pairs) - 1
    parents, lengths = np.full(root, root), np.full(root, last_edge, dtype=branches.dtype)
    parents[pairs] = np.arange(taxa, root + 1)[:, None]
    lengths[pairs] = branches
    if noise:
        lengths[abs(lengths) <= noise] = 0
    return Tree(
        labels, (*parents.tolist(), NO_PARENT), (*lengths.tolist(), None), len(pairs) == taxa - 1
    )
