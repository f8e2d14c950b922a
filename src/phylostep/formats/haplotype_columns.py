"""What the columns of a haplotype table hold: markers, the samples' names, and everything else."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.data.haplotypes import NULL, Call, Haplotypes, Marker
from phylostep.data.markers import COUNTED_ONCE, USUAL_COPIES, marker_named
from phylostep.data.matrix import MOST_TAXA
from phylostep.formats.alleles import UnreadableCell, read_call
from phylostep.formats.cells import is_number
from phylostep.formats.haplotype_layouts import Sheet
from phylostep.formats.limits import MOST_CALLS_OF_A_MARKER, check_limit
from phylostep.stepping.wording import counted, listed

# Headings of a column of names, without case or punctuation, the likeliest first.
NAME_HEADINGS = (
    r"(sample|kit|user|individual|haplotype)?(id|code)|(sample|kit)(name|number|no|nr)?",
    r"(sur|last|family|full)?name|individual|person|taxon|label",
    r"(row)?(number|no|nr)|index|unnamed0|",
)
FAR_FROM_USUAL = 8


class Column(NamedTuple):
    heading: str
    cells: Sequence[str]


def haplotypes_of(where: str, sheet: Sheet) -> Haplotypes:
    families: dict[str, list[Column]] = {}
    others = []
    columns = zip(*(cells for _, cells in sheet.rows), strict=True)
    for heading, cells in zip(sheet.headings, columns, strict=False):
        column = Column(heading, cells)
        if name := marker_named(heading, bare_numbers=True):
            families.setdefault(name.family, []).append(column)
        elif any(column.cells):
            others.append(column)
    named = _name_column(others)
    names = named.cells if named else [""] * len(sheet.rows)

    def calls_in(column: Column, cells: Sequence[str]) -> list[Call]:
        known = {}
        for cell in dict.fromkeys(cells):
            try:
                known[cell] = read_call(cell)
            except UnreadableCell as problem:
                row = column.cells.index(cell)
                sample = f'sample "{names[row]}"' if names[row] else f"line {sheet.rows[row][0]}"
                raise InputError(
                    f'{where}, {sample}, marker {column.heading}: "{cell[:40]}" {problem}'
                ) from None
        check_limit(where, len(known), MOST_CALLS_OF_A_MARKER, f"values of {column.heading}")
        return [known[cell] for cell in cells]

    # A family's columns have few different rows, so the work is done once for each of those.
    results: list[tuple[str, str, list[Call], Indices]] = []
    has_results = np.zeros(len(sheet.rows), dtype=bool)
    for family, group in families.items():
        distinct_cells, codes = _factorised(group)
        calls = _without_repeats(where, family, group, [*map(calls_in, group, distinct_cells)])
        for (own_name, own_family), each in _copies(family, calls, np.bincount(codes)).items():
            results.append((own_name, own_family, each, codes))
            has_results |= np.array(list(map(bool, each)))[codes]
    kept = np.flatnonzero(has_results).tolist()
    if not kept:
        raise InputError(f"{where} has headings but no results. Add a row for each sample.")
    check_limit(where, len(kept), MOST_TAXA, "samples")
    labels, repeated = distinct([names[row] or f"S{count}" for count, row in enumerate(kept, 1)])
    markers = [
        _marker(name, family, each, codes[has_results])
        for name, family, each, codes in results
        if any(each)
    ]
    others = [column for column in others if column is not named]
    headings = distinct([column.heading or "column" for column in others])[0]
    details = {
        heading: tuple(column.cells[row] for row in kept)
        for heading, column in zip(headings, others, strict=True)
    }
    without_results = [sheet.rows[row] for row in sorted({*range(len(names))} - {*kept})]
    remarks = {
        "Left out, having no marker values": [
            next(filter(None, cells), f"line {line}")[:40] for line, cells in without_results
        ],
        "Left out, being blank for every sample": [n for n, _, c, _ in results if not any(c)],
        "Names that occur more than once were numbered": repeated,
        "Kept beside the samples but not compared, since they name no marker": [
            heading for heading, cells in details.items() if all(map(is_number, {*cells} - {""}))
        ],
        "Far from the marker's usual value, and so worth checking": _outliers(markers, labels),
    }
    notes = [f"{remark}: {listed(found)}." for remark, found in remarks.items() if found]
    if named is None:
        notes.insert(0, f"No column names the {counted(len(kept), 'sample')}: S1 is the first row.")
    return Haplotypes(tuple(labels), tuple(markers), details, tuple(notes))


def _factorised(columns: list[Column]) -> tuple[list[Sequence[str]], Indices]:
    """The columns with only their different rows, and which of those each sample has."""
    rows: Sequence[Any] = columns[0].cells
    if len(columns) > 1:
        rows = list(zip(*(column.cells for column in columns), strict=True))
    places = {row: place for place, row in enumerate(dict.fromkeys(rows))}
    codes = np.fromiter(map(places.__getitem__, rows), dtype=np.intp, count=len(rows))
    return list(zip(*places, strict=True)) if len(columns) > 1 else [list(places)], codes


def _marker(name: str, family: str, calls: list[Call], codes: Indices) -> Marker:
    """`codes` has each sample's place in `calls`, which may hold repeats and unused calls."""
    used = list(dict.fromkeys(codes.tolist()))
    marker = Marker.of(name, family, [calls[code] for code in used])
    new_codes = np.zeros(len(calls), dtype=np.intp)
    new_codes[used] = marker.codes
    return replace(marker, codes=new_codes[codes])


def _name_column(columns: list[Column]) -> Column | None:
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


def _without_repeats(
    where: str, family: str, columns: list[Column], calls: list[list[Call]]
) -> list[list[Call]]:
    """A marker with one copy may be listed twice, under two names, if the two agree."""
    names = {marker_named(column.heading, bare_numbers=True) for column in columns}
    if len(names) == len(columns) or family in USUAL_COPIES or family == COUNTED_ONCE:
        return calls
    if any(len(set(row) - {()}) > 1 for row in zip(*calls, strict=True)):
        raise InputError(
            f"{where}: the columns {listed([column.heading for column in columns])} are all"
            f" {family}, but their values differ. Remove or rename one."
        )
    return [[max(row) for row in zip(*calls, strict=True)]]


def _copies(
    family: str, columns: list[list[Call]], samples: Indices
) -> dict[tuple[str, str], list[Call]]:
    """A marker's results by (name, family), with each of its usual copies under its own name."""
    rows = list(zip(*columns, strict=True))
    merged = {row: tuple(sorted(chain(*row))) for row in set(rows)}
    counts = Counter[int]()
    for row, count in zip(rows, samples.tolist(), strict=True):
        if merged[row]:
            counts[len(merged[row])] += count
    usual = USUAL_COPIES.get(family) or max(counts, key=lambda n: (counts[n], -n), default=1)
    if usual == 1 or family == COUNTED_ONCE:
        return {(family, family): [merged[row] for row in rows]}

    def spread(row: tuple[Call, ...]) -> tuple[Call, ...]:
        call = merged[row]
        if not call:
            return ((),) * usual
        if len(call) < usual <= len(row):
            return row
        # Equal copies show as a single peak, which laboratories report once.
        call += call[-1:] * (usual - len(call))
        return (*((allele,) for allele in call[: usual - 1]), call[usual - 1 :])

    copies = {row: spread(row) for row in merged}
    names = [(family + letter, family) for letter in ascii_lowercase[:usual]]
    if family == "DYS389":
        names = [("DYS389I", "DYS389I"), ("DYS389II", "DYS389II")]
    return {name: [copies[row][at] for row in rows] for at, name in enumerate(names)}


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
