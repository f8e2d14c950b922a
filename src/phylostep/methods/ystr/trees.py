"""A neighbor-joining tree for each cluster, beside that cluster's own map."""

from __future__ import annotations

from collections import Counter
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from phylostep.data.exact import Indices
from phylostep.data.wording import counted
from phylostep.methods.clustering.partition import NOISE
from phylostep.methods.clustering.walk import ClusteringWalk
from phylostep.methods.joining.history import History
from phylostep.methods.mds.samples import DescribedMatrix, Samples, legend_of
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.notation import notation_named
from phylostep.methods.neighbor_joining.rule import NeighborJoining
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.plots import ScatterPanel
from phylostep.stepping.step import Step, Tip
from phylostep.stepping.tables import Row, TablePanel

MOST_TAXA_SHOWN_WHOLE = 7
MOST_ROWS = 200


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ClusterMatrix(DescribedMatrix):
    number: int
    whole: Samples
    inside: Indices

    @classmethod
    def of(cls, samples: Samples, number: int, inside: Indices) -> ClusterMatrix:
        places = inside.tolist()
        return cls(
            tuple(samples.names[at] for at in places),
            samples.matrix.values[np.ix_(inside, inside)],
            columns={name: [cells[at] for at in places] for name, cells in samples.columns.items()},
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


class ClusterTreeWalk(NeighborJoiningWalk):
    column = ""
    """The column to colour its map by."""

    @classmethod
    def of(cls, clustering: ClusteringWalk, number: int, column: str) -> ClusterTreeWalk:
        return cls.on(
            ClusterMatrix.of(clustering.samples, number, clustering.members[number]), column
        )

    @classmethod
    def on(cls, matrix: ClusterMatrix, column: str) -> ClusterTreeWalk:
        walk = cls(History(matrix, NeighborJoining()), notation_named("r/D"), {}, False)
        return walk.coloured_by(column)

    def coloured_by(self, column: str) -> ClusterTreeWalk:
        walk = copy(self)
        walk.column = column
        return walk

    def with_history(self, history: History) -> ClusterTreeWalk:
        return super().with_history(history).coloured_by(self.column)

    def with_setting(self, name: str, value: Any) -> ClusterTreeWalk:
        return super().with_setting(name, value).coloured_by(self.column)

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


def overview(clustering: ClusteringWalk, column: str) -> Step:
    samples = clustering.samples

    def row(name: str, number: int, inside: Indices) -> Row:
        score = clustering.silhouette(number) if number != NOISE else None
        cells = [f"{len(inside):,}", score or "–"]
        if column:
            labels = Counter(samples.columns[column][at] or "blank" for at in inside.tolist())
            label, count = labels.most_common(1)[0]
            cells.append(f"{label} ({count:,})")
        return Row(name, cells, group=number, opens=("cluster", str(number)))

    largest = sorted(clustering.members.items(), key=lambda each: -len(each[1]))[:MOST_ROWS]
    rows = [row(f"Cluster {number}", number, inside) for number, inside in largest]
    if len(clustering.noise):
        rows.append(row("Noise", NOISE, clustering.noise))
    headings = ["samples", "silhouette", *([f"commonest {column}"] if column else [])]
    aside = f"the largest {MOST_ROWS}" * (len(clustering.members) > MOST_ROWS)
    prose = (
        f"{clustering.title} gave {clustering.tally()}. Each cluster gets a neighbor-joining tree"
        " of its own.",
        Tip(" Pick one, in the table or on the map, to build its tree step by step."),
    )
    panels = (
        TablePanel("Clusters", headings, rows, aside),
        clustering.cluster_map(pick="cluster of"),
    )
    return replace(clustering.step("Pick a cluster", prose, panels), stage="Trees")


def noise_step(clustering: ClusteringWalk) -> Step:
    samples, noise = clustering.samples, clustering.noise[:MOST_ROWS]
    placed = (clustering.clusters != NOISE).nonzero()[0]
    nearest = placed[samples.matrix.values[np.ix_(noise, placed)].argmin(axis=1)]
    links = list(zip(noise.tolist(), nearest.tolist(), strict=True))
    rows = [
        Row(
            samples.names[sample],
            [
                samples.names[other],
                str(clustering.clusters[other]),
                samples.distance(sample, other),
            ],
            node=sample,
        )
        for sample, other in links
    ]
    aside = f"{len(rows)} of {len(clustering.noise):,} shown" * (len(rows) < len(clustering.noise))
    prose = (
        f"Noise, here {counted(len(clustering.noise), 'sample')}, is not a family, so it gets no"
        " tree. Each is listed with the nearest sample that is in a cluster.",
    )
    panels = (
        TablePanel("Noise", ["nearest", "its cluster", "distance"], rows, aside),
        clustering.cluster_map(links=links, pick="cluster of"),
    )
    return replace(clustering.step("The noise", prose, panels), stage="Trees")
