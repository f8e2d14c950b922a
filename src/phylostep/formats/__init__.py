"""Reading what users bring, and writing Newick.

The readers of alignments and of haplotypes are imported when needed, so a first run starts sooner.
"""

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Haplotypes
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import CONTENTS, OF_MATRICES, ReadAs, answers_in
from phylostep.formats.matrices import HoldsCharacters, read_matrix
from phylostep.formats.names import GivenLabels
from phylostep.formats.recognition import contents_of
from phylostep.formats.sources import as_source


def read_data(
    source: object, labels: GivenLabels = None, *, read_as: ReadAs = None, name: str | None = None
) -> DistanceMatrix | Alignment | Haplotypes:
    """Read a matrix, an alignment or haplotypes, whichever `source` holds; of two, the matrix.

    >>> read_data(">ant\\nACGT\\n>bee\\nACGA").n_sites, len(read_data("ant 0\\nbee 1 0"))
    (4, 2)
    """
    answers = answers_in(read_as)
    if isinstance(source, Haplotypes):
        return source
    source = as_source(source, name) or source
    contents = contents_of(source)
    if answers & CONTENTS.keys():
        may_be_matrix = bool(answers & OF_MATRICES.keys())
    else:
        may_be_matrix = "matrix" in contents or "alignment" not in contents
    if may_be_matrix:
        try:
            return read_matrix(source, labels, read_as=answers, name=name)
        except InputError as error:
            from phylostep.formats.haplotypes import holds_haplotypes, read_haplotypes

            if not contents and holds_haplotypes(source):
                return read_haplotypes(source, name=name)
            if not isinstance(error, HoldsCharacters):
                raise
    from phylostep.formats.alignments import read_alignment

    return read_alignment(source, labels, read_as=answers, name=name)
