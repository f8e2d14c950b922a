"""The one road from named sequences, out of any format, to a checked Alignment."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase, digits
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phylostep.data.alignment import KIND_NAMES, STATES, Alignment, Character, Kind, plain_symbols
from phylostep.data.errors import InputError
from phylostep.formats.limits import check_limit, check_shape
from phylostep.formats.names import check_names
from phylostep.formats.symbols import (
    MISSING,
    SEVERAL_STATES,
    likely_kind,
    morphology_states,
    symbol_of,
)

PLAIN_SITES = (MISSING + ascii_uppercase + digits).encode()
MOST_SYMBOLS = 6_000
FIRST_STAND_IN = 0xE000
DOT_NOTE = 'A dot was read as the same state as in "{}".'


class NotAligned(InputError):
    """An alignment was wanted, but the sequences differ in length, or plainly do not line up."""


@dataclass(frozen=True)
class Sequences:
    """Sequences as a reader found them, not yet checked."""

    where: str
    names: Sequence[str]
    rows: Sequence[str | Sequence[str]]
    """Text with one character or bracket for each site, or a list of the sites."""
    kind: Kind | None = None
    notes: tuple[str, ...] = ()
    characters: tuple[Character, ...] = ()


def count_sites(row: str | Sequence[str]) -> int:
    return len(_each_bracket(row, lambda _: "x") if isinstance(row, str) else row)


def _each_bracket(row: str, replacement: Callable[[re.Match[str]], str]) -> str:
    return re.sub(SEVERAL_STATES, replacement, row) if "(" in row or "{" in row else row


def translated(rows: list[str], meanings: Mapping[str, str]) -> list[str]:
    """With a file's own symbols, in either case, replaced by what they mean."""
    table = {ord(case[0]): new for old, new in meanings.items() for case in (old, old.swapcase())}
    is_needed = any(new != chr(old) for old, new in table.items())
    return [row.translate(table) for row in rows] if is_needed else rows


def check_announced(found: Sequences, taxa: int | None, sites: int | None) -> None:
    if taxa not in (None, len(found.rows)):
        check_names(found.where, found.names, "sequence")
        raise InputError(
            f"{found.where} announces {taxa} sequences, but has {len(found.rows)}. "
            "Correct that number, or check that the file is complete."
        )
    for name, row in zip(found.names, found.rows, strict=True):
        if sites not in (None, length := count_sites(row)):
            raise InputError(
                f'{found.where} announces {sites} sites, but "{name}" has {length}. Correct that '
                "number, or check that the sequences are complete and aligned."
            )


def checked_alignment(found: Sequences) -> Alignment:
    where, names = found.where, found.names
    lengths = list(map(len, found.rows))
    check_shape(where, len(names), max(lengths, default=0), sum(lengths))
    rows, texts = _one_character_a_site(found)
    if not any(rows):
        raise InputError(f"{where} has no sequences. Check that the data were saved or pasted.")
    check_names(where, names, "sequence")
    _check_aligned(where, names, rows)
    notes = found.notes
    if "." not in rows[0] and any("." in row for row in rows):
        rows = [_dots_filled(row, rows[0]) for row in rows]
        notes += (DOT_NOTE.format(names[0]),)

    texts = {character: texts.get(character, character) for character in _characters(where, rows)}
    kind = found.kind or likely_kind(where, _sampled_counts(rows, texts), len(rows[0]))
    states = tuple(STATES.get(kind) or morphology_states(texts.values()))
    check_limit(where, len(states), MOST_SYMBOLS, "different symbols")
    symbols = {symbol.text: symbol for symbol in plain_symbols(states)}
    places = {state: place for place, state in enumerate(states)}
    translation = {}
    for character, text in texts.items():
        if (symbol := symbol_of(text, kind, places)) is None:
            row = next(at for at, row in enumerate(rows) if character in row)
            raise InputError(
                f'{where}, sequence "{names[row]}", site {rows[row].index(character) + 1}: '
                f'"{text[:20]}" has no meaning in {KIND_NAMES[kind]} data. Correct it, or write '
                "? for a state that is not known."
            )
        symbols.setdefault(symbol.text, symbol)
        translation[ord(character)] = list(symbols).index(symbol.text)
    codes = _codes(rows, translation)
    return Alignment(
        tuple(names), kind, states, tuple(symbols.values()), codes, notes, found.characters
    )


def _dots_filled(row: str, first: str) -> str:
    own, top = _code_points(row), _code_points(first)
    return np.where(own == ord("."), top, own).tobytes().decode("utf-32-le", "surrogatepass")


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def _codes(rows: list[str], translation: dict[int, int]) -> NDArray[Any]:
    is_small = max(translation.values()) < 256
    codes = np.empty((len(rows), len(rows[0])), dtype=np.uint8 if is_small else np.uint16)
    if is_small and max(translation) < 128:
        table = bytes.maketrans(bytes(translation.keys()), bytes(translation.values()))
        for line, row in zip(codes, rows, strict=True):
            line.data[:] = row.encode().translate(table)
    else:
        for line, row in zip(codes, rows, strict=True):
            line[:] = _code_points(row.translate(translation))
    codes.flags.writeable = False
    return codes


def _one_character_a_site(found: Sequences) -> tuple[list[str], dict[str, str]]:
    """Upper-case rows in which a stand-in replaces each longer site, and what each stands for."""
    stand_ins: dict[str, str] = {}

    def character(site: str) -> str:
        if len(site) == 1 and site.isascii():
            return site
        check_limit(found.where, len(stand_ins) + 1, MOST_SYMBOLS, "different symbols")
        return stand_ins.setdefault(site, chr(FIRST_STAND_IN + len(stand_ins)))

    rows = []
    for row in found.rows:
        if isinstance(row, str):
            if row.isascii() and not row.encode().translate(None, PLAIN_SITES):
                rows.append(row)
                continue
            row = "".join(row.split()).replace("–", "-").replace("−", "-")
            row = _each_bracket(row, lambda site: character(site[0].upper()))
            rows.append(row.upper())
        else:
            rows.append("".join(character(site.upper() or "?") for site in row))
    return rows, {stand_in: site for site, stand_in in stand_ins.items()}


def _check_aligned(where: str, names: Sequence[str], rows: list[str]) -> None:
    lengths = [len(row) for row in rows]
    usual = Counter(lengths).most_common(1)[0][0]
    for name, length in zip(names, lengths, strict=True):
        if length != usual:
            raise NotAligned(
                f'{where}: the sequences are not aligned. "{names[lengths.index(usual)]}" has '
                f'{usual} sites but "{name}" has {length}. Align them first, with ps.align(…) '
                "or the command phylostep align, so that all have the same length."
            )


def _characters(where: str, rows: list[str]) -> list[str]:
    """The distinct characters; deleting the known ones first is far quicker than a set of all."""
    known: set[str] = set()
    plain = b""
    for row in rows:
        if new := row.encode().translate(None, plain).decode() if row.isascii() else row:
            known.update(new)
            check_limit(where, len(known), MOST_SYMBOLS, "different symbols")
            plain = "".join(filter(str.isascii, known)).encode()
    return sorted(known)


def _sampled_counts(rows: list[str], texts: dict[str, str]) -> Counter[str]:
    sample = "".join(row[:: 1 + len(row) * len(rows) // 100_000] for row in rows)
    found = np.bincount(_code_points(sample), minlength=max(map(ord, texts)) + 1)
    return Counter({text: int(found[ord(character)]) for character, text in texts.items()})
