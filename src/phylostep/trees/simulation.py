"""Evolving DNA along a known tree, under Kimura's two-parameter model."""

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree


def change_chances(length: float, kappa: float) -> list[float]:
    """The chance of ending 0, 1, 2 and 3 places further round A, C, G, T."""
    transversion_rate = length / (kappa + 2)
    transversion = (1 - np.exp(-4 * transversion_rate)) / 4
    transition = 1 / 2 - transversion - np.exp(-2 * (kappa + 1) * transversion_rate) / 2
    transition = max(transition, 0)
    return [1 - transition - 2 * transversion, transversion, transition, transversion]


def evolve(tree: Tree, sites: int, kappa: float, seed: int) -> Numbers:
    """The tips' bases, as 0 to 3. Branch lengths are expected changes per site."""
    random = np.random.default_rng(seed)
    tips = np.empty((len(tree.labels), sites), dtype=np.uint8)
    waiting = [(tree.root, random.integers(4, size=sites, dtype=np.uint8))]
    while waiting:
        node, bases = waiting.pop()
        if node < len(tips):
            tips[node] = bases
        for child in tree.children[node]:
            length = tree.lengths[child]
            if length is None or length < 0:
                which = f'"{tree.label(child)}"' if tree.label(child) else "an inner node"
                raise InputError(
                    f"The branch to {which} has {'no' if length is None else 'a negative'} length."
                    " Give every branch a length of 0 or more, as in (A:0.1,B:0.2);"
                )
            moves = random.choice(4, size=sites, p=change_chances(float(length), kappa))
            waiting.append((child, (bases + moves.astype(np.uint8)) % 4))
    return tips
