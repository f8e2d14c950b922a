"""The sheets of Excel workbooks, and their rows."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from phylostep.data.errors import InputError
from phylostep.formats.limits import MOST_SHEET_CELLS, MOST_WORKBOOK_BYTES, check_limit
from phylostep.formats.sources import Source

SheetChoice = str | int | None


def sheets_of(source: Source, sheet: SheetChoice) -> list[Any]:
    """The sheet of that name or position, or else all that are visible."""
    with open_workbook(source) as book:
        pages = book.worksheets
    if sheet is None:
        return [page for page in pages if page.sheet_state == "visible"]
    for position, page in enumerate(pages):
        if sheet == position or str(sheet).strip().casefold() == page.title.strip().casefold():
            return [page]
    titles = ", ".join(f'"{page.title}"' for page in pages)
    raise InputError(f"{source.name} has no sheet {sheet!r}. Its sheets are {titles}.")


@contextmanager
def open_workbook(
    source: Source, formulas: bool = False, most_bytes: int = MOST_WORKBOOK_BYTES
) -> Iterator[Any]:
    """An openpyxl workbook with the values that formulas had when it was saved, or `formulas`."""
    import zipfile

    import openpyxl

    file = io.BytesIO(source.whole(most_bytes))
    with warnings.catch_warnings(action="ignore"):  # They are about styles and such, left unread.
        with _damage_reported(source):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
            check_limit(source.name, unpacked, most_bytes, "bytes when unpacked")
            book = openpyxl.load_workbook(file, read_only=True, data_only=not formulas)
        yield book


def sheet_rows(source: Source, page: Any) -> Iterator[tuple[object, ...]]:
    with _damage_reported(source):
        page.reset_dimensions()
        rows, spanned = iter(page.iter_rows(values_only=True)), 0
        while True:
            # openpyxl warns as it goes of each feature that it leaves unread.
            with warnings.catch_warnings(action="ignore"):
                if (values := next(rows, None)) is None:
                    return
            # A few cells far apart make a small file, but stand for all those between them.
            spanned += max(len(values), 10)
            check_limit(source.name, spanned, MOST_SHEET_CELLS, "cells, empty ones included")
            yield values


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
