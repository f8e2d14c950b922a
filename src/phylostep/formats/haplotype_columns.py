"""What the columns of a haplotype table hold: markers, the samples' names, and everything else."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.data.haplotypes import (
    NULL,
    UNTESTED,
    Haplotypes,
    Marker,
    are_plain,
    groups_of_copies,
    without_dys389i,
)
from phylostep.data.markers import DYS389_REST, SHORTEST_WHOLE_DYS389II, marker_named
from phylostep.data.matrix import MOST_TAXA
from phylostep.data.wording import counted, listed
from phylostep.formats.alleles import COMMA_BETWEEN_COPIES, UnreadableCell, read_call
from phylostep.formats.cells import is_number
from phylostep.formats.haplotype_copies import CallColumn, markers_of
from phylostep.formats.haplotype_layouts import SampleRows
from phylostep.formats.limits import MOST_CALLS_OF_A_MARKER, check_limit

# Headings of a column of names, without case or punctuation, the likeliest first.
NAME_HEADINGS = (
    r"(sample|kit|user|individual|haplotype)?(id|code)|(sample|kit)(name|number|no|nr)?",
    r"(sur|last|family|full)?name|individual|person|taxon|label",
    r"(row)?(number|no|nr)|index|unnamed0|",
)
FAR_FROM_USUAL = 8


class HaplotypeColumn(NamedTuple):
    heading: str
    cells: Sequence[str]
    copy: str = ""
    """The letter of the marker's copy that it holds."""


def haplotypes_of(where: str, table: SampleRows) -> Haplotypes:
    families: dict[str, list[HaplotypeColumn]] = {}
    others = []
    columns = zip(*(cells for _, cells in table.rows), strict=True)
    for heading, cells in zip(table.headings, columns, strict=False):
        column = HaplotypeColumn(heading, cells)
        if name := marker_named(heading, bare_numbers=True):
            families.setdefault(name.family, []).append(column._replace(copy=name.copy))
        elif any(column.cells):
            others.append(column)
    named = _name_column(others)
    names = named.cells if named else [""] * len(table.rows)

    def calls_in(column: HaplotypeColumn, cells: Sequence[str]) -> CallColumn:
        known, has_commas = {}, any(map(COMMA_BETWEEN_COPIES.search, cells))
        for cell in dict.fromkeys(cells):
            try:
                known[cell] = read_call(cell, has_commas)
            except UnreadableCell as problem:
                row = column.cells.index(cell)
                sample = f'sample "{names[row]}"' if names[row] else f"line {table.rows[row][0]}"
                raise InputError(
                    f'{where}, {sample}, marker {column.heading}: "{cell[:40]}" {problem}'
                ) from None
        check_limit(where, len(known), MOST_CALLS_OF_A_MARKER, f"values of {column.heading}")
        return CallColumn(column.heading, column.copy, [known[cell] for cell in cells])

    # A family's columns have few different rows, so the work is done once for each of those.
    results: list[Marker] = []
    has_results = np.zeros(len(table.rows), dtype=bool)
    for family, group in families.items():
        distinct_cells, codes = _factorised(group)
        calls = [*map(calls_in, group, distinct_cells)]
        for marker in markers_of(where, family, calls, np.bincount(codes).tolist()):
            results.append(replace(marker, codes=marker.codes[codes]))
            has_results |= results[-1].tested
    kept = np.flatnonzero(has_results).tolist()
    if not kept:
        raise InputError(f"{where} has headings but no results. Add a row for each sample.")
    check_limit(where, len(kept), MOST_TAXA, "samples")
    labels, repeated = distinct([names[row] or f"S{count}" for count, row in enumerate(kept, 1)])
    markers = [marker.among(kept) for marker in results if any(marker.calls)]
    markers = _with_one_dys389ii(where, markers, labels)
    others = [column for column in others if column is not named]
    headings = distinct([column.heading or "column" for column in others])[0]
    details = {
        heading: tuple(column.cells[row] for row in kept)
        for heading, column in zip(headings, others, strict=True)
    }
    remarks = {
        "Left out, having no marker values": [
            (names[row] or next(filter(None, cells), f"line {line}"))[:40]
            for row, (line, cells) in enumerate(table.rows)
            if not has_results[row]
        ],
        "Left out, being rows that sum up others": table.summaries,
        "Left out, being blank for every sample": [m.name for m in results if not any(m.calls)],
        "Names that occur more than once were numbered": repeated,
        "Kept beside the samples but not compared, since they name no marker": [
            heading for heading, cells in details.items() if all(map(is_number, {*cells} - {""}))
        ],
        "Where a copy is null, blank or extra, copies are paired for the fewest steps": [
            f"{marker} in {labels[sample]}" for marker, sample in _unusual_copies(markers)
        ],
        "Far from the marker's usual value, and so worth checking": _outliers(markers, labels),
    }
    notes = [f"{remark}: {listed(found)}." for remark, found in remarks.items() if found]
    if named is None:
        notes.insert(0, f"No column names the {counted(len(kept), 'sample')}: S1 is the first row.")
    return Haplotypes(tuple(labels), tuple(markers), details, tuple(notes))


def _factorised(columns: list[HaplotypeColumn]) -> tuple[list[Sequence[str]], Indices]:
    """The columns with only their different rows, and which of those each sample has."""
    rows: Sequence[Any] = columns[0].cells
    if len(columns) > 1:
        rows = list(zip(*(column.cells for column in columns), strict=True))
    places = {row: place for place, row in enumerate(dict.fromkeys(rows))}
    codes = np.fromiter(map(places.__getitem__, rows), dtype=np.intp, count=len(rows))
    return list(zip(*places, strict=True)) if len(columns) > 1 else [list(places)], codes


def _name_column(columns: list[HaplotypeColumn]) -> HaplotypeColumn | None:
    for pattern in NAME_HEADINGS:
        for column in columns:
            if re.fullmatch(pattern, re.sub(r"[\W_]", "", column.heading.lower())):
                return column
    for column in columns[:1]:
        cells = [cell for cell in column.cells if cell]
        if len(set(cells)) > 0.9 * len(cells) and not all(map(is_number, cells)):
            return column
    return None


def distinct(names: list[str]) -> tuple[list[str], list[str]]:
    """Smith, Smith (2), Smith (3); and the names that needed this."""
    taken, seen = set(names), Counter[str]()
    result = []
    for name in names:
        seen[name] += 1
        label = name
        while seen[name] > 1 and (label := f"{name} ({seen[name]})") in taken:
            seen[name] += 1
        taken.add(label)
        result.append(label)
    return result, [name for name, count in seen.items() if count > 1]


def _with_one_dys389ii(where: str, markers: list[Marker], labels: list[str]) -> list[Marker]:
    """DYS389II may come whole, or less DYS389I, or each way for some of the samples."""
    by_name = {marker.name: marker for marker in markers}
    first = by_name.get("DYS389I")
    seconds = [by_name[name] for name in (DYS389_REST, "DYS389II") if name in by_name]
    if len(seconds) < (2 if first else 1):
        return markers
    chosen = []
    for sample, label in enumerate(labels):
        calls = [marker[sample] for marker in seconds]
        found = [*filter(None, (without_dys389i(c, first[sample]) if first else c for c in calls))]
        if first and len(set(found)) > 1:
            raise InputError(
                f'{where}, sample "{label}": DYS389b (or II−I) is not DYS389II less DYS389I.'
                " Correct one of the three."
            )
        chosen.append(found[0] if found else ())
    lengths = {call[0].repeats for call in chosen if call and call[0] != NULL}
    if not first and lengths and min(lengths) < SHORTEST_WHOLE_DYS389II <= max(lengths):
        raise InputError(
            f"{where} gives DYS389II whole (about 29) for some samples, and less DYS389I (about"
            " 16) for others. Add a column for DYS389I, or give it one way only."
        )
    if len(seconds) > 1:
        by_name[DYS389_REST] = Marker.of(DYS389_REST, DYS389_REST, chosen)
    return list(by_name.values())


def _unusual_copies(markers: list[Marker]) -> list[tuple[str, int]]:
    """Each marker and sample whose copies cannot simply be compared in sorted order."""
    found = []
    for group in groups_of_copies(markers):
        if markers[group[0]].is_paired:
            rows = enumerate(zip(*(markers[at].each_call() for at in group), strict=True))
            name = markers[group[0]].name[:-1]
            found += [(name, sample) for sample, copies in rows if not are_plain(copies)]
    for marker in markers:
        if any(UNTESTED in call for call in marker.calls):
            calls = enumerate(marker.each_call())
            found += [(marker.name, sample) for sample, call in calls if UNTESTED in call]
    return found


def _outliers(markers: list[Marker], labels: list[str]) -> list[str]:
    """Values that look like a slip between columns; one of them can stretch the whole map."""
    found = []
    for marker in markers:
        by_call = [call[0].repeats if call and call[0] != NULL else 0 for call in marker.calls]
        tested = list(filter(None, by_call)) or [0]
        if max(tested) - min(tested) >= FAR_FROM_USUAL and marker.name != "DYS389II":
            repeats = np.array(by_call)[marker.codes]
            far = (repeats > 0) & (abs(repeats - np.median(repeats[repeats > 0])) >= FAR_FROM_USUAL)
            found += [f"{marker.name} = {repeats[at]} in {labels[at]}" for at in far.nonzero()[0]]
    return found
