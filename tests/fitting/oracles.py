"""Least squares and tree lengths the slow way, and what R's ape and phangorn gave."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

import phylostep as ps
from phylostep.trees.topology import as_tree, branches, first_tree, with_taxon

APE = Path(__file__).parents[1] / "ape"
K80 = ps.read_matrix(APE / "K80.csv")
FROM_R = pd.read_csv(APE / "fitted.csv", index_col=0)


def named(values):
    return ps.read_matrix(values, [f"t{tip}" for tip in range(len(values))])


def lstsq(tree, matrix, power=0):
    """The paths and the sum of squares, for a tree with the matrix's taxa in any order."""
    tree = tree.with_tips(matrix.labels)
    pairs = list(combinations(range(len(matrix)), 2))
    design = np.zeros((len(pairs), tree.root))
    for row, pair in enumerate(pairs):
        design[row, tree.path(*pair)] = 1
    distances = np.array([matrix.values[pair] for pair in pairs])
    scale = distances ** (-power / 2)
    lengths = np.linalg.lstsq(design * scale[:, None], distances * scale)[0]
    paths = design @ lengths
    return lengths, paths, (((paths - distances) * scale) ** 2).sum()


def length(tree, matrix, criterion):
    """The balanced length is by Pauplin's (2000) formula."""
    if criterion == "OLS":
        return lstsq(tree, matrix)[0].sum()
    tree, pairs = tree.with_tips(matrix.labels), combinations(range(len(matrix)), 2)
    return sum(matrix.values[pair] * 2.0 ** (1 - len(tree.path(*pair))) for pair in pairs)


def every_tree(labels):
    found = [first_tree(len(labels))]
    for taxon in range(3, len(labels)):
        found = [with_taxon(each, taxon, branch) for each in found for branch in branches(each)]
    return [as_tree(each, labels) for each in found]


def paths_of(tree, labels):
    return tree.distances().loc[list(labels), list(labels)].to_numpy()
