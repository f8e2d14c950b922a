"""Whether distances fit a tree: the four-point condition."""

from collections.abc import Sequence
from typing import Any

from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.methods.checks.lesson import ADDITIVE, CheckSettings, CheckWalk
from phylostep.methods.checks.run import CheckRun
from phylostep.methods.distance_input import DISTANCES, distance_matrix
from phylostep.methods.neighbor_joining import neighbor_joining
from phylostep.stepping.method import Method


def check_additive(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    tolerance: float | None = None,
    read_as: ReadAs = None,
) -> CheckRun:
    """Whether some tree fits the distances exactly.

    Gaps up to `tolerance` pass; by default, those that are only rounding.
    """
    return CheckRun(
        start(distance_matrix(source, labels, read_as=read_as), CheckSettings(tolerance))
    )


def start(matrix: DistanceMatrix, settings: CheckSettings) -> CheckWalk:
    return CheckWalk(neighbor_joining(matrix).steps, ADDITIVE, settings)


METHOD = Method(
    name="check_additive",
    title="Is it additive?",
    function=check_additive,
    inputs=(DISTANCES,),
    run=CheckRun,
    start=start,
    settings=CheckSettings,
    examples=("wikipedia_nj",),
    place=80,
)
