"""Simulated sequences with insertions and deletions, in which every letter knows its ancestor."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from Bio.Align import substitution_matrices

AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"
INDELS_PER_CHANGE = 0.08
GAP_CHANCES = np.arange(1, 31) ** -1.7 / (np.arange(1, 31) ** -1.7).sum()


class Family(NamedTuple):
    sequences: dict
    origins: dict
    """For each sequence, a number for each letter. Equal numbers are homologous."""

    def recovered(self, rows):
        """The share of the truly homologous pairs of letters that aligned rows put in a column."""
        placed, every = Counter(), Counter()
        for name, origins in self.origins.items():
            columns = [at for at, letter in enumerate(rows[name]) if letter != "-"]
            placed.update(zip(columns, origins.tolist(), strict=True))
            every.update(origins.tolist())
        return sum(n * (n - 1) for n in placed.values()) / sum(n * (n - 1) for n in every.values())


@cache
def _changes(kind):
    """The letters, and what each changes to: transitions, or as in ClustalW's own table."""
    if kind == "dna":
        letters, odds = "ACGT", np.array([np.roll([0.0, 1, 4, 1], at) for at in range(4)])
    else:
        letters, table = AMINO_ACIDS, substitution_matrices.load("GONNET1992")
        odds = np.array([[(a != b) * 10 ** (table[a][b] / 4) for b in letters] for a in letters])
    return np.array(list(letters)), (odds / odds.sum(axis=1, keepdims=True)).cumsum(axis=1)


def family(kind, taxa, length, depth, seed):
    """`depth` is about the changes per site from root to tip. Sites and branches differ in rate."""
    random, (letters, changes) = np.random.default_rng(seed), _changes(kind)
    born = 0

    def new(count):
        nonlocal born
        born += count
        states, rates = random.integers(len(letters), size=count), random.gamma(1, 1, count)
        return np.stack([states, rates, np.arange(born - count, born)])

    def evolved(sites, time):
        sites, time = sites.copy(), time * random.lognormal(0, 0.3)
        hits = random.poisson(sites[1] * time)
        for turn in range(hits.max()):
            hit = np.flatnonzero(hits > turn)
            draws = random.random((len(hit), 1))
            sites[0, hit] = (draws > changes[sites[0, hit].astype(int), :-1]).sum(axis=1)
        for _ in range(random.poisson(INDELS_PER_CHANGE * time * sites.shape[1])):
            at, size = random.integers(sites.shape[1]), 1 + random.choice(30, p=GAP_CHANCES)
            after = [new(size), sites[:, at:]] if random.random() < 0.5 else [sites[:, at + size :]]
            sites = np.hstack([sites[:, :at], *after])
        return sites

    tips, waiting = [], [(new(length), taxa, depth)]
    while waiting:
        sites, count, left = waiting.pop()
        if count == 1:
            tips.append(sites)
            continue
        first = random.integers(1, count)
        for below in first, count - first:
            time = left if below == 1 else left * random.uniform(0.05, 0.5)
            waiting.append((evolved(sites, time), below, left - time))
    named = {f"s{number}": tips[at] for number, at in enumerate(random.permutation(taxa), 1)}
    return Family(
        {name: "".join(letters[sites[0].astype(int)]) for name, sites in named.items()},
        {name: sites[2].astype(int) for name, sites in named.items()},
    )
