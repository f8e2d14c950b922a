"""A profile: sequences that are aligned with each other, and from now on move as one."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from phylostep.data.exact import Indices
from phylostep.methods.align.scores import Scores

Codes = NDArray[np.uint8]
Moves = NDArray[np.bool_]
"""For each of two profiles, which columns of their merger are its own and not new gaps."""


@dataclass(frozen=True, eq=False)
class Profile:
    members: tuple[int, ...]
    codes: Codes
    """Members by columns, each a place in the scores' letters. A gap comes after those."""
    scores: Scores

    @classmethod
    def of(cls, member: int, text: str, scores: Scores) -> Profile:
        return cls((member,), scores.codes(text).astype(np.uint8)[None], scores)

    def __len__(self) -> int:
        return int(self.codes.shape[1])

    @property
    def gap(self) -> int:
        return len(self.scores.letters)

    @cached_property
    def has_letter(self) -> NDArray[np.bool_]:
        return np.not_equal(self.codes, self.gap)

    @cached_property
    def is_present(self) -> NDArray[np.bool_]:
        """Where the ends are free, a sequence has no say beyond its own first and last letters."""
        if not self.scores.free_ends:
            return np.ones_like(self.has_letter)
        columns = np.arange(len(self))
        first, after = self.has_letter.argmax(axis=1), self.has_letter[:, ::-1].argmax(axis=1)
        is_within: NDArray[np.bool_] = columns >= first[:, None]
        is_within &= columns < len(self) - after[:, None]
        return is_within

    @cached_property
    def counts(self) -> Indices:
        """For each column, how many of the members present have each letter, and last a gap."""
        cells = self.codes + (self.gap + 1) * np.arange(len(self))
        found = np.bincount(cells[self.is_present], minlength=len(self) * (self.gap + 1))
        return found.reshape(len(self), self.gap + 1)

    @cached_property
    def present(self) -> Indices:
        counts: Indices = self.counts.sum(axis=1)
        return counts

    @cached_property
    def unopened(self) -> Indices:
        """For each column, the members present but for those in which a gap starts there.

        A new gap that starts with theirs is the same gap, and is not opened a second time.
        """
        is_gap = self.is_present & ~self.has_letter
        starts: Indices = (np.diff(is_gap, prepend=False) & is_gap).sum(axis=0)
        return self.present - starts

    @property
    def gapped_columns(self) -> int:
        return int(np.count_nonzero(self.counts[:, -1]))

    @property
    def rows(self) -> list[str]:
        letters = np.array(list(self.scores.letters + "-"), dtype="S1")
        return [letters[row].tobytes().decode() for row in self.codes]

    def among(self, members: tuple[int, ...]) -> Profile:
        """These members as they were when they were a profile of their own."""
        rows = [self.members.index(member) for member in members]
        return Profile(members, self.codes[rows][:, self.has_letter[rows].any(axis=0)], self.scores)

    def merged(self, other: Profile, moves: Moves) -> Profile:
        members = self.members + other.members
        codes = np.full((len(members), moves.shape[1]), self.gap, dtype=np.uint8)
        codes[: len(self.members), moves[0]] = self.codes
        codes[len(self.members) :, moves[1]] = other.codes
        return Profile(members, codes, self.scores)


def with_gap(scores: Scores) -> Indices:
    """The score of each two letters, and in a last row and column that of a gap."""
    table = np.pad(scores.pairs, (0, 1), constant_values=scores.gap)
    table[-1, -1] = 0
    return table


def sum_of_pairs(profile: Profile) -> int:
    """The scores of every two rows, added up, in the scores' units."""
    scores, counts = profile.scores, profile.counts
    letters = counts[:, :-1]
    with_itself = letters @ scores.pairs.diagonal()
    total = sum((((letters @ scores.pairs) * letters).sum(axis=1) - with_itself).tolist()) // 2
    total += scores.gap * int(counts[:, -1] @ letters.sum(axis=1))
    # A row's gap is one in its pair with each row that has a letter there.
    is_gap = profile.is_present & ~profile.has_letter
    edges = np.nonzero(np.diff(is_gap, prepend=False, append=False))[1].reshape(-1, 2)
    spans, times = np.unique(edges, axis=0, return_counts=True)
    opened = 0
    for has_letter in profile.has_letter:
        before = np.append(0, has_letter.cumsum())
        opened += int(times @ (before[spans[:, 1]] > before[spans[:, 0]]))
    return int(total) + scores.gap_open * opened
