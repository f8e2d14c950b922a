"""Whether distances fit a tree with a clock: the three-point condition."""

from collections.abc import Sequence
from typing import Any

from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.methods.checks.lesson import ULTRAMETRIC, CheckSettings, CheckWalk
from phylostep.methods.checks.run import CheckRun
from phylostep.methods.distance_input import DISTANCES, distance_matrix
from phylostep.methods.linkage import upgma
from phylostep.stepping.method import Method


def check_ultrametric(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    tolerance: float | None = None,
    read_as: ReadAs = None,
) -> CheckRun:
    """Whether some tree with a clock fits the distances exactly; see `check_additive`."""
    return CheckRun(
        start(distance_matrix(source, labels, read_as=read_as), CheckSettings(tolerance))
    )


def start(matrix: DistanceMatrix, settings: CheckSettings) -> CheckWalk:
    return CheckWalk(upgma(matrix).steps, ULTRAMETRIC, settings)


METHOD = Method(
    name="check_ultrametric",
    title="Is it ultrametric?",
    function=check_ultrametric,
    inputs=(DISTANCES,),
    run=CheckRun,
    start=start,
    settings=CheckSettings,
    examples=("wikipedia_nj",),
    place=90,
)
