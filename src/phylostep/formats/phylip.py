"""PHYLIP distance matrices: square or triangular, with strict or relaxed names, wrapped or not."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from phylostep.data.errors import InputError
from phylostep.formats.cells import SPACES, is_number, split_line
from phylostep.formats.limits import MOST_TAXA, check_limit
from phylostep.formats.rows import Row, spaced_row, with_name_joined
from phylostep.formats.sources import Source
from phylostep.formats.validation import Table

NameStyle = Callable[[str], tuple[str, str]]
"""Cuts a line into a name and the rest."""

STRICT_WIDTH = 10


def relaxed_name(line: str) -> tuple[str, str]:
    name, *rest = line.split(maxsplit=1)
    return name, "".join(rest)


def strict_name(line: str) -> tuple[str, str]:
    return line[:STRICT_WIDTH].strip(), line[STRICT_WIDTH:]


def padded_name(line: str) -> tuple[str, str]:
    """A name of any length that may hold single spaces."""
    name, _, rest = line.strip().replace("\t", "  ").partition("  ")
    return name, rest


def name_of_words(line: str) -> tuple[str, str]:
    *start, rest = [*line.split(maxsplit=STRICT_WIDTH), ""][: STRICT_WIDTH + 1]
    cells = split_line(" ".join(start), SPACES)
    name, *numbers = with_name_joined([*cells, "0"])[:-1]
    return name, " ".join([*numbers, rest])


NAME_STYLES = (name_of_words, strict_name, padded_name)


def phylip_table(source: Source, cut_name: NameStyle) -> Table:
    taxa = int(source.head[0])
    check_limit(source.name, taxa, MOST_TAXA, "taxa")
    names, notes = [], []
    rows: list[Row] = []
    for record in _records(source, taxa):
        if len(rows) >= taxa and record.strip() == str(taxa):
            notes.append("The file holds several matrices; this is the first.")
            break
        check_limit(source.name, len(rows) + 1, MOST_TAXA, "taxa")
        name, rest = cut_name(record)
        names.append(name)
        rows.append(spaced_row(rest))
    if len(rows) != taxa:
        raise InputError(
            f"{source.name}: the first line announces {taxa} taxa, but {len(rows)} rows follow. "
            "Correct that number, or check that the file is complete."
        )
    return Table(source.name, rows, names, None, tuple(notes))


def _records(source: Source, taxa: int) -> Iterator[str]:
    """One line for each taxon, however many it was wrapped over."""
    is_wrapped = next(islice(source.lines(), taxa + 1, None), None) is not None
    record: list[str] = []
    for _, line in islice(source.lines(), 1, None):
        start = line.split(maxsplit=1)[0]
        begins = not is_number(start) or (start.isdigit() and not line[0].isspace())
        if record and (begins or not is_wrapped or line.strip() == str(taxa)):
            yield " ".join(record)
            record = []
        record.append(line)
    if record:
        yield " ".join(record)
