"""Telling similarities, such as percent identities, from distances, and turning them round."""

import re
from itertools import combinations

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.matrix import LARGEST_DISTANCE
from phylostep.data.readings import AmbiguousInput
from phylostep.formats.tables import Square

SAMPLED_TAXA = 15
LIKENESS = r"(?i)identit|similar|shared|in common|\bmatches|homology|\bani\b|\bpident\b"
UNLIKENESS = r"(?i)dist|differ|diverg|dissimilar|mismatch"


def check_not_similarities(where: str, square: Square, title: str, has_diagonal: bool) -> None:
    """`square` is whole, and has zeros for a diagonal that was not written."""
    same = _score_of_the_same(square)
    if same and square.max() <= same * 1.00001:
        raise AmbiguousInput(
            f"{where} holds similarities, not distances: every taxon scores {same:g} with itself,"
            f" and no more with any other. Each value x can become the distance {same:g} − x.",
            "similarities",
        )
    if re.search(UNLIKENESS, title):
        return
    if re.search(LIKENESS, title) or (not has_diagonal and _look_like_identities(square)):
        raise AmbiguousInput(
            f"{where} could hold similarities, where a high number means alike, or distances, where"
            " it means far apart.",
            "similarities",
            "distances",
        )


def _score_of_the_same(square: Square) -> float:
    same = float(square[0, 0])
    is_level = len(square) > 1 and 0 < same <= LARGEST_DISTANCE
    return same if is_level and np.allclose(square.diagonal(), same) else 0


def _look_like_identities(square: Square) -> bool:
    """They come near 1 or 100, and are all high or else fit a tree better when turned round.

    Of three taxa on a tree, the two larger distances are nearly equal; of similarities, the two
    smaller.
    """
    largest = square.max()
    top = 1 if largest <= 1 else 100
    if len(square) < 3 or not top / 2 < largest <= top:
        return False
    if top == 1 and not (square[-1] % 1).any():
        return False
    taxa = range(0, len(square), 1 + len(square) // SAMPLED_TAXA)
    a, b, c = np.array(list(combinations(taxa, 3))).T
    low, middle, high = np.sort([square[a, b], square[a, c], square[b, c]], axis=0)
    return bool(top / 2 <= low.min() < largest or (high - middle).sum() > 2 * (middle - low).sum())


def turn_into_distances(where: str, square: Square) -> str:
    """In place. Gives a note of what was done."""
    largest = square.max()
    top = _score_of_the_same(square) or (1 if largest <= 1 else 100)
    if largest > top:
        raise InputError(
            f"{where} has a similarity of {largest:g}, more than the {top:g} of a taxon with"
            " itself. Correct it, or write on the diagonal what two identical taxa score."
        )
    if not square.diagonal().any():
        np.fill_diagonal(square, top)
    np.subtract(top, square, out=square)
    # Rounding takes away only the noise of the subtraction.
    np.round(square, 12, out=square)
    return f"These are similarities. Each value x became the distance {top:g} − x."
