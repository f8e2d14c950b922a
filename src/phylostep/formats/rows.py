"""Rows of a table as arrays of numbers, which keep only the text that may be needed again."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import isfinite

import numpy as np
from numpy.typing import NDArray

from phylostep.formats.cells import SPACES, is_word, next_cells, number_in
from phylostep.formats.limits import MOST_TAXA, check_limit
from phylostep.formats.sources import Source

MARGIN = 100
"""Rows and columns beyond MOST_TAXA that titles and names may take."""
FEW_CELLS = 40
LONG_LINE = 400
FIRST_ROWS = 8


@dataclass(frozen=True)
class Row:
    values: NDArray[np.float64]
    """As `number_in` gives them: NaN for no value, infinity for a word."""
    texts: dict[int, str] = field(default_factory=dict)
    """The cells that are not empty, as written. A long row leaves its numbers out."""
    line: int = 0

    def __len__(self) -> int:
        return len(self.values)

    def has_number(self, column: int) -> bool:
        return column < len(self) and isfinite(self.values[column])

    def has_word(self, column: int) -> bool:
        return column < len(self) and bool(np.isinf(self.values[column]))

    def text(self, column: int) -> str:
        if column in self.texts or not self.has_number(column):
            return self.texts.get(column, "")
        return f"{self.values[column]:.15g}"

    @property
    def n_numbers(self) -> int:
        return int(np.isfinite(self.values).sum())

    @property
    def filled(self) -> NDArray[np.bool_]:
        filled = ~np.isnan(self.values)
        filled[list(self.texts)] = True
        return filled

    @property
    def start(self) -> int:
        """The first column that is not empty."""
        return int(self.filled.argmax()) if len(self) else 0

    def part(self, start: int, stop: int | None = None) -> Row:
        """Some neighbouring cells, without the empty ones at their end."""
        filled = np.flatnonzero(self.filled[start:stop])
        stop = start + (int(filled[-1]) + 1 if len(filled) else 0)
        texts = {at - start: text for at, text in self.texts.items() if start <= at < stop}
        return Row(self.values[start:stop], texts, self.line)

    def without(self, columns: NDArray[np.intp]) -> Row:
        """The row with some empty columns taken out."""
        texts = {at - int(columns.searchsorted(at)): text for at, text in self.texts.items()}
        return Row(np.delete(self.values, columns[columns < len(self)]), texts, self.line)


def row_of(cells: Sequence[str], line: int = 0, *, whole: bool = False) -> Row:
    values = [number_in(cell) for cell in cells]
    whole = whole or len(cells) <= FEW_CELLS
    texts = {
        at: cell
        for at, cell in enumerate(cells)
        if cell and (whole or at < 2 or not isfinite(values[at]))
    }
    return Row(np.array(values, dtype=float), texts, line).part(0)


def plain_numbers(text: str, separator: str) -> NDArray[np.float64] | None:
    """The quick way through a long run of cells that are all numbers; None for any other text.

    orjson rounds correctly, as pandas does not, and is far faster than NumPy on 17 digits.
    """
    text = text.rstrip(separator + " ")
    if len(text) < LONG_LINE or any(start in text for start in 'tfn"'):  # JSON's other values
        return None
    import orjson

    if separator != ",":
        text = text.replace(",", ".")
        text = ",".join(text.split()) if separator == SPACES else text.replace(separator, ",")
    try:
        return np.fromiter(orjson.loads(f"[{text}]"), dtype=float)
    except (ValueError, TypeError):
        return None


def spaced_row(text: str, line: int = 0) -> Row:
    """Distances with spaces between them and no name."""
    values = plain_numbers(text, SPACES)
    return row_of(text.split(), line) if values is None else Row(values, {}, line)


def triangle_widths(taxa: int, shape: str, *, diagonal: bool) -> list[int]:
    """How many cells each row has, where `shape` is "lower", "upper" or "both"."""
    lower = [row + diagonal for row in range(taxa)]
    return {"lower": lower, "upper": lower[::-1]}.get(shape, [taxa - 1 + diagonal] * taxa)


def with_name_joined(cells: list[str]) -> list[str]:
    """Cells that were split at spaces, with the words before the numbers as one name."""
    end = next((at for at in range(1, len(cells)) if not is_word(cells[at])), 1)
    return [" ".join(cells[:end]), *cells[end:]]


def text_rows(source: Source, separator: str) -> Iterator[Row]:
    mark = r"\s" if separator == SPACES else re.escape(separator)
    name_and_gap = re.compile(rf' *(?:"([^"]*)"|([^"\'{mark}]*))({mark}+)')
    lines = source.lines()
    for count, (line, text) in enumerate(lines):
        if separator.strip(" "):
            check_limit(source.name, text.count(separator), 2 * (MOST_TAXA + MARGIN), "columns")
        first = count < FIRST_ROWS
        match = None if first or len(separator) > 1 else name_and_gap.match(text)
        if match and (numbers := plain_numbers(text[match.end() :], separator)) is not None:
            name = (match[1] or match[2] or "").strip()
            gap = np.full(0 if separator == SPACES else len(match[3]) - 1, np.nan)
            values = np.concatenate([[number_in(name)], gap, numbers])
            yield Row(values, {0: name} if name else {}, line)
        else:
            cells = next_cells(source.name, (line, text), separator, lines)
            check_limit(source.name, len(cells) - cells.count(""), MOST_TAXA + MARGIN, "columns")
            if separator == SPACES:
                cells = with_name_joined(cells)
            yield row_of(cells, line, whole=first)


def gathered(where: str, rows: Iterable[Row]) -> list[Row]:
    """The rows that are not empty, as long as they are within the limits."""
    kept = []
    for row in rows:
        if len(row):
            kept.append(row)
            if max(len(kept), len(row)) > MOST_TAXA + MARGIN:
                check_limit(where, max(len(kept), len(row)), MOST_TAXA, "rows or columns")
    return kept
