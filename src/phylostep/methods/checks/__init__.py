"""Whether distances fit a tree, or a tree with a clock: the four- and three-point conditions."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from phylostep.api.run import Run
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.methods.checks.lesson import ADDITIVE, ULTRAMETRIC, CheckSettings, CheckWalk
from phylostep.methods.distance_input import DISTANCES, distance_matrix
from phylostep.stepping.method import Method


class CheckRun(Run[CheckWalk]):
    """True in an `if` when the condition holds."""

    @property
    def matrix(self) -> DistanceMatrix:
        return self._walk.building.history.matrix

    @property
    def holds(self) -> bool:
        return self._walk.offence is None

    @property
    def offender(self) -> tuple[str, ...] | None:
        """A quartet or triple that breaks the condition."""
        offence = self._walk.offence
        return offence and tuple(self.matrix.labels[taxon] for taxon in sorted(offence[1]))

    def __bool__(self) -> bool:
        return self.holds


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
    matrix = distance_matrix(source, labels, read_as=read_as)
    return CheckRun(CheckWalk(ADDITIVE, matrix, CheckSettings(tolerance)))


def check_ultrametric(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    tolerance: float | None = None,
    read_as: ReadAs = None,
) -> CheckRun:
    """Whether some tree with a clock fits the distances exactly; see `check_additive`."""
    matrix = distance_matrix(source, labels, read_as=read_as)
    return CheckRun(CheckWalk(ULTRAMETRIC, matrix, CheckSettings(tolerance)))


METHODS = [
    Method(
        name=wanted.method_name,
        title=wanted.title,
        function=function,
        inputs=(DISTANCES,),
        run=CheckRun,
        start=partial(CheckWalk, wanted),
        settings=CheckSettings,
        examples=("wikipedia_nj",),
        place=80,
    )
    for wanted, function in ((ADDITIVE, check_additive), (ULTRAMETRIC, check_ultrametric))
]
