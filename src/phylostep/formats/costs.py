"""Reading what each change of state costs. Unlike distances, costs may differ by direction."""

from operator import length_hint
from typing import Any

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.matrix import LARGEST_DISTANCE
from phylostep.data.wording import listed
from phylostep.formats.limits import MOST_TAXA, check_limit
from phylostep.formats.matrices import read_matrix, read_text
from phylostep.formats.names import default_names
from phylostep.formats.objects import object_table
from phylostep.formats.sources import as_source
from phylostep.formats.tables import Square
from phylostep.formats.validation import directed_square


def read_costs(source: Any, states: tuple[str, ...]) -> Square:
    """A square in the order of `states`. A table without names is taken to be in that order."""
    try:
        names, square = _named_square(source)
    except InputError as error:
        raise InputError(f"{error} (A table of costs is laid out like one of distances.)") from None
    if names is None:
        return square
    keys = [_state_key(name) for name in names]
    wanted = [_state_key(state) for state in states]
    if sorted(keys) != sorted(wanted):
        raise InputError(
            f"The costs are for {listed(names, most=25)}, but the alignment’s states are "
            f"{listed(states, most=25)}. Give a row and a column for each state, and no others."
        )
    order = [keys.index(key) for key in wanted]
    return square[np.ix_(order, order)]


def _state_key(name: str) -> str:
    return name.strip().upper().replace("U", "T")


def _named_square(source: Any) -> tuple[list[str] | None, Square]:
    text = as_source(source)
    if text is None:
        return _from_object(source)
    if not text.is_workbook:
        return read_text(text, directed_square)
    matrix = read_matrix(text, read_as="distances")
    names = list(matrix.labels)
    return None if names == default_names(len(names)) else names, matrix.values


def _from_object(given: Any) -> tuple[list[str] | None, Square]:
    square, is_labelled = _numbers(given), hasattr(given, "columns")
    if square is None or (is_labelled and list(given.index) != list(given.columns)):
        return directed_square(object_table(given, "the costs"))
    has_names = is_labelled and type(given.index).__name__ != "RangeIndex"
    return [str(name) for name in given.index] if has_names else None, square


def _numbers(source: Any) -> Square | None:
    """Only a full table of numbers may hold infinity, which forbids a change."""
    check_limit("the costs", length_hint(source) if np.iterable(source) else 0, MOST_TAXA, "rows")
    try:
        square = np.array(source, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None
    is_full = square.ndim == 2 and len(square) == square.shape[1] and not np.isnan(square).any()
    return square if is_full and (square[square < np.inf] <= LARGEST_DISTANCE).all() else None
