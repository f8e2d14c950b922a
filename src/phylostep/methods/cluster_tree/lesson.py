"""Neighbor joining on one cluster, beside that cluster's own map."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.data.matrix import DistanceMatrix, Origin
from phylostep.methods.joining.walk import Joins
from phylostep.methods.mds.samples import DescribedMatrix, Samples, legend_of
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.notation import NeighborJoiningSettings
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.plots import ScatterPanel
from phylostep.stepping.step import Step

MOST_TAXA_SHOWN_WHOLE = 7


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ClusterMatrix(DescribedMatrix):
    number: int
    whole: Samples
    inside: Indices

    @classmethod
    def of(cls, samples: Samples, number: int, inside: Indices) -> ClusterMatrix:
        places, origin = inside.tolist(), samples.matrix.origin
        part = {"cluster": {"number": number, "inside": places}}
        return cls(
            tuple(samples.names[at] for at in places),
            samples.matrix.values[np.ix_(inside, inside)],
            columns={name: [cells[at] for at in places] for name, cells in samples.columns.items()},
            origin=origin and Origin(origin.data, {**origin.settings, **part}),
            number=number,
            whole=samples,
            inside=inside,
        )

    @cached_property
    def samples(self) -> Samples:
        return Samples(self)

    def own_map(self, column: str) -> ScatterPanel:
        """Scaled by itself, but in the colours that its samples have on the whole map."""
        title, cloud = "Its own map", self.samples.cloud
        if not column:
            return ScatterPanel(title, cloud, np.full(len(self), self.number))
        groups = self.whole.groups_in(column)[self.inside]
        legend = legend_of(groups, self.columns[column])
        return ScatterPanel(f"{title}, by {column}", cloud, groups, legend)


@dataclass(frozen=True)
class ColouredJoins(Joins):
    column: str = ""

    only_for_show = ("column",)


@dataclass(eq=False, repr=False)
class ClusterTreeWalk(NeighborJoiningWalk):
    column: str = ""
    """The column to colour its map by."""

    @classmethod
    def start(cls, matrix: DistanceMatrix, settings: NeighborJoiningSettings) -> Self:
        if not isinstance(matrix, ClusterMatrix):
            raise InputError("These distances are not those of a cluster.")
        return super().start(matrix, settings)

    @property
    def recipe(self) -> Recipe:
        choices = ColouredJoins(self.joins.joins, self.column)
        return super().recipe._replace(method="cluster_tree", choices=choices)

    def with_choices(self, choices: Any) -> Self:
        return replace(super().with_choices(choices), column=choices.column)

    def distance_panel(self, round_: int, *arguments: Any, **options: Any) -> MatrixPanel:
        """The map takes room, so the matrix becomes a window sooner than it would alone."""
        panel = super().distance_panel(round_, *arguments, **options)
        is_large = self.history.taxa > MOST_TAXA_SHOWN_WHOLE
        return replace(panel, windowed=is_large, holders=self.holders(round_))

    def holders(self, round_: int) -> Indices:
        """For each sample, the node that it has been joined into by the start of a round."""
        parents = np.array(self.tree.parents[: len(self.history.last_round)])
        holders = np.where(self.history.last_round < round_, parents, np.arange(len(parents)))
        while ((higher := holders[holders]) != holders).any():
            holders = higher
        return holders[: self.history.taxa]

    def explain(self, position: int) -> Step:
        step, matrix = super().explain(position), self.history.matrix
        assert isinstance(matrix, ClusterMatrix)
        stage = f"Cluster {matrix.number} · {step.stage}"
        return replace(step, stage=stage, panels=(*step.panels, matrix.own_map(self.column)))
