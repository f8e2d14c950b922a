"""Unrooted binary trees in a form that is quick to rearrange.

A branch has two ends. Taxon t owns ends 4t to 4t + 3: the first is its tip, and the other three
meet at the inner node that was made when it joined the tree. A topology is the array that gives,
for each end, the other end of its branch; an end not in use gives itself. Topologies laid one
after another make a forest, on which the same code works.
"""

import math

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices
from phylostep.data.tree import Tree
from phylostep.trees.splits import Splits, tree_of_splits

Topology = Indices

ENDS = 4
TOO_MANY_TO_WRITE = 10**12
# What takes each of a taxon's ends to the next. On arrays, `& 3` is a quicker `% ENDS`.
_TURN = np.array([0, 1, 1, -2])


def turn(ends: Indices) -> Indices:
    """The next end around the same node. A tip has only the one."""
    return np.asarray(ends + _TURN.take(ends & 3))


def siblings(end: int) -> tuple[int, int]:
    """The two other ends at an inner node."""
    left = end + _TURN.item(end % ENDS)
    return left, left + _TURN.item(left % ENDS)


def is_inner(ends: Indices) -> NDArray[np.bool_]:
    return np.asarray(ends & 3, dtype=bool)


def places_on(taxa: Term) -> Term:
    """The branches of an unrooted tree, on any of which the next taxon, or a root, can go."""
    return 2 * taxa - 3


def unrooted_trees(n_taxa: int) -> int:
    """How many binary ones there are: 3 × 5 × … × (2n − 5)."""
    return int(math.prod(map(places_on, range(3, n_taxa))))


def _power_of_ten(count: int) -> tuple[int, str]:
    power = int(math.log10(count))
    return power, "10" + str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def in_powers_of_ten(count: int) -> str:
    """
    >>> in_powers_of_ten(unrooted_trees(20))
    '2.2 × 10²⁰'
    """
    power, written = _power_of_ten(count)
    return f"{count / 10**power:.1f} × {written}"


def count_of_trees(n_taxa: int) -> str:
    """`unrooted_trees`, in words for a sentence."""
    count = unrooted_trees(n_taxa)
    return f"{count:,}" if count < TOO_MANY_TO_WRITE else f"over {_power_of_ten(count)[1]}"


def first_pair(n_taxa: int) -> Topology:
    """Taxa 0 and 1 on one branch, with room for the rest."""
    topology = np.arange(ENDS * n_taxa)
    topology[[0, ENDS]] = ENDS, 0
    return topology


def first_tree(n_taxa: int) -> Topology:
    """The only tree of the first three taxa, with room for the rest."""
    return with_taxon(first_pair(n_taxa), 2, 0) if n_taxa > 2 else first_pair(n_taxa)


def branches(topology: Topology) -> Indices:
    """Each branch, named by its lower end."""
    return np.flatnonzero(topology > np.arange(len(topology)))


def inner_branches(topology: Topology) -> Indices:
    ends = branches(topology)
    return ends.compress(is_inner(ends) & is_inner(topology[ends]))


def _linked(topology: Topology, *pairs: tuple[Indices | int, Indices | int]) -> Topology:
    topology = topology.copy()
    for one, other in pairs:
        topology[one], topology[other] = other, one
    return topology


def with_taxon(topology: Topology, taxon: Indices | int, branch: Indices | int) -> Topology:
    """The tree with `taxon` attached to the middle of `branch`."""
    tip = ENDS * taxon
    return _linked(topology, (tip, tip + 1), (tip + 2, branch), (tip + 3, topology[branch]))


def swapped(topology: Topology, branch: int, alternative: int) -> Topology:
    """One of the two NNIs, numbered 0 and 1, of an inner branch: two subtrees change places."""
    one, other = siblings(branch)[1], siblings(int(topology[branch]))[alternative]
    return _linked(topology, (one, topology[other]), (other, topology[one]))


def regrafted(topology: Topology, cut: int, branch: int) -> Topology:
    """The tree with the subtree that hangs from the inner end `cut` moved to `branch`."""
    left, right = siblings(cut)
    healed = topology[left], topology[right]
    return _linked(topology, healed, (left, branch), (right, topology[branch]))


def renumbered(topology: Topology, taxa: Indices) -> Topology:
    """The same tree, with taxon i now called taxa[i]."""
    ends = (ENDS * taxa[:, None] + np.arange(ENDS)).ravel()
    result = np.empty_like(topology)
    result[ends] = ends[topology]
    return result


def _from_the_top(topology: Topology) -> tuple[list[int], list[int], list[int]]:
    """`rootward_ends`; and for every inner end, the far ends of its node's two other branches."""
    left = turn(np.arange(len(topology)))
    ends, lefts, rights = [int(topology[0])], topology[left].tolist(), topology[turn(left)].tolist()
    for end in ends:
        if end % ENDS:
            ends += lefts[end], rights[end]
    return ends, lefts, rights


def rootward_ends(topology: Topology) -> list[int]:
    """For each node but tip 0, its end that faces tip 0. Parents come before their children."""
    return _from_the_top(topology)[0]


def _leafward_sides(topology: Topology) -> dict[int, int]:
    """`sides`, for the ends that face tip 0."""
    ends, lefts, rights = _from_the_top(topology)
    taxa: dict[int, int] = {}
    for end in reversed(ends):
        taxa[end] = taxa[lefts[end]] | taxa[rights[end]] if end % ENDS else 1 << end // ENDS
    return taxa


def sides(topology: Topology) -> dict[int, int]:
    """For each end, the taxa on its own side of its branch, as the bits of an integer."""
    across, taxa = topology.tolist(), _leafward_sides(topology)
    everyone = taxa[across[0]] | 1
    return taxa | {across[end]: everyone ^ side for end, side in taxa.items()}


def splits(topology: Topology) -> Splits:
    """Equal for two topologies exactly when they are the same tree. See `Tree.splits`."""
    return frozenset(_leafward_sides(topology).values())


def as_tree(topology: Topology, labels: tuple[str, ...]) -> Tree:
    """The tree of the taxa that have been added so far."""
    found = splits(topology)
    return tree_of_splits(found, labels[: max(found).bit_length()])


def topology_of(tree: Tree) -> Topology:
    """Of a tree in which three branches meet at every inner node."""
    tips = len(tree.labels)
    # Taxa 0 and 1 own no inner node, so the first is taxon 2's.
    free = [[ENDS * tip] for tip in range(tips)]
    free += [[ENDS * owner + place for place in (1, 2, 3)] for owner in range(2, tips)]
    pairs = [
        (free[node].pop(), free[parent].pop()) for node, parent in enumerate(tree.parents[:-1])
    ]
    return _linked(np.arange(ENDS * tips), *pairs)
