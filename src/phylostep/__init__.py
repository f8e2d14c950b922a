"""Build phylogenetic trees step by step, forward and back."""

from phylostep.api import examples
from phylostep.api.app import app
from phylostep.api.joining import (
    bionj,
    complete_linkage,
    neighbor_joining,
    single_linkage,
    upgma,
    wpgma,
)
from phylostep.api.parsimony import fitch, parsimony, sankoff
from phylostep.api.questions import bootstrap, check_additive, check_ultrametric, compare, root
from phylostep.api.sequences import distances, simulate
from phylostep.api.tree import read_tree
from phylostep.data.errors import InputError
from phylostep.formats.alignments import read_alignment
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
    "fitch",
    "neighbor_joining",
    "parsimony",
    "read_alignment",
    "read_matrix",
    "read_tree",
    "root",
    "sankoff",
    "simulate",
    "single_linkage",
    "upgma",
    "wpgma",
]
