"""Excel workbooks, in which a matrix may stand on any sheet amid titles and working."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.formats.cells import cell_text
from phylostep.formats.limits import MOST_SHEET_CELLS, MOST_WORKBOOK_BYTES, check_limit
from phylostep.formats.objects import cells_table
from phylostep.formats.separators import Cells
from phylostep.formats.sources import Source
from phylostep.formats.tables import Table
from phylostep.formats.validation import checked_matrix

Sheet = str | int | None


def workbook_matrix(source: Source, sheet: Sheet, labels: list[str] | None) -> DistanceMatrix:
    """The matrix on `sheet`, or on the first sheet that has one."""
    with open_workbook(source) as book:
        pages = _chosen(source.name, book.worksheets, sheet)
        for page in pages:
            where = f'{source.name}, sheet "{page.title}"'
            table = cells_table(where, sheet_cells(source, page))
            if len(pages) == 1:
                return checked_matrix(table, labels)
            # A matrix with a mistake in it is reported; passing it over would give other data.
            if _is_matrix_like(table):
                others = ", ".join(f'"{other.title}"' for other in pages if other is not page)
                note = f'This is sheet "{page.title}", the first with a matrix. Others: {others}.'
                return checked_matrix(replace(table, notes=(note, *table.notes)), labels)
    raise InputError(
        f"{source.name} has no distances on any sheet. Put the names along the top and down the "
        "side of the matrix, or name its sheet with sheet=."
    )


def _is_matrix_like(table: Table) -> bool:
    widest = max(map(len, table.rows), default=0)
    is_headed = bool(table.row_names and table.column_names)
    return is_headed or (widest > 1 and abs(widest - len(table.rows)) <= 1)


def _chosen(where: str, pages: list[Any], sheet: Sheet) -> list[Any]:
    if sheet is None:
        return [page for page in pages if page.sheet_state == "visible"]
    for position, page in enumerate(pages):
        if sheet == position or str(sheet).strip().casefold() == page.title.strip().casefold():
            return [page]
    titles = ", ".join(f'"{page.title}"' for page in pages)
    raise InputError(f"{where} has no sheet {sheet!r}. Its sheets are {titles}.")


@contextmanager
def open_workbook(
    source: Source, formulas: bool = False, most_bytes: int = MOST_WORKBOOK_BYTES
) -> Iterator[Any]:
    """An openpyxl workbook with the values that formulas had when it was saved, or `formulas`."""
    import zipfile

    import openpyxl

    with source.open() as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles and other things left unread.
        with _damage_reported(source):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
            check_limit(source.name, unpacked, most_bytes, "bytes when unpacked")
            book = openpyxl.load_workbook(file, read_only=True, data_only=not formulas)
        yield book


def sheet_cells(source: Source, page: Any) -> Iterator[Cells]:
    """The number and the cells, as text, of every row of a sheet that has any."""
    with _damage_reported(source):
        page.reset_dimensions()
        spanned = 0
        for line, values in enumerate(page.iter_rows(values_only=True), 1):
            # A few cells far apart make a small file, but stand for all those between them.
            spanned += max(len(values), 10)
            check_limit(source.name, spanned, MOST_SHEET_CELLS, "cells, empty ones included")
            if any(cells := ["" if value is None else cell_text(value) for value in values]):
                yield line, cells


@contextmanager
def _damage_reported(source: Source) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # A damaged archive or its XML can raise almost anything.
        raise InputError(
            f"{source.name} is not an .xlsx workbook that can be read. Save it again as .xlsx or "
            "CSV, or unpack it if it is a zip archive."
        ) from None
