"""Putting the numbers of a table, in any layout, into their places in a square."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from phylostep.data.errors import InputError
from phylostep.data.names import name_key
from phylostep.formats.limits import check_shape
from phylostep.formats.names import check_labels, check_names, default_names
from phylostep.formats.rows import LONG_ROW, NumberRow

Square = NDArray[np.float64]

LEFT_OUT = -1
EMPTY_ROW = NumberRow(np.empty(0))


@dataclass(frozen=True)
class RawMatrix:
    """Distances as a reader found them: a square or a triangle, not yet checked."""

    where: str
    rows: list[NumberRow]
    row_names: Sequence[str] | None = None
    column_names: Sequence[str | None] | None = None
    """None marks a column that is no part of the matrix."""
    notes: tuple[str, ...] = ()
    square: Square | None = None
    """The array that the rows are views of, if it may become the matrix without being copied."""
    title: str = ""
    """What is written about the numbers, which may say whether they are distances."""


class Placed(NamedTuple):
    where: str
    names: list[str]
    square: Square
    """NaN where there is no number."""
    mismatch: str = ""
    """How the names of rows and columns disagree, which matters only if it leaves gaps."""

    def cell(self, row: int, column: int) -> str:
        return f'{self.where}, row "{self.names[row]}", column "{self.names[column]}"'


def placed(table: RawMatrix, labels: list[str] | None = None) -> Placed:
    """This empties `table.rows` as it goes, so that the numbers are never held twice."""
    where, rows = table.where, table.rows
    row_names, column_names = _named(table, labels)
    names, columns, mismatch = _matched(where, row_names, column_names)
    check_shape(where, len(names))
    is_in_order = len(columns) == len(names) and (columns == np.arange(len(names))).all()
    if table.square is not None and is_in_order and len(rows) == len(names):
        return Placed(where, names, table.square)
    check_enough(where, len(names), sum(map(len, rows)), mismatch)
    result = Placed(where, names, np.empty((len(names), len(names))), mismatch)
    _fill(result, rows, names.index(row_names[0]), columns, bool(is_in_order))
    return result


def check_enough(where: str, taxa: int, distances: int, mismatch: str = "") -> None:
    """A short file with many names must not cost the memory of a whole matrix."""
    if taxa > LONG_ROW and 4 * distances < taxa * taxa:
        raise InputError(
            f"{where} names {taxa:,} taxa but has only {distances:,} distances"
            f"{mismatch and f': {mismatch}'}. Every pair of taxa needs one; check that the data "
            "are complete."
        )


def missing_end(
    rows: Sequence[NumberRow], taxa: int | None = None
) -> Literal["first", "last"] | None:
    """Which row, if any, these lack because they are a triangle without its diagonal."""
    shape = len(rows[0]), len(rows[-1])
    if shape not in ((1, len(rows)), (len(rows), 1)) or not all(map(len, rows)):
        return None
    end: Literal["first", "last"] = "first" if shape[0] == 1 else "last"
    if taxa is not None:
        return end if taxa == len(rows) + 1 else None
    edge = np.array([row.values[-1 if end == "first" else 0] for row in rows])
    zeros = np.count_nonzero(np.nan_to_num(edge) == 0)
    largest = max(row.values.max() for row in rows)
    similarities = len(rows) > 1 and largest in (1, 100) and (edge == largest).all()
    similarities = similarities and any(row.values.min() < largest for row in rows)
    return None if 2 * zeros > len(rows) or similarities else end


def restore_empty_row(rows: list[NumberRow], taxa: int | None = None) -> None:
    if rows and (end := missing_end(rows, taxa)):
        rows.insert(0 if end == "first" else len(rows), EMPTY_ROW)


def _named(
    table: RawMatrix, labels: list[str] | None
) -> tuple[Sequence[str], Sequence[str | None]]:
    """The names of the rows and the columns. A triangle gets back the empty row that it lacks."""
    rows, names = table.rows, table.row_names
    if not rows:
        raise InputError(
            f"{table.where} has no distances. Give a row of numbers for each taxon, with commas, "
            "semicolons, tabs or spaces between them."
        )
    if names is not None:
        return names, table.column_names or names
    header = [name for name in table.column_names or () if name is not None]
    restore_empty_row(rows, len(header or labels or ()) or None)
    if header and len(header) != len(rows):
        raise InputError(
            f"{table.where} names {len(header)} columns but has {len(rows)} rows of distances. "
            "A distance matrix has one row and one column for each taxon."
        )
    if labels is not None:
        check_labels(table.where, labels, len(rows))
    names = header or labels or default_names(len(rows))
    return names, table.column_names or names


def _matched(
    where: str, row_names: Sequence[str], column_names: Sequence[str | None]
) -> tuple[list[str], NDArray[np.intp], str]:
    """All the names, the place of each column among them, and how rows and columns disagree."""
    check_names(where, row_names, "row")
    if list(column_names) == list(row_names):
        return list(row_names), np.arange(len(row_names)), ""
    keys = Counter(map(name_key, row_names))
    loosely = {key: name for name in row_names if keys[key := name_key(name)] == 1}
    known = set(row_names)
    columns = [n if n is None or n in known else loosely.get(name_key(n), n) for n in column_names]
    header = [name for name in columns if name is not None]
    check_names(where, header, "column")
    no_row = [name for name in header if name not in known]
    headed = set(header)
    no_column = [name for name in row_names if name not in headed]
    # Textbooks leave out a triangle's empty row and column, so neither need be a fault.
    names = [*no_row, *row_names] if no_row == header[:1] else [*row_names, *no_row]
    places = {name: place for place, name in enumerate(names)}
    faults = [f'row "{name}" has no column' for name in no_column[-1:]]
    faults += [f'column "{name}" has no row' for name in no_row[-1:]]
    at = np.array([LEFT_OUT if name is None else places[name] for name in columns], dtype=np.intp)
    return names, at, " and ".join(faults)


def _fill(
    result: Placed, rows: list[NumberRow], top: int, columns: NDArray[np.intp], is_in_order: bool
) -> None:
    where, names, square, _ = result
    lengths = [len(row) for row in rows]
    narrowing = all(above == below + 1 for above, below in pairwise(lengths))
    is_upper = lengths[0] > lengths[-1] and (narrowing or lengths[-1] <= 1)
    for name, length in zip(names[top:], lengths, strict=False):
        if length > len(columns):
            raise InputError(
                f'{where}, row "{name}": there are {length} values, but {len(names)} taxa. A '
                "distance matrix is square; remove the extra values or add the missing rows."
            )
    square[:top] = square[top + len(rows) :] = np.nan
    diagonals = {place: column for column, place in enumerate(columns.tolist())}
    cut_short = []
    rows.reverse()
    for place, length in enumerate(lengths, top):
        row, line = rows.pop(), square[place]
        start = len(columns) - length if is_upper and row.text(0) != "" else 0
        line[:] = np.nan
        if is_in_order and not np.isinf(row.values).any():
            line[start : start + length] = row.values
        else:
            at = columns[start : start + length]
            kept = _without_words(result, row, place, at)
            line[at[kept]] = row.values[kept]
        misses_diagonal = length and not start <= diagonals.get(place, start) < start + length
        if misses_diagonal and row.values[0 if is_upper else -1] == 0:
            cut_short.append(names[place])
    # When a triangle's row lacks a value, the diagonal's zero slips into a distance's place.
    if cut_short and (square.diagonal() == 0).any():
        raise InputError(
            f'{where}, row "{cut_short[0]}": a distance is missing, for this row stops short of '
            "the diagonal, which the others reach. Add it."
        )


def _without_words(
    result: Placed, row: NumberRow, place: int, at: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """Which cells to keep. The only word allowed is a cross on the diagonal."""
    kept: NDArray[np.bool_] = at != LEFT_OUT
    for column in np.flatnonzero(kept & np.isinf(row.values)).tolist():
        text = row.text(column) or str(row.values[column])
        if at[column] != place or text not in "xX\\":
            raise not_a_distance(result.cell(place, at[column]), text)
        kept[column] = False
    return kept


def not_a_distance(cell: str, text: str) -> InputError:
    fault = "is not a number"
    if "_" not in text:
        with suppress(ValueError):
            fault = "is infinite" if np.isinf(float(text)) else "is too large"
    return InputError(f'{cell}: "{text[:60]}" {fault}. Write a distance, such as 7, 0.25 or 1/3.')
