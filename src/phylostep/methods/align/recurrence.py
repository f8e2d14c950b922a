"""The recurrence of Needleman and Wunsch (1970), Smith and Waterman (1981) and Gotoh (1982).

F(i,j) is the best score of the first i letters of one sequence against the first j of the other.
Where opening a gap costs something, a cell also keeps the best score that ends in a gap reached
from above, U(i,j), and from the left, L(i,j).
"""

from __future__ import annotations

from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Numbers


def paired(diagonal: Term, pair_score: Term) -> Term:
    return diagonal + pair_score


def gap_extended(neighbour: Term, gap: Term) -> Term:
    return neighbour + gap


def gap_opened(neighbour: Term, gap_open: Term, gap: Term) -> Term:
    return gap_extended(neighbour + gap_open, gap)


def gap_of(sites: Term, gap_open: Term, gap: Term) -> Term:
    return gap_open + sites * gap


def best(*candidates: Term) -> Term:
    return reduce(np.maximum, candidates)


class Layers(NamedTuple):
    """A row of each layer, from column 0."""

    best: Numbers
    up: Numbers
    left: Numbers


class Down(NamedTuple):
    """What a gap scores on the way down into a row: one number, or one for each column."""

    gap_open: Term
    gap: Term


class Along(NamedTuple):
    """What a gap scores on the way along a row."""

    gap_open: Term
    """One number, or one for each column that a gap can start from."""
    ramp: Numbers
    """For each column, the sum of `gap` over the sites up to it. It starts with 0."""


def impossible(like: Numbers) -> Term:
    """Stands for −∞, with room to add to it."""
    return _lowest(like.dtype)


@cache
def _lowest(kind: np.dtype[Any]) -> Term:
    return -np.inf if kind.kind == "f" else np.iinfo(kind).min // 2


def first_row(along: Along, local: bool = False) -> Layers:
    entering = np.full_like(along.ramp, 0 if local else impossible(along.ramp))
    entering[..., 0] = 0
    return _with_gaps_along(entering, np.full_like(entering, impossible(entering)), along)


def next_row(
    above: Layers, pair_scores: Numbers, down: Down, along: Along, local: bool = False
) -> Layers:
    """`pair_scores` are those of the row's letter with each letter along the top."""
    # The better of `gap_opened` and `gap_extended`, which both end by adding `gap`.
    up = gap_extended(best(above.best + down.gap_open, above.up), down.gap)
    entering = best(up, 0) if local else up.copy()
    inner = entering[..., 1:]
    np.maximum(inner, paired(above.best[..., :-1], pair_scores), out=inner)
    return _with_gaps_along(entering, up, along)


def _with_gaps_along(entering: Numbers, up: Numbers, along: Along) -> Layers:
    """A gap from column k to j scores gap_open + ramp[j] − ramp[k], so the best k is a running
    maximum, and a row needs no loop."""
    starts = entering - along.ramp
    starts += along.gap_open
    left = np.empty_like(entering)
    np.maximum.accumulate(starts[..., :-1], axis=-1, out=left[..., 1:])
    left[..., 0] = impossible(left)
    left += along.ramp
    return Layers(best(entering, left), up, left)
