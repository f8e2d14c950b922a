"""The trees that a search can start from."""

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.distances.formulas import jukes_cantor, random_difference
from phylostep.methods.evolution.fitting import FIRST_LENGTHS
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.neighbor_joining import neighbor_joining
from phylostep.trees.topology import Topology, branches, first_tree, sides, topology_of, with_taxon

# Of the differences that unrelated sequences show: beyond it, a distance tells nothing more.
MOST_SATURATION = 0.95
RANDOM_LENGTH = 0.1


def rough_distances(sites: Sites) -> Numbers:
    """Jukes and Cantor's, for every pair: one that has no site in common gets the mean."""
    taxa, states, _ = sites.allowed.shape
    is_plain = sites.allowed.sum(axis=1) == 1
    compared = (is_plain * sites.weights) @ is_plain.T
    same = sum((has * sites.weights) @ has.T for has in sites.allowed.swapaxes(0, 1) * is_plain)
    different = compared - same
    mean = different.sum() / max(compared.sum() - compared.trace(), 1)
    p = np.divide(different, compared, out=np.full((taxa, taxa), mean), where=compared > 0)
    np.fill_diagonal(p, 0)
    b = random_difference(states)
    return np.asarray(abs(jukes_cantor(np.minimum(p, MOST_SATURATION * b), b, np.log)))


def joined_start(sites: Sites) -> tuple[Topology, Numbers]:
    """Neighbor joining's tree, and the length at each end."""
    distances = rough_distances(sites)
    labels = tuple(map(str, range(len(distances))))
    tree = neighbor_joining(DistanceMatrix(labels, distances, in_floats=True)).tree
    by_split = {split: tree.lengths[node] for node, split in tree.splits().items()}
    topology = topology_of(tree)
    lengths = np.zeros(len(topology))
    for end, side in sides(topology).items():
        if side in by_split:
            lengths[[end, topology[end]]] = by_split[side]
    return topology, lengths.clip(*FIRST_LENGTHS)


def random_start(taxa: int, seed: int) -> tuple[Topology, Numbers]:
    random, topology = np.random.default_rng(seed), first_tree(taxa)
    for taxon in range(3, taxa):
        topology = with_taxon(topology, taxon, random.choice(branches(topology)))
    return topology, np.full(len(topology), RANDOM_LENGTH)
