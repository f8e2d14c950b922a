"""Substitution tables: what each pair of letters scores. BLOSUM62, or the user's own."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import isfinite
from typing import Any

from phylostep.data.errors import InputError
from phylostep.formats.cells import non_empty, number_in
from phylostep.formats.grids import Grid, grids_of, is_frame, object_grid, rows_grid
from phylostep.formats.sources import as_source

Pairs = dict[tuple[str, str], float]
"""By a letter of the first sequence, which is a row, and one of the second."""

MOST_SCORE = 1000
MOST_CELLS = 20_000
LAYOUT = "Give a row of letters, and under it a row for each letter: the letter, then its scores."
BLOSUM62 = "blosum62"
# Henikoff and Henikoff (1992), PNAS 89: 10915, in half bits.
BLOSUM62_TEXT = """
   A  R  N  D  C  Q  E  G  H  I  L  K  M  F  P  S  T  W  Y  V  B  Z  X  *
A  4
R -1  5
N -2  0  6
D -2 -2  1  6
C  0 -3 -3 -3  9
Q -1  1  0  0 -3  5
E -1  0  0  2 -4  2  5
G  0 -2  0 -1 -3 -2 -2  6
H -2  0  1 -1 -3  0  0 -2  8
I -1 -3 -3 -3 -1 -3 -3 -4 -3  4
L -1 -2 -3 -4 -1 -2 -3 -4 -3  2  4
K -1  2  0 -1 -3  1  1 -2 -1 -3 -2  5
M -1 -1 -2 -3 -1  0 -2 -3 -2  1  2 -1  5
F -2 -3 -3 -3 -2 -3 -3 -3 -1  0  0 -3  0  6
P -1 -2 -2 -1 -3 -1 -1 -2 -2 -3 -3 -1 -2 -4  7
S  1 -1  1  0 -1  0  0  0 -1 -2 -2  0 -1 -2 -1  4
T  0 -1  0 -1 -1 -1 -1 -2 -2 -1 -1 -1 -1 -2 -1  1  5
W -3 -3 -4 -4 -2 -2 -3 -2 -2 -3 -2 -3 -1  1 -4 -3 -2 11
Y -2 -2 -2 -3 -2 -1 -2 -3  2 -1 -1 -2 -1  3 -3 -2 -2  2  7
V  0 -3 -3 -3 -1 -2 -2 -3 -3  3  1 -2  1 -1 -2 -2  0 -3 -1  4
B -2 -1  3  4 -3  0  1 -1  0 -3 -4  0 -3 -3 -2  0 -1 -4 -3 -3  4
Z -1  0  0  1 -3  3  4 -2  0 -3 -3  1 -1 -3 -1  0 -1 -3 -2 -2  1  4
X  0 -1 -1 -1 -2 -1 -1 -1 -1 -1 -1 -1 -1 -1 -2  0  0 -2 -1 -1 -1 -1 -1
* -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4  1
"""


@lru_cache(maxsize=8)
def pairs_in(matrix: str) -> Pairs:
    """From the setting, as `as_setting` left it."""
    return _read(BLOSUM62_TEXT if matrix == BLOSUM62 else matrix)


def as_setting(given: Any) -> str:
    """BLOSUM62's name, or any other table as text, so that a saved run holds all of it."""
    is_word = isinstance(given, str) and given.replace(" ", "").isalnum()
    if is_word and not os.path.isfile(given):  # noqa: PTH113
        if given.replace(" ", "").lower() == BLOSUM62:
            return BLOSUM62
        raise InputError(
            f'There is no matrix or file "{given[:60]}". Use "blosum62", or give a table of scores'
            " as a file, text or DataFrame."
        )
    pairs = _read(given)
    return BLOSUM62 if pairs == pairs_in(BLOSUM62) else as_text(pairs)


def as_text(pairs: Pairs) -> str:
    letters = list(dict.fromkeys(row for row, _ in pairs))
    rows = ([row, *(f"{pairs[row, column]:.15g}" for column in letters)] for row in letters)
    return "\n".join(map(" ".join, [letters, *rows]))


def _read(given: Any) -> Pairs:
    refusals = []
    for grid in _grids(given):
        try:
            return _pairs(grid)
        except InputError as error:
            refusals.append((max(map(len, grid.head), default=0), error))
    # The separator that parts the most cells is the one that was meant.
    raise max(refusals, key=lambda refusal: refusal[0])[1]


def _grids(given: Any) -> list[Grid]:
    where = "The matrix"
    if source := as_source(given, where if isinstance(given, str) and "\n" in given else None):
        return grids_of(source)
    if hasattr(given, "items") and not is_frame(given) and (rows := _keyed_rows(given)):
        return [rows_grid(where, lambda: rows)]
    if grid := object_grid(where, given):
        return [grid]
    raise InputError(f"matrix must be a table of scores, not {given!r:.60}. {LAYOUT}")


def _keyed_rows(given: Any) -> list[list[Any]]:
    """From scores by pairs of letters, as Biopython keeps them, or from a dict of dicts."""
    scores: dict[tuple[Any, Any], Any] = {}
    for key, value in given.items():
        if isinstance(value, Mapping):
            scores |= {(key, column): score for column, score in value.items()}
        elif isinstance(key, tuple | str) and len(key) == 2:
            scores[key[0], key[1]] = value
        else:
            return []
    letters = list(dict.fromkeys(letter for pair in scores for letter in pair))
    return [letters, *([row, *(scores.get((row, other)) for other in letters)] for row in letters)]


def _pairs(grid: Grid) -> Pairs:
    """A score that is given one way round only holds both ways, so a triangle will do."""
    lines = [line for line in grid.all_lines(MOST_CELLS) if not "".join(line[1]).startswith("#")]
    while lines and not _is_heading(non_empty(lines[0][1])):
        del lines[0]  # A title.
    if len(lines) < 2:
        raise InputError(f"{grid.where} is not a table of scores with letters. {LAYOUT}")
    letters = [cell.upper() for cell in non_empty(lines[0][1])]
    if not _are_letters(letters[:1]) or len(letters) == len(lines) == len(lines[-1][1]):
        del letters[0]  # The corner.
    # Spaces cannot show an empty cell, so only the lengths of the rows tell a triangle.
    counts, rising = [len(cells) - 1 for _, cells in lines[1:]], list(range(1, len(letters) + 1))
    is_upper_triangle = grid.is_spaced and counts == rising[::-1]
    is_triangle = is_upper_triangle or counts == rising
    pairs: Pairs = {}
    rows: list[str] = []
    for line, cells in lines[1:]:
        where = f"{grid.where}, line {line}"
        first = next(at for at, cell in enumerate(cells) if cell)
        row, scores = cells[first].upper(), cells[first + 1 :]
        if row not in letters or row in rows:
            problem = "has two rows" if row in rows else "is not among the letters at the top"
            raise InputError(f'{where}: "{row[:30]}" {problem}. {LAYOUT}')
        rows.append(row)
        columns = letters[-len(scores) :] if is_upper_triangle else letters
        is_short = grid.is_spaced and not is_triangle and len(scores) < len(letters)
        if is_short or any(scores[len(letters) :]):
            raise InputError(
                f"{where}: {row} has {len(non_empty(scores))} scores, for {len(letters)} letters."
                " Give one for each."
            )
        for column, cell in zip(columns, scores, strict=False):
            if cell:
                pairs[row, column] = _score(cell, f"{where}, column {column}")
    return _completed(pairs, letters, grid.where)


def _is_heading(cells: list[str]) -> bool:
    """Its corner may hold anything."""
    return _are_letters(cells[1:] or cells)


def _are_letters(cells: Iterable[str]) -> bool:
    are = [len(cell) == 1 and (cell.isalpha() or cell in "*-?") for cell in cells]
    return bool(are) and all(are)


def _score(cell: str, where: str) -> float:
    score = number_in(cell.replace("–", "-"))
    if not isfinite(score) or abs(score) > MOST_SCORE:
        raise InputError(
            f'{where}: "{cell[:30]}" is not a score. Give a number from −{MOST_SCORE:,} to'
            f" {MOST_SCORE:,}."
        )
    return score


def _completed(pairs: Pairs, letters: list[str], where: str) -> Pairs:
    if twice := [letter for letter in letters if letters.count(letter) > 1]:
        raise InputError(f"{where} has two columns for {twice[0]}. Keep one.")
    if "-" in letters:
        raise InputError(
            f'{where} has scores for "-". Take that row and column out, and say what a gap scores'
            " with gap=."
        )
    either_way = {(column, row): score for (row, column), score in pairs.items()} | pairs
    try:
        return {(row, column): either_way[row, column] for row in letters for column in letters}
    except KeyError as error:
        row, column = error.args[0]
        raise InputError(f"{where} has no score for {row} with {column}. Add it.") from None
