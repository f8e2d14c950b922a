"""From the columns of one marker to each sample's copies of it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.haplotypes import NULL, UNTESTED, Call, Copies, Marker, are_plain
from phylostep.data.markers import (
    COUNTED_ONCE,
    MOST_USUAL_COPIES,
    SHORTEST_WHOLE_DYS389II,
    USUAL_COPIES,
    copy_name,
)
from phylostep.data.wording import listed
from phylostep.formats.limits import MOST_CALLS_OF_A_MARKER, check_limit


class CallColumn(NamedTuple):
    heading: str
    copy: str
    """The letter in its heading, if any."""
    calls: Sequence[Call]

    @property
    def lists_copies(self) -> bool:
        """Whether it is a column of 11-14s, and not of 11s."""
        filled = [call for call in self.calls if call]
        return not self.copy and 2 * sum(len(call) > 1 for call in filled) > len(filled)


def markers_of(
    where: str, family: str, columns: list[CallColumn], samples: Sequence[int]
) -> list[Marker]:
    """Each of the usual copies under its own name, with a code for each row of `columns`.

    `samples` says how many samples share each row.
    """
    columns = [column for column in columns if any(column.calls)] or columns[:1]
    versions = [_merged(family, each) for each in _versions(family, columns)]
    calls = [_agreed(where, family, columns, each) for each in zip(*versions, strict=True)]
    if family == COUNTED_ONCE:
        return [Marker.of(family, family, map(_all_in_one, calls))]
    if family == "DYS389":
        rows = list(map(_dys389_parts, calls))
        check_limit(where, len(set(rows)), MOST_CALLS_OF_A_MARKER, f"values of {family}")
        parts = enumerate(("DYS389I", "DYS389II"))
        return [Marker.of(name, name, (row[at] for row in rows)) for at, name in parts]
    usual = USUAL_COPIES.get(family) or _commonest_count(calls, samples)
    rows = [_spread(call, usual) for call in calls]
    if usual == 1:
        return [Marker.of(family, family, (row[0] for row in rows))]
    if is_paired := not all(map(are_plain, rows)):
        check_limit(where, len(set(rows)), MOST_CALLS_OF_A_MARKER, f"values of {family}")
    copies = enumerate(zip(*rows, strict=True))
    return [Marker.of(copy_name(family, at), family, each, is_paired) for at, each in copies]


def _commonest_count(calls: list[Call], samples: Sequence[int]) -> int:
    counts = Counter[int]()
    for call, count in zip(calls, samples, strict=True):
        if copies := len(_repeats_in(call)):
            counts[copies] += count
    commonest = max(counts, key=lambda copies: (counts[copies], -copies), default=1)
    return min(commonest, MOST_USUAL_COPIES)


def _versions(family: str, columns: list[CallColumn]) -> list[list[CallColumn]]:
    """A table may give a marker twice: under two names, or both whole and copy by copy."""
    if family not in USUAL_COPIES:
        is_repeated = len({column.copy for column in columns}) < len(columns)
        return [[column] for column in columns] if is_repeated else [columns]
    whole = [[column] for column in columns if column.lists_copies]
    rest = [column for column in columns if not column.lists_copies]
    if not rest:
        return whole
    # DYS464e and DYS464f only add to a column that lists the first four.
    return [*whole, rest] if any(column.copy in ("", "a") for column in rest) else [columns]


def _merged(family: str, columns: list[CallColumn]) -> list[Call]:
    """Each row's alleles, sorted. A usual copy whose own column is blank was not tested."""
    by_copy = (len(columns) > 1 or columns[0].copy) and not columns[0].lists_copies
    expected = USUAL_COPIES.get(family, len(columns)) if by_copy else 0
    if family == COUNTED_ONCE:
        # It is judged whole, so a copy that no sample has would hide real differences.
        expected = min(expected, len(columns))
    calls = []
    for row in zip(*(column.calls for column in columns), strict=True):
        call = tuple(sorted(chain(*row)))
        calls.append(call and call + (UNTESTED,) * (expected - len(call)))
    return calls


def _agreed(where: str, family: str, columns: list[CallColumn], versions: Copies) -> Call:
    fullest = max(versions, key=lambda call: (len(call) - call.count(UNTESTED), -len(call)))
    for call in versions:
        known = set(call) - {UNTESTED}
        if known - set(fullest) or (call and UNTESTED not in call and set(fullest) - known):
            raise InputError(
                f"{where}: the columns {listed([column.heading for column in columns])} are all"
                f" {family}, but their values differ. Remove or rename one."
            )
    return fullest


def _dys389_parts(call: Call) -> Copies:
    """Its two parts are told apart by their length."""
    found = _repeats_in(call)
    if len(found) != 1:
        return (found[:1], found[1:]) if found else (call[:1], call[:1])
    missing = (NULL,) if NULL in call else ()
    return (found, missing) if found[0].repeats < SHORTEST_WHOLE_DYS389II else (missing, found)


def _repeats_in(call: Call) -> Call:
    return tuple(allele for allele in call if allele not in (NULL, UNTESTED))


def _all_in_one(call: Call) -> Call:
    """Tables fill the columns of copies that a man lacks with 0."""
    found, untested = _repeats_in(call), call.count(UNTESTED)
    return found + (UNTESTED,) * untested if found else call[:1]


def _spread(call: Call, usual: int) -> Copies:
    """Repeats first, then nulls, then blanks. Extra copies share the last place."""
    if len(call) == 1:
        # Equal copies show as a single peak, which laboratories report once.
        call *= usual
    found = _repeats_in(call)
    if len(found) >= usual:
        return (*((allele,) for allele in found[: usual - 1]), found[usual - 1 :])
    places: list[Call] = [(allele,) for allele in (*found, *[NULL] * call.count(NULL))]
    return tuple([*places, *[()] * usual][:usual])
