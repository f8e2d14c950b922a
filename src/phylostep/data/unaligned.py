"""Sequences that are not aligned yet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from phylostep.data.alignment import KIND_NAMES, SHOWN_SITES, SHOWN_TAXA, Kind
from phylostep.data.taxa import HasTaxa


@dataclass(frozen=True, eq=False, repr=False)
class Unaligned(HasTaxa):
    labels: tuple[str, ...]
    kind: Kind
    """Never morphology."""
    letters: tuple[str, ...]
    """Each sequence in capitals, with no gaps. It may have ambiguity codes, and a protein stops."""
    notes: tuple[str, ...] = ()

    reader = "read_sequences"

    def __len__(self) -> int:
        return len(self.labels)

    def among(self, places: Sequence[int]) -> Self:
        labels = tuple(self.labels[at] for at in places)
        return replace(self, labels=labels, letters=tuple(self.letters[at] for at in places))

    @property
    def sequences(self) -> dict[str, str]:
        return dict(zip(self.labels, self.letters, strict=True))

    @property
    def lengths(self) -> str:
        """For example "980 to 1,140 bases"."""
        ends = dict.fromkeys(f"{end(map(len, self.letters)):,}" for end in (min, max))
        return f"{' to '.join(ends)} {'amino acids' if self.kind == 'protein' else 'bases'}"

    def __repr__(self) -> str:
        labels = self.labels[:SHOWN_TAXA]
        width = max(map(len, labels))
        lines = [f"Unaligned ({KIND_NAMES[self.kind]}), taxa: {len(self):,}, {self.lengths}"]
        for label, row in zip(labels, self.letters, strict=False):
            cut = "…" if len(row) > SHOWN_SITES else ""
            lines.append(f"{label:{width}}  {row[:SHOWN_SITES]}{cut}")
        lines += ["…"] if len(self) > SHOWN_TAXA else []
        return "\n".join([*lines, *self.notes])
