"""Lines of a table split into cells, at whichever separator it uses."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf, isfinite

from phylostep.data.errors import InputError
from phylostep.formats.cells import number_in
from phylostep.formats.limits import MOST_COLUMNS, check_limit
from phylostep.formats.sources import Line

Cells = tuple[int, list[str]]
"""A line's number and its cells."""

SPACES, WIDE_SPACES = " ", "  "
SEPARATORS = ("\t", ";", ",", "|", SPACES, WIDE_SPACES)
SPACED_CELL = r"""(?:"((?:[^"]|"")*)"|'([^']*)')(?!\S)|(\S+)"""
MARKDOWN_RULE = r"[\s|:]*-[-\s|:+]*"
MARKDOWN_EMPHASIS = r"^(\*\*|__|\*|`)(.+)\1$"


def split_line(line: str, separator: str, more: Iterable[str] = ()) -> list[str]:
    """A line's cells, trimmed and unquoted. A quoted cell may run on into `more` lines."""
    if separator == SPACES:
        if '"' not in line and "'" not in line:
            return line.split()
        quoted = re.findall(SPACED_CELL, line)
        return [(a.replace('""', '"') or b or c).strip() for a, b, c in quoted]
    if separator == WIDE_SPACES:
        return re.split(r"\s{2,}|\t", line.strip())
    if separator == "|":
        if "--" in line and re.fullmatch(MARKDOWN_RULE, line):
            return []
        cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
        cells = [re.sub(MARKDOWN_EMPHASIS, r"\2", cell.strip()) for cell in cells]
        return [re.sub(r"\\([|_*])", r"\1", cell) for cell in cells]
    if '"' not in line:
        cells = line.split(separator)
        has_space = " " in line or not line.isascii() or (separator != "\t" and "\t" in line)
        return [cell.strip() for cell in cells] if has_space else cells
    lines = (part + " " for part in chain([line], more))
    cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def words_of(text: str) -> Iterator[str]:
    """As `str.split` gives them, but a few thousand at a time."""
    pieces = re.finditer(r"(?s).{1,20000}\S*", text)
    return chain.from_iterable(piece[0].split() for piece in pieces)


def split_lines(where: str, lines: Iterator[Line], separator: str) -> Iterator[Cells]:
    """The cells of every line that has any."""
    for number, line in lines:
        if len(line) > MOST_COLUMNS:
            is_spaced = separator.startswith(SPACES)
            marks = len(line.split(maxsplit=MOST_COLUMNS)) if is_spaced else line.count(separator)
            check_limit(where, marks, MOST_COLUMNS, "columns")
        try:
            cells = split_line(line, separator, (text for _, text in lines))
        except csv.Error:
            raise InputError(
                f"{where}, line {number}: a quotation mark is never closed. Close or remove it."
            ) from None
        if any(cells):
            yield number, cells


def likely_separators(lines: list[str]) -> list[str]:
    """The separators that cut `lines` into rows of numbers, the likeliest first."""
    if sum(line.lstrip().startswith("|") for line in lines) > 1:
        return ["|"]
    starts = [line[:300] for line in lines]
    text = " ".join(starts)
    marks = [mark for mark in SEPARATORS if mark.strip(" ") and mark in text]
    if len(marks) == 1 and len(text.split()) == len(starts):  # There is nothing to compare.
        return marks if any(_score([line], marks[0]) for line in reversed(starts)) else [SPACES]
    scores = dict.fromkeys(SEPARATORS, 0.0)
    scores |= {mark: _score(starts, mark) for mark in (*marks, SPACES, WIDE_SPACES)}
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
        cells = split_line(line, separator)
        values = list(map(number_in, cells)) if len(cells) > 1 else []
        if numbers := sum(map(isfinite, values)):
            score += numbers / (numbers + values[1:].count(inf))
    # Spaces also occur inside names and beside other separators, so they count for less.
    return score * 0.6 if separator in (SPACES, WIDE_SPACES) else score
