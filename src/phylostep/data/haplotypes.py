"""Y-STR haplotypes: for each man, the number of repeats at each marker."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from phylostep.data.exact import Indices
from phylostep.data.markers import BASES_IN_A_DYS389_REPEAT, SHORTEST_WHOLE_DYS389II
from phylostep.data.taxa import HasTaxa
from phylostep.data.wording import listed

if TYPE_CHECKING:
    import pandas as pd


class Allele(NamedTuple):
    repeats: int
    bases: int = 0
    """The partial repeat of a microvariant: 14.2 is 14 repeats and 2 bases."""

    def __str__(self) -> str:
        if self == UNTESTED:
            return "?"
        return f"{self.repeats}.{self.bases}" if self.bases else str(self.repeats)


NULL = Allele(0)
# One copy that was not tested, among others that were. It sorts last.
UNTESTED = Allele(99)
# What one sample has at one marker, sorted: usually one allele, and none where it is blank.
Call = tuple[Allele, ...]
# One sample's calls at DYS385a and DYS385b, say.
Copies = tuple[Call, ...]


def call_text(call: Call) -> str:
    return "-".join(map(str, call))


def are_plain(copies: Copies) -> bool:
    """Whether a sample's copies of a marker are all blank, or else none is blank, null or extra."""
    return not any(copies) or all(len(call) == 1 and call[0] != NULL for call in copies)


@dataclass(frozen=True, eq=False)
class Marker:
    name: str
    """The standard name, with a letter for one copy of several: DYS385a."""
    family: str
    """The name without that letter."""
    calls: tuple[Call, ...]
    """The distinct calls, of which even a large table has few."""
    codes: Indices
    """For each sample, an index into `calls`."""
    is_paired: bool = False
    """Whether its family's copies are paired for each two samples, or else compared in order."""

    @classmethod
    def of(cls, name: str, family: str, calls: Iterable[Call], is_paired: bool = False) -> Marker:
        seen: dict[Call, int] = {}
        codes = [seen.setdefault(call, len(seen)) for call in calls]
        return cls(name, family, tuple(seen), np.array(codes, dtype=np.intp), is_paired)

    def __getitem__(self, sample: int) -> Call:
        return self.calls[int(self.codes[sample])]

    def each_call(self) -> list[Call]:
        return [self.calls[code] for code in self.codes.tolist()]

    @property
    def tested(self) -> NDArray[np.bool_]:
        """For each sample, whether it is not blank."""
        return np.array([bool(call) for call in self.calls])[self.codes]

    def among(self, samples: Sequence[int]) -> Marker:
        """For only these samples, which are in rising order."""
        if len(samples) == len(self.codes):
            return self
        return Marker.of(self.name, self.family, (self[at] for at in samples), self.is_paired)


@dataclass(frozen=True, eq=False, repr=False)
class Haplotypes(HasTaxa):
    labels: tuple[str, ...]
    markers: tuple[Marker, ...]
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The table's other columns, such as origin or haplogroup, as text."""
    notes: tuple[str, ...] = ()
    """Sentences for the user: where the data are from, or what was done to read them."""

    reader = "read_haplotypes"

    def __len__(self) -> int:
        return len(self.labels)

    def among(self, places: Sequence[int]) -> Self:
        def kept(cells: Sequence[str]) -> tuple[str, ...]:
            return tuple(cells[at] for at in places)

        every = [marker.among(places) for marker in self.markers]
        markers, notes = tuple(each for each in every if any(each.calls)), self.notes
        if blank := [each.name for each in every if not any(each.calls)]:
            notes += (f"Left out, being blank for every sample: {listed(blank)}.",)
        columns = {name: kept(cells) for name, cells in self.columns.items()}
        return replace(
            self, labels=kept(self.labels), markers=markers, columns=columns, notes=notes
        )

    def to_pandas(self) -> pd.DataFrame:
        """Text throughout, since 14.2 and 13-16 are not numbers. `read_haplotypes` reads it."""
        import pandas as pd

        calls = {m.name: [call_text(call) for call in m.each_call()] for m in self.markers}
        return pd.DataFrame({**self.columns, **calls}, index=pd.Index(self.labels, name="sample"))

    def __repr__(self) -> str:
        return "\n".join([repr(self.to_pandas()), *self.notes])


def without_dys389i(whole: Call, part: Call) -> Call:
    """DYS389II contains DYS389I, so a change in I would otherwise count twice."""
    if not whole or whole[0].repeats < SHORTEST_WHOLE_DYS389II:
        return whole
    if not part or part == (NULL,):
        return ()
    parts = part if len(part) == len(whole) else part[:1] * len(whole)
    lengths = (
        (ii.repeats - i.repeats) * BASES_IN_A_DYS389_REPEAT + ii.bases - i.bases
        for ii, i in zip(whole, parts, strict=True)
    )
    return tuple(sorted(Allele(*divmod(bases, BASES_IN_A_DYS389_REPEAT)) for bases in lengths))


def groups_of_copies(markers: Sequence[Marker]) -> list[list[int]]:
    """The places of the markers that are copies of one."""
    groups: dict[str, list[int]] = {}
    for at, marker in enumerate(markers):
        groups.setdefault(marker.family, []).append(at)
    return [group for group in groups.values() if len(group) > 1]


class RatedTable(NamedTuple):
    table: Haplotypes
    own_rates: Mapping[str, float] | None
