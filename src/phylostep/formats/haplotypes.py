"""Reading a table of Y-STR haplotypes, as genealogists and forensic laboratories save them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Haplotypes
from phylostep.formats.cells import cell_text
from phylostep.formats.haplotype_columns import haplotypes_of
from phylostep.formats.haplotype_layouts import markers_in_view, markers_named_in, sheet_of
from phylostep.formats.limits import MOST_HAPLOTYPE_CELLS, MOST_TEXT_BYTES, check_limit
from phylostep.formats.separators import (
    SEPARATORS,
    SPACES,
    WIDE_SPACES,
    Cells,
    split_line,
    split_lines,
)
from phylostep.formats.sources import HEAD_LINES, Source, as_source, first_that_reads
from phylostep.formats.workbooks import open_workbook, sheet_cells


def read_haplotypes(source: object, *, name: str | None = None) -> Haplotypes:
    """Read a table with a row for each sample and a column for each Y-STR marker.

    `source` is a path, pasted text, the bytes of a file or workbook, a DataFrame or a list of rows.
    `name` is what messages call it.

    >>> table = read_haplotypes("Kit,DYS394,DYS385\\nN1,15,16-13\\nN2,14,14")
    >>> table.to_pandas().loc["N1"].to_dict()
    {'DYS19': '15', 'DYS385a': '13', 'DYS385b': '16'}
    """
    if isinstance(source, Haplotypes):
        return source
    text = as_source(source, name)
    if text is None:
        return _from_lines(name or "the table", _object_lines(source))
    if text.is_workbook:
        return _from_workbook(text)
    check_limit(text.name, text.size, MOST_TEXT_BYTES, "bytes")
    return first_that_reads(
        partial(_from_lines, text.name, split_lines(text, mark), mark in (SPACES, WIDE_SPACES))
        for mark in _separators(text)
    )


def holds_haplotypes(source: Any) -> bool:
    """Whether its first rows name some markers."""
    if not isinstance(source, Source):
        headings = source if isinstance(source, Mapping) else getattr(source, "columns", ())
        return markers_named_in([str(heading) for heading in headings]) > 1
    if source.is_workbook:
        with open_workbook(source) as book:
            return _sheet_with_markers(source, book) is not None
    mark = _separators(source)[0]
    return max(markers_in_view([split_line(line, mark) for line in source.head])) > 1


def _sheet_with_markers(source: Source, book: Any) -> Any:
    for page in book.worksheets:
        head = [cells for _, cells in islice(sheet_cells(source, page), HEAD_LINES)]
        if page.sheet_state == "visible" and any(markers_in_view(head)):
            return page
    return None


def _from_workbook(source: Source) -> Haplotypes:
    with open_workbook(source) as book:
        page = _sheet_with_markers(source, book)
        lines = () if page is None else sheet_cells(source, page)
        table = _from_lines(source.name, lines)
        if len(book.worksheets) == 1:
            return table
        note = f'This is sheet "{page.title}", the first with markers.'
        return replace(table, notes=(note, *table.notes))


def _separators(source: Source) -> list[str]:
    """Those that set the most marker names apart."""
    found = {
        mark: max(markers_in_view([split_line(line, mark) for line in source.head]))
        for mark in SEPARATORS
        if mark == SPACES or any(mark in line for line in source.head)
    }
    best = [mark for mark, count in found.items() if count == max(found.values())]
    # If real separators fail, splitting at the spaces beside them could only misplace the blanks.
    return best if best[0] in (SPACES, WIDE_SPACES) else best[:1]


def _from_lines(where: str, lines: Iterable[Cells], is_spaced: bool = False) -> Haplotypes:
    kept, cells = [], 0
    for line in lines:
        cells += max(len(line[1]), 20)
        check_limit(where, cells, MOST_HAPLOTYPE_CELLS, "cells")
        kept.append(line)
    return haplotypes_of(where, sheet_of(where, kept, is_spaced))


def _object_lines(given: Any) -> list[Cells]:
    is_rows = isinstance(given, list | tuple)
    if isinstance(given, Mapping) or (is_rows and given and isinstance(given[0], Mapping)):
        import pandas as pd

        try:
            given = pd.DataFrame(given)
        except (ValueError, TypeError, AttributeError):
            raise InputError(
                "This is not a table of haplotypes. Give each marker a list of values, one for"
                " each sample."
            ) from None
    if hasattr(given, "iloc") and hasattr(given, "columns"):
        check_limit("the table", given.size, MOST_HAPLOTYPE_CELLS, "cells")
        if given.index.name is not None or given.index.dtype.kind not in "iu":
            given = given.reset_index(allow_duplicates=True)
        given = [given.columns.tolist(), *given.to_numpy(dtype=object).tolist()]
    elif not is_rows or not all(isinstance(row, list | tuple) for row in given):
        raise InputError(
            f"This {type(given).__name__} is not a table of haplotypes. Give a file's name, pasted"
            " text or a DataFrame, with a column for each marker."
        )
    check_limit("the table", sum(map(len, given)), MOST_HAPLOTYPE_CELLS, "cells")
    rows = ([cell_text(cell) for cell in row] for row in given)
    return [(line, cells) for line, cells in enumerate(rows, 1) if any(cells)]
