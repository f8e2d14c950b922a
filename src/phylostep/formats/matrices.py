"""Reading a distance matrix, whatever form it comes in."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from phylostep.data.matrix import DistanceMatrix
from phylostep.formats.cells import (
    check_decimal_marks,
    is_word,
    likely_separators,
    split_line,
    split_lines,
)
from phylostep.formats.grids import find_table
from phylostep.formats.names import Labels, given_names
from phylostep.formats.objects import object_table
from phylostep.formats.pairs import pair_column, pairs_table
from phylostep.formats.phylip import NAME_STYLES, phylip_table
from phylostep.formats.rows import gathered, text_rows
from phylostep.formats.sources import Source, as_source, first_that_reads
from phylostep.formats.validation import Table, checked_matrix

Reading = Callable[[], Table]


def read_matrix(
    source: object, labels: Labels = None, *, name: str | None = None
) -> DistanceMatrix:
    """Read and check a distance matrix. Its format is recognised from its content.

    `source` is a path, pasted text, the bytes of a file, a DataFrame, an array or a list of rows.
    `labels` name the taxa, and `name` is what messages call the source.

    >>> read_matrix([[4], [5, 7]], labels=["ant", "bee", "cat"]).values[1].tolist()
    [4.0, 0.0, 7.0]
    """
    if isinstance(source, DistanceMatrix) and labels is None:
        return source
    names = given_names(labels)
    text = as_source(source, name)
    readings = [partial(object_table, source, name)] if text is None else _readings(text)

    def checked(reading: Reading) -> DistanceMatrix:
        return checked_matrix(reading(), names)

    return first_that_reads(partial(checked, reading) for reading in readings)


def _readings(source: Source) -> list[Reading]:
    """The ways in which a text might be read, the likeliest first."""
    head = source.head
    tables: list[Reading] = [partial(_table, source, mark) for mark in likely_separators(head)]
    if len(head) > 1 and head[0].strip().isdecimal() and int(head[0]) > 0:
        phylip: list[Reading] = [partial(phylip_table, source, style) for style in NAME_STYLES]
        second = head[1].split()
        if is_word(second[0]):
            return phylip
        # A lone number may also be the top of a triangle that has no names.
        is_triangle = len(second) <= 2 and int(head[0]) != len(head) - 1
        return tables + phylip if is_triangle else phylip + tables
    return tables


def _table(source: Source, separator: str) -> Table:
    column = pair_column([split_line(line[:400], separator) for line in source.head])
    if column is not None:
        return pairs_table(source.name, split_lines(source, separator), column)
    table = find_table(source.name, gathered(source.name, text_rows(source, separator)))
    written = (cell for row in table.rows for cell in row.texts.values())
    check_decimal_marks(source.name, written, separator)
    return table
