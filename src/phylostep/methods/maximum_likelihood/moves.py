"""A move of the search, as a group of taxa that goes next to another."""

from collections.abc import Sequence
from typing import NamedTuple

from phylostep.data.wording import listed
from phylostep.methods.maximum_likelihood.search import Lap, Tried
from phylostep.trees.splits import tips_in
from phylostep.trees.topology import siblings, sides

MOST_NAMED = 2


class Relocation(NamedTuple):
    """Groups are the bits of an integer."""

    mover: int
    neighbor: int

    def in_words(self, labels: Sequence[str]) -> str:
        return " next to ".join(_group_name(group, labels) for group in self)


def _group_name(group: int, labels: Sequence[str]) -> str:
    first, *others = (labels[tip] for tip in tips_in(group))
    if not others:
        # A bare number would be mistaken for a score.
        return f"taxon {first}" if first.isdecimal() else first
    return f"({listed([first, *others], MOST_NAMED)})"


def relocation(move: Tried, is_spr: bool) -> Relocation:
    """Of the ways to say it, that with the smallest groups."""
    side_of, across = sides(move.before), move.before.item
    if is_spr:
        mover = side_of[across(move.end)]
        places = (side_of[end] & ~mover for end in (move.target, across(move.target)))
        return Relocation(mover, min(places, key=int.bit_count))
    stays, leaves = (side_of[across(end)] for end in siblings(move.end))
    beyond = [side_of[across(end)] for end in siblings(across(move.end))]
    pairs = (stays, beyond[move.target]), (leaves, beyond[1 - move.target])
    pair = min(pairs, key=lambda groups: sum(groups).bit_count())
    return Relocation(*sorted(pair, key=int.bit_count))


def foremost(lap: Lap) -> Relocation:
    """The move that gained most, of those that later ones did not undo."""
    groups = set(sides(lap.after.topology).values())
    moves = (relocation(move, lap.is_spr) for move in sorted(lap.made, key=lambda move: -move.gain))
    return next(move for move in moves if {*move, move.mover | move.neighbor} <= groups)
