"""The scores of one alignment: what the user gave, and our choice for the rest."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, product
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.number_style import NumberStyle, places_needed
from phylostep.data.alignment import Kind
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices, simple_fraction
from phylostep.data.wording import listed
from phylostep.methods.align.recurrence import gap_of
from phylostep.methods.align.settings import AlignSettings
from phylostep.methods.align.substitution import BLOSUM62, MOST_SCORE, Pairs, pairs_in

LONGEST_WORD = 30
"""Sequences up to this long are an exercise, and get a textbook's scores."""
FOR_WORDS = AlignSettings(match=1, mismatch=-1, gap=-1, gap_open=0, ends="scored")
FOR_DNA = AlignSettings(match=5, mismatch=-4, gap=-2, gap_open=-14, ends="free")
FOR_PROTEIN = AlignSettings(matrix=BLOSUM62, gap=-1, gap_open=-11, ends="free")

SCORING = ("match", "mismatch", "matrix", "gap", "gap_open", "ends")
MOST_UNITS_IN_ONE = 10**6
UNSURE_BASES = "RYSWKMBDHVN?"
RARE_AMINO_ACIDS = "UOJ?"


@dataclass(frozen=True, eq=False)
class Scores:
    """Counted in whole units, so that ties are true ties whatever the decimals."""

    settings: AlignSettings
    """With nothing left unsaid."""
    letters: str
    """Those that the sequences have."""
    pairs: NDArray[np.int64]
    """For each letter of the first sequence, a row."""
    gap: int
    gap_open: int
    units_in_one: int
    notes: tuple[str, ...]

    @classmethod
    def chosen(cls, given: AlignSettings, texts: Sequence[str], kind: Kind) -> Scores:
        usual, settings = _usual(texts, kind), filled_in(given, texts, kind)
        letters = "".join(sorted(set().union(*texts)))
        pairs, notes = _pairs_of(letters, settings, has_bases=usual is FOR_DNA)
        if settings.matrix == BLOSUM62 and usual is FOR_DNA:
            notes.append("BLOSUM62 is for proteins, so these bases are scored as amino acids.")
        values = [*pairs.values(), settings.gap or 0, settings.gap_open or 0]
        exact = [simple_fraction(value) for value in set(values)]
        one = math.lcm(*(each.denominator for each in exact if each))
        if None in exact or one > MOST_UNITS_IN_ONE:
            one = MOST_UNITS_IN_ONE
            notes.append("The scores are rounded to six decimal places.")
        units = np.round(np.array(values) * one).astype(np.int64)
        table = units[:-2].reshape(len(letters), len(letters))
        return cls(settings, letters, table, int(units[-2]), int(units[-1]), one, tuple(notes))

    @property
    def local(self) -> bool:
        return self.settings.local

    @property
    def free_ends(self) -> bool:
        return self.settings.ends == "free" and not self.local

    def codes(self, text: str) -> Indices:
        """Each letter's place in `letters`."""
        return np.searchsorted(np.array(list(self.letters)), np.array(list(text), dtype="U1"))

    def number(self, units: int) -> Fraction:
        return Fraction(int(units), self.units_in_one)

    @property
    def style(self) -> NumberStyle:
        places = places_needed(self.number(1))
        return NumberStyle(max(places or 0, 2), 0, places is None, is_exact=places is None)

    def signed(self, units: int) -> str:
        return ("+" if units > 0 else "") + self.style.text(self.number(units))

    def of_rows(self, first: str, second: str) -> Fraction:
        """The score of two rows of an alignment, added up from left to right."""
        columns = [pair for pair in zip(first, second, strict=True) if pair != ("-", "-")]
        runs = [list(run) for _, run in groupby(columns, lambda pair: [x == "-" for x in pair])]
        total, place = 0, self.letters.index
        for at, run in enumerate(runs):
            if "-" not in run[0]:
                total += sum(int(self.pairs[place(a), place(b)]) for a, b in run)
            elif not (self.free_ends and at in (0, len(runs) - 1)):
                total += gap_of(len(run), self.gap_open, self.gap)
        return self.number(total)

    @property
    def described(self) -> str:
        """For example "A match scores +1 and a mismatch −1. Each site of a gap scores −1."."""
        settings = self.settings
        if settings.matrix == BLOSUM62:
            letters = "Pairs of letters are scored by BLOSUM62 (Henikoff and Henikoff 1992)."
        elif settings.matrix:
            letters = "Pairs of letters are scored by the table that was given."
        else:
            match, mismatch = (
                self.signed(round((each or 0) * self.units_in_one))
                for each in (settings.match, settings.mismatch)
            )
            letters = f"A match scores {match} and a mismatch {mismatch}."
        gaps = f"Each site of a gap scores {self.signed(self.gap)}"
        if self.gap_open:
            gaps += f", and opening a gap {self.signed(self.gap_open)} more"
        return f"{letters} {gaps}." + (" Gaps at either end are free." if self.free_ends else "")


def _usual(texts: Sequence[str], kind: Kind) -> AlignSettings:
    if max(map(len, texts)) <= LONGEST_WORD:
        return FOR_WORDS
    return FOR_PROTEIN if kind == "protein" else FOR_DNA


def filled_in(given: AlignSettings, texts: Sequence[str], kind: Kind) -> AlignSettings:
    """With nothing left unsaid."""
    usual = _usual(texts, kind)
    return _with_gaps(_with_letters(given, usual), usual)


def _with_letters(given: AlignSettings, usual: AlignSettings) -> AlignSettings:
    if given.matrix:
        return given
    if given.match is None and given.mismatch is None:
        return replace(given, match=usual.match, mismatch=usual.mismatch, matrix=usual.matrix)
    match = FOR_WORDS.match if given.match is None else given.match
    mismatch = FOR_WORDS.mismatch if given.mismatch is None else given.mismatch
    return replace(given, match=match, mismatch=mismatch)


def _with_gaps(given: AlignSettings, usual: AlignSettings) -> AlignSettings:
    """Whoever gives a gap's score gets it for every gap, and with nothing added to it."""
    is_said = given.gap is not None or given.gap_open is not None
    ends = given.ends or (None if given.local else "scored" if is_said else usual.ends)
    if given.gap is not None:
        return replace(given, gap_open=given.gap_open or 0, ends=ends)
    assert usual.gap is not None and usual.gap_open is not None
    if usual is FOR_WORDS:
        worst = min(pairs_in(given.matrix).values()) if given.matrix else 0
        gap, gap_open = worst if worst < 0 else usual.gap, usual.gap_open
    else:
        scale = _contrast(given) / _contrast(usual) if _contrast(given) > 0 else 1
        gap, gap_open = (float(f"{each * scale:.2g}") for each in (usual.gap, usual.gap_open))
        if given.gap_open is None and gap_open < -MOST_SCORE:
            raise InputError(
                f"Gaps on the scale of these letters’ scores would cost over {MOST_SCORE:,}, the"
                " most that a score can be. Divide the scores by 10, which keeps their proportions,"
                " or give gap and gap_open yourself."
            )
    gap_open = gap_open if given.gap_open is None else given.gap_open
    return replace(given, gap=gap, gap_open=gap_open, ends=ends)


def _contrast(settings: AlignSettings) -> float:
    """How much better a match is than a mismatch. Gaps must be on the same scale."""
    if not settings.matrix:
        return (settings.match or 0) - (settings.mismatch or 0)
    pairs = pairs_in(settings.matrix).items()
    same, others = ([s for (a, b), s in pairs if (a == b) is wanted] for wanted in (True, False))
    return fmean(same) - fmean(others or [0])


def _pairs_of(letters: str, settings: AlignSettings, has_bases: bool) -> tuple[Pairs, list[str]]:
    """The score of each two of the letters, and notes on any that needed a rule."""
    unsure = [letter for letter in letters if has_bases and letter in UNSURE_BASES]
    stand_ins, notes = {}, []
    if settings.matrix:
        table = pairs_in(settings.matrix)
        unsure = [letter for letter in unsure if (letter, letter) not in table]
        missing = [each for each in letters if (each, each) not in table and each not in unsure]
        stand_ins = {letter: _stand_in(letter, table) for letter in missing}
        notes = [f"The matrix has no {a}, so it is scored as {b}." for a, b in stand_ins.items()]
    else:
        match, mismatch = settings.match or 0, settings.mismatch or 0
        table = {(a, b): match if a == b else mismatch for a, b in product(letters, repeat=2)}
    if unsure:
        notes.append(f"A base that is not known for sure ({listed(unsure, 12)}) scores 0.")
    return {
        (a, b): 0 if {a, b} & {*unsure} else table[stand_ins.get(a, a), stand_ins.get(b, b)]
        for a, b in product(letters, repeat=2)
    }, notes


def _stand_in(letter: str, table: Pairs) -> str:
    if letter in RARE_AMINO_ACIDS and ("X", "X") in table:
        return "X"
    other = {"U": "T", "T": "U"}.get(letter, "")
    if (other, other) in table and ("L", "L") not in table:
        return other
    raise InputError(
        f"The sequences have the letter {letter}, but the matrix has no scores for it."
        " Add a row and a column for it."
    )
