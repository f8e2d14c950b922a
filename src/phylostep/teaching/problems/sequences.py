"""Short simulated alignments, and trees to score them on."""

from __future__ import annotations

from random import Random

import numpy as np

from phylostep.data.alignment import Alignment, Symbol, plain_symbols
from phylostep.data.tree import Tree
from phylostep.methods.distances.counts import count_sites
from phylostep.methods.parsimony import fitch
from phylostep.methods.parsimony.patterns import SitePatterns
from phylostep.teaching.problems.drafts import random_shape
from phylostep.teaching.problems.order import SIMULATED, Order

GAP = 4
AMINO_ACIDS = "KLEVACDFGHIMNPQRSTWY"


def _alignment(
    labels: tuple[str, ...], columns: list[list[int]], protein: bool = False
) -> Alignment:
    states = tuple(AMINO_ACIDS if protein else "ACGT")
    symbols = (*plain_symbols(states), Symbol("-", frozenset(range(len(states)))))
    codes = np.array(columns, dtype=np.uint8).T
    codes[codes == GAP] = len(states)
    return Alignment(labels, "protein" if protein else "dna", states, symbols, codes, (SIMULATED,))


def _labels(order: Order) -> tuple[str, ...]:
    """Not letters, which would be taken for bases."""
    return ("ant", "bee", "cat", "dog", "eel", "fox", "gnu")[: order.taxa]


def for_distances(order: Order, protein: bool) -> Alignment:
    """No pair is alike or half different, and one sequence has gaps unless it is easy."""
    random, sites = Random(order.seed), order.by_difficulty(10, 10, 20)
    while True:
        ancestor = np.array([random.randrange(4) for _ in range(sites)])
        rows = np.tile(ancestor, (order.taxa, 1))
        for row in rows:
            for site in random.sample(range(sites), random.randint(1, sites // 5)):
                row[site] = (row[site] + random.choice([2, 2, 2, 1, 3])) % 4
        if order.difficulty != "easy":
            start = random.randrange(sites - sites // 5)
            rows[random.randrange(order.taxa), start : start + sites // 5] = GAP
        alignment = _alignment(_labels(order), rows.T.tolist(), protein)
        compared, differences, _ = count_sites(alignment, transversions=False)
        if (differences + np.eye(order.taxa)).all() and (2 * differences < compared).all():
            return alignment


def for_scoring(order: Order, sites: int) -> tuple[Tree, Alignment]:
    """At each site, some children's sets overlap without being the same, and some do not meet."""
    random = Random(order.seed)
    tree = random_shape(random, _labels(order), 2)
    columns: list[list[int]] = []
    while len(columns) < sites:
        bases = random.sample(range(4), random.randint(2, 3))
        column = [random.choice(bases) for _ in range(order.taxa)]
        tips = SitePatterns.of(_alignment(tree.labels, [column])).tip_sets([0])
        sets, changes = fitch.rise(tree, tips)
        narrows = any(
            not changes[node] and (sets[left] != sets[right]).any()
            for node, (left, right) in enumerate(tree.children[order.taxa :], start=order.taxa)
        )
        # A balanced tree of four may allow no site that is both new and free of coincidences.
        is_telling = changes.sum() != len(set(column)) or random.random() < 0.05
        if narrows and is_telling and column not in columns:
            columns.append(column)
    return tree, _alignment(tree.labels, columns)


def for_searching(order: Order) -> Alignment:
    """Informative sites, most of which favor one tree."""
    random, labels = Random(order.seed), _labels(order)
    splits = [
        s
        for s in random_shape(random, labels, 3).splits().values()
        if 1 < s.bit_count() < order.taxa - 1
    ]
    groups = [[tip for tip in range(order.taxa) if split >> tip & 1] for split in splits]
    groups += random.choices(groups, k=2)
    groups += [random.sample(range(order.taxa), 2) for _ in range(order.by_difficulty(0, 1, 3))]
    random.shuffle(groups)
    pairs = (random.sample(range(4), 2) for _ in groups)
    columns = [
        [bases[tip in group] for tip in range(order.taxa)]
        for group, bases in zip(groups, pairs, strict=True)
    ]
    return _alignment(labels, columns)
