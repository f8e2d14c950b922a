"""Evolving sequences along a known tree, under any model of substitution.

A seed must always give the same data, so the draws must stay as they are, and in this order.
"""

import numpy as np

from phylostep.data.alignment import Alignment, plain_symbols
from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree
from phylostep.substitution.model import SubstitutionModel
from phylostep.trees.lengths import lengths_of


def _drawn(random: np.random.Generator, shares: Numbers, sites: int) -> Numbers:
    """Where there is only one to draw, no random number is used up."""
    if (shares == shares[0]).all():
        return random.integers(len(shares), size=sites, dtype=np.uint8)
    return random.choice(len(shares), sites, p=shares).astype(np.uint8)


def _descendant(changes: Numbers, classes: Numbers, before: Numbers, draws: Numbers) -> Numbers:
    """Each draw says how many places a site moves round the states. A low one leaves it alone."""
    states = np.arange(changes.shape[-1])
    by_places = changes[:, states[:, None], (states[:, None] + states) % len(states)]
    borders = by_places.cumsum(axis=-1).reshape(-1, len(states)).T[:-1]
    rows = classes.astype(np.intp) * len(states) + before
    places = sum((border[rows] <= draws).view(np.uint8) for border in borders)
    return np.asarray((before + places) % len(states))


def evolve(tree: Tree, model: SubstitutionModel, sites: int, seed: int) -> Alignment:
    """Branch lengths are expected changes per site. A site keeps its rate all over the tree."""
    random, lengths = np.random.default_rng(seed), lengths_of(tree)
    tips = np.empty((len(tree.labels), sites), dtype=np.uint8)
    waiting = [(tree.root, _drawn(random, model.frequencies, sites))]
    classes = _drawn(random, model.class_shares, sites)
    while waiting:
        node, states = waiting.pop()
        if node < len(tips):
            tips[node] = states
        for child in tree.children[node]:
            changes = model.changes(lengths[child])
            waiting.append((child, _descendant(changes, classes, states, random.random(sites))))
    return Alignment(tree.labels, model.kind, model.states, plain_symbols(model.states), tips)
