"""Turning round sequences that were read from the opposite strand."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from phylostep.data.unaligned import Unaligned
from phylostep.data.wording import listed_in_quotes
from phylostep.methods.align.scores import LONGEST_WORD
from phylostep.methods.align.words import SKIPPING_THIRDS, shared, vocabulary

# One strand must share this many times the words of the other, and this many standard errors more.
LEAST_RATIO, LEAST_ERRORS = 1.5, 4
LONGEST_FOR_SHORT_WORDS = 2_000
SETTLED = -1


def reverse_complement(text: str, is_rna: bool = False) -> str:
    partners = "UGCAAYRMKVBHD" if is_rna else "TGCAAYRMKVBHD"
    return text[::-1].translate(str.maketrans("ACGTURYKMBVDH", partners))


def opposite_strands(sequences: Unaligned) -> set[int]:
    """Those that plainly run against most of their relatives."""
    texts, longest = sequences.letters, max(map(len, sequences.letters))
    if sequences.kind == "protein" or longest <= LONGEST_WORD:
        return set()
    offsets = SKIPPING_THIRDS[: 8 if longest <= LONGEST_FOR_SHORT_WORDS else 10]
    words = [vocabulary(text, offsets) for text in texts]
    same = shared(words, words)
    opposite = shared([vocabulary(reverse_complement(text), offsets) for text in texts], words)
    evidence = abs(same - opposite) / np.sqrt(same + opposite + 1)
    evidence[np.maximum(same, opposite) < LEAST_RATIO * np.minimum(same, opposite)] = 0
    is_opposite = opposite > same
    # Each sequence follows the one, among those settled before it, that it is surest about.
    family, is_against = np.arange(len(texts)), np.zeros(len(texts), dtype=bool)
    surest, guide = np.zeros(len(texts)), family.copy()
    for _ in texts:
        at = int(surest.argmax())
        if surest[at] >= LEAST_ERRORS:
            family[at] = family[guide[at]]
            is_against[at] = is_against[guide[at]] ^ is_opposite[at, guide[at]]
        surest[at] = SETTLED
        is_surer = (evidence[at] > surest) & (surest != SETTLED)
        surest[is_surer], guide[is_surer] = evidence[at, is_surer], at
    are_most = 2 * np.bincount(family, is_against) > np.bincount(family)
    return set(np.flatnonzero(is_against ^ are_most[family]).tolist())


def turned(sequences: Unaligned, places: Collection[int]) -> Unaligned:
    if not places:
        return sequences
    letters = tuple(
        reverse_complement(text, sequences.kind == "rna") if at in places else text
        for at, text in enumerate(sequences.letters)
    )
    names = listed_in_quotes(sequences.labels[at] for at in sorted(places))
    was, it = ("was", "it") if len(places) == 1 else ("were", "them")
    note = f"{names} {was} on the opposite strand, so we turned {it} round (reverse complement)."
    return replace(sequences, letters=letters, notes=(*sequences.notes, note))


def on_one_strand(sequences: Unaligned) -> Unaligned:
    """With a note, if any had to be turned."""
    return turned(sequences, opposite_strands(sequences))
