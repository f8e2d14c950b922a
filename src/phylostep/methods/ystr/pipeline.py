"""The method of Ruzgar and Erciyes as one walk: distances, a map, clusters, and their trees."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Self

from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.methods.clustering.comparison import ClusteringComparisonWalk
from phylostep.methods.clustering.partition import NOISE
from phylostep.methods.clustering.walk import RESULT, ClusteringWalk
from phylostep.methods.farthest_first.lesson import FarthestFirstWalk
from phylostep.methods.fn_dbscan.lesson import FnDbscanWalk
from phylostep.methods.fuzzy_c_means.lesson import FuzzyCMeansWalk
from phylostep.methods.mds.lesson import MdsWalk
from phylostep.methods.mds.samples import Samples
from phylostep.methods.mds.walk import MapWalk
from phylostep.methods.ystr.distance_lesson import DistanceWalk
from phylostep.methods.ystr.numbers import MarkerNumbers
from phylostep.methods.ystr.trees import ClusterTreeWalk, noise_step, overview
from phylostep.stepping.controls import Control
from phylostep.stepping.outline import Outline
from phylostep.stepping.step import Choice, Step
from phylostep.stepping.walk import Walk

CLUSTERINGS: dict[str, type[ClusteringWalk]] = {
    "farthest-first": FarthestFirstWalk,
    "fcm": FuzzyCMeansWalk,
    "fn-dbscan": FnDbscanWalk,
}
OWNERS = {"a": "farthest-first", "c": "fcm"} | dict.fromkeys(
    ("k", "eps1", "eps2", "membership"), "fn-dbscan"
)
DISTANCES, MAP, CLUSTERS, COMPARE, TREES = "Distances", "Map", "Clusters", "Compare", "Trees"


def clustering_named(name: object) -> str:
    """Its key, given that or its title in any case and with any punctuation."""

    def plain(text: object) -> str:
        return "".join(filter(str.isalnum, str(text).lower()))

    for key, walk in CLUSTERINGS.items():
        if plain(name) in (plain(key), plain(walk.title)):
            return key
    choices = ", ".join(f'"{key}"' for key in CLUSTERINGS)
    raise InputError(f"clustering is {name!r}, but it must be one of {choices}.")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class YStrWalk(MapWalk):
    numbers: MarkerNumbers
    methods: Mapping[str, ClusteringWalk]
    clustering: str
    opened: int | None = None
    """The cluster, or NOISE, whose steps follow the rest."""
    joined: dict[int, ClusterTreeWalk] = field(default_factory=dict)
    """The clusters' trees, each built when it is first needed."""

    title = "Y-STR"

    @classmethod
    def of(
        cls, numbers: MarkerNumbers, clustering: str, dimensions: int = 2, **settings: Any
    ) -> Self:
        samples = Samples(numbers.described, dimensions)
        methods = {
            key: method(samples, **{n: v for n, v in settings.items() if OWNERS[n] == key})
            for key, method in CLUSTERINGS.items()
        }
        column = next(iter(samples.label_columns), "")
        key = clustering_named(clustering)
        return cls(samples, column=column, numbers=numbers, methods=methods, clustering=key)

    @property
    def method(self) -> ClusteringWalk:
        return self.methods[self.clustering]

    @cached_property
    def parts(self) -> dict[str, MapWalk]:
        shared = self.samples, self.picked, self.column
        methods = tuple(self.methods.values())
        return {
            DISTANCES: DistanceWalk(*shared, numbers=self.numbers),
            MAP: MdsWalk(*shared),
            CLUSTERS: self.method,
            COMPARE: ClusteringComparisonWalk(*shared, methods=methods, model=self.method),
        }

    def tree_walk(self, cluster: int) -> ClusterTreeWalk:
        if cluster not in self.joined:
            self.joined[cluster] = ClusterTreeWalk.of(self.method, cluster, self.column)
        return self.joined[cluster]

    @property
    def _open_tree(self) -> ClusterTreeWalk | None:
        return None if self.opened in (None, NOISE) else self.tree_walk(self.opened or 0)

    @property
    def trees(self) -> Sequence[Tree]:
        return [self.tree_walk(cluster).tree for cluster in self.method.members]

    @property
    def result_rows(self) -> Iterable[Sequence[str | float]]:
        return self.method.result_rows

    def outline(self) -> Outline:
        steps: Outline = {
            (chapter, name): partial(self._part_step, chapter, position)
            for chapter, part in self.parts.items()
            for name, position in part.positions.items()
        }
        steps[TREES, "overview"] = partial(overview, self.method, self.column)
        if self.opened == NOISE:
            steps[TREES, 0] = partial(noise_step, self.method)
        elif tree := self._open_tree:
            steps |= {(TREES, at): partial(tree.explain, at) for at in range(len(tree))}
        return steps

    def likeness(self, position: int) -> Hashable:
        name = self.name_at(position)
        assert isinstance(name, tuple)
        shown = name, self.numbers.weights.scheme, self.picked, self.column
        if name[0] in (DISTANCES, MAP):
            return shown
        if name[0] == CLUSTERS or name == (TREES, "overview"):
            return *shown, self.method
        if name[0] == COMPARE:
            return *shown, self.clustering, *self.methods.values()
        return super().likeness(position)

    def _part_step(self, chapter: str, position: int) -> Step:
        step = self.parts[chapter].explain(position)
        return replace(step, stage=self.method.title) if chapter == CLUSTERS else step

    @cached_property
    def chapters(self) -> Mapping[str, int]:
        starts = {name: self.positions[name, part.name_at(0)] for name, part in self.parts.items()}
        return starts | {TREES: self.positions[TREES, "overview"]}

    @property
    def landmarks(self) -> Sequence[int]:
        starts, tree = self.chapters, self._open_tree
        within = [starts[CLUSTERS] + at for at in self.method.landmarks]
        within += [starts[TREES] + 1 + at for at in (tree.landmarks if tree else ())]
        return sorted({*starts.values(), *within} - {0})

    @property
    def controls(self) -> tuple[Control, ...]:
        titles = [each.title for each in CLUSTERINGS.values()]
        switch = Control("toggle", "clustering", "", self.method.title, titles, "Clustering method")
        placed = []
        for chapter, part in self.parts.items():
            start = self.chapters[chapter]
            for control in (*[switch] * (chapter == CLUSTERS), *part.controls):
                first, stop = control.steps or (0, len(part))
                placed.append(replace(control, steps=(start + first, start + stop)))
        start = self.chapters[TREES]
        placed.append(replace(switch, steps=(start, start + 1)))
        placed.append(replace(self.method.main_slider, steps=(start, start + 1)))
        if self.opened is not None:
            placed += [
                replace(each, steps=(start + 1, len(self))) for each in self._tree_controls()
            ]
        return tuple(placed)

    def _tree_controls(self) -> list[Control]:
        options = [*map(str, self.method.members), *["noise"] * bool(len(self.method.noise))]
        opened = "noise" if self.opened == NOISE else str(self.opened)
        controls = [Control("menu", "cluster", "Cluster", opened, options)]
        if tree := self._open_tree:
            controls += self.column_menu("Colour by")
            controls += [
                Control("toggle", s.name, s.label, s.value, s.options) for s in tree.settings
            ]
        return controls

    def cluster_named(self, name: object) -> int:
        known = {str(number): number for number in self.method.members}
        if len(self.method.noise):
            known |= {"noise": NOISE, str(NOISE): NOISE}
        if str(name) not in known:
            numbers = listed([str(number) for number in self.method.members])
            raise InputError(f"There is no cluster {name}. The clusters are {numbers}.")
        return known[str(name)]

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "clustering":
            return replace(self, clustering=clustering_named(value), opened=None, joined={})
        if name in OWNERS:
            return self._with_method(
                OWNERS[name], self.methods[OWNERS[name]].with_setting(name, value)
            )
        if name == "weights":
            return self._with_weights(value)
        if name == "cluster of":
            name, value = "cluster", self.method.clusters[self.samples.named(value)]
        if name == "cluster":
            return replace(self, opened=self.cluster_named(value))
        if name == "notation" and (tree := self._open_tree):
            return self._with_open_tree(tree.with_setting(name, value))
        if name not in ("sample", "one", "other", "column"):
            return super().with_setting(name, value)
        view = self.parts[DISTANCES].with_setting(name, value)
        shared: dict[str, Any] = {"picked": view.picked, "column": view.column}
        return replace(
            self,
            methods={key: replace(each, **shared) for key, each in self.methods.items()},
            joined={number: each.coloured_by(view.column) for number, each in self.joined.items()},
            **shared,
        )

    def _with_method(self, key: str, method: ClusteringWalk) -> Self:
        changed = replace(self, methods={**self.methods, key: method})
        return replace(changed, opened=None, joined={}) if key == self.clustering else changed

    def _with_open_tree(self, tree: ClusterTreeWalk) -> Self:
        return replace(self, joined={**self.joined, self.opened or 0: tree})

    def _with_weights(self, scheme: str) -> Self:
        numbers = MarkerNumbers(self.numbers.table, scheme, self.numbers.own_rates)
        samples = Samples(numbers.described, self.samples.dimensions)
        methods = {key: each.on(samples) for key, each in self.methods.items()}
        return replace(
            self, samples=samples, numbers=numbers, methods=methods, opened=None, joined={}
        )

    def choose(self, position: int, choice: Choice) -> Self:
        starts = self.chapters
        if position > starts[TREES] and (tree := self._open_tree):
            return self._with_open_tree(tree.choose(position - starts[TREES] - 1, choice))
        if starts[CLUSTERS] <= position < starts[COMPARE]:
            chosen = self.method.choose(position - starts[CLUSTERS], choice)
            return self._with_method(self.clustering, chosen)
        return super().choose(position, choice)

    def same_place(self, before: Walk, position: int) -> int:
        assert isinstance(before, YStrWalk)
        starts, name = self.chapters, before.name_at(position)
        assert isinstance(name, tuple)
        if self.opened is not None and self.opened != before.opened:
            was_at_end = position == len(before) - 1 > before.chapters[TREES] + 1
            return len(self) - 1 if was_at_end else starts[TREES] + 1
        if name in self.positions:
            return self.positions[name]
        if name[0] == CLUSTERS and self.clustering == before.clustering:
            return self.positions[CLUSTERS, RESULT]
        return starts[name[0]]
