"""PHYLIP matrices and alignments, with strict or relaxed names, in every layout."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from phylostep.data.errors import InputError
from phylostep.data.readings import first_that_reads
from phylostep.formats.cells import is_number
from phylostep.formats.limits import MOST_LINES, MOST_TAXA, check_limit, check_shape
from phylostep.formats.rows import NumberRows, spaced_row, with_name_joined
from phylostep.formats.separators import SPACES, split_line
from phylostep.formats.sequences import Sequences, check_announced
from phylostep.formats.sources import Source
from phylostep.formats.tables import RawMatrix, restore_empty_row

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


def no_name(line: str) -> tuple[str, str]:
    return "", line


MATRIX_NAME_STYLES = (name_of_words, strict_name, padded_name)


def phylip_table(source: Source, cut_name: NameStyle) -> RawMatrix:
    taxa = int(source.head[0].strip())
    check_shape(source.name, taxa)
    names: list[str] = []
    rows, notes = NumberRows(source.name), []
    for record in _records(source, taxa):
        if len(names) >= taxa and record.strip() == str(taxa):
            notes.append("The file holds several matrices; this is the first.")
            break
        name, rest = cut_name(record)
        names.append(name)
        rows.add(spaced_row(source.name, rest))
    if cut_name is no_name:
        restore_empty_row(rows)
    if len(rows) != taxa:
        raise InputError(
            f"{source.name}: the first line announces {taxa} taxa, but {len(rows)} rows follow. "
            "Correct that number, or check that the file is complete."
        )
    return RawMatrix(source.name, rows, None if cut_name is no_name else names, None, tuple(notes))


def _records(source: Source, taxa: int) -> Iterator[str]:
    """One line for each taxon, however many it was wrapped over."""
    is_wrapped = cache(lambda: any(islice(source.lines(), taxa + 1, None)))
    record: list[str] = []
    for _, line in islice(source.lines(), 1, None):
        start = line.split(maxsplit=1)[0]
        begins = not is_number(start) or (start.isdigit() and not line[0].isspace())
        if record and (begins or not is_wrapped() or line.strip() == str(taxa)):
            yield " ".join(record)
            record = []
        record.append(line)
        check_limit(source.name, len(record) - 1, MOST_TAXA, "lines in one row")
    if record:
        yield " ".join(record)


def phylip_sequences(source: Source) -> Sequences:
    header = source.head[0].split()
    taxa, sites = map(int, header[:2])
    check_shape(source.name, taxa, sites, taxa * sites)
    lines = [line for _, line in islice(source.lines(), 1, MOST_LINES + 2)]
    check_limit(source.name, len(lines), MOST_LINES, "lines")
    again = next((at for at, line in enumerate(lines) if line[:99].split() == header), None)
    notes = () if again is None else ("The file holds several alignments; this is the first.",)

    def read(layout: Callable[..., list[list[str]]], cut_name: NameStyle) -> Sequences:
        records = layout(lines[:again], taxa, sites, cut_name)
        rows = ["".join("".join(parts).split()) for _, *parts in records]
        found = Sequences(source.name, [name for name, *_ in records], rows, notes=notes)
        check_announced(found, taxa, sites)
        return found

    # Nothing says which layout a file has; the right one gives the announced lengths.
    is_indented = len(lines) > 1 and lines[1][0].isspace() and not lines[0][0].isspace()
    layouts = (_sequential, _interleaved) if is_indented else (_interleaved, _sequential)
    styles = (relaxed_name, strict_name, padded_name)
    return first_that_reads(partial(read, layout, style) for layout in layouts for style in styles)


def _interleaved(lines: list[str], taxa: int, sites: int, cut_name: NameStyle) -> list[list[str]]:
    records = [list(cut_name(line)) for line in lines[:taxa]]
    for number, line in enumerate(lines[taxa:]):
        record = records[number % taxa]
        record.append(line.removeprefix(record[0] + " "))
    return records


def _sequential(lines: list[str], taxa: int, sites: int, cut_name: NameStyle) -> list[list[str]]:
    records: list[list[str]] = []
    length = sites
    for line in lines:
        if length >= sites:
            name, line = cut_name(line)
            records.append([name])
            length = 0
        records[-1].append(line)
        length += sum(map(len, line.split()))
    return records
