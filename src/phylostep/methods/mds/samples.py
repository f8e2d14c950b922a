"""Samples with distances between them, and what is worked out about them only once."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from phylostep.calculation.expression import Expression, Quantity
from phylostep.calculation.memory import briefly_remembered
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.names import place_of
from phylostep.methods.mds.engine import Scaling
from phylostep.stepping.panels import Margin, MatrixPanel
from phylostep.stepping.plots import LEFT_OUT, Cloud, ScatterPanel

Made = TypeVar("Made")

MOST_SHOWN_WHOLE = 10
MOST_LABEL_GROUPS = 40


@dataclass(frozen=True, eq=False, repr=False)
class DescribedMatrix(DistanceMatrix):
    """Distances that remember the table they came from."""

    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    derive: Callable[[int, int], Expression] | None = None

    @property
    def is_editable(self) -> bool:
        """They are results rather than input."""
        return False


class Samples:
    def __init__(self, matrix: DistanceMatrix, dimensions: int = 2) -> None:
        self.matrix, self.names, self.dimensions = matrix, matrix.labels, dimensions
        self.columns = matrix.columns if isinstance(matrix, DescribedMatrix) else {}
        self._derive = matrix.derive if isinstance(matrix, DescribedMatrix) else None
        self._known: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.names)

    def once(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """For slow work that every walk on these samples can share."""
        if key not in self._known:
            self._known[key] = make()
        result: Made = self._known[key]
        return result

    @cached_property
    def style(self) -> NumberStyle:
        return NumberStyle.suiting(self.matrix.numbers)

    @cached_property
    def scaling(self) -> Scaling:
        return Scaling(self.matrix, self.dimensions)

    @cached_property
    def cloud(self) -> Cloud:
        return Cloud(self.scaling.points, self.names, self.columns, self.scaling.points)

    @property
    def is_few(self) -> bool:
        """Few enough to show their whole matrix beside the map."""
        return len(self) <= MOST_SHOWN_WHOLE

    def named(self, name: object) -> int:
        return place_of(name, self.names, "This run", "sample")

    def distance(self, a: int, b: int) -> Quantity:
        return self._distance(*sorted((int(a), int(b))))

    @briefly_remembered
    def _distance(self, a: int, b: int) -> Quantity:
        derive = self._derive if a != b else None
        return Quantity(
            f"apart:{a}:{b}",
            f"d({self.names[a]},{self.names[b]})",
            self.matrix.numbers[a, b],
            None if derive is None else lambda: derive(a, b),
            meaning="" if self._derive else "given in the input",
            nodes=(a, b) if a != b else (a,),
            editable=a != b and self.matrix.is_editable,
        )

    @cached_property
    def largest(self) -> Quantity:
        d = self.distance(*divmod(int(self.matrix.values.argmax()), len(self)))
        return Quantity.worked("dmax", "dmax", d, meaning="the largest distance", nodes=d.nodes)

    def matrix_panel(
        self, focus: tuple[int, ...] = (), margins: tuple[Margin, ...] = ()
    ) -> MatrixPanel:
        return MatrixPanel(
            "Distances",
            "d",
            np.arange(len(self)),
            self.names,
            self.distance,
            lambda rows, columns: self.matrix.numbers[np.ix_(rows, columns)],
            margins,
            windowed=not self.is_few,
            focus=focus,
        )

    @cached_property
    def label_columns(self) -> list[str]:
        """The columns that sort the samples into a few groups, those that hold words first."""
        most = min(MOST_LABEL_GROUPS, len(self) - 1)
        found = [name for name, cells in self.columns.items() if 1 < len({*cells} - {""}) <= most]
        return sorted(found, key=lambda name: max(self.columns[name]).isdecimal())

    @property
    def first_label_column(self) -> str:
        return next(iter(self.label_columns), "")

    def column_named(self, name: object) -> str:
        if not (columns := list(self.columns)):
            raise InputError(f'The table has no column "{name}" beside its markers. It has none.')
        return columns[place_of(name, columns, "Beside its markers, the table", "column")]

    def groups_in(self, name: str) -> Indices:
        column = self.column_named(name)
        return self.once(("groups", column), lambda: groups_of_column(self.columns[column]))

    def map_by(self, column: str) -> ScatterPanel:
        """The map, coloured by a column if one is named."""
        if not column:
            return ScatterPanel("Map", self.cloud)
        groups = self.groups_in(column)
        legend = legend_of(groups, self.columns[column])
        return ScatterPanel(f"Map, by {column}", self.cloud, groups, legend)


def legend_of(groups: Indices, cells: Sequence[str]) -> dict[int, str]:
    named = dict(zip(groups.tolist(), cells, strict=True))
    return {group: named[group] or "blank" for group in sorted(named, key=lambda g: (g < 0, g))}


def groups_of_column(values: Sequence[str]) -> Indices:
    """A number for each distinct text, in order of frequency; blanks are LEFT_OUT."""
    texts, first, codes, counts = np.unique(
        np.array(values, dtype=object), return_index=True, return_inverse=True, return_counts=True
    )
    ranks = np.lexsort((first, -counts, texts == "")).argsort() + 1
    return np.where(texts == "", LEFT_OUT, ranks)[codes]
