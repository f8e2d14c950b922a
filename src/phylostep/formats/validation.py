"""The one road from rows of numbers, in any layout, to a checked DistanceMatrix."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.formats.limits import MOST_TAXA, check_limit
from phylostep.formats.names import check_labels, check_names, default_names, name_key, order_for
from phylostep.formats.rows import Row

Square = NDArray[np.float64]

ROUNDING = 1e-5
"""The share by which a distance may differ from its mirror image."""
NEARLY_ZERO = 1e-7
"""The share of the largest distance that counts as zero on the diagonal and below zero."""
LARGEST_DISTANCE = 1e100
BLOCK = 256
LEFT_OUT = -1
EMPTY_ROW = Row(np.empty(0))


@dataclass(frozen=True)
class Table:
    """Distances as a reader found them: a square or a triangle, not yet checked."""

    where: str
    rows: Sequence[Row]
    row_names: Sequence[str] | None = None
    column_names: Sequence[str | None] | None = None
    """None marks a column that is no part of the matrix."""
    notes: tuple[str, ...] = ()


def checked_matrix(table: Table, labels: list[str] | None = None) -> DistanceMatrix:
    """`labels` name the taxa in order; if they are the table's own names, they reorder it."""
    where = table.where
    rows, row_names, column_names = _named(table, labels)
    names, columns, mismatch = _matched(where, row_names, column_names)
    check_limit(where, len(names), MOST_TAXA, "taxa")
    square = _filled_square(where, rows, row_names, names, columns)
    _check_not_similarities(where, square)
    notes = table.notes + _complete_triangle(square)
    _check_no_gaps(where, square, names, mismatch)
    _check_signs(where, square, names)
    _make_symmetric(where, square, names)
    if labels is not None and labels != names:
        order = np.array(order_for(where, names, labels))
        square = square[np.ix_(order, order)]
    return DistanceMatrix(tuple(labels or names), square, notes)


def directed_square(table: Table) -> tuple[list[str] | None, Square]:
    """A table's names, if it has any, and its numbers, which need not be the same both ways."""
    rows, row_names, column_names = _named(table, None)
    names, columns, mismatch = _matched(table.where, row_names, column_names)
    square = _filled_square(table.where, rows, row_names, names, columns)
    if np.isnan(square[~np.eye(len(square), dtype=bool)]).any():
        _complete_triangle(square)
    np.fill_diagonal(square, np.nan_to_num(square.diagonal()))
    _check_no_gaps(table.where, square, names, mismatch)
    return names if table.row_names or table.column_names else None, square


def missing_end(rows: Sequence[Row], taxa: int | None = None) -> Literal["first", "last"] | None:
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
    return None if 2 * zeros > len(rows) or similarities else end


def _named(
    table: Table, labels: list[str] | None
) -> tuple[Sequence[Row], Sequence[str], Sequence[str | None]]:
    rows, names = table.rows, table.row_names
    if not rows:
        raise InputError(
            f"{table.where} has no distances. Give a row of numbers for each taxon, with commas, "
            "semicolons, tabs or spaces between them."
        )
    if names is not None:
        return rows, names, table.column_names or names
    header = [name for name in table.column_names or () if name is not None]
    if end := missing_end(rows, len(header or labels or ()) or None):
        rows = [EMPTY_ROW, *rows] if end == "first" else [*rows, EMPTY_ROW]
    if header and len(header) != len(rows):
        raise InputError(
            f"{table.where} names {len(header)} columns but has {len(rows)} rows of distances. "
            "A distance matrix has one row and one column for each taxon."
        )
    if labels is not None:
        check_labels(table.where, labels, len(rows))
    names = header or labels or default_names(len(rows))
    return rows, names, table.column_names or names


def _matched(
    where: str, row_names: Sequence[str], column_names: Sequence[str | None]
) -> tuple[list[str], NDArray[np.intp], str]:
    """All the names, the place of each column among them, and how rows and columns disagree."""
    check_names(where, row_names, "row")
    keys = Counter(map(name_key, row_names))
    loosely = {key: name for name in row_names if keys[key := name_key(name)] == 1}
    known = set(row_names)
    columns = [n if n is None or n in known else loosely.get(name_key(n), n) for n in column_names]
    header = [name for name in columns if name is not None]
    check_names(where, header, "column")
    no_row = [name for name in header if name not in known]
    no_column = sorted(known.difference(header), key=list(row_names).index)
    # Textbooks leave out a triangle's empty row and column, so neither need be a fault.
    names = [*no_row, *row_names] if no_row == header[:1] else [*row_names, *no_row]
    places = {name: place for place, name in enumerate(names)}
    faults = [f'row "{name}" has no column' for name in no_column[-1:]]
    faults += [f'column "{name}" has no row' for name in no_row[-1:]]
    at = np.array([LEFT_OUT if name is None else places[name] for name in columns], dtype=np.intp)
    return names, at, " and ".join(faults)


def _filled_square(
    where: str,
    rows: Sequence[Row],
    row_names: Sequence[str],
    names: list[str],
    columns: NDArray[np.intp],
) -> Square:
    """Every number in its place, and NaN where there is none."""
    lengths = [len(row) for row in rows]
    narrowing = all(above == below + 1 for above, below in pairwise(lengths))
    is_upper = lengths[0] > lengths[-1] and (narrowing or lengths[-1] <= 1)
    for name, length in zip(row_names, lengths, strict=True):
        if length > len(columns):
            raise InputError(
                f'{where}, row "{name}": there are {length} values, but {len(names)} taxa. A '
                "distance matrix is square; remove the extra values or add the missing rows."
            )
    square = np.full((len(names), len(names)), np.nan)
    cut_short = []
    for place, row in enumerate(rows, names.index(row_names[0])):
        ends_at_right = is_upper and row.text(0) != ""
        at = columns[len(columns) - len(row) :] if ends_at_right else columns[: len(row)]
        kept = at != LEFT_OUT
        for column in np.flatnonzero(kept & (abs(row.values) > LARGEST_DISTANCE)).tolist():
            text = row.text(column) or str(row.values[column])
            if at[column] != place or text not in "xX\\":
                raise _not_a_distance(_cell(where, names, place, at[column]), text)
            kept[column] = False
        square[place, at[kept]] = row.values[kept]
        misses_diagonal = len(row) > 0 and place not in at and place in columns
        if misses_diagonal and row.values[0 if is_upper else -1] == 0:
            cut_short.append(names[place])
    # When a triangle's row lacks a value, the diagonal's zero slips into a distance's place.
    if cut_short and (square.diagonal() == 0).any():
        raise InputError(
            f'{where}, row "{cut_short[0]}": a distance is missing, for this row stops short of '
            "the diagonal, which the others reach. Add it."
        )
    return square


def _cell(where: str, names: list[str], row: int, column: int) -> str:
    return f'{where}, row "{names[row]}", column "{names[column]}"'


def _not_a_distance(cell: str, text: str) -> InputError:
    try:
        fault = "is infinite" if np.isinf(float(text)) else "is too large"
    except ValueError:
        fault = "is not a number"
    fault = "is not a number" if "_" in text else fault
    return InputError(f'{cell}: "{text[:60]}" {fault}. Write a distance, such as 7, 0.25 or 1/3.')


def _check_not_similarities(where: str, square: Square) -> None:
    same = square[0, 0]
    is_level = len(square) > 1 and same > 0 and np.allclose(square.diagonal(), same)
    if is_level and np.nanmax(square) <= same * (1 + ROUNDING):
        raise InputError(
            f"{where} holds similarities, not distances: every taxon scores {same:g} with "
            f"itself, and no more with any other. Replace each value x by {same:g} − x."
        )


def _complete_triangle(square: Square) -> tuple[str, ...]:
    """Mirror one half if the other is empty, or all zeros as `numpy.tril` leaves it."""
    np.fill_diagonal(square, np.nan_to_num(square.diagonal()))

    def content(half: Square) -> int:
        """Of the lower triangle: 0 if it is empty, 1 if it has only zeros, otherwise 2."""
        found = 0
        for row in range(1, len(half)):
            if (abs(half[row, :row]) > 0).any():
                return 2
            found = found or int((half[row, :row] == 0).any())
        return found

    lower, upper = content(square), content(square.T)
    if lower == upper:
        return ()
    full = square if lower > upper else square.T
    for row in range(1, len(full)):
        full[:row, row] = full[row, :row]
    if min(lower, upper) == 0:
        return ()
    side = "above" if lower > upper else "below"
    return (f"Only zeros stand {side} the diagonal, so the other half was used for both.",)


def _check_no_gaps(where: str, square: Square, names: list[str], mismatch: str) -> None:
    if not np.isnan(square.min()):
        return
    if mismatch:
        raise InputError(
            f"{where}: {mismatch}. Rows and columns must have the same names; correct the "
            "spelling, or add what is missing."
        )
    row, column = divmod(int(square.argmin()), len(square))
    raise InputError(
        f"{_cell(where, names, row, column)}: the distance is missing. Fill it in, and check that "
        "the row is not too short; every pair of taxa needs a distance."
    )


def _check_signs(where: str, square: Square, names: list[str]) -> None:
    noise = NEARLY_ZERO * max(square.max(), 0)
    row, column = divmod(int(square.argmin()), len(square))
    if square[row, column] < -noise:
        raise InputError(
            f"{_cell(where, names, row, column)}: {square[row, column]:.12g} is negative. "
            "A distance is zero or more; correct it."
        )
    for row in np.flatnonzero(square.diagonal() > noise).tolist():
        raise InputError(
            f"{_cell(where, names, row, row)}: the distance from {names[row]} to itself is "
            f"{square[row, row]:.12g}. It must be 0; correct it, or check that no cell has shifted."
        )
    np.fill_diagonal(square, 0)
    square[square <= 0] = 0


def _make_symmetric(where: str, square: Square, names: list[str]) -> None:
    noise = NEARLY_ZERO**1.5 * square.max()
    worst, row, column = 0.0, 0, 0
    for top in range(0, len(square), BLOCK):
        across = square[top : top + BLOCK, top:]
        down = square[top:, top : top + BLOCK].T
        if np.array_equal(across, down):
            continue
        mean = (across + down) / 2
        # Whole numbers that differ are never rounding noise, however large they are.
        excess = abs(across - down) - np.minimum(ROUNDING * mean + noise, 0.5 + noise)
        if excess.max() > worst:
            worst = float(excess.max())
            row, column = (top + at for at in divmod(int(excess.argmax()), excess.shape[1]))
        if not worst:
            across[...] = down[...] = mean
    if worst:
        a, b = names[row], names[column]
        raise InputError(
            f"{_cell(where, names, row, column)}: {a}→{b} is {square[row, column]:.12g} but "
            f"{b}→{a} is {square[column, row]:.12g}. A distance must be the same both ways; "
            "correct one of them."
        )
