"""Aligning sequences: two by dynamic programming, and more along a guide tree."""

from typing import Any

from phylostep.api.inputs import SEQUENCES, sequences_in
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.readings import ReadAs
from phylostep.data.unaligned import Unaligned
from phylostep.methods.align.many_lesson import ManyWalk
from phylostep.methods.align.pair_walk import PairWalk, TiesTaken
from phylostep.methods.align.settings import AlignSettings
from phylostep.methods.align.walk import AlignWalk
from phylostep.stepping.method import Link, Method


class AlignRun(Run[AlignWalk]):
    @property
    def sequences(self) -> Unaligned:
        """The input."""
        return self._walk.sequences

    @property
    def alignment(self) -> Alignment:
        """The finished alignment, trimmed if that was asked for, wherever the run stands."""
        return self._walk.alignment

    @property
    def score(self) -> float:
        """Before any trimming. For three or more, the scores of every two sequences added up."""
        return float(self._walk.score)


def _start(sequences: Unaligned, settings: AlignSettings) -> AlignWalk:
    if len(sequences) < 2:
        raise InputError(
            f'"{sequences.labels[0]}" is the only sequence. Give two or more, in one file or list.'
        )
    return (PairWalk if len(sequences) == 2 else ManyWalk)(sequences, settings)


def align(
    sequences: Any,
    *,
    match: float | None = None,
    mismatch: float | None = None,
    matrix: Any = None,
    gap: float | None = None,
    gap_open: float | None = None,
    local: bool = False,
    ends: str | None = None,
    guide: str = AlignSettings.guide,
    trim: str = AlignSettings.trim,
    most_gaps: float = AlignSettings.most_gaps,
    read_as: ReadAs = None,
) -> AlignRun:
    """Align DNA, RNA or proteins, from a FASTA or GenBank file, pasted text, a dict or a list.

    Scores that are not given suit the data. A gap of k sites scores `gap_open` + k × `gap`, and
    `ends` is "free" or "scored". `matrix` is "blosum62" or a table of your own. Two sequences can
    be aligned `local`ly. For more, `guide` is "upgma" or "nj". `trim` cuts the "ends", or all
    "gappy" columns, where more than `most_gaps` per cent of the sequences have a gap.

    >>> align({"ant": "GATTACA", "bee": "GATCA", "fly": "GATTCA"}).alignment.sequences
    {'ant': 'GATTACA', 'bee': 'GA-T-CA', 'fly': 'GATT-CA'}
    """
    settings = AlignSettings(
        match=match,
        mismatch=mismatch,
        matrix=matrix,
        gap=gap,
        gap_open=gap_open,
        local=local,
        ends=ends,
        guide=guide,
        trim=trim,
        most_gaps=most_gaps,
    )
    return AlignRun(_start(sequences_in(sequences, read_as), settings))


METHOD = Method(
    name="align",
    title="Align sequences",
    function=align,
    inputs=(SEQUENCES,),
    run=AlignRun,
    start=_start,
    settings=AlignSettings,
    choices=TiesTaken,
    link=Link(
        "Align",
        "aligned",
        "Gaps are put in, so that related letters stand in one column. The last step can trim it.",
        gives="alignment",
    ),
    examples=("short_unaligned",),
    place=69,
)
