"""Aligning sequences: two by dynamic programming, and more along a guide tree."""

from dataclasses import replace
from typing import Any, Self

from phylostep.api.inputs import SEQUENCES, sequences_in
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.readings import AmbiguousInput, ReadAs, answers_in
from phylostep.data.unaligned import Unaligned
from phylostep.formats.sources import as_source
from phylostep.methods.align.many_lesson import ManyWalk
from phylostep.methods.align.pair_walk import PairWalk, TiesTaken
from phylostep.methods.align.scores import LONGEST_WORD
from phylostep.methods.align.settings import AlignSettings
from phylostep.methods.align.substitution import BLOSUM62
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

    def choose(self, way: str | int) -> Self:
        """At a tie on the way back: a new run that goes "diagonal", "up" or "left" instead.

        Where several cells hold the best score, it takes the number of one, from 0.
        """
        return self._fork(way)

    def set(self, **settings: Any) -> None:
        """Change scores as the controls do, such as `run.set(gap=-2)`. Every view follows."""
        walk = self._walk
        # A mismatch is checked against the match, so that comes first.
        for name in sorted(settings, key=lambda name: name != "match"):
            walk = walk.with_setting(name, settings[name])
        self._cursor.change(walk)


def _read(given: Any, settings: AlignSettings, read_as: ReadAs) -> Unaligned:
    """Nobody is asked whether letters are bases where that would change no score."""
    source = as_source(given) or given
    try:
        return sequences_in(source, read_as)
    except AmbiguousInput as doubt:
        if "protein" not in doubt.choices:
            raise
        found = sequences_in(source, [*answers_in(read_as), "protein"])
        if settings.matrix != BLOSUM62 and max(map(len, found.letters)) > LONGEST_WORD:
            raise
        note = "These letters could be bases or amino acids. We read them as amino acids."
        return replace(found, notes=(*found.notes, note))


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
    return AlignRun(_start(_read(sequences, settings, read_as), settings))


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
        is_offered_for=lambda data: isinstance(data, Alignment) and data.kind != "morphology",
    ),
    examples=("two_words",),
    practice=f"{__name__}.problems",
    place=69,
)
