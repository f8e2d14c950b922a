"""What users get from a check."""

from phylostep.api.run import Run
from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.checks.lesson import CheckWalk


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
