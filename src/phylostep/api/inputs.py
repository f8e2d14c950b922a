"""Letting every method take its input in every form."""

from collections.abc import Sequence
from typing import Any

from phylostep.api.run import Run
from phylostep.data.matrix import DistanceMatrix
from phylostep.formats.matrices import read_matrix


def distance_matrix(source: Any, labels: Sequence[str] | None = None) -> DistanceMatrix:
    if isinstance(source, Run):
        source = getattr(source, "matrix", source)
    return read_matrix(source, labels)
