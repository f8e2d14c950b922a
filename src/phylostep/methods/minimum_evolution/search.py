"""The tree that the swaps start from."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from phylostep.calculation.number_style import FLOAT_NOISE
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.minimum_evolution.scorer import LengthScorer
from phylostep.methods.neighbor_joining import neighbor_joining
from phylostep.stepping.settings import Settings, one_of
from phylostep.trees.scorer import ScorerOf
from phylostep.trees.stepwise import Stepwise
from phylostep.trees.topology import Topology, branches, first_tree, topology_of, with_taxon

OLS, BALANCED = "OLS", "balanced"
POOR, NJ = "poor", "NJ"
MOST_TAXA_STARTED_POORLY = 10
MOST_TAXA_FOR_A_POOR_START = 30


@dataclass(frozen=True)
class EvolutionSettings(Settings):
    criterion: str = one_of(
        OLS, (OLS, BALANCED), "ordinary least squares lengths, or balanced ones", label="Lengths"
    )
    start: str | None = one_of(
        None, (POOR, NJ), "the first tree; by default a poor one for a few taxa", label="Start"
    )


def _poor_tree(scorer_of: ScorerOf, taxa: int, noise: float) -> Topology:
    """Each taxon goes on the first branch where it adds the most length."""
    topology = first_tree(taxa)
    for taxon in range(3, taxa):
        places = branches(topology)
        extra = scorer_of(topology).placements(taxon, places)
        topology = with_taxon(topology, taxon, places[np.argmax(extra >= extra.max() - noise)])
    return topology


def search(matrix: DistanceMatrix, settings: EvolutionSettings) -> tuple[str, Stepwise]:
    """The start that was taken, and the swaps from it.

    A poor start leaves swaps to be seen, but is not taken unasked if it ends on a longer tree.
    """
    noise, taxa = FLOAT_NOISE * float(matrix.values.max()), len(matrix)
    scorer_of = partial(LengthScorer, matrix.values, settings.criterion == BALANCED, noise)

    def swapping(start: str) -> tuple[str, Stepwise]:
        if start == POOR:
            return start, Stepwise(scorer_of, _poor_tree(scorer_of, taxa, noise), most_trees=1)
        return start, Stepwise(scorer_of, topology_of(neighbor_joining(matrix).tree), most_trees=1)

    if settings.start == POOR and taxa > MOST_TAXA_FOR_A_POOR_START:
        raise InputError(
            f"A poor start takes up to {MOST_TAXA_FOR_A_POOR_START} taxa, and there are {taxa:,}."
            f' Use the start "{NJ}".'
        )
    if settings.start or taxa > MOST_TAXA_STARTED_POORLY:
        return swapping(settings.start or NJ)
    poor, good = swapping(POOR), swapping(NJ)
    return poor if poor[1].best.score <= good[1].best.score + noise else good
