"""BIONJ (Gascuel 1997): neighbor joining that also tracks how uncertain each distance is."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from phylostep.data.readings import ReadAs
from phylostep.methods.bionj.lesson import BionjWalk
from phylostep.methods.distance_input import distance_matrix
from phylostep.methods.neighbor_joining import METHOD as NJ
from phylostep.methods.neighbor_joining import NeighborJoiningRun
from phylostep.methods.neighbor_joining.notation import NeighborJoiningSettings


def bionj(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    notation: str = NeighborJoiningSettings.notation,
    symbols: Mapping[str, str] | None = None,
    clamp_negative: bool = False,
    read_as: ReadAs = None,
) -> NeighborJoiningRun:
    """Like `neighbor_joining`, but each new distance leans on the better known of its sources."""
    settings = NeighborJoiningSettings(notation, symbols, clamp_negative)
    matrix = distance_matrix(source, labels, read_as=read_as)
    return NeighborJoiningRun(BionjWalk.start(matrix, settings))


METHOD = replace(
    NJ,
    name="bionj",
    title=BionjWalk.title,
    function=bionj,
    start=BionjWalk.start,
    practice=f"{__name__}.problems",
    place=20,
    resampled_trees=BionjWalk.resampled_trees,
)
