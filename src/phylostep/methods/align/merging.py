"""The best way to merge two profiles: the table of two sequences, with columns for letters.

Only a corridor along the anchors is filled in, and it is widened if the path comes to its wall.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from phylostep.data.exact import Indices
from phylostep.methods.align import recurrence
from phylostep.methods.align.anchors import Anchors, anchors_of
from phylostep.methods.align.profiles import Moves, Profile, with_gap
from phylostep.methods.align.recurrence import Along, Down, Layers
from phylostep.methods.align.words import states_of

# Shares of a column are whole numbers of these, so that every computer finds the same path.
SHARES = 1 << 10
LARGEST_TOTAL = 2**59 // SHARES**2
"""In the scores' units, with room to spare in 64 bits."""
ROWS_A_BLOCK = 48
FIRST_REACH = 2
MOST_CELLS = 400_000_000
# What a cell remembers of how it was reached, a bit each.
DIAGONAL, UP, OPENS_UP, OPENS_LEFT = 1, 2, 4, 8
# Which of the profiles a column of their merger comes from.
FIRST, SECOND, BOTH = 1, 2, 3

Trace = NDArray[np.uint8]


class TooUnlike(Exception):
    """With so few anchors, the table would be too large."""


class BestMerge(NamedTuple):
    moves: Moves
    score: float
    """In the scores' units."""


class Side(NamedTuple):
    """What the table needs to know of each column of a profile."""

    shares: Indices
    gap: Indices
    """The score of a new gap opposite it."""
    gap_open: Indices
    """What is added if the new gap starts there."""

    @classmethod
    def of(cls, profile: Profile) -> Self:
        scores, shares = profile.scores, profile.counts * SHARES // profile.present[:, None]
        opening = profile.unopened * SHARES // profile.present
        gap = scores.gap * SHARES * (SHARES - shares[:, -1])
        return cls(shares, gap, scores.gap_open * SHARES * opening)


class Block(NamedTuple):
    """Rows `top` + 1 to `bottom` of the table, from column `left` to `right`."""

    top: int
    bottom: int
    left: int
    right: int


def best_merge(first: Profile, second: Profile, is_protein: bool, bonus: int = 0) -> BestMerge:
    """`bonus` is added to the score of every two letters."""
    if len(first) > len(second):  # Time goes by the number of rows, more than by their length.
        moves, score = best_merge(second, first, is_protein, bonus)
        return BestMerge(moves[::-1], score)
    anchors, reach = _consensus_anchors(first, second, is_protein), FIRST_REACH
    while True:
        blocks = list(_corridor(anchors, reach, len(first), len(second)))
        if sum((each.bottom - each.top) * (each.right - each.left) for each in blocks) > MOST_CELLS:
            raise TooUnlike
        if merge := _best_within(blocks, first, second, bonus):
            return merge
        reach *= 4


def _consensus_anchors(first: Profile, second: Profile, is_protein: bool) -> Anchors:
    """Between the commonest letters of the columns that are not mostly gaps."""
    states = states_of(first.scores.letters, is_protein)

    def consensus(profile: Profile) -> tuple[Indices, Indices]:
        columns = np.flatnonzero(2 * profile.counts[:, -1] <= profile.present)
        return columns, states[profile.counts[columns, :-1].argmax(axis=1)]

    (rows, down), (columns, along) = consensus(first), consensus(second)
    anchors = anchors_of(down, along, is_protein)
    return Anchors(rows[anchors.first], columns[anchors.second])


def _corridor(anchors: Anchors, reach: int, rows: int, columns: int) -> Iterator[Block]:
    """It looks `reach` anchors further each way, so that a stray one cannot mislead it."""
    places = [*[0] * (reach + 1), *anchors.second.tolist(), *[columns] * (reach + 1)]
    for top in range(0, rows, ROWS_A_BLOCK):
        bottom = min(top + ROWS_A_BLOCK, rows)
        before, after = anchors.first.searchsorted([top, bottom])
        yield Block(top, bottom, places[before], places[after + 2 * reach + 1])


def _best_within(
    blocks: list[Block], first: Profile, second: Profile, bonus: int
) -> BestMerge | None:
    """None if the best path touches a wall, and so may not be the best of all."""
    free_ends, down, along = first.scores.free_ends, Side.of(first), Side.of(second)
    table = with_gap(first.scores)
    table[:-1, :-1] += bonus
    # Floats multiply fastest, and hold these whole numbers exactly.
    against, shares = (down.shares @ table).astype(float), along.shares.T.astype(float)
    opening, ramp = np.append(along.gap_open, 0), np.append(0, along.gap.cumsum())
    # NumPy adds an array of no dimensions sooner than a number.
    downs = list(map(Down, map(np.asarray, down.gap_open), map(np.asarray, down.gap)))
    last_row = np.array(recurrence.first_row(Along(opening, ramp)))
    if free_ends:
        last_row[0] = 0
    nothing = recurrence.impossible(ramp)
    last_column, traces = np.full(len(first) + 1, nothing), []
    for top, bottom, left, right in blocks:
        columns = slice(left, right + 1)
        gaps, rows = Along(opening[columns], ramp[columns]), [Layers(*last_row[:, columns])]
        pair_scores = (against[top:bottom] @ shares[:, left:right]).astype(np.int64)
        for row_scores, gap in zip(pair_scores, downs[top:bottom], strict=True):
            rows.append(recurrence.next_row(rows[-1], row_scores, gap, gaps))
            if free_ends and not left:
                rows[-1].best[0] = 0
        layers = Layers(*map(np.array, zip(*rows, strict=True)))
        traces.append(_trace(layers, pair_scores, down.gap_open[top:bottom], gaps.gap_open))
        last_row[:, columns] = rows[-1]
        last_row[:, :left] = last_row[:, right + 1 :] = nothing
        if right == len(second):
            last_column[top + 1 : bottom + 1] = layers.best[1:, -1]
    i, j = len(first), len(second)
    if free_ends and last_column.max() > last_row[0].max():
        i = int(last_column.argmax())
    elif free_ends:
        j = int(last_row[0].argmax())
    if (path := _path_to(i, j, blocks, traces)) is None:
        return None
    score = last_column[i] if j == len(second) else last_row[0, j]
    whole = np.array([*path, *[FIRST] * (len(first) - i), *[SECOND] * (len(second) - j)])
    return BestMerge(np.array([whole != SECOND, whole != FIRST]), float(score) / SHARES**2)


def _trace(layers: Layers, pair_scores: Indices, open_down: Indices, open_along: Indices) -> Trace:
    """`layers` start with the row above the block."""
    best, up, left = layers
    trace: Trace = np.uint8(UP) * (best[1:] == up[1:])
    trace |= np.uint8(OPENS_UP) * (best[:-1] + open_down[:, None] > up[:-1])
    trace[:, 1:] |= np.uint8(OPENS_LEFT) * (best[1:, :-1] + open_along[:-1] > left[1:, :-1])
    is_paired = best[1:, 1:] == recurrence.paired(best[:-1, :-1], pair_scores)
    trace[:, 1:] |= np.uint8(DIAGONAL) * is_paired
    return trace


def _path_to(i: int, j: int, blocks: list[Block], traces: list[Trace]) -> list[int] | None:
    moves, move, last_column = [], BOTH, blocks[-1].right
    for (top, _, left, right), trace in zip(blocks[::-1], traces[::-1], strict=True):
        cells = trace.data
        while i > top and j:
            if j <= left or j == right < last_column:
                return None
            cell = cells[i - top - 1, j - left]
            if move == BOTH and not cell & DIAGONAL:
                move = FIRST if cell & UP else SECOND
            moves.append(move)
            i, j = i - (move != SECOND), j - (move != FIRST)
            if cell & (OPENS_UP if move == FIRST else OPENS_LEFT):
                move = BOTH
    return [*[FIRST] * i, *[SECOND] * j, *moves[::-1]]
