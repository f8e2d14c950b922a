"""Build phylogenetic trees step by step, forward and back."""

from phylostep.api.app import app
from phylostep.api.clustering import farthest_first, fn_dbscan, fuzzy_c_means, mds
from phylostep.api.examples import examples
from phylostep.api.joining import (
    bionj,
    complete_linkage,
    neighbor_joining,
    single_linkage,
    upgma,
    wpgma,
)
from phylostep.api.load import load
from phylostep.api.parsimony import fitch, parsimony, sankoff
from phylostep.api.practice import practice
from phylostep.api.problem_sets import homework, problem_set, read_problem_set
from phylostep.api.questions import bootstrap, check_additive, check_ultrametric, compare, root
from phylostep.api.sequences import distances, simulate
from phylostep.api.tree import read_tree
from phylostep.api.ystr import ystr
from phylostep.data.errors import InputError
from phylostep.formats.alignments import read_alignment
from phylostep.formats.haplotypes import read_haplotypes
from phylostep.formats.matrices import read_matrix

__all__ = [
    "InputError",
    "app",
    "bionj",
    "bootstrap",
    "check_additive",
    "check_ultrametric",
    "compare",
    "complete_linkage",
    "distances",
    "examples",
    "farthest_first",
    "fitch",
    "fn_dbscan",
    "fuzzy_c_means",
    "homework",
    "load",
    "mds",
    "neighbor_joining",
    "parsimony",
    "practice",
    "problem_set",
    "read_alignment",
    "read_haplotypes",
    "read_matrix",
    "read_problem_set",
    "read_tree",
    "root",
    "sankoff",
    "simulate",
    "single_linkage",
    "upgma",
    "wpgma",
    "ystr",
]
