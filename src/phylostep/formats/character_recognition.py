"""Telling a table of characters from a table of distances, by its first rows."""

import re
from collections import Counter
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from phylostep.calculation.memory import remembered
from phylostep.data.names import name_key
from phylostep.data.readings import OF_CHARACTERS, OF_MATRICES, AmbiguousInput, ReadAsAnswers
from phylostep.formats.cells import is_number, is_word, number_in
from phylostep.formats.character_layouts import CharacterTable, character_table
from phylostep.formats.character_states import UNKNOWN, is_measurement, state_key, ticks_in
from phylostep.formats.grids import TAXON_HEADINGS, Grid, grids_of, is_frame, is_list, object_grid
from phylostep.formats.pairs import pair_column
from phylostep.formats.separators import SPACES, WIDE_SPACES
from phylostep.formats.sources import Source
from phylostep.formats.tables import Square

SEEN = 24
"""How many rows and columns are looked at."""
NO_STATE = r"(.*\s)?\d[\d.,]*\s+\d[\d.,]*(\s|$)|\d\.\d*[1-9]\d\d"
"""Numbers that the separator did not part, or one with many decimals."""
FEWEST_TAXA = 3
LARGEST_STATE = 9
FEW_STATES = 2
"""Distances that never pass this look just like states."""


@remembered
def separator_of_characters(text: Source, answers: ReadAsAnswers) -> str | None:
    """None unless it is a table of characters."""
    grid = character_grid([max(grids_of(text), key=_regularity)], answers)
    return grid.separator if grid else None


def object_has_characters(given: Any, answers: ReadAsAnswers) -> bool:
    """Only its corner is turned into text, and not even that if it plainly holds distances."""
    shape: tuple[int, ...] = getattr(given, "shape", ())
    if len(shape) == 2 and min(shape) > 0:
        cells = given.iloc if is_frame(given) else given
        last = cells[-1, 0]
        if shape[0] == shape[1] and isinstance(last, Real) and last not in range(LARGEST_STATE + 1):
            return False
        given = cells[: SEEN + 1, :SEEN]
    elif is_list(given):
        given = [row[:SEEN] if is_list(row) else row for row in given[: SEEN + 1]]
    grid = object_grid("This", given)
    return bool(grid and character_grid([grid], answers))


def character_grid(grids: list[Grid], answers: ReadAsAnswers) -> Grid | None:
    """The first that holds characters."""
    if answers & OF_MATRICES.keys():
        return None
    if answers & OF_CHARACTERS.keys():
        return next((grid for grid in grids if sum(len(row) > 1 for row in grid.head) > 1), None)
    return next((grid for grid in grids if holds_characters(grid, answers)), None)


def _regularity(grid: Grid) -> float:
    """How many rows are cut at all, and cut alike."""
    widths = Counter(min(len(cells), SEEN) for cells in grid.head[:SEEN] if len(cells) > 1)
    rows = widths.total() + max(widths.values(), default=0)
    # Spaces also occur inside names and beside other separators, so they count for less.
    return rows * {SPACES: 0.5, WIDE_SPACES: 0.55}.get(grid.separator, 1)


def holds_characters(grid: Grid, answers: ReadAsAnswers) -> bool:
    head = [cells[:SEEN] for cells in grid.head[:SEEN]]
    if len(head) < 2:
        return False
    names_recur = _names_recur(head)
    if (names_recur and any(map(_is_past_few_states, head[-1][1:]))) or _are_pairs(head):
        return False
    if any(re.match(NO_STATE, cell) for cells in head for cell in cells[1:3]):
        return False
    table = character_table(list(enumerate(head)), grid.is_spaced, answers)
    if table.header_is_doubtful:
        table = character_table(list(enumerate(head)), grid.is_spaced, answers | {"no-header"})
    written = table.columns
    keys = {cell: state_key(cell) for cell in set().union(*written)}
    columns = [[keys[cell] for cell in column] for column in written]
    has_titles = _has_titles(table) and not names_recur
    if grid.is_spaced and len(set(table.headings)) < len(table.headings):
        return False  # Spaces have torn names such as "Mus m1" and "Mus m2" apart.
    if len({*table.names} - {""} or table.rows) < FEWEST_TAXA:
        return False
    if grid.is_spaced and not table.headings and len({len(row) for _, row in table.rows}) > 1:
        return False
    ticks = ticks_in(columns)
    if table.names and (any(map(is_word, ticks)) or (ticks and has_titles and not grid.is_spaced)):
        return True
    if all(len(set(column) - UNKNOWN) < 2 for column in columns):
        return False
    if not has_titles and _is_staircase(head):
        return False
    is_gappy = 4 * sum(column.count("") for column in columns) >= sum(map(len, columns))
    if is_gappy and not has_titles:
        return False
    numbers = {key: number_in(key) for key in keys.values()}
    values = np.array([[numbers[key] for key in column] for column in columns]).T
    if 2 * np.isinf(values).sum() > np.count_nonzero(~np.isnan(values)):
        is_measured = not has_titles and any(map(is_measurement, numbers))
        return not is_measured and _are_words_for_states(table, columns)
    is_cut = len(grid.head) > SEEN
    is_squarish = len(columns) >= len(values) - 2 and (is_cut or len(columns) <= len(values) + 1)
    if has_titles and not is_gappy:
        # Under headings of their own, only a whole square of numbers could still be distances.
        is_squarish = (is_cut or len(columns) == len(values)) and not np.isinf(values).any()
    if is_squarish and any(np.isnan(half).all() for half in _halves(values)):
        return False
    if any(map(is_measurement, numbers)):
        # Reading it will say which column holds measurements.
        return has_titles and not is_squarish
    largest = values[np.isfinite(values)].max(initial=0)
    if largest > FEW_STATES and (names_recur or not table.names):
        return False
    if largest > LARGEST_STATE and (is_squarish or not has_titles):
        return False
    if is_squarish and _resembles_distances(values):
        if has_titles and not np.array_equal(*_halves(values)):
            return True
        return largest <= FEW_STATES and _settled(grid.where, values, has_titles, is_cut)
    return True


def _has_titles(table: CharacterTable) -> bool:
    """Whether rows and columns both have names."""
    are_named = any(map(is_word, table.names)) or name_key(table.corner) in TAXON_HEADINGS
    return are_named and any(map(is_word, table.headings))


def _is_past_few_states(cell: str) -> bool:
    return is_number(cell) and number_in(cell) not in range(FEW_STATES + 1)


def _are_pairs(head: list[list[str]]) -> bool:
    if (at := pair_column(head)) is None:
        return False
    rows = [cells[at:] for cells in head if len(cells) > at + 2]
    firsts, seconds = [cells[0] for cells in rows], [cells[1] for cells in rows]
    if {*firsts, *seconds} <= {"0", "1"}:
        return False
    return len(set(firsts)) < len(firsts) or not set(firsts).isdisjoint(seconds)


def _is_staircase(head: list[list[str]]) -> bool:
    """Whether, the first aside, each row has one number more than the last, or each one fewer."""
    counts = [count for cells in head if (count := sum(map(is_number, cells)))]
    later = counts[1:] if len(counts) > 2 else counts
    steps = {after - before for before, after in pairwise(later)}
    return steps in ({1}, {-1}) and min(counts) <= 2


def _names_recur(head: list[list[str]]) -> bool:
    """Whether the names along one of the first rows come again, once each, down a column."""
    for top, cells in enumerate(head[: SEEN // 3]):
        across = {name_key(cell) for cell in cells if is_word(cell)}
        if len(across) < 2:
            continue
        first_words = (next(filter(is_word, row[:4]), "") for row in head[top + 1 :])
        down = [name_key(word) for word in first_words if word]
        if len(across.intersection(down)) > 1 and 2 * len(set(down)) > len(down):
            return True
    return False


def _are_words_for_states(table: CharacterTable, columns: list[list[str]]) -> bool:
    """Unlike prose, these fill their rows, and some taxa share one."""
    are_shared = any(len(set(column)) < len(column) - column.count("") for column in columns)
    return are_shared and bool(table.names or len(columns) > 1)


def _halves(values: Square) -> tuple[Square, Square]:
    """The cells above the diagonal, and their mirror images."""
    rows, columns = np.triu_indices(min(values.shape), 1)
    return values[rows, columns], values[columns, rows]


def _resembles_distances(values: Square) -> bool:
    """A diagonal of zeros, and halves that agree or of which one is zeros; a slip is allowed."""
    diagonal = values.diagonal()
    slips = np.count_nonzero(np.isfinite(diagonal) & (diagonal != 0))
    upper, lower = _halves(values)
    if not slips and not (np.nan_to_num(upper).any() and np.nan_to_num(lower).any()):
        return True
    return bool(slips + np.count_nonzero(upper != lower) <= 1 + len(upper) // 10)


def _settled(where: str, values: Square, has_titles: bool, is_cut: bool) -> bool:
    """Whether a table of 0, 1 and 2 that resembles distances holds characters all the same."""
    is_square = is_cut or len(values) == values.shape[1]
    upper, lower = _halves(values)
    if not is_square or (values.diagonal() == 1).any():
        return True
    if (upper == lower).all():
        return False
    if has_titles:
        return True
    doubt = f"{where} is a square of small whole numbers, which could be distances or characters."
    raise AmbiguousInput(doubt, "distances", "characters")
