"""Sequences that come in pieces: wrapped over lines, or in interleaved blocks."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from phylostep.data.names import fitting
from phylostep.formats.limits import MOST_ALIGNMENT_CELLS, MOST_TAXA, check_shape
from phylostep.formats.sequences import count_sites


def wrapped(words: Iterator[str], sites: int) -> tuple[list[str], list[str]]:
    """A name, then words until the sequence is whole, wherever the lines end."""
    names, rows = [], []
    for name in islice(words, MOST_TAXA + 1):
        parts, length = [], 0
        while length < sites and (word := next(words, None)):
            parts.append(word)
            length += count_sites(word)
        names.append(name)
        rows.append("".join(parts))
    return names, rows


def joined_blocks(where: str, pairs: Iterable[tuple[str, str]]) -> tuple[list[str], list[str]]:
    """Names and whole sequences from interleaved pieces."""
    pieces: dict[str, list[str]] = {}
    cells = 0
    for name, piece in pairs:
        pieces.setdefault(name, []).append(piece)
        cells += len(piece)
        if len(pieces) > MOST_TAXA or cells > MOST_ALIGNMENT_CELLS:
            check_shape(where, len(pieces), cells=cells)
    # A name that comes twice in every block is two taxa, and is kept twice to be reported.
    counts = sorted(map(len, pieces.values())) or [1]
    blocks = counts[(len(counts) - 1) // 2]
    names, rows = [], []
    for name, parts in pieces.items():
        copies = 2 if len(parts) == 2 * blocks else 1
        names += [name] * copies
        rows += ["".join(parts[copy::copies]) for copy in range(copies)]
    return names, rows


def matched_blocks(
    where: str, pairs: Callable[[], Iterable[tuple[str, str]]], taxa: Callable[[list[str]], int]
) -> tuple[list[str], list[str]]:
    """Later blocks may spell a name in another way than the first, whose spelling is kept.

    Given all the spellings in order, `taxa` says how many of them are the first block's.
    """
    names, rows = joined_blocks(where, pairs())
    first = names[: taxa(names)]
    later = names[len(first) :]
    if not later:
        return names, rows
    meant = {name: first[fit[0]] for name, fit in fitting(later, first).items() if len(fit) == 1}
    matched = joined_blocks(where, ((meant.get(name, name), piece) for name, piece in pairs()))
    is_whole = len(matched[0]) == len(first) and len(set(map(count_sites, matched[1]))) == 1
    return matched if is_whole else (names, rows)
