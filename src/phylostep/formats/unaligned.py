"""Reading sequences that are to be aligned, from everything that an alignment is read from."""

import re
from dataclasses import replace

import numpy as np

from phylostep.data.alignment import Alignment, Kind
from phylostep.data.errors import InputError
from phylostep.data.readings import ReadAs
from phylostep.data.unaligned import Unaligned
from phylostep.data.wording import counted
from phylostep.formats.alignments import found_sequences, settled
from phylostep.formats.limits import check_shape
from phylostep.formats.names import GivenLabels
from phylostep.formats.sequences import Sequences, checked_alignment, count_sites
from phylostep.formats.sources import Source, as_source
from phylostep.formats.symbols import MISSING, NUCLEOTIDE_CODES
from phylostep.formats.workbooks import SheetChoice

BARE_LINE = r"\s*[-A-Za-z*]+\s*"
CODE_OF_BASES = {bases: code for code, bases in NUCLEOTIDE_CODES.items() if code != "X"}


def read_sequences(
    source: object,
    labels: GivenLabels = None,
    *,
    kind: Kind | None = None,
    sheet: SheetChoice = None,
    read_as: ReadAs = None,
    name: str | None = None,
) -> Unaligned:
    """Read DNA, RNA or proteins of any lengths, to be aligned. Gaps are removed, with a note.

    It takes what `read_alignment` takes, such as a FASTA or GenBank file, a dict or a list.

    >>> read_sequences({"ant": "acgt", "bee": "AC-GRAA"}).sequences
    {'ant': 'ACGT', 'bee': 'ACGRAA'}
    """
    kind, answers = settled(kind, read_as)
    is_as_wanted = labels is None and sheet is None
    if isinstance(source, Unaligned) and is_as_wanted and kind in (None, source.kind):
        return source
    source = as_source(source, name) or source
    found = found_sequences(bare_lines(source) or source, labels, kind, sheet, answers, name)
    padded, padding = _padded(found)
    return _without_gaps(found.where, checked_alignment(padded), padding)


def bare_lines(source: object) -> list[str]:
    """Sequences that were pasted one to a line, without names."""
    if not isinstance(source, Source) or source.is_workbook or source.format != "table":
        return []
    if not all(re.fullmatch(BARE_LINE, line) for line in source.head):
        return []
    return [line.strip() for line in source.text().splitlines() if line.strip()]


def _padded(found: Sequences) -> tuple[Sequences, int]:
    """Made equally long, to be checked as an alignment is; and how many gaps that took."""
    rows = ["".join(row.split()) if isinstance(row, str) else row for row in found.rows]
    lengths = list(map(count_sites, rows))
    longest = max(lengths, default=0)
    check_shape(found.where, len(rows), longest, longest * len(rows))
    if len(set(lengths)) <= 1:
        return found, 0
    # Only in an alignment can a dot stand for the letter above it.
    padded = [
        row.replace(".", "-") + "-" * lacking if isinstance(row, str) else [*row, *"-" * lacking]
        for row, lacking in zip(rows, (longest - each for each in lengths), strict=True)
    ]
    return replace(found, rows=padded), longest * len(rows) - sum(lengths)


def _without_gaps(where: str, alignment: Alignment, padding: int) -> Unaligned:
    if alignment.kind == "morphology":
        raise InputError(
            f"{where} holds characters, not sequences. Only DNA, RNA and proteins can be aligned."
        )
    written = np.array([_letter(alignment, code) for code in range(len(alignment.symbols))], "S1")
    letters = tuple(written[row].tobytes().decode().replace("-", "") for row in alignment.codes)
    for label, row in zip(alignment.labels, letters, strict=True):
        if not row:
            raise InputError(f'{where}: "{label}" has no letters. Complete it, or take it out.')
    notes = alignment.notes
    if gaps := alignment.codes.size - padding - sum(map(len, letters)):
        what = counted(gaps, "gap or ?", "gaps and ?s")
        what = what if any(each.text == "?" for each in alignment.symbols) else counted(gaps, "gap")
        notes += (f"The sequences came with {what}, which we removed to align them afresh.",)
    return Unaligned(alignment.labels, alignment.kind, letters, notes)


def _letter(alignment: Alignment, code: int) -> str:
    """A symbol as one letter, such as R for NEXUS's {AG}."""
    symbol = alignment.symbols[code]
    if len(symbol.text) == 1:
        return "-" if symbol.text in MISSING else symbol.text
    if alignment.kind == "protein":
        return "X"
    return CODE_OF_BASES["".join("ACGT"[state] for state in sorted(symbol.states))]
