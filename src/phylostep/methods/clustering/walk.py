"""What the lessons of all clusterings share: the result, its silhouette and its agreement."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from phylostep.calculation.expression import Quantity, Sum
from phylostep.data.exact import Indices
from phylostep.data.wording import counted, listed
from phylostep.methods.clustering import quality
from phylostep.methods.clustering.partition import NOISE
from phylostep.methods.mds.walk import MapWalk
from phylostep.stepping.controls import Control
from phylostep.stepping.grouping import Group, Grouping
from phylostep.stepping.panels import Panel
from phylostep.stepping.plots import Floats, ScatterPanel
from phylostep.stepping.step import Prose, Step

RESULT = "result"
MOST_LINKS = 600


class ClusteringWalk(MapWalk):
    stage = "Clustering"

    @property
    @abstractmethod
    def clusters(self) -> Indices: ...

    @property
    @abstractmethod
    def main_slider(self) -> Control:
        """The one that most changes the number of clusters."""

    @property
    def controls(self) -> tuple[Control, ...]:
        return (self.main_slider,)

    @cached_property
    def members(self) -> dict[int, Indices]:
        """The samples of each cluster, by its number; noise is no cluster."""
        numbers = np.unique(self.clusters[self.clusters != NOISE]).tolist()
        return {number: np.flatnonzero(self.clusters == number) for number in numbers}

    @property
    def noise(self) -> Indices:
        return np.flatnonzero(self.clusters == NOISE)

    @property
    def grouping(self) -> Grouping:
        groups = [Group(f"cluster {n}", n, inside.tolist()) for n, inside in self.members.items()]
        if len(self.noise):
            groups.append(Group("noise", NOISE, self.noise.tolist()))
        return Grouping(self.title, groups, self.positions[RESULT])

    @property
    def result_rows(self) -> Iterable[Sequence[str | float]]:
        samples = self.samples
        rows = zip(samples.names, self.clusters.tolist(), *samples.columns.values(), strict=True)
        return [["sample", "cluster", *samples.columns], *rows]

    @cached_property
    def silhouettes(self) -> Floats | None:
        return quality.silhouettes(self.samples.matrix.values, self.clusters)

    def silhouette(self, cluster: int | None = None) -> Quantity | None:
        """The mean over one cluster, or over all."""
        scores, names, key = self.silhouettes, self.samples.names, f"silhouette:{self.title}"
        if scores is None:
            return None
        inside = self.members[cluster] if cluster else (self.clusters != NOISE).nonzero()[0]

        def score(at: int) -> Quantity:
            return Quantity(f"{key}:of:{at}", f"s({names[at]})", float(scores[at]), nodes=(at,))

        total = Sum.over("the samples' scores", inside, score, float(scores[inside].sum()))
        mean = total / Quantity(f"{key}:{cluster}:count", "samples", len(inside))
        return Quantity.worked(f"{key}:{cluster}", "silhouette", mean, meaning="1 is best")

    def agreement_with(self, groups: Indices, name: str = "") -> Quantity:
        """Among the samples that have a label."""
        known, key = groups != NOISE, f"agreement:{self.title}:column"
        return quality.agreement(self.clusters[known], groups[known], key, name)

    def agreement_with_column(self, column: str) -> Quantity:
        return self.agreement_with(self.samples.groups_in(column), f"agreement with {column}")

    def cluster_map(self, groups: Indices | None = None, **details: Any) -> ScatterPanel:
        groups = self.clusters if groups is None else groups
        numbers, sizes = (each.tolist() for each in np.unique(groups, return_counts=True))
        word = "cluster " if len(numbers) <= 4 else ""
        legend = {
            n: f"{word}{n} ({size:,})" for n, size in zip(numbers, sizes, strict=True) if n > 0
        }
        if NOISE in numbers:
            legend[NOISE] = f"noise ({sizes[0]:,})"
        usual: dict[str, Any] = {"legend": legend, "numbered": True, "pick": "sample"}
        return ScatterPanel("Map", self.samples.cloud, groups, **usual | details)

    def tally(self) -> str:
        """For example "3 clusters, of 88, 34 and 19 samples, and 4 samples of noise"."""
        sizes = [f"{len(each):,}" for each in self.members.values()]
        noise = f", and {counted(len(self.noise), 'sample')} of noise" if len(self.noise) else ""
        if len(sizes) == 1:
            return f"1 cluster of {counted(len(self.members[1]), 'sample')}{noise}"
        if len(sizes) > 6:
            largest = max(map(len, self.members.values()))
            return f"{len(sizes):,} clusters, the largest of {counted(largest, 'sample')}{noise}"
        return f"{len(sizes)} clusters, of {listed(sizes)} samples{noise}"

    def result_step(self, panels: Sequence[Panel], advice: str) -> Step:
        prose: Prose = (f"{self.title} finds {self.tally()}.",)
        if silhouette := self.silhouette():
            prose += (" Their silhouette is ", silhouette, " (above 0.5 means well separated).")
        featured = [silhouette] if silhouette else []
        return self.step("The clusters", (*prose, f" {advice}"), panels, featured, self.picked[:1])
