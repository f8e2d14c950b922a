"""The one reader of tables: text, a workbook or a Python object, as rows of cells.

Matrices, characters, haplotypes and rosters all begin here, and each picks the grid that suits it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from phylostep.data.names import name_key
from phylostep.formats.cells import cell_text
from phylostep.formats.limits import MOST_COLUMNS, check_limit
from phylostep.formats.separators import SEPARATORS, SPACES, Cells, split_line, split_lines
from phylostep.formats.sources import HEAD_LINES, Source
from phylostep.formats.workbooks import SheetChoice, sheet_rows, sheets_of

FRAME_ROWS = 100
COST_OF_A_ROW = 20
"""The shortest row takes the memory of about this many cells."""
# Headings of a column of names, as `name_key` leaves them.
TAXON_HEADINGS = {
    *("taxon", "taxa", "species", "name", "names", "organism", "organisms", "otu", "sample"),
    *("animal", "plant", "id", "speciesname", "taxonname", "unnamed0"),
}
# Likewise, of a row or a column that sums up the others.
SUMMARIES = {
    of + what
    for of in ("", "row", "col", "column", "grand")
    for what in ("total", "totals", "sum", "sums", "mean", "average")
} | {"summe", "gesamt", "somme", "suma", "totale", "totaal"}


@dataclass(frozen=True)
class Grid:
    where: str
    lines: Callable[[], Iterator[Cells]]
    """Reads the rows that have any cell filled, lazily, and as often as it is called."""
    separator: str = ""
    """What a text was cut at."""
    sheet: str = ""
    text: Source | None = None

    @cached_property
    def head(self) -> list[list[str]]:
        """The beginnings of the first rows: enough to tell what the grid holds."""
        if self.text is not None:
            return [split_line(line, self.separator) for line in self.text.head]
        return [cells for _, cells in islice(self.lines(), HEAD_LINES)]

    def all_lines(self, most_cells: int) -> list[Cells]:
        kept, cells = [], 0
        for line in self.lines():
            cells += max(len(line[1]), COST_OF_A_ROW)
            check_limit(self.where, cells, most_cells, "cells")
            kept.append(line)
        return kept

    @property
    def is_spaced(self) -> bool:
        return self.separator.startswith(SPACES)


def grids_of(source: Source, sheet: SheetChoice = None) -> list[Grid]:
    """A grid for each visible sheet of a workbook, or for each separator that a text has."""
    if source.is_workbook:
        return [_sheet_grid(source, page) for page in sheets_of(source, sheet)]
    start = "\n".join(source.head)
    return [text_grid(source, mark) for mark in SEPARATORS if mark in start or mark == SPACES]


def _sheet_grid(source: Source, page: Any) -> Grid:
    where = f'{source.name}, sheet "{page.title}"'
    return rows_grid(where, partial(sheet_rows, source, page), page.title)


def text_grid(source: Source, separator: str) -> Grid:
    def lines() -> Iterator[Cells]:
        return split_lines(source.name, source.lines(), separator)

    return Grid(source.name, lines, separator, text=source)


def sheet_note(chosen: Grid, grids: list[Grid], holding: str) -> tuple[str, ...]:
    others = ", ".join(f'"{grid.sheet}"' for grid in grids if grid is not chosen)
    if not (chosen.sheet and others):
        return ()
    return (f'This is sheet "{chosen.sheet}", the first with {holding}. Others: {others}.',)


def is_frame(given: object) -> bool:
    return hasattr(given, "iloc") and hasattr(given, "columns")


def is_list(given: object) -> bool:
    return isinstance(given, list | tuple) or (isinstance(given, np.ndarray) and given.ndim > 0)


def is_numbered(axis: Any) -> bool:
    """Whether a DataFrame's index or columns are just the 0, 1, 2, … that pandas gave them."""
    return axis.dtype.kind in "iu" and np.array_equal(axis, np.arange(len(axis)))


def object_grid(where: str, given: Any) -> Grid | None:
    """A DataFrame with its headings and index, a list of rows, or a dict of rows or columns."""
    if is_frame(given):
        return rows_grid(where, partial(frame_rows, given))
    if isinstance(given, Mapping) and all(map(is_list, given.values())):
        if name_key(str(next(iter(given), ""))) in TAXON_HEADINGS:  # As a DataFrame is made.
            return rows_grid(where, lambda: chain([given], zip_longest(*given.values())))
        return rows_grid(where, lambda: ([name, *row] for name, row in given.items()))
    if is_list(given) and all(map(is_list, given)):
        return rows_grid(where, lambda: given)
    return None


def rows_grid(where: str, rows: Callable[[], Iterable[Any]], sheet: str = "") -> Grid:
    def lines() -> Iterator[Cells]:
        for line, row in enumerate(rows(), 1):
            check_limit(where, len(row), MOST_COLUMNS, "columns")
            if any(cells := list(map(cell_text, row))):
                yield line, cells

    return Grid(where, lines, sheet=sheet)


def frame_rows(frame: Any) -> Iterator[Any]:
    # Rows that were picked from a larger frame keep their numbers, which are no names.
    has_index = frame.index.name is not None or frame.index.dtype.kind not in "iu"
    if not is_numbered(frame.columns):
        yield [frame.index.name, *frame.columns] if has_index else frame.columns
    for top in range(0, len(frame), FRAME_ROWS):
        part = frame.iloc[top : top + FRAME_ROWS]
        for name, row in zip(part.index, part.to_numpy(dtype=object), strict=True):
            yield [name, *row] if has_index else row
