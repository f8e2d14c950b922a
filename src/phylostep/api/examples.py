"""Published worked examples, each with its credit in `notes`, and some simulated data."""

from dataclasses import replace

import numpy as np

from phylostep.api.sequences import simulate
from phylostep.data.matrix import DistanceMatrix
from phylostep.formats.alignments import read_alignment
from phylostep.methods.ystr.simulation import simulate_haplotypes


def _matrix(credit: str, labels: str, *lower_triangle: list[int]) -> DistanceMatrix:
    values = np.zeros((len(lower_triangle) + 1,) * 2)
    for row, distances in enumerate(lower_triangle, start=1):
        values[row, :row] = distances
    return DistanceMatrix(tuple(labels.split()), values + values.T, notes=(f"Data: {credit}",))


harrison_additive = _matrix(
    "Amelia Harrison, Bioinformatics by hand: Neighbor-joining trees, example 1.",
    "A B C D",
    [4],
    [5, 7],
    [10, 12, 9],
)
harrison_near_additive = _matrix(
    "Amelia Harrison, Bioinformatics by hand: Neighbor-joining trees, example 2.",
    "A B C D",
    [2],
    [2, 3],
    [2, 2, 2],
)
wikipedia_nj = _matrix(
    "Wikipedia, Neighbor joining.",
    "a b c d e",
    [5],
    [9, 10],
    [9, 10, 8],
    [8, 9, 7, 3],
)
saitou_nei_1987 = _matrix(
    "Saitou and Nei 1987, table 1, as reproduced in the manual of ape.",
    "1 2 3 4 5 6 7 8",
    [7],
    [8, 5],
    [11, 8, 5],
    [13, 10, 7, 8],
    [16, 13, 10, 11, 5],
    [13, 10, 7, 8, 6, 9],
    [17, 14, 11, 12, 10, 13, 8],
)
carnivores = _matrix(
    "Immunological distances, commonly credited to Sarich 1969.",
    "dog bear raccoon weasel seal sea_lion cat monkey",
    [32],
    [48, 26],
    [51, 34, 42],
    [50, 29, 44, 44],
    [48, 33, 44, 38, 24],
    [98, 84, 92, 86, 89, 90],
    [148, 136, 152, 142, 142, 142, 148],
)
lakshman_distances = _matrix(
    "Aidan Lakshman, Building Trees: the share of differing sites, times 10.",
    "1 2 3 4 5",
    [2],
    [6, 8],
    [8, 6, 6],
    [6, 4, 8, 2],
)
rosalind_ba7abc = _matrix(
    "Rosalind, problems BA7A to BA7C, sample data.",
    "0 1 2 3",
    [13],
    [21, 12],
    [22, 13, 13],
)
rosalind_ba7e_nj = _matrix(
    "Rosalind, problem BA7E, sample data.",
    "0 1 2 3",
    [23],
    [27, 30],
    [20, 28, 30],
)
wikipedia_5s_rrna = _matrix(
    "5S ribosomal RNA of five bacteria, from Wikipedia's articles on UPGMA and linkage.",
    "a b c d e",
    [17],
    [21, 30],
    [31, 34, 28],
    [23, 21, 39, 43],
)
carr_upgma_vs_wpgma = _matrix(
    "S. M. Carr, Memorial University, course pages on UPGMA and WPGMA.",
    "A B C D E",
    [20],
    [60, 50],
    [100, 90, 40],
    [90, 80, 50, 30],
)
freiburg_wpgma = _matrix(
    "University of Freiburg, Bioinformatics I, exercise sheet 10.",
    "a b c d e",
    [3],
    [12, 13],
    [12, 13, 6],
    [9, 10, 7, 7],
)

lakshman_five_sequences = replace(
    read_alignment({"1": "AGACT", "2": "AGACG", "3": "TCATT", "4": "TGCTG", "5": "AGCTG"}),
    notes=("Data: Aidan Lakshman, Building Trees.",),
)
felsenstein_sankoff_tree = "((0,1),(2,(3,4)));"
felsenstein_sankoff = replace(
    read_alignment(dict(zip("01234", "CACAG", strict=True))),
    notes=("Data: Felsenstein, Inferring Phylogenies, as quoted in the tests of tskit.",),
)
rosalind_ba7f_tree = "((0,1),(2,3));"
rosalind_ba7f = replace(
    read_alignment({"0": "CAAATCCC", "1": "ATTGCGAC", "2": "CTGCGCTG", "3": "ATGGACGA"}),
    notes=("Data: Rosalind, problem BA7F, sample data.",),
)
local_optimum = replace(
    read_alignment(
        {"1": "GTATGA", "2": "TGACCC", "3": "TGACGA", "4": "TTGCCC", "5": "GTGTCC", "6": "GTGTGC"}
    ),
    notes=("Simulated data, picked because NNI stops short of the best tree.",),
)

# B and D change several times as fast as their nearest relatives, A and C.
tree_without_a_clock = "((A:0.02,B:0.2):0.03,(C:0.02,D:0.2):0.03,(E:0.08,F:0.08):0.04);"
simulated_without_a_clock = simulate(tree_without_a_clock, sites=1000, seed=1)

simulated_haplotypes = simulate_haplotypes()
