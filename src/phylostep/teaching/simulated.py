"""Raw material for problems: random trees, short alignments and scattered points."""

from random import Random

import numpy as np

from phylostep.data.alignment import Alignment, Symbol, plain_symbols
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.teaching.order import SIMULATED, Order

GAP = 4
AMINO_ACIDS = "KLEVACDFGHIMNPQRSTWY"


def simulated_alignment(
    labels: tuple[str, ...], columns: list[list[int]], protein: bool = False
) -> Alignment:
    states = tuple(AMINO_ACIDS if protein else "ACGT")
    symbols = (*plain_symbols(states), Symbol("-", frozenset(range(len(states)))))
    codes = np.array(columns, dtype=np.uint8).T
    codes[codes == GAP] = len(states)
    return Alignment(labels, "protein" if protein else "dna", states, symbols, codes, (SIMULATED,))


def animal_names(order: Order) -> tuple[str, ...]:
    """Not letters, which would be taken for bases."""
    return ("ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "ibis", "jay")[: order.taxa]


def random_shape(random: Random, labels: tuple[str, ...], children_of_root: int) -> Tree:
    """A tree without lengths."""
    loose, parents = list(range(len(labels))), [NO_PARENT] * len(labels)
    while len(loose) > 1:
        random.shuffle(loose)
        for _ in range(len(loose) if len(loose) == children_of_root else 2):
            parents[loose.pop()] = len(parents)
        loose.append(len(parents))
        parents.append(NO_PARENT)
    return Tree(labels, tuple(parents), (None,) * len(parents), children_of_root == 2)


def points_in_groups(
    random: Random, order: Order, dimensions: int, apart: int, scatter: int
) -> np.ndarray:
    """Distinct whole-number points around three centres."""

    def near(coordinate: int) -> int:
        return coordinate + random.choice([0, random.randint(-scatter, scatter)])

    while True:
        centres = [[random.randint(-apart, apart) for _ in range(dimensions)] for _ in range(3)]
        points = [tuple(map(near, centres[at % 3])) for at in range(order.taxa)]
        if len(set(points)) == order.taxa:
            random.shuffle(points)
            return np.array(points)
