"""Reading what users bring, and writing Newick."""

from __future__ import annotations

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Haplotypes
from phylostep.data.matrix import DistanceMatrix
from phylostep.formats.alignments import read_alignment
from phylostep.formats.matrices import read_matrix
from phylostep.formats.names import Labels
from phylostep.formats.recognition import contents_of
from phylostep.formats.sources import as_source
from phylostep.formats.workbooks import Sheet


def read_data(
    source: object, labels: Labels = None, *, sheet: Sheet = None, name: str | None = None
) -> DistanceMatrix | Alignment | Haplotypes:
    """Read a matrix, an alignment or haplotypes, whichever `source` holds; of two, the matrix.

    >>> read_data(">ant\\nACGT\\n>bee\\nACGA").n_sites, len(read_data("ant 0\\nbee 1 0"))
    (4, 2)
    """
    if isinstance(source, Haplotypes):
        return source
    source = as_source(source, name) or source
    contents = contents_of(source)
    if "alignment" in contents and "matrix" not in contents:
        return read_alignment(source, labels, name=name)
    try:
        return read_matrix(source, labels, sheet=sheet, name=name)
    except InputError:
        from phylostep.formats.haplotypes import holds_haplotypes, read_haplotypes

        if contents or not holds_haplotypes(source):
            raise
    return read_haplotypes(source, name=name)
