"""Finding the headings and the samples' rows in a table of haplotypes, however it is laid out."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.markers import marker_named
from phylostep.formats.cells import padded
from phylostep.formats.limits import MOST_HAPLOTYPE_CELLS, MOST_MARKERS, check_limit
from phylostep.formats.separators import Cells
from phylostep.formats.sources import HEAD_LINES

FEWEST_BARE_NUMBERS = 3
FOOTERS = {"total", "sum", "average", "mean"}
SUMMARY_ROWS = {"min", "max", "mode"}


class SampleRows(NamedTuple):
    headings: list[str]
    rows: list[Cells]
    """One for each sample, as long as the headings."""
    summaries: Sequence[str] = ()
    """What the rows of totals and the like, which are left out, were called."""


def markers_named_in(cells: Sequence[str]) -> int:
    """How many different markers some cells name. A number or two may be data, so count as none."""
    named = {name for cell in set(cells) if (name := marker_named(cell, bare_numbers=True))}
    # Columns that are simply numbered reach 393 too.
    are_many = len(named) >= FEWEST_BARE_NUMBERS and not {"300", "301", "302"} <= set(cells)
    is_sure = are_many or (named and any(map(marker_named, cells)))
    return len(named) if is_sure else 0


def markers_in_view(lines: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The most markers named along one of these lines, and down one of their first columns."""
    columns = list(zip_longest(*(line[:8] for line in lines), fillvalue=""))
    down = (len({marker_named(cell) for cell in set(column)} - {None}) for column in columns)
    return max(map(markers_named_in, lines), default=0), max(down, default=0)


def sample_rows(where: str, lines: Sequence[Cells], is_spaced: bool = False) -> SampleRows:
    head = [cells for _, cells in lines[:HEAD_LINES]]
    across, down = markers_in_view(head)
    if not across and not down:
        raise InputError(
            f"{where} has no column headed by the name of a Y-STR marker. Add a first row that"
            " names the columns, such as: ID, DYS393, DYS390, DYS19."
        )
    if down > across:
        return _with_markers_in_a_column(where, lines)
    top = next(at for at, cells in enumerate(head) if markers_named_in(cells) == across)
    headings = head[top]
    _check_size(where, len(lines) - top - 1, len(headings))
    rows = [(line, cells) for line, cells in lines[top + 1 :] if cells != headings]
    if rows and all(any(cells[len(headings) :]) for _, cells in rows):
        headings = ["", *headings]  # R leaves out the heading of its row names.
    summaries = []
    if rows and rows[-1][1][0].lower().rstrip("s:") in FOOTERS:
        summaries.append(rows.pop()[1][0])
    # FamilyTreeDNA's project tables have three such rows above each group of men.
    if {cell.lower() for _, cells in rows for cell in cells[:3]} >= SUMMARY_ROWS:
        rows = [row for row in rows if not SUMMARY_ROWS & {cell.lower() for cell in row[1][:3]}]
        summaries += ["MIN", "MAX", "MODE"]
    fitted = [_fitted(where, row, len(headings), is_spaced) for row in rows]
    return SampleRows(headings, fitted, summaries)


def _check_size(where: str, rows: int, columns: int) -> None:
    check_limit(where, columns, MOST_MARKERS, "columns")
    check_limit(where, rows * columns, MOST_HAPLOTYPE_CELLS, "cells")


def _fitted(where: str, row: Cells, width: int, is_spaced: bool) -> Cells:
    line, cells = row
    if len(cells) == width:
        return row
    if any(cells[width:]) or is_spaced:
        remedy = (
            "With spaces between columns, write - for a blank and names without spaces."
            if is_spaced
            else "Look for a stray separator, and write two copies as 13-16."
        )
        raise InputError(
            f'{where}, line {line}: the row of "{cells[0]}" has {len(cells)} cells, but there are'
            f" {width} headings. {remedy}"
        )
    return line, padded(cells, width)


def _with_markers_in_a_column(where: str, lines: Sequence[Cells]) -> SampleRows:
    """A column for each sample, or a row for each sample and marker as GeneMapper exports."""
    top, column = next(
        (top, column)
        for top, (_, cells) in enumerate(lines)
        for column, cell in enumerate(cells[:8])
        if marker_named(cell)
    )
    if top == 0:
        raise InputError(f"{where} needs a first row that names the samples. Add one.")
    line, headings = lines[top - 1]
    check_limit(where, (len(lines) - top) * len(headings), MOST_HAPLOTYPE_CELLS, "cells")
    rows = [_fitted(where, row, len(headings), False)[1] for row in lines[top:]]
    alleles = [at for at, heading in enumerate(headings) if heading.lower().startswith("allele")]
    if not alleles:
        _check_size(where, len(headings), len(rows) + 1)
        first, *samples = zip(headings, *rows, strict=True)
        if column:
            first, samples = samples[column - 1], samples[column:]
        return SampleRows(["sample", *first[1:]], [(line, list(cells)) for cells in samples])
    lowered = [heading.lower() for heading in headings]
    name = lowered.index("sample name") if "sample name" in lowered else 0
    found: dict[str, dict[str, str]] = {}
    for (number, _), cells in zip(lines[top:], rows, strict=True):
        call = "-".join(cells[at] for at in alleles if cells[at])
        if found.setdefault(cells[name], {}).setdefault(cells[column], call) != call:
            raise InputError(
                f'{where}, line {number}: sample "{cells[name]}" has a second, different result'
                f" for {cells[column]}. Keep one of them."
            )
    markers = list(dict.fromkeys(cells[column] for cells in rows))
    _check_size(where, len(found), len(markers) + 1)
    return SampleRows(
        ["sample", *markers],
        [(line, [sample, *(each.get(m, "") for m in markers)]) for sample, each in found.items()],
    )
