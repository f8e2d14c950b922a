"""The one road from named sequences, out of any format, to a checked Alignment."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median_low

import numpy as np

from phylostep.data.alignment import Alignment, Kind, Symbol, plain_symbols
from phylostep.data.errors import InputError
from phylostep.formats.limits import MOST_ALIGNMENT_CELLS, MOST_SITES, MOST_TAXA, check_limit
from phylostep.formats.names import check_names

STATES = {"dna": "ACGT", "rna": "ACGU", "protein": "ACDEFGHIKLMNPQRSTVWY"}
KIND_NAMES = {"dna": "DNA", "rna": "RNA", "protein": "protein", "morphology": "morphology"}
NUCLEOTIDE_CODES = {
    **{"R": "AG", "Y": "CT", "S": "CG", "W": "AT", "K": "GT", "M": "AC"},
    **{"B": "CGT", "D": "AGT", "H": "ACT", "V": "ACG", "N": "ACGT", "X": "ACGT"},
}
PROTEIN_CODES = {"B": "DN", "Z": "EQ", "J": "IL", **dict.fromkeys("XUO*", STATES["protein"])}
MISSING = "-?.~"
SEVERAL_STATES = re.compile(r"[({][^(){}]*[)}]")
MOST_SYMBOLS = 6_000
FIRST_STAND_IN = 0xE000


@dataclass(frozen=True)
class Sequences:
    """Sequences as a reader found them, not yet checked."""

    where: str
    names: Sequence[str]
    rows: Sequence[str | Sequence[str]]
    """Text with one character or bracket for each site, or a list of the sites."""
    kind: Kind | None = None
    notes: tuple[str, ...] = ()


def count_sites(row: str | Sequence[str]) -> int:
    return len(SEVERAL_STATES.sub("x", row) if isinstance(row, str) else row)


def joined_blocks(pairs: Iterable[tuple[str, str]]) -> tuple[list[str], list[str]]:
    """Names and whole sequences from interleaved pieces."""
    pieces: dict[str, list[str]] = {}
    for name, piece in pairs:
        pieces.setdefault(name, []).append(piece)
    # A name that comes twice in every block is two taxa, and is kept twice to be reported.
    blocks = median_low([len(parts) for parts in pieces.values()] or [1])
    names, rows = [], []
    for name, parts in pieces.items():
        copies = 2 if len(parts) == 2 * blocks else 1
        names += [name] * copies
        rows += ["".join(parts[copy::copies]) for copy in range(copies)]
    return names, rows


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
    if not any(map(len, found.rows)):
        raise InputError(f"{where} has no sequences. Check that the data were saved or pasted.")
    check_limit(where, len(names), MOST_TAXA, "taxa")
    check_limit(where, max(map(len, found.rows)), MOST_SITES, "sites")
    check_limit(where, sum(map(len, found.rows)), MOST_ALIGNMENT_CELLS, "taxa × sites")
    check_names(where, names, "sequence")
    rows, texts = _one_character_a_site(found)
    _check_aligned(where, names, rows)
    notes = found.notes
    if "." not in rows[0] and any("." in row for row in rows):
        rows = [with_matches_filled(row, rows[0], ".") for row in rows]
        notes += (f'A dot was read as the same state as in "{names[0]}".',)

    texts = {character: texts.get(character, character) for character in _characters(rows)}
    kind = found.kind or _likely_kind(rows, texts)
    states = tuple(STATES.get(kind) or _morphology_states(texts.values()))
    symbols = {symbol.text: symbol for symbol in plain_symbols(states)}
    translation = {}
    for character, text in texts.items():
        if (symbol := _symbol(text, kind, states)) is None:
            row = next(at for at, row in enumerate(rows) if character in row)
            raise InputError(
                f'{where}, sequence "{names[row]}", site {rows[row].index(character) + 1}: '
                f'"{text[:20]}" has no meaning in {KIND_NAMES[kind]} data. Correct it, or write '
                "? for a state that is not known."
            )
        symbols.setdefault(symbol.text, symbol)
        translation[ord(character)] = list(symbols).index(symbol.text)
    encoding, number = ("latin-1", "u1") if len(symbols) <= 256 else ("utf-16-le", "<u2")
    data = b"".join(row.translate(translation).encode(encoding) for row in rows)
    codes = np.frombuffer(data, dtype=number).reshape(len(rows), -1)
    return Alignment(tuple(names), kind, states, tuple(symbols.values()), codes, notes)


def with_matches_filled(row: str, first: str, match: str) -> str:
    return "".join(top if own == match else own for own, top in zip(row, first, strict=True))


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
            row = "".join(row.split()).replace("–", "-").replace("−", "-")
            row = SEVERAL_STATES.sub(lambda site: character(site[0].upper()), row)
            rows.append(row.upper())
        else:
            rows.append("".join(character(site.upper() or "?") for site in row))
    return rows, {stand_in: site for site, stand_in in stand_ins.items()}


def _check_aligned(where: str, names: Sequence[str], rows: list[str]) -> None:
    lengths = [len(row) for row in rows]
    usual = Counter(lengths).most_common(1)[0][0]
    for name, length in zip(names, lengths, strict=True):
        if length != usual:
            raise InputError(
                f'{where}: the sequences are not aligned. "{names[lengths.index(usual)]}" has '
                f'{usual} sites but "{name}" has {length}. Align them first, with a program such '
                "as MAFFT, MUSCLE or Clustal Omega, so that all have the same length."
            )


def _characters(rows: list[str]) -> list[str]:
    """The distinct characters; deleting the known ones first is far quicker than a set of all."""
    known: dict[int, None] = {}
    for row in rows:
        known |= dict.fromkeys(map(ord, row.translate(known)))
    return [chr(code) for code in sorted(known)]


def _likely_kind(rows: list[str], texts: dict[str, str]) -> Kind:
    sample = "".join(row[:: 1 + len(row) * len(rows) // 100_000] for row in rows)
    counts = Counter({texts[character]: count for character, count in Counter(sample).items()})
    plain = sum(count for text, count in counts.items() if text.isalnum())
    letters = sum(count for text, count in counts.items() if text.isalpha() and len(text) == 1)
    if 2 * letters < plain:
        return "morphology"
    bases = sum(counts[base] for base in "ACGTUN")
    could_be = {text for text in texts.values() if text.isalpha()} <= {*"ACGTU", *NUCLEOTIDE_CODES}
    if bases < (0.5 if could_be else 0.9) * letters:
        return "protein"
    return "rna" if counts["U"] > counts["T"] else "dna"


def _members(text: str) -> list[str]:
    return re.findall(r"[^\s,/(){}]", text) if SEVERAL_STATES.fullmatch(text) else [text]


def _morphology_states(texts: Iterable[str]) -> list[str]:
    states = {member for text in texts for member in _members(text) if re.match(r"\w", member)}
    return sorted(states, key=lambda state: (len(state), state)) or ["0"]


def _symbol(text: str, kind: Kind, states: tuple[str, ...]) -> Symbol | None:
    codes = {"protein": PROTEIN_CODES, "morphology": {}}.get(kind, NUCLEOTIDE_CODES)
    swap = {"dna": {"U": "T"}, "rna": {"T": "U"}}.get(kind, {})
    meant: set[str] = set()
    for member in _members(text):
        meant.update(states if member in MISSING else codes.get(member, [member]))
    meant = {swap.get(state, state) for state in meant}
    if not meant or not meant <= set(states):
        return None
    if len(_members(text)) < len(text) and text not in states:
        inside = "".join(state for state in states if state in meant)
        text = inside if len(meant) == 1 else text[0] + inside + text[-1]
    text = "-" if text in ".~" else swap.get(text, text)
    return Symbol(text, frozenset(map(states.index, meant)))
