"""The steps of multidimensional scaling."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import isqrt

import numpy as np

from phylostep.calculation.expression import Quantity, Sum, Term
from phylostep.data.wording import counted
from phylostep.methods.mds import formulas
from phylostep.methods.mds.walk import MapWalk
from phylostep.stepping.controls import Control
from phylostep.stepping.outline import Outline
from phylostep.stepping.plots import ChartPanel, ScatterPanel, Series
from phylostep.stepping.step import Prose, Step

AXES = "xyz"
ROUNDS_SHOWN = (1, 5)
MOST_PAIRS_PLOTTED = 1_500
VERDICTS = {
    0.005: "The map is as good as exact.",
    0.1: "The map can be trusted.",
    0.2: "The map shows the broad picture, but not every detail.",
    np.inf: "The map is only a rough guide: neighbors on it may not be close in fact.",
}


def pair_numbered(number: int) -> tuple[int, int]:
    """Pairs in the order (0,1), (0,2), (1,2), (0,3), …"""
    later = (1 + isqrt(1 + 8 * number)) // 2
    return number - later * (later - 1) // 2, later


class MdsWalk(MapWalk):
    title = "Multidimensional scaling"
    stage = "The map"
    method_name = "mds"

    @property
    def rounds(self) -> int:
        return len(self.samples.scaling.maps) - 1

    @property
    def pairs(self) -> int:
        return len(self.samples) * (len(self.samples) - 1) // 2

    def outline(self) -> Outline:
        early = [round_ for round_ in ROUNDS_SHOWN if round_ < self.rounds]
        steps: Outline = {"classical": self.classical}
        steps |= {("smacof", round_): partial(self.improve, round_) for round_ in early}
        if self.rounds:
            steps["settled"] = partial(self.improve, self.rounds)
        return steps | {"shepard": self.shepard}

    @property
    def controls(self) -> tuple[Control, ...]:
        return self.column_menu("Colour by")

    @property
    def result_rows(self) -> Iterable[Sequence[str | float]]:
        rows = zip(self.samples.names, self.samples.scaling.points.tolist(), strict=True)
        return [["sample", *AXES[: self.samples.dimensions]], *([n, *at] for n, at in rows)]

    def on_map(self, a: int, b: int, round_: int) -> Quantity:
        names, points = self.samples.names, self.samples.scaling.maps[round_]

        def at(sample: int, axis: int) -> Quantity:
            key, name = f"at:{round_}:{sample}:{axis}", f"{AXES[axis]}({names[sample]})"
            return Quantity(key, name, float(points[sample, axis]), nodes=(sample,))

        apart = formulas.map_distance(*(at(a, k) - at(b, k) for k in range(points.shape[1])))
        name = f"map({names[a]},{names[b]})"
        return Quantity.worked(f"map:{round_}:{a}:{b}", name, apart, nodes=(a, b))

    def stress(self, round_: int) -> Quantity:
        scaling, distance = self.samples.scaling, self.samples.distance
        key, value = f"stress:{round_}", float(scaling.stresses[round_])
        if not scaling.squared_distances:
            return Quantity(key, "stress", 0, meaning="every distance is 0")

        def total(name: str, term: Callable[[int, int], Term], value: float) -> Quantity:
            terms = Sum(
                f"{name} over pairs", self.pairs, lambda at: term(*pair_numbered(at)), value
            )
            return Quantity.worked(f"{key}:{name}", f"Σ{name}", terms)

        def error(a: int, b: int) -> Term:
            return formulas.squared_error(self.on_map(a, b, round_), distance(a, b))

        errors = total("(map − d)²", error, scaling.squared_errors.item(round_))
        sizes = total("d²", lambda a, b: distance(a, b) ** 2, scaling.squared_distances)
        derive = partial(formulas.stress, errors, sizes)
        meaning = f"summed over {counted(self.pairs, 'pair')}"
        return Quantity(key, "stress", value, derive, meaning, places=3)

    def map_after(self, round_: int) -> ScatterPanel:
        panel, maps = self.samples.map_by(self.column), self.samples.scaling.maps
        if round_ == self.rounds:
            return panel
        extent = np.vstack([maps[round_], maps[-1]])
        return replace(panel, cloud=replace(panel.cloud, points=maps[round_], extent=extent))

    def progress(self, round_: int) -> tuple[ScatterPanel, ChartPanel]:
        stresses = self.samples.scaling.stresses
        ring = Series([round_], [stresses[round_]], "ring")
        series = Series(np.arange(len(stresses)), stresses), ring
        return self.map_after(round_), ChartPanel("Stress", "round", "stress", series, whole_x=True)

    def classical(self) -> Step:
        stress = self.stress(0)
        view = " Two of its three dimensions are drawn." if self.samples.dimensions == 3 else ""
        prose = (
            "Classical scaling gives each sample a point, so that samples a short distance apart"
            f" land close together.{view} The stress, ",
            stress,
            ", says how much the map distorts the distances: 0 would be perfect.",
        )
        return self.step("A first map", prose, self.progress(0), [stress])

    def improve(self, round_: int) -> Step:
        stress = self.stress(round_)
        title = f"Improve it, round {round_}"
        prose: Prose = (
            "Each round of SMACOF moves every point a little: towards samples drawn too far from"
            " it, and away from those drawn too near. The stress falls to ",
            stress,
            ".",
        )
        if round_ == self.rounds:
            title = "The map settles"
            prose = (
                f"After {counted(round_, 'round')} the stress has stopped falling, at ",
                stress,
                ". Only the distances between points have a meaning; directions have none.",
            )
        return self.step(title, prose, self.progress(round_), [stress])

    def shepard(self) -> Step:
        samples, stress = self.samples, self.stress(self.rounds)
        count, points = min(self.pairs, MOST_PAIRS_PLOTTED), samples.scaling.points
        numbers = np.random.default_rng(0).choice(self.pairs, count, replace=False).tolist()
        pairs = np.array([pair_numbered(number) for number in numbers], np.intp).reshape(-1, 2)
        ones, others = pairs.T
        real = samples.matrix.values[ones, others]
        drawn = formulas.map_distance(*(points[ones] - points[others]).T)
        worst = pairs[abs(drawn - real).argsort()[-1]].tolist() if count else [0, 0]
        a, b = sorted([*self.picked, *worst][:2])
        distance, on_map = samples.distance(a, b), self.on_map(a, b, self.rounds)
        ends = [0, float(samples.largest.value)]
        some = f", {count:,} of {self.pairs:,} pairs" if count < self.pairs else ""
        series = (
            Series(real, drawn, "dust" if count > 200 else "dots"),
            Series(ends, ends, hue=1),
            Series([float(distance.value)], [float(on_map.value)], "ring"),
        )
        chart = ChartPanel(f"Shepard plot{some}", "real distance", "distance on the map", series)
        prose = (
            "In a Shepard plot each dot is a pair of samples; on a perfect map all would lie on"
            " the line. The ringed pair is ",
            distance,
            " apart, and drawn ",
            on_map,
            " apart. The stress is ",
            stress,
            ". " + next(words for limit, words in VERDICTS.items() if stress.value < limit),
        )
        panel = replace(self.map_after(self.rounds), links=[(a, b)], pick="sample")
        return self.step("How true is the map?", prose, (panel, chart), [on_map], chosen=(a, b))
