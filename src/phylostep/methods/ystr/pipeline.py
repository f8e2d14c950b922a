"""The method of Ruzgar and Erciyes as one walk: distances, a map, clusters, and their trees."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Self, cast

from phylostep.data.errors import InputError
from phylostep.data.haplotypes import RatedTable
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.methods.cluster_tree.lesson import ClusterMatrix, ClusterTreeWalk, ColouredJoins
from phylostep.methods.clustering.comparison import ClusteringComparisonWalk
from phylostep.methods.clustering.partition import NOISE
from phylostep.methods.clustering.walk import RESULT, ClusteringWalk
from phylostep.methods.farthest_first.lesson import Centres, FarthestFirstWalk
from phylostep.methods.mds.lesson import MdsWalk
from phylostep.methods.mds.samples import Samples
from phylostep.methods.mds.walk import MapWalk
from phylostep.methods.neighbor_joining.notation import NeighborJoiningSettings
from phylostep.methods.ystr.distance_lesson import DistanceWalk
from phylostep.methods.ystr.numbers import MarkerNumbers
from phylostep.methods.ystr.settings import (
    CLUSTERINGS,
    OWNERS,
    TITLES,
    ChangedTree,
    YStrChoices,
    YStrSettings,
)
from phylostep.methods.ystr.trees import CLUSTER_OF_SAMPLE, noise_step, overview
from phylostep.stepping.controls import Control
from phylostep.stepping.grouping import Grouping
from phylostep.stepping.method import Recipe
from phylostep.stepping.outline import Outline
from phylostep.stepping.step import Choice, Step
from phylostep.stepping.walk import PagePlan, Walk

FARTHEST = "farthest-first"
NOISE_NAME = "noise"
DISTANCES, MAP, CLUSTERS, COMPARE, TREES = "Distances", "Map", "Clusters", "Compare", "Trees"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class YStrWalk(MapWalk):
    numbers: MarkerNumbers
    methods: Mapping[str, ClusteringWalk]
    settings: YStrSettings = field(default_factory=YStrSettings)
    opened: int | None = None
    """The cluster, or NOISE, whose steps follow the rest."""
    joined: dict[int, ClusterTreeWalk] = field(default_factory=dict)
    """The clusters' trees, each built when it is first needed."""

    title = "Y-STR"

    @classmethod
    def of(cls, markers: RatedTable, settings: YStrSettings) -> Self:
        table, rates = markers
        numbers = MarkerNumbers(table, settings.weights, rates)
        samples = Samples(numbers.described, settings.dimensions)
        methods = {
            key: method(samples, settings=settings.of_clustering(key))
            for key, method in CLUSTERINGS.items()
        }
        column = samples.first_label_column
        return cls(samples, column=column, settings=settings, numbers=numbers, methods=methods)

    @property
    def recipe(self) -> Recipe:
        trees = tuple(
            ChangedTree(joins=tree.joins.joins, cluster=number, notation=tree.notation.name)
            for number, tree in sorted(self.joined.items())
            if tree.joins.joins or tree.settings != NeighborJoiningSettings()
        )
        choices = YStrChoices(self.column, self.picked, self.farthest.first, self.opened, trees)
        return Recipe("ystr", {"markers": self.numbers.rated_table}, self.settings, choices)

    def with_choices(self, choices: YStrChoices) -> Self:
        farthest = self.farthest.with_choices(Centres(centres=choices.centres))
        walk = self._with_method(FARTHEST, farthest)
        for tree in choices.trees:
            if tree.cluster not in walk.method.members:
                raise InputError(f"There is no cluster {tree.cluster}.")
            noted = walk.tree_walk(tree.cluster).with_setting("notation", tree.notation)
            walk.joined[tree.cluster] = noted.with_choices(ColouredJoins(tree.joins))
        if choices.opened is not None:
            walk = walk.with_setting("cluster", choices.opened)
        return MapWalk.with_choices(walk, choices)

    @property
    def summary(self) -> str:
        settings = ", ".join(f"{each.name} = {each.value}" for each in self.method.controls)
        return f"Found {self.method.tally()}, with {settings}."

    @property
    def page_plan(self) -> PagePlan:
        # A tree is opened from a menu, from a row of the table, or from a sample on the map.
        clusters = [*map(str, self.method.members), NOISE_NAME, str(NOISE)]
        needed = {"cluster": clusters, CLUSTER_OF_SAMPLE: self.samples.names}
        return PagePlan(needed, "clustering", smaller="one cluster, as run.cluster(1)")

    @property
    def farthest(self) -> FarthestFirstWalk:
        return cast(FarthestFirstWalk, self.methods[FARTHEST])

    @property
    def method(self) -> ClusteringWalk:
        return self.methods[self.settings.clustering]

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
            matrix = ClusterMatrix.of(self.samples, cluster, self.method.members[cluster])
            tree = ClusterTreeWalk.start(matrix, NeighborJoiningSettings())
            self.joined[cluster] = replace(tree, column=self.column)
        return self.joined[cluster]

    @property
    def _open_tree(self) -> ClusterTreeWalk | None:
        return None if self.opened in (None, NOISE) else self.tree_walk(self.opened or 0)

    @property
    def trees(self) -> Sequence[Tree]:
        return [self.tree_walk(cluster).tree for cluster in self.method.members]

    @property
    def tree_titles(self) -> Sequence[str]:
        return [f"Cluster {cluster}" for cluster in self.method.members]

    @property
    def result_rows(self) -> Iterable[Sequence[str | float]]:
        return self.method.result_rows

    @property
    def grouping(self) -> Grouping:
        title, groups, *_ = self.method.grouping
        opening = [each._replace(opens=("cluster", str(each.number))) for each in groups]
        return Grouping(title, opening, self.positions[CLUSTERS, RESULT], self.chapters[TREES])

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
            return *shown, self.settings.clustering, *self.methods.values()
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
        titles = list(TITLES.values())
        switch = Control("toggle", "clustering", "", self.method.title, titles, "Clustering method")
        placed = []
        for chapter, part in self.parts.items():
            start = self.chapters[chapter]
            for control in (switch, *part.controls) if chapter == CLUSTERS else part.controls:
                first, stop = control.steps or (0, len(part))
                placed.append(replace(control, steps=(start + first, start + stop)))
        start = self.chapters[TREES]
        placed.append(replace(switch, steps=(start, start + 1)))
        placed.append(replace(self.method.main_slider, steps=(start, start + 1)))
        if self.opened is not None:
            steps = start + 1, len(self)
            placed += [replace(each, steps=steps) for each in self._tree_controls(self.opened)]
        return tuple(placed)

    def _tree_controls(self, opened: int) -> list[Control]:
        options = list(self._cluster_names.values())
        controls = [Control("menu", "cluster", "Cluster", self._cluster_names[opened], options)]
        if tree := self._open_tree:
            controls += self.column_menu("Colour by")
            controls += [
                Control("toggle", s.name, s.label, s.value, s.options) for s in tree.switches
            ]
        return controls

    @property
    def _cluster_names(self) -> dict[int, str]:
        names = {number: str(number) for number in self.method.members}
        return names | {NOISE: NOISE_NAME} if len(self.method.noise) else names

    def cluster_named(self, name: object) -> int:
        names = self._cluster_names
        known = {spelling: each for each in names for spelling in (names[each], str(each))}
        if str(name) not in known:
            numbers = listed([str(number) for number in self.method.members])
            raise InputError(f"There is no cluster {name}. The clusters are {numbers}.")
        return known[str(name)]

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "clustering":
            return replace(super().with_setting(name, value), opened=None, joined={})
        if owner := OWNERS.get(name):
            return self._with_method(owner, self.methods[owner].with_setting(name, value))
        if name == "weights":
            settings = replace(self.settings, weights=value)
            return self.of(self.numbers.rated_table, settings)._showing(self)
        if name == CLUSTER_OF_SAMPLE:
            name, value = "cluster", self.method.clusters[self.samples.named(value)]
        if name == "cluster":
            return replace(self, opened=self.cluster_named(value))
        if name == "notation" and (tree := self._open_tree):
            return self._with_open_tree(tree.with_setting(name, value))
        if name not in ("sample", "one", "other", "column"):
            return super().with_setting(name, value)
        return self._showing(self.parts[DISTANCES].with_setting(name, value))

    def _showing(self, view: MapWalk) -> Self:
        """With the samples that are picked in `view`, and its column, in every part."""
        shared: dict[str, Any] = {"picked": view.picked, "column": view.column}
        return replace(
            self,
            methods={key: replace(each, **shared) for key, each in self.methods.items()},
            joined={n: replace(tree, column=view.column) for n, tree in self.joined.items()},
            **shared,
        )

    def _with_method(self, key: str, method: ClusteringWalk) -> Self:
        settings = replace(self.settings, **vars(method.settings))
        changed = replace(self, settings=settings, methods={**self.methods, key: method})
        return replace(changed, opened=None, joined={}) if key == settings.clustering else changed

    def _with_open_tree(self, tree: ClusterTreeWalk) -> Self:
        return replace(self, joined={**self.joined, self.opened or 0: tree})

    def choose(self, position: int, choice: Choice) -> Self:
        starts = self.chapters
        if position > starts[TREES] and (tree := self._open_tree):
            return self._with_open_tree(tree.choose(position - starts[TREES] - 1, choice))
        if starts[CLUSTERS] <= position < starts[COMPARE]:
            chosen = self.method.choose(position - starts[CLUSTERS], choice)
            return self._with_method(self.settings.clustering, chosen)
        return super().choose(position, choice)

    @property
    def _shown(self) -> Hashable:
        return self.settings, self.column, self.picked

    def same_place(self, before: Walk, position: int) -> int:
        assert isinstance(before, YStrWalk)
        starts, name = self.chapters, before.name_at(position)
        assert isinstance(name, tuple)
        # The open cluster can be picked again from the list of them all, which changes nothing.
        is_picked_again = position == before.chapters[TREES] and self._shown == before._shown
        if self.opened is not None and (self.opened != before.opened or is_picked_again):
            was_at_end = position == len(before) - 1 > before.chapters[TREES] + 1
            return len(self) - 1 if was_at_end else starts[TREES] + 1
        if name in self.positions:
            return self.positions[name]
        if name[0] == CLUSTERS and self.settings.clustering == before.settings.clustering:
            return self.positions[CLUSTERS, RESULT]
        return starts[name[0]]
