"""Rows of a table as arrays of numbers, which keep only the text that may be needed again."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import isfinite, isinf, isnan
from mmap import ACCESS_COPY, mmap

import numpy as np
from numpy.typing import NDArray

from phylostep.formats.cells import is_word, number_in, numbers_in
from phylostep.formats.limits import MARGIN, MOST_TAXA, check_limit
from phylostep.formats.separators import Cells, split_line, split_lines
from phylostep.formats.sources import Line, Source

FEW_CELLS = 40
FIRST_ROWS = 8
NAME_CELLS = 2
LONG_ROW = 1_000
SLAB_BYTES = 1 << 23
LARGE_BYTES = 8_000_000
"""From about here on, pandas is worth the time that it takes to import."""
ROWS_AT_ONCE = 20


@dataclass(slots=True, eq=False)
class NumberRow:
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
        return column < len(self) and isinf(self.values[column])

    def text(self, column: int) -> str:
        if column in self.texts or not self.has_number(column):
            return self.texts.get(column, "")
        return f"{self.values[column]:.15g}"

    @property
    def n_numbers(self) -> int:
        return int(np.count_nonzero(np.isfinite(self.values)))

    @property
    def n_words(self) -> int:
        return int(np.count_nonzero(np.isinf(self.values)))

    @property
    def filled(self) -> NDArray[np.bool_]:
        filled = ~np.isnan(self.values)
        filled[list(self.texts)] = True
        return filled

    @property
    def start(self) -> int:
        """The first column that is not empty."""
        return 0 if 0 in self.texts or not len(self) else int(self.filled.argmax())

    def part(self, start: int, stop: int | None = None) -> NumberRow:
        """Some neighbouring cells, without the empty ones at their end."""
        values = self.values[start:stop]
        if len(values) and isnan(values[-1]):
            filled = np.flatnonzero(self.filled[start:stop])
            values = values[: int(filled[-1]) + 1 if len(filled) else 0]
        stop = start + len(values)
        texts = {at - start: text for at, text in self.texts.items() if start <= at < stop}
        return NumberRow(values, texts, self.line)

    def without(self, columns: NDArray[np.intp]) -> NumberRow:
        """The row with some empty columns taken out."""
        if not len(columns):
            return self
        texts = {at - int(columns.searchsorted(at)): text for at, text in self.texts.items()}
        return NumberRow(np.delete(self.values, columns[columns < len(self)]), texts, self.line)


def row_of(cells: Sequence[str], line: int = 0, *, whole: bool = False) -> NumberRow:
    values = np.empty(len(cells))
    values[:NAME_CELLS] = list(map(number_in, cells[:NAME_CELLS]))
    values[NAME_CELLS:] = numbers_in(cells[NAME_CELLS:])
    if whole or len(cells) <= FEW_CELLS:
        kept: Iterable[int] = range(len(cells))
    else:
        kept = [*range(NAME_CELLS), *(~np.isfinite(values)).nonzero()[0].tolist()]
    row = NumberRow(values, {at: cells[at] for at in kept if cells[at]}, line)
    return row if cells and cells[-1] else row.part(0)


def rows_of(where: str, lines: Iterable[Cells], is_spaced: bool = False) -> Iterator[NumberRow]:
    for count, (line, cells) in enumerate(lines):
        if len(cells) > MOST_TAXA:
            check_limit(where, len(cells) - cells.count("") - MARGIN, MOST_TAXA, "columns")
        cells = with_name_joined(cells) if is_spaced else cells
        yield row_of(cells, line, whole=count < FIRST_ROWS)


def spaced_row(where: str, text: str, line: int = 0) -> NumberRow:
    """Distances with spaces between them and no name."""
    cells = text.split(maxsplit=MOST_TAXA + MARGIN)
    check_limit(where, len(cells) - MARGIN, MOST_TAXA, "columns")
    return row_of(cells, line)


def with_name_joined(cells: list[str]) -> list[str]:
    """Cells that were split at spaces, with the words before the numbers as one name."""
    end = next((at for at in range(1, len(cells)) if not is_word(cells[at])), 1)
    return [" ".join(cells[:end]), *cells[end:]]


def triangle_widths(taxa: int, shape: str, *, diagonal: bool) -> list[int]:
    """How many cells each row has, where `shape` is "lower", "upper" or "both"."""
    lower = list(range(1, taxa + 1) if diagonal else range(taxa))
    return {"lower": lower, "upper": lower[::-1]}.get(shape, lower[-1:] * taxa)


class NumberRows(list[NumberRow]):
    """Rows that are checked against the limits as they come, the long ones packed into slabs."""

    def __init__(self, where: str, rows: Iterable[NumberRow] = ()) -> None:
        self._where, self._room = where, np.empty(0)
        for row in rows:
            self.add(row)

    def add(self, row: NumberRow) -> None:
        width = len(row)
        check_limit(self._where, max(len(self) + 1, width) - MARGIN, MOST_TAXA, "rows or columns")
        if width > LONG_ROW:
            if width > len(self._room):
                # Unlike NumPy's own memory, a mapping is sure to be given back when it is freed.
                self._room = np.frombuffer(mmap(-1, SLAB_BYTES, access=ACCESS_COPY))
            self._room[:width] = row.values
            row.values, self._room = self._room[:width], self._room[width:]
        self.append(row)


def large_rows(source: Source, separator: str) -> Iterator[NumberRow]:
    """pandas reads the numbers of a large text several times quicker than NumPy."""

    def one_by_one(some: list[Line]) -> Iterator[NumberRow]:
        return rows_of(source.name, split_lines(source.name, iter(some), separator))

    lines = source.lines()
    yield from one_by_one(list(islice(lines, FIRST_ROWS)))
    while some := list(islice(lines, ROWS_AT_ONCE)):
        yield from _plain_rows(some, separator) or one_by_one(some)


def _plain_rows(lines: list[Line], separator: str) -> list[NumberRow] | None:
    """None unless each line is a name and then only numbers and empty cells."""
    import pandas as pd

    parts = [text.partition(separator) for _, text in lines]
    rests = [rest.rstrip(separator) for _, _, rest in parts]
    widths = [rest.count(separator) + 1 for rest in rests]
    # As one column, since pandas takes its time over each column.
    column = "\n".join(rests).replace(separator, "\n").replace(",", ".")
    if max(widths) > MOST_TAXA or '"' in column:
        return None
    try:
        frame = pd.read_csv(
            io.StringIO(f"numbers\n{column}\n"),
            dtype=float,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=[""],
        )
    except ValueError:
        return None
    rows = []
    numbers = np.split(frame["numbers"].to_numpy(), np.cumsum(widths)[:-1])
    for (line, _), (start, _, _), values in zip(lines, parts, numbers, strict=True):
        (name,) = split_line(start, separator)
        texts = {0: name} if name else {}
        rows.append(NumberRow(np.append(number_in(name), values), texts, line).part(0))
    return rows
