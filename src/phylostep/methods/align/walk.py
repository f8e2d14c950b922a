"""What the lessons on two sequences and on many share: the result, and trimming it."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from phylostep.data.alignment import Alignment
from phylostep.data.unaligned import Unaligned
from phylostep.data.wording import counted
from phylostep.formats.alignments import read_alignment
from phylostep.methods.align.settings import AlignSettings
from phylostep.methods.align.trimming import trimmed
from phylostep.stepping.walk import Walk


class AlignWalk(Walk):
    sequences: Unaligned
    """As they were given."""
    settings: AlignSettings

    @property
    @abstractmethod
    def rows(self) -> Sequence[str]:
        """The sequences with their gaps, in the order in which they were given."""

    @property
    @abstractmethod
    def score(self) -> Fraction:
        """Before any trimming."""

    def as_alignment(self, rows: Sequence[str]) -> Alignment:
        named = dict(zip(self.sequences.labels, rows, strict=True))
        return read_alignment(named, kind=self.sequences.kind)

    @cached_property
    def untrimmed(self) -> Alignment:
        return replace(self.as_alignment(self.rows), notes=self.notes)

    @cached_property
    def alignment(self) -> Alignment:
        return trimmed(self.untrimmed, self.settings.trim, self.settings.most_gaps)

    @property
    def result_alignment(self) -> Alignment:
        return self.alignment

    @property
    def summary(self) -> str:
        size = counted(self.untrimmed.n_sites, "column")
        aligned = f"Aligned {len(self.sequences):,} sequences in {size}"
        trimming = self.alignment.notes[len(self.notes) :]
        return " ".join([f"{aligned}, with a score of {self.style.text(self.score)}.", *trimming])
