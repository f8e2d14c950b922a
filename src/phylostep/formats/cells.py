"""Lines of a table split into cells, and cells read as numbers."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf, isfinite, isnan, nan

from phylostep.data.errors import InputError
from phylostep.formats.sources import Line, Source

Cells = tuple[int, list[str]]
"""A line's number and its cells."""

SPACES, WIDE_SPACES = " ", "  "
SEPARATORS = ("\t", ";", ",", "|", SPACES, WIDE_SPACES)
NO_VALUE = {"", "-", "--", "---", "–", "—", "−", ".", "*", "?", "na", "n/a", "#n/a", "null", "none"}
GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'’\u202f])\d{3}(?:\1\d{3})*(?!\1)([.,]\d+)?")
SPACED_CELL = re.compile(r"""(?:"((?:[^"]|"")*)"|'([^']*)')(?!\S)|(\S+)""")
MARKDOWN_RULE = re.compile(r"[\s|:]*-[-\s|:+]*")
MARKDOWN_EMPHASIS = re.compile(r"^(\*\*|__|\*|`)(.+)\1$")


def number_in(cell: str) -> float:
    """A cell's number; NaN if it stands for no value, and infinity if it holds anything else."""
    try:
        return inf if "_" in cell else float(cell)
    except ValueError:
        if cell.lower() in NO_VALUE:
            return nan
    if cell[0].isalpha():
        return inf
    cell = cell.replace("−", "-")
    grouped = GROUPED.fullmatch(cell)
    if grouped and (grouped[2] or grouped[1] != "," or cell.count(",") > 1):
        cell = cell.replace(grouped[1], "")
    cell = cell.replace(",", ".")
    try:
        if cell.endswith("%"):
            return float(cell[:-1].rstrip() + "e-2")
        numerator, slash, denominator = cell.partition("/")
        return float(numerator) / float(denominator if slash else 1)
    except (ValueError, ZeroDivisionError):
        return inf


def is_number(cell: str) -> bool:
    return isfinite(number_in(cell))


def is_word(cell: str) -> bool:
    return not (isfinite(number := number_in(cell)) or isnan(number))


def check_decimal_marks(where: str, cells: Iterable[str], separator: str) -> None:
    """Refuse 1,234 or 1.234 unless the other cells show that the mark is a decimal one."""
    doubtful: dict[str, str] = {}
    decimal = set()
    has_hundreds = False
    for cell in cells:
        has_hundreds = has_hundreds or (len(cell) == 3 and cell.isdecimal())
        if match := re.fullmatch(r"(\d+)([.,])(\d+)([eE][-+]?\d+)?", cell):
            if GROUPED.fullmatch(cell):
                doubtful.setdefault(match[2], cell)
            else:
                decimal.add(match[2])
    usual = decimal or (set() if has_hundreds else {".", ","} if separator == ";" else {"."})
    for mark, cell in doubtful.items():
        if mark not in usual:
            whole = cell.replace(mark, "")
            raise InputError(
                f'{where}: "{cell}" could mean {whole} or {int(whole) / 1000}. Write the numbers '
                "without thousands separators, and all with the same decimal mark."
            )


def split_line(line: str, separator: str, more: Iterable[str] = ()) -> list[str]:
    """A line's cells, trimmed and unquoted. A quoted cell may run on into `more` lines."""
    if separator == SPACES:
        if '"' not in line and "'" not in line:
            return line.split()
        return [(a.replace('""', '"') or b or c).strip() for a, b, c in SPACED_CELL.findall(line)]
    if separator == WIDE_SPACES:
        return re.split(r"\s{2,}|\t", line.strip())
    if separator == "|":
        if MARKDOWN_RULE.fullmatch(line) and "--" in line:
            return []
        cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
        cells = [MARKDOWN_EMPHASIS.sub(r"\2", cell.strip()) for cell in cells]
        return [re.sub(r"\\([|_*])", r"\1", cell) for cell in cells]
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    lines = (part + " " for part in chain([line], more))
    cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def split_lines(source: Source, separator: str) -> Iterator[Cells]:
    """The cells of every line of `source` that has any."""
    lines = source.lines()
    for line in lines:
        if any(cells := next_cells(source.name, line, separator, lines)):
            yield line[0], cells


def next_cells(where: str, line: Line, separator: str, rest: Iterator[Line]) -> list[str]:
    try:
        return split_line(line[1], separator, (text for _, text in rest))
    except csv.Error:
        raise InputError(
            f"{where}, line {line[0]}: a quotation mark is never closed. Close or remove it."
        ) from None


def likely_separators(lines: list[str]) -> list[str]:
    """The separators that cut `lines` into rows of numbers, the likeliest first."""
    if sum(line.lstrip().startswith("|") for line in lines) > 1:
        return ["|"]
    scores = {separator: _score(lines, separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=scores.__getitem__)
    if not scores[best]:
        return [SPACES]
    if best in ",;|" and re.search(r"\D[,;|]|[,;|]\D", "\n".join(lines)):
        return [best]  # These are no decimal commas.
    others = (mark for mark in (SPACES, WIDE_SPACES) if mark != best)
    return [best, *(mark for mark in others if scores[mark] > scores[best] / 2)]


def _score(lines: list[str], separator: str) -> float:
    """Each line that is cut at all counts by its share of numbers, a leading name aside."""
    score = 0.0
    for line in lines:
        cells = [number_in(cell) for cell in split_line(line[:300], separator)]
        if len(cells) > 1 and (numbers := sum(map(isfinite, cells))):
            score += numbers / (numbers + cells[1:].count(inf))
    # Spaces also occur inside names and beside other separators, so they count for less.
    return score * 0.6 if separator in (SPACES, WIDE_SPACES) else score
