"""What makes one joining method differ from another, as far as the engine is concerned."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices, Numbers
from phylostep.data.matrix import MOST_EXACT_TAXA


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

    def divergences(self, row_sums: Numbers, active: Term) -> Numbers:
        """What is taken off a distance for each of its nodes before pairs are compared."""
        return row_sums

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
