"""Which copy of a marker to compare with which, when some are null, blank or extra.

A test does not say which copy is which. Full sets are compared in sorted order, which needs the
fewest steps; for the rest, that pairing has to be looked for.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, permutations

from phylostep.data.haplotypes import Call, Copies, are_plain
from phylostep.methods.ystr.formulas import difference


@lru_cache(maxsize=65_536)
def steps_between(one: Call, other: Call) -> int:
    return int(difference("", one, other).steps) if one and other else 0


def _with_extras_anywhere(copies: Copies) -> Iterator[Copies]:
    """An extra copy may be the duplicate of any of the usual ones."""
    yield copies
    if extra := len(copies[-1][1:]):
        alleles = tuple(chain(*copies))
        for at in range(len(copies) - 1):
            before, after = zip(alleles[:at]), zip(alleles[at + extra + 1 :])
            yield (*before, alleles[at : at + extra + 1], *after)


def _cost(pairing: tuple[Copies, Copies]) -> tuple[int, int]:
    """As many copies as possible are compared, and then in the fewest steps."""
    compared = sum(1 for one, other in zip(*pairing, strict=True) if one and other)
    return -compared, sum(map(steps_between, *pairing))


def _fullness(copies: Copies) -> tuple[bool, int, Copies]:
    return are_plain(copies), sum(map(bool, copies)), copies


def paired(one: Copies, other: Copies) -> tuple[Copies, Copies]:
    """Both, arranged so that copies in the same place are compared."""
    if are_plain(one) and are_plain(other):
        return one, other
    # The fuller keeps its order, so that the result is the same both ways round.
    if _fullness(one) < _fullness(other):
        second, first = paired(other, one)
        return first, second
    pairings = (
        (ours, order)
        for ours in _with_extras_anywhere(one)
        for theirs in _with_extras_anywhere(other)
        for order in permutations(theirs)
    )
    return min(pairings, key=_cost)
