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
from phylostep.methods.align.result import cut_step, result_step
from phylostep.methods.align.settings import TRIMS, AlignSettings
from phylostep.methods.align.trimming import columns_cut, trimmed
from phylostep.stepping.controls import Control, stops
from phylostep.stepping.step import Prose, Step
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
        return read_alignment(named, kind=self.sequences.kind, read_as="aligned")

    @cached_property
    def untrimmed(self) -> Alignment:
        return replace(self.as_alignment(self.rows), notes=self.notes)

    @cached_property
    def alignment(self) -> Alignment:
        return trimmed(self.untrimmed, self.settings.trim, self.settings.most_gaps)

    @property
    def result_alignment(self) -> Alignment | None:
        return self.alignment

    @property
    def summary(self) -> str:
        size = counted(self.untrimmed.n_sites, "column")
        aligned = f"Aligned {len(self.sequences):,} sequences in {size}"
        trimming = self.trimming
        if self.settings.trim == "nothing" and self.settings.most_gaps != AlignSettings.most_gaps:
            trimming = "Nothing was cut: the most gaps count only with a choice of what to trim."
        return f"{aligned}, with a score of {self.style.text(self.score)}. {trimming}".strip()

    @property
    def trimming(self) -> str:
        """What went, in words."""
        return "" if self.alignment is self.untrimmed else self.alignment.notes[-1]

    def trim_controls(self, first: int) -> tuple[Control, ...]:
        """Shown from that position on. They set `trim` and `most_gaps`."""
        trim, most_gaps, steps = self.settings.trim, self.settings.most_gaps, (first, len(self))
        menu = Control("menu", "trim", "Trim", TRIMS[trim], [*TRIMS.values()], steps=steps)
        hint = "A column is gappy if more than this per cent of the sequences have a gap in it."
        label, percents = "Most gaps, %", stops(0, 90, 10)
        slider = Control("slider", "most_gaps", label, most_gaps, percents, hint, steps)
        return (menu,) if trim == "nothing" else (menu, slider)

    def cut_step(self) -> Step:
        """For a walk that trims."""
        cut = columns_cut(self.untrimmed, self.settings.trim, self.settings.most_gaps)
        return cut_step(self.untrimmed, cut, self.trimming, self.style)

    def result_step(self, about_score: Prose = ()) -> Step:
        ending = (f" {self.trimming}",) if self.trimming else about_score
        return result_step(self.alignment, ending, self.style)
