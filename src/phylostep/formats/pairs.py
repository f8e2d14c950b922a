"""Long lists with one pair of taxa a line, as mash and snp-dists write them."""

from array import array
from collections.abc import Iterable

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.names import name_key
from phylostep.formats.cells import cell_at, is_number, is_word, number_in
from phylostep.formats.limits import MOST_TAXA, check_limit
from phylostep.formats.rows import NumberRow
from phylostep.formats.separators import Cells
from phylostep.formats.tables import RawMatrix, check_enough

MOST_MATRIX_ROWS = 4
"""A matrix three cells wide has at most this many rows, its header included."""


def pair_column(head: list[list[str]]) -> int | None:
    """If these first rows are a list of pairs, the column of the first name."""
    for at in (0, 1):  # R and pandas put a row number first.
        rows = [row[at:] for row in head if len(row) > at + 2 and is_number(row[at + 2])]
        rows = [row for row in rows if row[0] and row[1]]
        if at and not all(is_number(row[0]) for row in head[-1:] if row):
            break
        widths = {len(row) - row.count("") for row in rows}
        is_alone = len(rows) == 1 and len(set(map(len, head))) > 1
        if 2 * len(rows) < len(head) - 2 or not rows or is_alone:
            continue
        firsts, seconds = [row[0] for row in rows], [row[1] for row in rows]
        repeats = len({*firsts, *seconds}) < 2 * len(rows)
        if all(map(is_word, firsts + seconds)):
            shared = not set(firsts).isdisjoint(seconds)
            if shared or widths == {3} or (len(widths) == 1 and len(rows) > max(widths)):
                return at
        elif at == 0 and widths == {3} and len(rows) > MOST_MATRIX_ROWS and repeats:
            return at
    return None


def pairs_table(where: str, lines: Iterable[Cells], at: int) -> RawMatrix:
    places: dict[str, int] = {}
    firsts, seconds, distances = array("i"), array("i"), array("d")
    column, title = at + 2, ""
    for line, cells in lines:
        if not places and len(cells) > column and all(map(is_word, cells[column:])):
            # The distance follows the names, unless the headings give that name to another.
            headings = range(at + 2, len(cells))
            column = next((each for each in headings if "dist" in cells[each].lower()), at + 2)
            title = cells[column]
        first, second, distance = cell_at(cells, at), cell_at(cells, at + 1), cell_at(cells, column)
        value = number_in(distance)
        if not (first and second and -np.inf < value < np.inf):
            is_pair = (first in places or second in places) and (second or distance)
            if not is_pair:
                continue
            raise InputError(
                f'{where}, line {line}: "{first}", "{second}", "{distance}" is not two names and '
                "their distance. Correct the line."
            )
        firsts.append(places.setdefault(first, len(places)))
        seconds.append(places.setdefault(second, len(places)))
        distances.append(value)
        check_limit(where, len(places), MOST_TAXA, "taxa")
    names = list(places)
    rows, columns, values = np.asarray(firsts), np.asarray(seconds), np.asarray(distances)
    check_enough(where, len(names), len(values))
    square = np.full((len(names), len(names)), np.nan)
    square[columns, rows] = values
    square[rows, columns] = values
    for pair in np.flatnonzero(square[rows, columns] != values).tolist():
        row, column = rows[pair], columns[pair]
        raise InputError(
            f'{where}: the pair "{names[row]}", "{names[column]}" is listed twice, as '
            f"{values[pair]:.12g} and as {square[row, column]:.12g}. Keep one of them."
        )
    if any(np.isnan(row[:place]).any() for place, row in enumerate(square)):
        _check_spellings(where, names)
    return RawMatrix(where, list(map(NumberRow, square)), names, square=square, title=title)


def _check_spellings(where: str, names: list[str]) -> None:
    """Where pairs are missing, the cause may be one taxon under two names."""
    spellings: dict[str, str] = {}
    for name in names:
        if (other := spellings.setdefault(name_key(name), name)) != name:
            raise InputError(
                f'{where}: some pairs are missing, and "{other}" and "{name}" seem to be one '
                "taxon. Spell it the same way on every line."
            )
