"""Writing CSV files and workbooks, in which a user's text stays text."""

import csv
import io
from collections.abc import Callable, Iterable
from typing import Any

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def kept_as_text(cell: str | float) -> str | float:
    """An apostrophe keeps a spreadsheet from running a label as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def csv_bytes(rows: Iterable[Iterable[str | float]]) -> bytes:
    return verbatim_csv(map(kept_as_text, row) for row in rows)


def verbatim_csv(rows: Iterable[Iterable[str | float]], separator: str = ",") -> bytes:
    """For cells that are already safe, or that are the user's own formulas."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    # Excel reads accents wrongly without the byte order mark, so it is added where there are any.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def xlsx_bytes(fill: Callable[[Any], None]) -> bytes:
    from xlsxwriter import Workbook

    with Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        fill(book)
    return file.getvalue()


def write_text(page: Any, row: int, column: int, text: str, look: Any = None) -> None:
    """As text, even if it starts with =."""
    if not text:
        page.write_blank(row, column, None, look)
    elif text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take it for its own markup, unless it comes in pieces.
        page.write_rich_string(row, column, "<", "r", text[2:], *filter(None, [look]))
    else:
        page.write_string(row, column, text, look)
