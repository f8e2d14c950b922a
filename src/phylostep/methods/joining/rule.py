"""What makes one joining method differ from another, as far as the engine is concerned."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from phylostep.calculation.expression import Term
from phylostep.data.exact import Number, Numbers
from phylostep.data.matrix import MOST_EXACT_TAXA


class Member(NamedTuple):
    """One node of the pair being joined."""

    rows: list[Numbers]
    """Its row of each table. Entries for nodes that are no longer active are meaningless."""
    row_sum: Number
    leaves: int


class Pair(NamedTuple):
    left: Member
    right: Member
    between: list[Number]
    """Each table's entry for the two."""
    others: Numbers
    """True in the columns of the other active nodes."""
    active: int


class Rule(ABC):
    nodes_left: int
    """Joining stops when this many nodes remain."""
    tables = 1
    """The distances, and any further tables that start as a copy of them."""

    most_exact_taxa = MOST_EXACT_TAXA

    def divergences(self, row_sums: Numbers, active: int) -> Term:
        """What is taken off a distance for each of its nodes before pairs are compared."""
        return 0

    @abstractmethod
    def new_rows(self, pair: Pair) -> list[Numbers]:
        """The new node's row of each table."""
