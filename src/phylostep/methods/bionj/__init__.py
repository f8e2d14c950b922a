"""BIONJ (Gascuel 1997): neighbor joining that also tracks how uncertain each distance is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.methods.bionj.lesson import BionjWalk
from phylostep.methods.bionj.rule import Bionj
from phylostep.methods.distance_input import DISTANCES, distance_matrix
from phylostep.methods.joining.history import History
from phylostep.methods.joining.walk import Joins
from phylostep.methods.neighbor_joining import NeighborJoiningRun
from phylostep.methods.neighbor_joining.notation import NeighborJoiningSettings
from phylostep.stepping.method import Method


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
    return NeighborJoiningRun(start(distance_matrix(source, labels, read_as=read_as), settings))


def start(matrix: DistanceMatrix, settings: NeighborJoiningSettings) -> BionjWalk:
    return BionjWalk(History(matrix, Bionj()), settings)


METHOD = Method(
    name="bionj",
    title=BionjWalk.title,
    function=bionj,
    inputs=(DISTANCES,),
    run=NeighborJoiningRun,
    start=start,
    settings=NeighborJoiningSettings,
    choices=Joins,
    practice=f"{__name__}.problems",
    examples=("wikipedia_nj",),
    place=20,
)
