"""Pies of shares. Each slice that has room bears its letter, so colour is never the only cue."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from phylostep.views.painting import ink
from phylostep.views.painting.ink import TextBox
from phylostep.views.painting.marks import PaintMark, Patch, Pen, Words

# Pale enough to write on, and of unequal lightness.
TINTS = ("#8fd9b6", "#7fb8ea", "#fbe873", "#f4a27a", "#e3b5d5", "#d5ecfa", "#b9a7e8", "#d8c3a5")
SMALLEST_DRAWN, SMALLEST_LETTERED = 0.005, 0.17
LETTER_OUT, LETTER_SIZE, CORNERS = 0.5, 0.85, 48


class Slice(NamedTuple):
    start: float
    end: float
    """In turns, clockwise from the top."""
    colour: str
    letter: str
    x: float
    y: float
    """Of the letter, from the centre, in radii."""


def _on_rim(turn: float) -> complex:
    return -1j * cmath.exp(math.tau * 1j * turn)


def lettered(shares: Sequence[tuple[str, float]]) -> list[tuple[str, float]]:
    """With initials in place of names, or with numbers if two initials are the same."""
    letters = [name[:1] for name, _ in shares]
    if len(set(letters)) < len(letters):
        letters = list(map(str, range(len(letters))))
    return [(letter, share) for letter, (_, share) in zip(letters, shares, strict=True)]


def slices(shares: Sequence[tuple[str, float]]) -> Iterator[Slice]:
    """The largest has its letter, however small it is."""
    start, largest = 0.0, max(shares, key=lambda each: each[1])[0]
    for at, (letter, share) in enumerate(shares):
        if share >= SMALLEST_DRAWN:
            place = _on_rim(start + share / 2) * (0 if share > 1 - SMALLEST_DRAWN else LETTER_OUT)
            shown = letter if share >= SMALLEST_LETTERED or letter == largest else ""
            ends, (x, y) = np.round([[start, start + share], [place.real, place.imag]], 3).tolist()
            yield Slice(ends[0], ends[1], TINTS[at % len(TINTS)], shown, x, y)
        start += share


def pie(parts: Sequence[Slice], centre: complex, radius: float) -> Iterator[PaintMark]:
    for start, end, colour, *_ in parts:
        turns = np.linspace(start, end, 2 + int(CORNERS * (end - start))).tolist()
        corners = [centre + radius * _on_rim(turn) for turn in turns]
        outline = [*corners, centre] if len(parts) > 1 else corners
        yield Patch(outline, Pen(ink.INK, radius / 20), colour)
    for *_, letter, x, y in parts:
        if letter:
            at = centre + radius * complex(x, y)
            yield Words(TextBox(letter, ink.INK, bold=True), LETTER_SIZE * radius, at, "middle")
