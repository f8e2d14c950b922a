"""Cells read as numbers or as text."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import inf, isfinite, isnan, nan

import numpy as np
from numpy.typing import NDArray

from phylostep.data.errors import InputError
from phylostep.data.readings import AmbiguousInput

NO_VALUE = {"", "-", "--", "---", "–", "—", "−", ".", "*", "?", "na", "n/a", "#n/a", "null", "none"}
GROUPED = r"[1-9]\d{0,2}([ ,.'’\u202f])\d{3}(?:\1\d{3})*(?!\1)([.,]\d+)?"
DOUBTFUL_NUMBER = r"[1-9]\d{0,2}([.,])\d{3}"
DOUBTFUL = rf"\n({DOUBTFUL_NUMBER})(?=\n)"


def number_in(cell: str) -> float:
    """A cell's number; NaN if it stands for no value, and infinity if it holds anything else."""
    if not cell or "_" in cell or ";" in cell:
        return inf if cell else nan
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        if cell.lower() in NO_VALUE:
            return nan
    if cell[0].isalpha():
        return inf
    cell = cell.replace("−", "-")
    grouped = re.fullmatch(GROUPED, cell)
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


def numbers_in(cells: Sequence[str]) -> NDArray[np.float64]:
    """`number_in` for each cell, several times quicker where all are plain numbers or empty."""
    text = "".join(cells)
    if "_" not in text:
        is_plain = "," not in text and all(cells)
        plain = cells if is_plain else [cell.replace(",", ".") or "nan" for cell in cells]
        with suppress(ValueError):
            return np.fromiter(plain, float, len(cells))
    return np.fromiter(map(number_in, cells), float, len(cells))


def is_number(cell: str) -> bool:
    return isfinite(number_in(cell))


def is_word(cell: str) -> bool:
    return not (isfinite(number := number_in(cell)) or isnan(number))


def check_decimal_marks(where: str, cells: Iterable[str], separator: str) -> None:
    """Ask about 1,234 or 1.234 unless the other cells show that the mark is a decimal one."""
    text = "\n".join(["", *cells, ""])
    doubtful: dict[str, str] = {}
    for cell, mark in re.findall(DOUBTFUL, text):
        doubtful.setdefault(mark, cell)
    if not doubtful:
        return
    decimal = set(re.findall(r"\n\d+([.,])\d+(?:[eE][-+]?\d+)?(?=\n)", re.sub(DOUBTFUL, "", text)))
    has_hundreds = re.search(r"\n\d{3}\n", text)
    if not decimal and not has_hundreds:
        decimal = {".", ","} if separator == ";" else {"."}
    for mark, cell in doubtful.items():
        if mark not in decimal:
            whole = cell.replace(mark, "")
            doubt = f'{where}: "{cell}" could mean {whole} or {int(whole) / 1000}.'
            raise AmbiguousInput(doubt, "thousands", "decimals")


def without_thousands_mark(cell: str) -> str:
    return re.sub(r"[.,]", "", cell) if re.fullmatch(DOUBTFUL_NUMBER, cell) else cell


def typed_number(text: str) -> float:
    """A number that is typed by itself, with no others to show what a comma in it means."""
    try:
        check_decimal_marks("The new distance", [text.strip()], ",")
    except AmbiguousInput as error:
        raise InputError(f"{error.doubt} Type it as one of those.") from None
    return number_in(text.strip())


def writable(text: str) -> str:
    """Half a character, such as a badly encoded file name gives, could not be shown or saved."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def cell_text(cell: object) -> str:
    text = "" if cell is None else writable(str(cell)).strip()
    return "" if text in ("nan", "<NA>") and not isinstance(cell, str) else text


def count_in(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\d{1,12}", text) else None


def cell_at(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def padded(cells: Sequence[str], width: int) -> list[str]:
    """Cut to that many cells, or made up to it with empty ones."""
    return [*cells[:width], *[""] * (width - len(cells))]


def non_empty(cells: Iterable[str]) -> list[str]:
    return list(filter(None, cells))


def as_one_text(cells: Iterable[str]) -> str:
    return " ".join(non_empty(cells))
