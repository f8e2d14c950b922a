"""Distances that are already in Python: DataFrames, arrays, lists and other libraries' matrices."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import NO_ANSWERS, ReadAsAnswers
from phylostep.formats.cells import cell_text, is_word
from phylostep.formats.grids import frame_rows, is_frame, is_list, is_numbered, rows_grid
from phylostep.formats.limits import check_shape
from phylostep.formats.matrix_layouts import grid_table
from phylostep.formats.pairs import pair_column, pairs_table
from phylostep.formats.rows import LONG_ROW, NumberRow, NumberRows, row_of
from phylostep.formats.sources import HEAD_LINES
from phylostep.formats.tables import RawMatrix, Square


def object_table(given: Any, name: str | None, answers: ReadAsAnswers = NO_ANSWERS) -> RawMatrix:
    """Other libraries' objects are known by their attributes, so that none has to be imported."""
    where = name or "the matrix"
    if isinstance(given, DistanceMatrix):
        return replace(_array_table(where, given.values, given.labels), notes=given.notes)
    if hasattr(given, "ids") and hasattr(given, "redundant_form"):  # scikit-bio
        return _array_table(where, given.redundant_form(), [str(id) for id in given.ids])
    if hasattr(given, "names") and hasattr(given, "matrix"):  # Biopython
        return RawMatrix(where, _rows(where, given.matrix), list(given.names))
    if is_frame(given):
        return _frame_table(name or "the DataFrame", given, answers)
    if isinstance(given, Mapping):
        return _mapping_table(where, given)
    if hasattr(given, "__array__"):
        check_shape(where, min(getattr(given, "shape", ())[:2], default=0) - 1)
        if hasattr(given, "filled") and np.ma.is_masked(given):
            given = np.ma.filled(given.astype(float), np.nan)
        given = np.asarray(given)
        if given.ndim == 2 and given.dtype.kind in "iuf":
            return _array_table(where, given)
    if not is_list(given) or not all(map(is_list, given)):
        raise InputError(
            f"This {type(given).__name__} is not a table of distances. Give a file's name, pasted "
            "text, a DataFrame, or a list of rows such as [[0, 4], [4, 0]]."
        )
    corner = [cell for row in given[:2] for cell in row[:2]]
    if any(isinstance(cell, str) and is_word(cell.strip()) for cell in corner):
        return grid_table(rows_grid(where, lambda: given), answers)
    return RawMatrix(where, _rows(where, given))


def _texts(cells: Iterable[object]) -> list[str]:
    return [cell_text(cell) for cell in cells]


def _rows(where: str, rows: Any) -> list[NumberRow]:
    check_shape(where, len(rows))
    check_shape(where, max(map(len, rows), default=0))
    return NumberRows(where, map(_row, rows))


def _row(cells: Any) -> NumberRow:
    if isinstance(cells, np.ndarray) and cells.ndim == 1 and cells.dtype.kind in "iuf":
        return NumberRow(_as_floats(cells))
    if set(map(type, cells)) <= {float}:
        return NumberRow(np.array(cells, dtype=float))
    return row_of(_texts(cells))


def _as_floats(numbers: Any) -> Square:
    """A copy. Through its shortest decimal, a float32 0.1 stays 0.1."""
    is_short = numbers.dtype.kind == "f" and numbers.itemsize < 8 and numbers.shape[-1] < 100
    with np.errstate(all="ignore"):
        return np.array(numbers.astype(str) if is_short else numbers, dtype=float)


def _array_table(
    where: str, array: Any, index: Sequence[str] | None = None, columns: list[str] | None = None
) -> RawMatrix:
    if array.dtype.kind not in "iuf" or array.shape != (len(array), len(array)) or len(array) < 2:
        return RawMatrix(where, _rows(where, array), index, columns)
    check_shape(where, len(array))
    square = _as_floats(array)
    return RawMatrix(where, list(map(NumberRow, square)), index, columns, square=square)


def _frame_table(where: str, frame: Any, answers: ReadAsAnswers) -> RawMatrix:
    def names(axis: Any) -> list[str] | None:
        return None if is_numbered(axis) else _texts(axis.tolist())

    if frame.empty:
        return RawMatrix(where, [])
    check_shape(where, len(frame.columns) - 1)
    index, columns = names(frame.index), names(frame.columns)
    head = [_texts(row) for row in frame.iloc[:HEAD_LINES, :8].to_numpy(dtype=object)]
    named_inside = 2 * sum(is_word(row[0]) for row in head) > len(head)
    if pair_column(head) is not None or (named_inside and columns is None):
        frame = frame.reset_index(drop=True)
        if not all(map(is_word, columns or ())):
            frame = frame.set_axis(range(len(frame.columns)), axis="columns")
        return grid_table(rows_grid(where, partial(frame_rows, frame)), answers)
    if named_inside or (index is None and columns and len(columns) == len(frame) + 1):
        index, frame = _texts(frame.iloc[:, 0]), frame.iloc[:, 1:]
        columns = names(frame.columns)
    check_shape(where, max(frame.shape))
    if len(frame) == len(frame.columns) > LONG_ROW and all(t.kind in "iuf" for t in frame.dtypes):
        # pandas joins its columns and converts them in one copy.
        square = frame.to_numpy(dtype=float, copy=True)
        return RawMatrix(where, list(map(NumberRow, square)), index, columns, square=square)
    return _array_table(where, frame.to_numpy(), index, columns)


def _mapping_table(where: str, given: Mapping[Any, Any]) -> RawMatrix:
    """{"A": {"B": 4}}, {("A", "B"): 4} or {"A": [0, 4], "B": [4, 0]}."""
    if all(map(is_list, given.values())):
        return RawMatrix(where, _rows(where, list(given.values())), _texts(given))
    return pairs_table(where, enumerate(map(_texts, _pairs(where, given)), 1), 0)


def _pairs(where: str, given: Mapping[Any, Any]) -> Iterator[tuple[object, ...]]:
    for key, value in given.items():
        if isinstance(value, Mapping):
            yield from ((key, other, distance) for other, distance in value.items())
        elif isinstance(key, tuple) and len(key) == 2 and isinstance(value, Real):
            yield *key, value
        else:
            raise InputError(
                f'{where}: the entry for {key!r} holds no distances. Write {{"A": {{"B": 4}}}} '
                'or {("A", "B"): 4}.'
            )
