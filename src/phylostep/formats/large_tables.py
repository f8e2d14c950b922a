"""The rows of a large text, whose numbers pandas reads several times quicker than NumPy."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import islice

import numpy as np

from phylostep.formats.cells import number_in
from phylostep.formats.limits import MOST_TAXA
from phylostep.formats.rows import FIRST_ROWS, NumberRow, rows_of
from phylostep.formats.separators import split_line, split_lines
from phylostep.formats.sources import Line, Source

LARGE_BYTES = 8_000_000
"""From about here on, pandas is worth the time that it takes to import."""
ROWS_AT_ONCE = 20


def large_rows(source: Source, separator: str) -> Iterator[NumberRow]:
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
