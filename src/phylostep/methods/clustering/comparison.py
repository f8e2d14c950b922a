"""Several clusterings of the same samples, side by side."""

from dataclasses import dataclass, replace
from itertools import combinations, count

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.wording import counted
from phylostep.methods.clustering.quality import agreement
from phylostep.methods.clustering.walk import ClusteringWalk
from phylostep.methods.mds.walk import MapWalk
from phylostep.stepping.controls import Control
from phylostep.stepping.outline import Outline
from phylostep.stepping.step import Prose, Step, Tip
from phylostep.stepping.tables import Row, TablePanel


def matching_looks(walk: ClusteringWalk, model: ClusteringWalk) -> dict[int, int]:
    """Each cluster, the largest first, looks like the one of `model` that it overlaps most."""
    looks: dict[int, int] = {}
    for number, inside in sorted(walk.members.items(), key=lambda each: -len(each[1])):
        theirs = model.clusters[inside]
        like = int(np.bincount(theirs[theirs > 0], minlength=1).argmax())
        if like and like not in looks.values():
            looks[number] = like
    taken = set(looks.values())
    spare = (look for look in count(1) if look not in taken)
    return {number: looks.get(number) or next(spare) for number in walk.members}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ClusteringComparisonWalk(MapWalk):
    methods: tuple[ClusteringWalk, ...]
    model: ClusteringWalk
    """The one whose colours the others borrow."""

    title = stage = "Comparison"

    def outline(self) -> Outline:
        return {"side by side": self.side_by_side, "agreement": self.agreements}

    @property
    def controls(self) -> tuple[Control, ...]:
        sliders = (
            replace(each.main_slider, label=f"{each.title} {each.main_slider.label}")
            for each in self.methods
        )
        return (*sliders, *self.column_menu("Compare with"))

    def between(self, one: ClusteringWalk, other: ClusteringWalk) -> Quantity:
        one, other = sorted((one, other), key=self.methods.index)
        name = f"agreement({one.title}, {other.title})"
        return agreement(one.clusters, other.clusters, name, name)

    def side_by_side(self) -> Step:
        maps = [
            replace(
                each.cluster_map(looks=matching_looks(each, self.model), pick=""),
                title=f"{each.title}: {counted(len(each.members), 'cluster')}",
            )
            for each in self.methods
        ]
        prose: Prose = (
            "The same samples, clustered three ways.",
            Tip(" Point at one to find it on all three maps."),
        )
        scored = [(each.title, score) for each in self.methods if (score := each.silhouette())]
        for place, (title, score) in enumerate(scored):
            prose += (f", {title} " if place else f" Silhouettes: {title} ", score)
        if scored:
            noisy = any(len(each.noise) for each in self.methods)
            prose += (". Leaving samples out as noise flatters the score." if noisy else ".",)
        return self.step("Side by side", prose, maps)

    def agreements(self) -> Step:
        methods, column = self.methods, self.column
        rows = [
            Row("clusters", [f"{len(each.members):,}" for each in methods]),
            Row("noise", [f"{len(each.noise):,}" for each in methods]),
            Row("silhouette", [each.silhouette() or "–" for each in methods]),
        ]
        for other in methods:
            name = f"with {other.title}"
            rows.append(Row(name, ["–" if m is other else self.between(m, other) for m in methods]))
        one, other = max(combinations(methods, 2), key=lambda pair: self.between(*pair).value)
        featured = self.between(one, other)
        prose: Prose = (
            "Agreement (the adjusted Rand index) is 1 for the same groups and about 0 for"
            f" unrelated ones. {one.title} and {other.title} agree best, at ",
            featured,
            ".",
        )
        if column:
            scores = [each.agreement_with_column(column) for each in methods]
            rows.append(Row(f"with {column}", scores))
            best = max(range(len(methods)), key=lambda place: scores[place].value)
            closest = f" Closest to the column {column} is {methods[best].title}, at "
            prose += (closest, scores[best], ".")
        table = TablePanel("Scores and agreement", [each.title for each in methods], rows)
        panels = table, self.samples.map_by(column)
        return self.step("Agreement", prose, panels, [featured], marked=[featured])
