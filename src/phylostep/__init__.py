"""Build phylogenetic trees step by step, forward and back."""

from phylostep.api import examples
from phylostep.api.joining import neighbor_joining
from phylostep.api.tree import read_tree
from phylostep.data.errors import InputError
from phylostep.formats.matrices import read_matrix

__all__ = [
    "InputError",
    "examples",
    "neighbor_joining",
    "read_matrix",
    "read_tree",
]
