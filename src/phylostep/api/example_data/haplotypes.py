"""Simulated haplotypes: lineages that descend from one man by single-step mutations."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from phylostep.data.haplotypes import Allele, Haplotypes, Marker
from phylostep.data.markers import RATES

# A typical haplotype of haplogroup G in the order of RATES, with DYS389II as II − I.
ANCESTOR = (14, 22, 15, 10, 14, 14, 11, 13, 11, 12, 11, 17)
GENERATIONS_APART = 700
GENERATIONS_WITHIN = 90
SHORTEST_ALLELE = 6


def simulate_haplotypes(sizes: Sequence[int] = (90, 35, 20), seed: int = 15) -> Haplotypes:
    """Men of one lineage for each size, on the twelve markers whose rates are known."""
    # Unlike the newer generators, this one promises the same numbers in every NumPy release.
    random = np.random.RandomState(seed)
    rates = np.array(list(RATES.values()))

    def mutated(repeats: np.ndarray, generations: float) -> np.ndarray:
        gains, losses = random.poisson(rates * generations / 2, (2, len(rates)))
        return np.asarray(np.maximum(repeats + gains - losses, SHORTEST_ALLELE))

    men, lineages = [], []
    for lineage, size in zip(ascii_uppercase, sizes, strict=False):
        # A growing family: each new line branches from a random one, and all go on mutating.
        lines, born = [mutated(np.array(ANCESTOR), GENERATIONS_APART)], [0.0]
        for count in range(1, size):
            now, parent = GENERATIONS_WITHIN * np.log(count) / np.log(size), random.randint(count)
            lines[parent], born[parent] = mutated(lines[parent], now - born[parent]), now
            lines.append(lines[parent])
            born.append(now)
        ages = GENERATIONS_WITHIN * 1.5 - np.array(born)
        men += [mutated(line, age) for line, age in zip(lines, ages, strict=True)]
        lineages += [lineage] * size
    order = random.permutation(len(men))
    columns = dict(zip(RATES, np.array(men)[order].T, strict=True))
    columns["DYS389II"] = columns["DYS389II"] + columns["DYS389I"]
    columns["DYS385a"], columns["DYS385b"] = np.sort([columns["DYS385a"], columns["DYS385b"]], 0)
    return Haplotypes(
        tuple(f"S{number}" for number in range(1, len(men) + 1)),
        tuple(
            Marker.of(name, name.rstrip("ab"), ((Allele(each),) for each in repeats.tolist()))
            for name, repeats in columns.items()
        ),
        {"lineage": tuple(lineages[man] for man in order)},
        (f"Simulated data: {len(men):,} men of {len(sizes)} lineages, from seed {seed}.",),
    )
