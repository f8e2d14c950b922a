"""The steps of FN-DBSCAN."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Quantity, Sum
from phylostep.data.exact import Indices
from phylostep.data.wording import counted
from phylostep.methods.clustering.walk import MOST_LINKS, RESULT, ClusteringWalk
from phylostep.methods.fn_dbscan import formulas
from phylostep.methods.fn_dbscan.engine import FnDbscan, FnDbscanSettings
from phylostep.methods.fn_dbscan.suggestion import k_stops, suggested
from phylostep.stepping.controls import Control, stops
from phylostep.stepping.outline import Outline
from phylostep.stepping.panels import Margin, Panel
from phylostep.stepping.plots import ChartPanel, ScatterPanel, Series, ranked
from phylostep.stepping.step import Invitation, Prose, Step

CLUSTERS_WAVE_BY_WAVE = 2
CLUSTERS_ONE_BY_ONE = 10
DEFAULTS = FnDbscanSettings()


@dataclass(frozen=True, eq=False, repr=False)
class FnDbscanWalk(ClusteringWalk):
    settings: FnDbscanSettings = DEFAULTS

    title = "FN-DBSCAN"
    method_name = "fn_dbscan"
    landmark_names = (*(("grow", number + 1, 0) for number in range(CLUSTERS_ONE_BY_ONE)), "noise")

    @cached_property
    def engine(self) -> FnDbscan:
        distances, settings = self.samples.matrix.values, self.settings
        if settings.k is not None:
            return FnDbscan(distances, settings.k, settings)
        return self.samples.once(settings, lambda: suggested(distances, settings))

    @property
    def clusters(self) -> Indices:
        return self.engine.clusters

    @property
    def main_slider(self) -> Control:
        hint = "The higher k, the faster membership falls with distance"
        return Control("slider", "k", "k", self.engine.k, k_stops(self.settings.reach), hint)

    @property
    def controls(self) -> tuple[Control, ...]:
        now = self.settings
        about_eps1 = "The membership that makes a sample a neighbor"
        eps1 = Control("slider", "eps1", "ε1", now.eps1, stops(0.05, 0.99, 0.01), about_eps1)
        about_eps2 = "The density that makes a sample a core"
        return (
            Control("menu", "membership", "Membership", now.membership, list(formulas.MEMBERSHIPS)),
            self.main_slider,
            *([eps1] if now.membership != "crisp" else []),
            Control("slider", "eps2", "ε2", self.engine.eps2, stops(0, 1, 0.01), about_eps2),
        )

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "membership":
            # Each function has its own scale for k.
            return replace(self, settings=replace(self.settings, membership=value, k=None))
        if name not in ("k", "eps1", "eps2"):
            return super().with_setting(name, value)
        # Suggested values are kept from now on, or they would undo what the slider does.
        settings: dict[str, Any] = {"k": self.engine.k, "eps2": self.engine.eps2, name: value}
        return replace(self, settings=replace(self.settings, **settings))

    def outline(self) -> Outline:
        steps: Outline = {"near": self.neighbors, "density": self.densities, "cores": self.cores}
        for cluster, waves in enumerate(self.engine.waves[:CLUSTERS_ONE_BY_ONE], 1):
            if cluster > CLUSTERS_WAVE_BY_WAVE:
                steps["grow", cluster, 0] = partial(self.whole_cluster, cluster)
                continue
            for wave in range(len(waves)):
                steps["grow", cluster, wave] = partial(self.wave, cluster, wave)
        if len(self.engine.waves) > CLUSTERS_ONE_BY_ONE:
            steps["the rest"] = self.remaining_clusters
        return steps | {"noise": self.left_over, RESULT: self.result}

    def setting(self, symbol: str, value: float) -> Quantity:
        return Quantity(symbol, symbol, value, meaning="set by its slider")

    def nearness(self, a: int, b: int) -> Quantity:
        samples, engine = self.samples, self.engine
        a, b = sorted((a, b))
        key, name = f"nearness:{a}:{b}", f"N({samples.names[a]},{samples.names[b]})"
        value = float(engine.memberships(samples.matrix.values[a, b]))
        if self.settings.membership == "crisp" or not samples.largest.value:
            meaning = "1 up to a distance of dmax / k, and 0 beyond"
            return Quantity(key, name, value, meaning=meaning, nodes=(a, b))
        operands = self.setting("k", engine.k), samples.distance(a, b), samples.largest
        return Quantity(key, name, value, lambda: engine.formula(*operands), nodes=(a, b), places=3)

    def cardinality(self, sample: int) -> Quantity:
        near, value = self.engine.near[sample].nonzero()[0], self.engine.cardinalities.item(sample)
        total = Sum.over("the sum of N", near, partial(self.nearness, sample), value)
        name = f"card({self.samples.names[sample]})"
        return Quantity.worked(f"cardinality:{sample}", name, total, nodes=(sample,))

    def density(self, sample: int) -> Quantity:
        most = Quantity("cardinality", "the largest card", float(self.engine.cardinalities.max()))
        name = f"density({self.samples.names[sample]})"
        share = formulas.density(self.cardinality(sample), most)
        return Quantity.worked(f"density:{sample}", name, share, nodes=(sample,))

    def typical(self) -> int:
        """A sample with a handful of neighbors, unless the user picked one."""
        return self.example(abs(self.engine.near.sum(axis=1) - 6).argmin())

    def neighbors_of(self, sample: int) -> list[tuple[int, int]]:
        near = self.engine.near[sample].nonzero()[0].tolist()
        return [(sample, other) for other in near[:MOST_LINKS] if other != sample]

    def beside(self, densities: bool = True, level: bool = True) -> Panel:
        """The memberships themselves if there are few, and otherwise a chart."""
        engine, now = self.engine, self.settings
        if self.samples.is_few:
            cells = {"card": self.cardinality, "density": self.density}
            margins = tuple(Margin(n, cell if densities else None) for n, cell in cells.items())
            given = self.samples.matrix_panel(margins=margins)
            return replace(
                given,
                title="Memberships",
                symbol="N",
                cell=self.nearness,
                values=lambda *nodes: engine.memberships(given.values(*nodes).astype(float)),
            )
        if densities:
            line = ("ε2", engine.eps2) if level else None
            series = [ranked(engine.densities)]
            return ChartPanel("Densities", "samples, densest first", "density", series, line, True)
        distances = np.linspace(0, engine.largest, 200)
        curve = Series(distances, engine.memberships(distances))
        within = np.linspace(0, min(engine.radius, engine.largest), 30)
        series = [Series(within, engine.memberships(within), "area"), curve]
        line = ("ε1", now.eps1) if now.membership != "crisp" else None
        return ChartPanel("The membership function", "distance", "membership", series, line)

    def plain_map(self, groups: Indices | None = None, **details: Any) -> ScatterPanel:
        if groups is None:
            groups = np.zeros(len(self.samples), dtype=np.intp)
        return self.cluster_map(groups, values=("density", self.engine.densities), **details)

    def with_cores(self, groups: Indices | None = None, **details: Any) -> tuple[Panel, Panel]:
        """The map, on which only cores are solid, and what stands beside it."""
        return self.plain_map(groups, hollow=~self.engine.is_core, **details), self.beside()

    def neighbors(self) -> Step:
        engine, sample = self.engine, self.typical()
        links = self.neighbors_of(sample)
        distances = self.samples.matrix.values[sample]
        others = [other for _, other in links] or distances.argsort()[1:2].tolist() or [sample]
        radius = Quantity("radius", "radius", engine.radius, meaning="where neighborhoods end")
        rule: Prose = ("A crisp membership is 1 for a neighbor and 0 for any other sample",)
        if self.settings.membership != "crisp":
            rule = (
                "Membership N fades from 1 as distance grows. Neighbors have at least ε1 = ",
                self.setting("ε1", self.settings.eps1),
            )
        prose = (
            *rule,
            ", which here means lying within ",
            radius,
            f". {self.samples.names[sample]} has {counted(len(links), 'neighbor')} besides itself.",
            Invitation(" Click any sample to see its own."),
        )
        panel = self.plain_map(strengths=engine.near[sample].astype(float), links=links)
        panel = replace(panel, values=("membership", engine.memberships(distances)))
        featured = [self.nearness(sample, max(others, key=distances.__getitem__))]
        near = [self.nearness(*link) for link in links] if self.samples.is_few else []
        panels = panel, self.beside(densities=False)
        return self.step("Neighborhoods", prose, panels, featured, [sample], near, mark="new")

    def densities(self) -> Step:
        sample = self.typical()
        prose = (
            "Adding up the memberships of its neighbors, itself included, gives a sample's fuzzy"
            " cardinality. As a share of the largest, that is its density: the map shows crowded"
            " samples boldly.",
        )
        panel = self.plain_map(strengths=self.engine.densities, links=self.neighbors_of(sample))
        featured = self.cardinality(sample), self.density(sample)
        return self.step("Densities", prose, (panel, self.beside(level=False)), featured, [sample])

    def cores(self) -> Step:
        engine, sample = self.engine, self.typical()
        prose = (
            "A sample whose density is at least ε2 = ",
            self.setting("ε2", engine.eps2),
            f" is a core: {engine.is_core.sum():,} of {len(self.samples):,}, drawn solid."
            f" {self.samples.names[sample]}, at ",
            self.density(sample),
            f", is {'one' if engine.is_core[sample] else 'not'}. Only cores make a cluster grow.",
        )
        return self.step("Cores", prose, self.with_cores(), [self.density(sample)], [sample])

    def grown(self, cluster: int, waves: int, linked_from: int = 1) -> tuple[Panel, Panel]:
        """The clusters before this one, and its own first waves."""
        engine = self.engine
        groups = np.where((self.clusters > 0) & (self.clusters < cluster), self.clusters, 0)
        links: list[tuple[int, int]] = []
        for wave, samples in enumerate(engine.waves[cluster - 1][:waves]):
            groups[samples] = cluster
            if wave >= max(linked_from, 1):
                sources = engine.reached_from(cluster, wave)
                links += zip(sources.tolist(), samples.tolist(), strict=True)
        return self.with_cores(groups, links=links[-MOST_LINKS:])

    def wave(self, cluster: int, wave: int) -> Step:
        waves = self.engine.waves[cluster - 1]
        core, names = int(waves[0][0]), self.samples.names
        title = f"Cluster {cluster} grows" if wave else f"Cluster {cluster} begins"
        if wave:
            reached, cores = waves[wave], int(self.engine.is_core[waves[wave]].sum())
            source = int(self.engine.reached_from(cluster, wave)[0])
            featured = self.nearness(source, int(reached[0]))
            whose = f"{names[core]} brings in its" if wave == 1 else "The new cores bring in their"
            words = f"{whose} neighbors: {counted(len(reached), 'sample')},"
            words += f" with {counted(cores, 'core')} among them."
        else:
            featured = self.density(core)
            words = f"{names[core]} is the first core that is in no cluster yet, so it starts one."
        if wave == len(waves) - 1:
            size = counted(len(self.members[cluster]), "sample")
            words += (
                f" No core has a neighbor left to bring in: the cluster is complete, at {size}."
            )
        panels = self.grown(cluster, wave + 1, linked_from=wave)
        return self.step(title, (words,), panels, [featured], [core] if wave < 2 else [])

    def whole_cluster(self, cluster: int) -> Step:
        waves = self.engine.waves[cluster - 1]
        core = int(waves[0][0])
        prose = (
            f"The next free core is {self.samples.names[core]}. Growing from it in the same way"
            f" gives a cluster of {counted(len(self.members[cluster]), 'sample')}.",
        )
        panels = self.grown(cluster, len(waves))
        return self.step(f"Cluster {cluster}", prose, panels, [self.density(core)], [core])

    def remaining_clusters(self) -> Step:
        more = counted(len(self.members) - CLUSTERS_ONE_BY_ONE, "more cluster")
        prose = (f"The cores that are still free give {more}.",)
        return self.step("The other clusters", prose, self.with_cores(np.maximum(self.clusters, 0)))

    def left_over(self) -> Step:
        panels = self.with_cores(self.clusters)
        if not len(self.noise):
            words = "Every sample is a core or the neighbor of one, so none is left over as noise."
            return self.step("Noise", (words,), panels)
        sample = self.example(self.noise[0])
        prose = (
            f"That leaves {counted(len(self.noise), 'sample')} with no core for a neighbor. Such"
            " samples are called noise. They are no mistake: they have too few close relatives"
            " here to be placed.",
        )
        return self.step("Noise", prose, panels, [self.density(sample)], [sample])

    def result(self) -> Step:
        advice = "Raise k for tighter clusters, or lower it for less noise."
        return self.result_step(self.with_cores(self.clusters), advice)
