"""The one road from a table of numbers to a checked DistanceMatrix.

Everything here works in place, on a part of the square that fits the processor's cache.
"""

from collections.abc import Iterator

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.matrix import LARGEST_DISTANCE, DistanceMatrix
from phylostep.data.readings import ReadAsAnswers
from phylostep.formats.names import order_for
from phylostep.formats.similarities import check_not_similarities, turn_into_distances
from phylostep.formats.tables import Placed, RawMatrix, Square, not_a_distance, placed

ROUNDING = 1e-5
"""The share by which a distance may differ from its mirror image."""
NEARLY_ZERO = 1e-7
"""The share of the largest distance that counts as zero on the diagonal and below zero."""
TILE = 192


def checked_matrix(
    table: RawMatrix, labels: list[str] | None, answers: ReadAsAnswers
) -> DistanceMatrix:
    """`labels` name the taxa in order; if they are the table's own names, they reorder it."""
    found = placed(table, labels)
    where, names, square, _ = found
    has_diagonal = not np.isnan(square.diagonal()).all()
    notes = table.notes + _complete_triangle(square)
    least, largest = _checked_range(found)
    if "similarities" in answers:
        notes += (turn_into_distances(where, square),)
        least, largest = _checked_range(found)
    elif "distances" not in answers:
        check_not_similarities(where, square, table.title, has_diagonal)
    _check_signs(found, least, largest)
    _make_symmetric(found, largest)
    if labels is not None and labels != names:
        order = np.array(order_for(where, names, labels))
        for strip in (*_strips(square), *_strips(square.T)):
            strip[...] = strip[:, order]
    by_rows = square if square.flags.c_contiguous else square.T
    return DistanceMatrix(tuple(labels or names), by_rows, notes)


def directed_square(table: RawMatrix) -> tuple[list[str] | None, Square]:
    """A table's names, if it has any, and its numbers, which need not be the same both ways."""
    found = placed(table)
    _zero_empty_diagonal(found.square)
    if np.isnan(found.square.min()):
        _complete_triangle(found.square)
    _checked_range(found)
    return found.names if table.row_names or table.column_names else None, found.square


def _strips(square: Square) -> Iterator[Square]:
    height = max(TILE * TILE // len(square), 8)
    return (square[top : top + height] for top in range(0, len(square), height))


def _mirrored_tiles(square: Square) -> Iterator[tuple[int, int, Square, Square]]:
    """The top and left of each tile on or above the diagonal, the tile, and its mirror image."""
    for top in range(0, len(square), TILE):
        for left in range(top, len(square), TILE):
            rows, columns = slice(top, top + TILE), slice(left, left + TILE)
            yield top, left, square[rows, columns], square[columns, rows].T


def _zero_empty_diagonal(square: Square) -> None:
    np.fill_diagonal(square, np.where(np.isnan(square.diagonal()), 0, square.diagonal()))


def _cell_with(found: Placed, value: float) -> str:
    for row, values in enumerate(found.square):
        if (same := np.isnan(values) if np.isnan(value) else values == value).any():
            return found.cell(row, int(same.argmax()))
    raise LookupError(value)


def _complete_triangle(square: Square) -> tuple[str, ...]:
    """Mirror one half if the other is empty, or all zeros as `numpy.tril` leaves it."""
    _zero_empty_diagonal(square)

    def content(half: Iterator[Square]) -> int:
        """0 if it is empty, 1 if it has only zeros, otherwise 2."""
        found = 0
        for cells in half:
            largest = np.fmax.reduce(abs(cells), initial=-1)
            if largest > 0:
                return 2
            found = found or int(largest == 0)
        return found

    lower = content(values[:row] for row, values in enumerate(square))
    upper = content(values[row + 1 :] for row, values in enumerate(square))
    if lower == upper:
        return ()
    for top, left, empty, full in _mirrored_tiles(square if lower > upper else square.T):
        np.copyto(empty, full, where=top != left or ~np.tri(len(full), dtype=bool))
    if min(lower, upper) == 0:
        return ()
    side = "above" if lower > upper else "below"
    return (f"Only zeros stand {side} the diagonal, so the other half was used for both.",)


def _checked_range(found: Placed) -> tuple[float, float]:
    """The least and the largest number, where none is missing or too large."""
    square, ends = found.square, []
    for strip in _strips(square if square.flags.c_contiguous else square.T):
        strip += 0.0  # This turns −0 into 0.
        ends += [strip.min(), strip.max()]
    least, largest = float(np.min(ends)), float(np.max(ends))
    if np.isnan(least) and found.mismatch:
        raise InputError(
            f"{found.where}: {found.mismatch}. Rows and columns must have the same names; correct "
            "the spelling, or add what is missing."
        )
    if np.isnan(least):
        raise InputError(
            f"{_cell_with(found, least)}: the distance is missing. Fill it in, and "
            "check that the row is not too short; every pair of taxa needs a distance."
        )
    if abs(extreme := max(least, largest, key=abs)) > LARGEST_DISTANCE:
        raise not_a_distance(_cell_with(found, extreme), f"{extreme:.15g}")
    if 0 < largest < 1 / LARGEST_DISTANCE:
        raise InputError(
            f"{found.where}: the largest distance, {largest:g}, is too small to calculate with. "
            "Use another unit."
        )
    return least, largest


def _check_signs(found: Placed, least: float, largest: float) -> None:
    square, noise = found.square, NEARLY_ZERO * max(largest, 0)
    if least < -noise:
        raise InputError(
            f"{_cell_with(found, least)}: {least:.12g} is negative. "
            "A distance is zero or more; correct it."
        )
    for row in np.flatnonzero(square.diagonal() > noise).tolist():
        raise InputError(
            f"{found.cell(row, row)}: the distance from {found.names[row]} to itself is "
            f"{square[row, row]:.12g}. It must be 0; correct it, or check that no cell has shifted."
        )
    np.fill_diagonal(square, 0)
    if least < 0:
        np.maximum(square, 0, out=square)


def _make_symmetric(found: Placed, largest: float) -> None:
    square, noise = found.square, NEARLY_ZERO**1.5 * largest
    worst, row, column = 0.0, 0, 0
    for top, left, across, down in _mirrored_tiles(square):
        if (across == down).all():
            continue
        mean = (across + down) / 2
        # Whole numbers that differ are never rounding noise, however large they are.
        excess = abs(across - down) - np.minimum(ROUNDING * mean + noise, 0.5 + noise)
        if excess.max() > worst:
            worst = float(excess.max())
            row, column = divmod(int(excess.argmax()), excess.shape[1])
            row, column = top + row, left + column
        if not worst:
            across[...] = down[...] = mean
    if worst:
        a, b = found.names[row], found.names[column]
        raise InputError(
            f"{found.cell(row, column)}: {a}→{b} is {square[row, column]:.12g} but "
            f"{b}→{a} is {square[column, row]:.12g}. A distance must be the same both ways; "
            "correct one of them."
        )
