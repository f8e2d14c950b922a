"""Lines of text as rows of numbers, with a quick way through the long ones."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Sequence
from math import isfinite

import numpy as np
from numpy.typing import NDArray

from phylostep.formats.cells import is_word, number_in
from phylostep.formats.limits import MARGIN, MOST_TAXA, check_limit
from phylostep.formats.rows import FEW_CELLS, FIRST_ROWS, Row, row_of
from phylostep.formats.separators import SPACES, next_cells
from phylostep.formats.sources import Source

LONG_LINE = 400
LONGEST_PLAIN_LINE = 100 * MOST_TAXA


def plain_numbers(
    text: str, separator: str, before: Sequence[float] = ()
) -> NDArray[np.float64] | None:
    """The quick way through a long run of cells that are all numbers; None for any other text.

    orjson rounds correctly, as pandas does not, and is far faster than NumPy on 17 digits.
    """
    text = text.rstrip(separator + " ")
    is_short = len(text) < LONG_LINE and text.count(separator) < FEW_CELLS
    if is_short or len(text) > LONGEST_PLAIN_LINE or "t" in text or "f" in text:  # true, false
        return None
    import orjson

    if separator != ",":
        text = text.replace(",", ".")
        text = _commas_between(text) if separator == SPACES else text.replace(separator, ",")
    try:
        numbers = orjson.loads(f"[{text}]")
        if not numbers or (len(text) < LONG_LINE and len(numbers) <= FEW_CELLS):
            return None
        # It is slow to turn whole numbers into floats one by one.
        code = "d" if "." in text or "e" in text or "E" in text else "q"
        packed = struct.Struct(f"{len(numbers)}{code}").pack(*numbers)
        return np.concatenate([before, np.frombuffer(packed, dtype=code)], dtype=float)
    except (ValueError, struct.error):
        return None


def _commas_between(words: str) -> str:
    """A comma for the first space after each word, several times quicker than split and join."""
    if len(words) < 3 * LONG_LINE:
        return ",".join(words.split())
    codes = np.frombuffer(bytearray(words.replace("\t", " ").rstrip(), "utf-8"), dtype=np.uint8)
    is_space = codes == ord(" ")
    codes[1:] += (is_space[1:] > is_space[:-1]) * np.uint8(ord(",") - ord(" "))
    return codes.tobytes().decode()


def spaced_row(where: str, text: str, line: int = 0) -> Row:
    """Distances with spaces between them and no name."""
    if (values := plain_numbers(text, SPACES)) is not None:
        return Row(values, {}, line, 0)
    cells = text.split(maxsplit=MOST_TAXA + MARGIN)
    check_limit(where, len(cells) - MARGIN, MOST_TAXA, "columns")
    return row_of(cells, line)


def with_name_joined(cells: list[str]) -> list[str]:
    """Cells that were split at spaces, with the words before the numbers as one name."""
    end = next((at for at in range(1, len(cells)) if not is_word(cells[at])), 1)
    return [" ".join(cells[:end]), *cells[end:]]


def text_rows(source: Source, separator: str) -> Iterator[Row]:
    mark = r"\s" if separator == SPACES else re.escape(separator)
    name_and_gap = re.compile(rf' {{0,{MARGIN}}}(?:"([^"]*)"|([^"\'{mark}]*))({mark}+)')
    lines = source.lines()
    for count, (line, text) in enumerate(lines):
        first = count < FIRST_ROWS
        may_be_plain = not first and len(separator) == 1 and len(text) <= LONGEST_PLAIN_LINE
        if may_be_plain and (match := name_and_gap.match(text)):
            name = (match[1] or match[2] or "").strip()
            before = [number_in(name)] + [np.nan] * (len(match[3]) - 1) * (separator != SPACES)
            if (values := plain_numbers(text[match.end() :], separator, before)) is not None:
                numbers_from = None if isfinite(before[0]) else len(before)
                yield Row(values, {0: name} if name else {}, line, numbers_from)
                continue
        cells = next_cells(source.name, (line, text), separator, lines)
        check_limit(source.name, len(cells) - cells.count("") - MARGIN, MOST_TAXA, "columns")
        yield row_of(with_name_joined(cells) if separator == SPACES else cells, line, whole=first)
