"""`ps.examples`: published, real, made-up and simulated data, each saying which in its `notes`."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from phylostep.api.example_data import things
from phylostep.api.example_data.haplotypes import simulate_haplotypes
from phylostep.api.simulation import simulate
from phylostep.api.trees import read_trees
from phylostep.data.alignment import Alignment
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.trees import Trees
from phylostep.data.unaligned import Unaligned
from phylostep.formats.alignments import read_alignment
from phylostep.formats.unaligned import read_sequences

if TYPE_CHECKING:
    from phylostep.api.problem_sets import ProblemSet

FILES = Path(__file__).with_name("example_data")
MITOCHONDRIAL = (
    "Masami Hasegawa's mitochondrial DNA, from Debian's package of PHYLIP 3.697"
    " (© Joe Felsenstein and others, BSD 2-clause licence)"
)


def _matrix(note: str, labels: str, *lower_triangle: list[int]) -> cached_property[DistanceMatrix]:
    def build(_: object) -> DistanceMatrix:
        values = np.zeros((len(lower_triangle) + 1,) * 2)
        for row, distances in enumerate(lower_triangle, start=1):
            values[row, :row] = distances
        return DistanceMatrix(tuple(labels.split()), values + values.T, notes=(note,))

    return cached_property(build)


def _alignment(note: str, source: dict[str, str] | Path) -> cached_property[Alignment]:
    return cached_property(lambda _: replace(read_alignment(source), notes=(note,)))


def _unaligned(note: str, source: dict[str, str]) -> cached_property[Unaligned]:
    return cached_property(lambda _: replace(read_sequences(source), notes=(note,)))


class Examples:
    """Each is built when it is first used."""

    harrison_additive = _matrix(
        "Data: Amelia Harrison, Bioinformatics by hand: Neighbor-joining trees, example 1.",
        "A B C D",
        [4],
        [5, 7],
        [10, 12, 9],
    )
    harrison_near_additive = _matrix(
        "Data: Amelia Harrison, Bioinformatics by hand: Neighbor-joining trees, example 2.",
        "A B C D",
        [2],
        [2, 3],
        [2, 2, 2],
    )
    wikipedia_nj = _matrix(
        "Data: Wikipedia, Neighbor joining.",
        "a b c d e",
        [5],
        [9, 10],
        [9, 10, 8],
        [8, 9, 7, 3],
    )
    saitou_nei_1987 = _matrix(
        "Data: Saitou and Nei 1987, table 1, as reproduced in the manual of ape.",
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
        "Data: Immunological distances, commonly credited to Sarich 1969.",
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
        "Data: Aidan Lakshman, Building Trees: the share of differing sites, times 10.",
        "1 2 3 4 5",
        [2],
        [6, 8],
        [8, 6, 6],
        [6, 4, 8, 2],
    )
    rosalind_ba7abc = _matrix(
        "Data: Rosalind, problems BA7A to BA7C, sample data.",
        "0 1 2 3",
        [13],
        [21, 12],
        [22, 13, 13],
    )
    rosalind_ba7e_nj = _matrix(
        "Data: Rosalind, problem BA7E, sample data.",
        "0 1 2 3",
        [23],
        [27, 30],
        [20, 28, 30],
    )
    wikipedia_5s_rrna = _matrix(
        "Data: 5S ribosomal RNA of five bacteria, from Wikipedia's articles on UPGMA and linkage.",
        "a b c d e",
        [17],
        [21, 30],
        [31, 34, 28],
        [23, 21, 39, 43],
    )
    carr_upgma_vs_wpgma = _matrix(
        "Data: S. M. Carr, Memorial University, course pages on UPGMA and WPGMA.",
        "A B C D E",
        [20],
        [60, 50],
        [100, 90, 40],
        [90, 80, 50, 30],
    )
    freiburg_wpgma = _matrix(
        "Data: University of Freiburg, Bioinformatics I, exercise sheet 10.",
        "a b c d e",
        [3],
        [12, 13],
        [12, 13, 6],
        [9, 10, 7, 7],
    )
    unequal_rates = _matrix(
        "Made-up data.",
        "frog toad newt olm",
        [7],
        [3, 8],
        [8, 13, 7],
    )
    negative_branch = _matrix(
        "Made-up data.",
        "A B C D",
        [2],
        [4, 8],
        [5, 9, 5],
    )

    lakshman_five_sequences = _alignment(
        "Data: Aidan Lakshman, Building Trees.",
        {"1": "AGACT", "2": "AGACG", "3": "TCATT", "4": "TGCTG", "5": "AGCTG"},
    )
    felsenstein_sankoff_tree = "((0,1),(2,(3,4)));"
    felsenstein_sankoff = _alignment(
        "Data: Felsenstein, Inferring Phylogenies, as quoted in the tests of tskit.",
        dict(zip("01234", "CACAG", strict=True)),
    )
    rosalind_ba7f_tree = "((0,1),(2,3));"
    rosalind_ba7f = _alignment(
        "Data: Rosalind, problem BA7F, sample data.",
        {"0": "CAAATCCC", "1": "ATTGCGAC", "2": "CTGCGCTG", "3": "ATGGACGA"},
    )
    local_optimum = _alignment(
        "Simulated data, picked because NNI stops short of the best tree.",
        {"1": "GTATGA", "2": "TGACCC", "3": "TGACGA", "4": "TTGCCC", "5": "GTGTCC", "6": "GTGTGC"},
    )
    falling_bound = _alignment(
        "Simulated data, picked because branch and bound beats its first bound.",
        {
            "ant": "TTACCC",
            "bee": "TTACGG",
            "cat": "CTAAGC",
            "dog": "TGCACG",
            "eel": "CGCAGG",
            "fox": "TGCCCC",
        },
    )
    vertebrate_tree = "(lamprey,(shark,(salmon,(frog,((mouse,bat),(lizard,(crocodile,pigeon)))))));"
    vertebrate_traits = _alignment(
        "Data: well-known traits of nine vertebrates, gathered for phylostep.",
        FILES / "vertebrates.csv",
    )
    mitochondrial_dna = _alignment(f"Data: {MITOCHONDRIAL}.", FILES / "mitochondrial_dna.phy")

    # Round lengths, made up to be worked by hand.
    ape_tree = "(((Human:0.1,Chimp:0.1):0.1,Gorilla:0.2):0.1,Orang:0.3);"

    @cached_property
    def ape_dna_excerpt(self) -> Alignment:
        """Few enough sites to count by eye."""
        whole = self.mitochondrial_dna.sequences
        apes = {name: whole[name][80:90] for name in ("Human", "Chimp", "Gorilla", "Orang")}
        note = f"Data: sites 81 to 90 of {MITOCHONDRIAL}."
        return replace(read_alignment(apes), notes=(note,))

    two_words = _unaligned(
        "These sequences are made up.", {"first": "GATTACA", "second": "GCATGCT"}
    )
    durbin_peptides = _unaligned(
        "From Durbin, Eddy, Krogh and Mitchison, Biological Sequence Analysis (1998), chapter 2.",
        {"first": "PAWHEAE", "second": "HEAGAWGHEE"},
    )
    short_unaligned = _unaligned(
        "Made-up data.",
        {
            "ant": "GATTACAGT",
            "bee": "GATCAGT",
            "wasp": "GCATTACAGT",
            "fly": "CATTGCTGT",
            "moth": "CATTGCGT",
        },
    )

    @cached_property
    def unaligned_mitochondrial_dna(self) -> Unaligned:
        """As sequences come from a database: of different lengths, and not all on one strand."""
        whole = self.mitochondrial_dna.sequences
        ends = {"Gibbon": (14, 232), "Orang": (0, 211), "Gorilla": (5, 226), "Chimp": (23, 232)}
        cut = {name: whole[name][start:end] for name, (start, end) in ends.items()}
        cut["Human"] = whole["Human"]
        cut["Gorilla"] = cut["Gorilla"][::-1].translate(str.maketrans("ACGT", "TGCA"))
        note = f"Data: {MITOCHONDRIAL}. For this example some ends were cut, and one strand turned."
        return replace(read_sequences(cut), notes=(note,))

    @cached_property
    def ape_gene_trees(self) -> Trees:
        """The three rules of consensus all differ on them, and the extended one meets a tie."""
        trees = read_trees(
            "((((Human,(Chimp,Bonobo)),Gorilla),Orangutan),Gibbon);"
            "((((Human,Gorilla),(Chimp,Bonobo)),Orangutan),Gibbon);"
            "(((Human,(Chimp,Bonobo)),Gorilla),(Orangutan,Gibbon));"
            "(((((Human,Gorilla),Chimp),Bonobo),Orangutan),Gibbon);"
        )
        return replace(trees, notes=("Simulated trees, made up to disagree as those of genes do.",))

    number_words = cached_property(lambda _: things.number_words())
    languages = cached_property(lambda _: things.languages())
    cities = cached_property(lambda _: things.cities())

    # B and D change several times as fast as their nearest relatives, A and C.
    tree_without_a_clock = "((A:0.02,B:0.2):0.03,(C:0.02,D:0.2):0.03,(E:0.08,F:0.08):0.04);"

    @cached_property
    def simulated_without_a_clock(self) -> Alignment:
        return simulate(self.tree_without_a_clock, sites=1000, seed=1)

    # Two long branches that are not sisters, which parsimony draws together.
    tree_with_long_branches = "((fast_1:0.6,slow_1:0.05):0.05,fast_2:0.6,slow_2:0.05);"

    @cached_property
    def simulated_long_branches(self) -> Alignment:
        return simulate(self.tree_with_long_branches, sites=2000, seed=1, model="jc69")

    simulated_haplotypes = cached_property(lambda _: simulate_haplotypes())
    simulated_roster = tuple(f"Student {number}" for number in range(1, 13))

    @staticmethod
    def simulate_submissions(homework: ProblemSet, folder: str | PathLike[str]) -> None:
        """Fill a new folder with what a simulated class hands in, to try out marking."""
        from phylostep.api.example_data.submissions import hand_in

        hand_in(homework._dealt, Path(folder))

    def __repr__(self) -> str:
        return f"Examples: {', '.join(name for name in dir(self) if not name.startswith('_'))}"


examples = Examples()
