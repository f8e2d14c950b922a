"""What the workbooks that we write have in common."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import Any

from xlsxwriter import Workbook


def xlsx_bytes(fill: Callable[[Workbook], None]) -> bytes:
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
