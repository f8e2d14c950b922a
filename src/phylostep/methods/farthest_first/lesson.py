"""The steps of farthest-first clustering."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.data.wording import counted, listed
from phylostep.methods.clustering.partition import are_largest
from phylostep.methods.clustering.walk import MOST_LINKS, RESULT, ClusteringWalk
from phylostep.methods.farthest_first.engine import FarthestFirst, gap, threshold
from phylostep.methods.mds.walk import MapChoices, MapSettings
from phylostep.stepping.controls import Control, stops
from phylostep.stepping.method import option_at
from phylostep.stepping.outline import Outline
from phylostep.stepping.panels import Margin, Option, Panel
from phylostep.stepping.plots import Centre, ChartPanel, ScatterPanel, ranked
from phylostep.stepping.settings import bounded
from phylostep.stepping.step import Choice, Invitation, Prose, Step

MOST_OPTIONS = 3


@dataclass(frozen=True)
class FarthestFirstSettings(MapSettings):
    a: float = bounded(
        0.75, 0.01, 1, "farthest first’s threshold, as a share of the largest distance"
    )


@dataclass(frozen=True)
class Centres(MapChoices):
    centres: tuple[int, ...] = ()
    """As far as the last that the user chose."""


@dataclass(frozen=True, eq=False, repr=False)
class FarthestFirstWalk(ClusteringWalk):
    settings: FarthestFirstSettings = FarthestFirstSettings()
    first: tuple[int, ...] = ()
    """The centres up to the last one that the user chose among ties."""

    title = "Farthest first"
    method_name = "farthest_first"

    @property
    def choices(self) -> Centres:
        return Centres(self.column, self.picked, self.first)

    def with_choices(self, choices: Centres) -> Self:
        """Each centre is checked to be among the farthest, as it was when the user chose it."""
        walk, names = self, [option_at(self.samples.names, centre) for centre in choices.centres]
        for count in range(2, len(choices.centres) + 1):
            step, first = ("pair", 0) if count == 2 else (("centre", count - 1), count - 1)
            if step not in walk.positions:
                raise InputError(f"The method stops before it has {count} centres.")
            walk = walk.choose(walk.positions[step], names[first:count])
        return ClusteringWalk.with_choices(walk, choices)

    @cached_property
    def engine(self) -> FarthestFirst:
        return FarthestFirst(self.samples.matrix, self.settings.a, self.first)

    @property
    def clusters(self) -> Indices:
        return self.engine.clusters

    @property
    def main_slider(self) -> Control:
        hint = "A sample farther than a × dmax from every centre becomes a centre"
        return Control("slider", "a", "a", self.settings.a, stops(0.1, 1, 0.01), hint)

    def with_setting(self, name: str, value: Any) -> Self:
        return replace(super().with_setting(name, value), first=() if name == "a" else self.first)

    def edit(self, key: str, value: float) -> Self:
        return replace(super().edit(key, value), first=())

    def outline(self) -> Outline:
        count = len(self.engine.centres)
        steps: Outline = {}
        if count > 1:
            steps |= {"pair": self.farthest_pair, "threshold": self.set_threshold}
            for centres in range(2, count + 1):
                steps["gaps", centres] = partial(self.measure, centres)
                if centres < count:
                    steps["centre", centres] = partial(self.new_centre, centres)
            steps |= {"stop": self.stop, "assign": self.assign}
        return steps | {RESULT: self.result}

    @property
    def landmarks(self) -> Sequence[int]:
        return [*range(2, len(self) - 2, 2), len(self) - 2] if len(self) > 1 else ()

    def tied(self, centres: int) -> list[list[int]]:
        """The ways to go on from so many centres: pairs to start with, or else single samples."""
        values = self.engine.gaps(centres) if centres else self.samples.matrix.numbers
        places = np.argwhere(are_largest(values, self.style.noise))
        return [place for place in places.tolist() if centres or place[0] < place[1]]

    def choose(self, position: int, choice: Choice) -> Self:
        """`choice` is the names of a tied pair at the first step, and of one sample later."""
        name = self.name_at(position)
        if name != "pair" and not (isinstance(name, tuple) and name[0] == "centre"):
            raise InputError("No centre is being chosen at this step. Go to one where it is.")
        centres = name[1] if isinstance(name, tuple) else 0
        chosen, tied = sorted(map(self.samples.named, choice)), self.tied(centres)
        if chosen not in tied:
            farthest = listed(["–".join(self.names_of(each)) for each in tied[:10]])
            raise InputError(f"A centre must be among the farthest, which here means {farthest}.")
        return replace(self, first=(*self.engine.centres[:centres], *chosen))

    def names_of(self, samples: Sequence[int]) -> list[str]:
        return [self.samples.names[sample] for sample in samples]

    def other_ties(self, centres: int, taken: list[int]) -> list[Option]:
        others = [self.names_of(each) for each in self.tied(centres)[:9] if each != taken]
        return [Option(f"Take {'–'.join(names)} instead", names) for names in others[:MOST_OPTIONS]]

    @property
    def threshold(self) -> Quantity:
        a = Quantity("a", "a", self.engine.a, meaning="set by its slider")
        return Quantity.worked("threshold", "threshold", threshold(a, self.samples.largest))

    def gap(self, centres: int, sample: int) -> Quantity:
        chosen, name = self.engine.centres[:centres], self.samples.names[sample]
        before = self.samples.distance(sample, chosen[0])
        if centres > 2:
            so_far = self.samples.matrix.numbers[sample, chosen[:-1]].min()
            before = Quantity(f"gap so far:{centres}:{sample}", "its gap so far", so_far)
        narrowed = gap(before, self.samples.distance(sample, chosen[-1]))
        return Quantity.worked(f"gap:{centres}:{sample}", f"gap({name})", narrowed, nodes=(sample,))

    def map_with(self, centres: int, groups: Indices | None = None, **details: Any) -> ScatterPanel:
        chosen, points = self.engine.centres[:centres], self.samples.scaling.points
        if groups is None:
            groups, details["legend"] = np.zeros(len(points), dtype=np.intp), {}
            groups[chosen] = np.arange(centres) + 1
        marks = [Centre(number, points[[at]]) for number, at in enumerate(chosen, 1)]
        return self.cluster_map(groups, centres=marks, numbered=False, **details)

    def beside(self, centres: int, filled: bool = True, level: bool = True) -> Panel:
        """The whole matrix if it is small, and otherwise a chart of the gaps."""
        if self.samples.is_few:
            margin = Margin("gap", partial(self.gap, centres) if filled else None)
            return self.samples.matrix_panel(margins=(margin,))
        line = ("threshold", float(self.engine.threshold)) if level else None
        if filled:
            title, y = f"Gaps with {counted(centres, 'centre')}", "distance to the nearest centre"
            values = self.engine.gaps(centres)
        else:
            title, y = "How far the samples reach", "distance to the farthest sample"
            values = self.samples.once("reach", lambda: self.samples.matrix.values.max(axis=0))
        return ChartPanel(title, "samples, farthest first", y, [ranked(values)], line, whole_x=True)

    def farthest_pair(self) -> Step:
        pair = self.engine.centres[:2]
        distance, options = self.samples.distance(*pair), self.other_ties(0, pair)
        prose = (
            f"No two samples are farther apart than {listed(self.names_of(pair))}, at ",
            distance,
            ", so they become the first two centres." + (" Another pair ties." if options else ""),
        )
        panels = self.map_with(2, links=[(pair[0], pair[1])]), self.beside(2, False, level=False)
        title = "The most distant pair"
        return self.step(title, prose, panels, [distance], pair, [distance], options)

    def set_threshold(self) -> Step:
        pair, limit = self.engine.centres[:2], self.threshold
        prose = (
            "A share a of that largest distance is the threshold, ",
            limit,
            ". We go on adding centres until no sample is farther than this from its nearest one.",
        )
        panels = self.map_with(2, links=[(pair[0], pair[1])]), self.beside(2, filled=False)
        return self.step("The threshold", prose, panels, [limit], pair)

    def gap_map(self, centres: int, sample: int) -> ScatterPanel:
        gaps = self.engine.gaps(centres).astype(float)
        shades = gaps / (gaps.max() or 1)
        shades[self.engine.centres[:centres]] = 1
        links = [(sample, centre) for centre in self.engine.centres[:centres]]
        return self.map_with(centres, strengths=shades, values=("gap", gaps), links=links[-12:])

    def measure(self, centres: int) -> Step:
        others = np.setdiff1d(np.arange(len(self.samples)), self.engine.centres[:centres])
        sample = self.example(others[0] if len(others) else 0)
        prose: Prose = (
            "A sample's gap is its distance to the nearest centre; the map shows wide gaps boldly.",
            Invitation(" Click any sample to see its own."),
        )
        if centres > 2:
            prose = (
                "The new centre narrows the gaps of the samples near it. The rest keep theirs.",
            )
        panels = self.gap_map(centres, sample), self.beside(centres)
        return self.step("Measure the gaps", prose, panels, [self.gap(centres, sample)], [sample])

    def new_centre(self, centres: int) -> Step:
        sample = self.engine.centres[centres]
        widest, options = self.gap(centres, sample), self.other_ties(centres, [sample])
        prose = (
            f"{self.samples.names[sample]} {'ties for' if options else 'has'} the widest gap, ",
            widest,
            ". That is above the threshold of ",
            self.threshold,
            f", so it becomes centre {centres + 1}.",
        )
        shown = self.map_with(centres + 1)
        panel = replace(self.gap_map(centres, sample), groups=shown.groups, centres=shown.centres)
        panels = panel, self.beside(centres)
        return self.step("A new centre", prose, panels, [widest], [sample], [widest], options)

    def stop(self) -> Step:
        centres = len(self.engine.centres)
        sample = self.tied(centres)[0][0]
        widest = self.gap(centres, sample)
        prose = (
            f"The widest gap left is that of {self.samples.names[sample]}, ",
            widest,
            ". It is not above the threshold of ",
            self.threshold,
            f", so we stop at {counted(centres, 'centre')}.",
        )
        panels = self.gap_map(centres, sample), self.beside(centres)
        return self.step("Enough centres", prose, panels, [widest], [sample], [widest])

    def assign(self) -> Step:
        centres = self.engine.centres
        sample = self.example(self.tied(len(centres))[0][0])
        own = [centres[cluster - 1] for cluster in self.clusters.tolist()]
        prose = (
            "Every sample joins the cluster of its nearest centre, by the real distances rather"
            f" than the map's. {self.samples.names[sample]} joins centre"
            f" {self.clusters[sample]}, which is ",
            self.samples.distance(sample, own[sample]),
            " away.",
        )
        links = list(enumerate(own))[:: 1 + len(own) // MOST_LINKS]
        panels = self.map_with(len(centres), self.clusters, links=links), self.beside(len(centres))
        featured = [self.gap(len(centres), sample)]
        return self.step("Join the nearest centre", prose, panels, featured, [sample])

    def result(self) -> Step:
        centres = len(self.engine.centres)
        panels = self.map_with(centres, self.clusters), self.beside(centres, filled=centres > 1)
        return self.result_step(panels, "Lower a to get more clusters.")
