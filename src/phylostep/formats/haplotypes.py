"""Reading a table of Y-STR haplotypes, as genealogists and forensic laboratories save them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Haplotypes
from phylostep.data.readings import first_that_reads
from phylostep.formats.grids import Grid, grids_of, object_grid, sheet_note
from phylostep.formats.haplotype_columns import haplotypes_of
from phylostep.formats.haplotype_layouts import markers_in_view, markers_named_in, sample_rows
from phylostep.formats.limits import MOST_HAPLOTYPE_CELLS, MOST_TEXT_BYTES, check_limit
from phylostep.formats.sources import Source, as_source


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
        return _from_grid(_object_grid(name or "the table", source))
    text.check_size(MOST_TEXT_BYTES)
    grids = grids_of(text)
    if text.is_workbook:
        chosen = next(filter(_markers_in, grids), Grid(text.name, lambda: iter(())))
        table = _from_grid(chosen)
        return replace(table, notes=sheet_note(chosen, grids, "markers") + table.notes)
    counts = list(map(_markers_in, grids))
    best = [grid for grid, count in zip(grids, counts, strict=True) if count == max(counts)]
    # If real separators fail, splitting at the spaces beside them could only misplace the blanks.
    tried = best if best[0].is_spaced else best[:1]
    return first_that_reads(partial(_from_grid, grid) for grid in tried)


def holds_haplotypes(source: Any) -> bool:
    """Whether its first rows name some markers."""
    if isinstance(source, Source):
        return any(_markers_in(grid) > 1 for grid in grids_of(source))
    headings = source if isinstance(source, Mapping) else getattr(source, "columns", ())
    return markers_named_in([str(heading) for heading in headings]) > 1


def _markers_in(grid: Grid) -> int:
    return max(markers_in_view(grid.head))


def _from_grid(grid: Grid) -> Haplotypes:
    lines = grid.all_lines(MOST_HAPLOTYPE_CELLS)
    return haplotypes_of(grid.where, sample_rows(grid.where, lines, grid.is_spaced))


def _object_grid(where: str, given: Any) -> Grid:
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
    check_limit(where, getattr(given, "size", 0), MOST_HAPLOTYPE_CELLS, "cells")
    if (grid := object_grid(where, given)) is None:
        raise InputError(
            f"This {type(given).__name__} is not a table of haplotypes. Give a file's name, pasted"
            " text or a DataFrame, with a column for each marker."
        )
    return grid
