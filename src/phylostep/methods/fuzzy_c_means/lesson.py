"""The steps of fuzzy c-means."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from phylostep.calculation.expression import Quantity, Sum, Term
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.data.wording import counted
from phylostep.methods.clustering.walk import RESULT, ClusteringWalk
from phylostep.methods.fuzzy_c_means import formulas
from phylostep.methods.fuzzy_c_means.engine import MOST_CLUSTERS, FuzzyCMeans, FuzzyFit
from phylostep.methods.mds.lesson import AXES
from phylostep.methods.mds.walk import MapSettings
from phylostep.stepping.controls import Control
from phylostep.stepping.outline import Outline
from phylostep.stepping.plots import Centre, ChartPanel, Floats, ScatterPanel, Series
from phylostep.stepping.settings import bounded
from phylostep.stepping.step import Invitation, Prose, Step

ROUNDS_IN_FULL = (1, 2)
LATER_ROUNDS = (3, 5, 10, 20)
MOST_ON_THE_SLIDER = 12


@dataclass(frozen=True)
class FuzzyCMeansSettings(MapSettings):
    c: int | None = bounded(None, 1, MOST_CLUSTERS, "how many clusters c-means makes", whole=True)
    """None takes the suggested number."""


@dataclass(frozen=True, eq=False, repr=False)
class FuzzyCMeansWalk(ClusteringWalk):
    settings: FuzzyCMeansSettings = FuzzyCMeansSettings()

    title = "Fuzzy c-means"
    method_name = "fuzzy_c_means"
    landmark_names = ("share", 1), ("share", 2), ("later", 3), "choose c"

    def __post_init__(self) -> None:
        if (c := self.settings.c) and c > (places := len(self.engine.seeds)):
            raise InputError(
                f"c is {c}, but the samples stand at only {counted(places, 'place')} on the map."
                " Ask for fewer clusters."
            )

    @property
    def engine(self) -> FuzzyCMeans:
        return self.samples.once(FuzzyCMeans, lambda: FuzzyCMeans(self.samples.scaling.points))

    @cached_property
    def fit(self) -> FuzzyFit:
        return self.engine.fit(self.settings.c or self.engine.suggested)

    @property
    def coefficients(self) -> list[tuple[int, float, float]]:
        """Each c that was tried, with its partition coefficient, plain and normalised."""
        fits = map(self.engine.fit, sorted({*self.engine.tried, self.fit.c}))
        return [(fit.c, fit.coefficient, fit.normalised) for fit in fits]

    @property
    def rounds(self) -> int:
        return len(self.fit.centres) - 1

    @property
    def clusters(self) -> Indices:
        return self.fit.clusters

    @property
    def result_rows(self) -> Iterable[Sequence[str | float]]:
        headings, *rows = super().result_rows
        shares = self.fit.memberships().T.round(6).tolist()
        names = [f"membership {number + 1}" for number in range(self.fit.c)]
        return [[*a, *b] for a, b in zip([headings, *rows], [names, *shares], strict=True)]

    @property
    def main_slider(self) -> Control:
        most = min(len(self.engine.seeds), MOST_ON_THE_SLIDER)
        options = list(range(min(2, most), most + 1))
        return Control("slider", "c", "c", self.fit.c, options, "The number of clusters")

    def outline(self) -> Outline:
        steps: Outline = {}
        if self.fit.c > 1:
            steps["start"] = self.start
            for round_ in ROUNDS_IN_FULL[: self.rounds]:
                steps["share", round_] = partial(self.share, round_)
                steps["move", round_] = partial(self.move, round_)
            steps |= {("later", n): partial(self.later, n) for n in LATER_ROUNDS if n < self.rounds}
            steps |= {"settled": partial(self.later, self.rounds), "choose c": self.choose_c}
        return steps | {RESULT: self.result}

    def membership(self, round_: int, sample: int, centre: int) -> Quantity:
        """Against the centres as they stand after `round_`."""
        name, away = self.samples.names[sample], self.fit.distances(round_)[:, sample].tolist()
        key, title = f"membership:{round_}:{sample}:{centre}", f"u({name},{centre + 1})"
        if away[centre] <= self.fit.nearest_possible:
            return Quantity(key, title, 1, meaning="it lies on this centre", nodes=(sample,))

        def closeness(other: int) -> Term:
            distance = Quantity(f"away:{round_}:{sample}:{other}", f"e{other + 1}", away[other])
            return formulas.closeness(distance)

        total = sum(formulas.closeness(np.array(away)).tolist())
        everyone = Sum("the sum of 1 / e²", len(away), closeness, total)
        u = formulas.membership(closeness(centre), everyone)
        return Quantity.worked(key, title, u, meaning="e: distance to a centre", nodes=(sample,))

    def position(self, round_: int, centre: int, axis: int) -> Quantity:
        pulls = formulas.pull(self.fit.memberships(round_ - 1)[centre])
        letter, key = AXES[axis], f"centre:{round_}:{centre}:{axis}"
        weighted = Quantity(f"{key}:top", f"Σ(u² × {letter})", pulls @ self.fit.points[:, axis])
        total = Quantity(f"pulls:{round_}:{centre}", "Σu²", float(pulls.sum()))
        name = f"{letter}(centre {centre + 1})"
        meaning = f"summed over {counted(len(pulls), 'sample')}"
        return Quantity.worked(key, name, formulas.centre(weighted, total), meaning=meaning)

    def centres_after(self, round_: int) -> list[Centre]:
        trails = np.array(self.fit.centres[: round_ + 1])
        return [Centre(centre + 1, trails[:, centre]) for centre in range(self.fit.c)]

    def shaded_map(self, shared_after: int, moved_after: int) -> ScatterPanel:
        memberships, even = self.fit.memberships(shared_after), 1 / self.fit.c
        top = memberships.max(axis=0)
        return self.cluster_map(
            memberships.argmax(axis=0) + 1,
            numbered=False,
            strengths=(top - even) / (1 - even) if self.fit.c > 1 else top,
            values=("membership", top),
            centres=self.centres_after(moved_after),
        )

    @property
    def moves(self) -> Floats:
        """Rounds by centres."""
        return np.asarray(np.linalg.norm(np.diff(self.fit.centres, axis=0), axis=2))

    def movement_chart(self, round_: int) -> ChartPanel:
        moves = self.moves.max(axis=1)
        rounds = np.arange(len(moves)) + 1
        series = [Series(rounds, moves, "line and dots" if len(moves) < 40 else "line")]
        series += [Series([round_], [moves[round_ - 1]], "ring")] if round_ else []
        return ChartPanel("How far the centres move", "round", "longest move", series, whole_x=True)

    def coefficient_chart(self) -> ChartPanel:
        cs, plain, normalised = zip(*self.coefficients, strict=True)
        series = (
            Series(cs, plain, "line and dots", "PC", hue=1),
            Series(cs, normalised, "line and dots", "normalised"),
            Series([self.fit.c], [self.fit.normalised], "ring"),
        )
        return ChartPanel("Partition coefficient", "c", "coefficient", series, whole_x=True)

    def start(self) -> Step:
        groups = np.zeros(len(self.samples), dtype=np.intp)
        for number, group in enumerate(self.fit.start_groups, 1):
            groups[group] = number
        prose = (
            f"This method works on the map itself. To start {self.fit.c} centres, we take"
            " samples that are well spread out, and average each with its nearest neighbors so"
            " that no single odd sample decides.",
        )
        panel = self.cluster_map(groups, legend={}, numbered=False, centres=self.centres_after(0))
        return self.step("The first centres", prose, (panel, self.movement_chart(0)))

    def best_membership(self, round_: int) -> tuple[int, Quantity]:
        memberships = self.fit.memberships(round_)
        sample = self.example(memberships.max(axis=0).argmin())
        return sample, self.membership(round_, sample, int(memberships[:, sample].argmax()))

    def share(self, round_: int) -> Step:
        sample, membership = self.best_membership(round_ - 1)
        prose: Prose = (
            "Each sample is shared among all the centres, the nearest taking most; its memberships"
            " u add up to 1. Pale samples are torn between clusters.",
            Invitation(" Click any to see its share."),
        )
        if round_ > 1:
            prose = ("The centres have moved, so every sample is shared out afresh.",)
        panels = self.shaded_map(round_ - 1, round_ - 1), self.movement_chart(round_ - 1)
        return self.step(f"Memberships, round {round_}", prose, panels, [membership], [sample])

    def move(self, round_: int) -> Step:
        centre = int(self.moves[round_ - 1].argmax())
        prose = (
            "Each centre moves to the average position of the samples, where a sample counts by"
            f" the square of its membership. Centre {centre + 1} moves farthest.",
        )
        panels = self.shaded_map(round_ - 1, round_), self.movement_chart(round_)
        featured = [self.position(round_, centre, axis) for axis in range(2)]
        return self.step(f"Move the centres, round {round_}", prose, panels, featured)

    def later(self, round_: int) -> Step:
        sample, membership = self.best_membership(round_)
        title, words = f"Round {round_}", "The same two steps repeat: share out, then move."
        if round_ == self.rounds:
            title = "The centres settle"
            words = (
                f"After {counted(round_, 'round')} the centres hardly move. Each sample goes to"
                " the cluster in which its membership is highest."
            )
        panels = self.shaded_map(round_, round_), self.movement_chart(round_)
        return self.step(title, (words,), panels, [membership], [sample])

    def final_panels(self) -> tuple[ScatterPanel, ChartPanel]:
        panel = self.shaded_map(self.rounds, self.rounds)
        centres = [replace(centre, trail=centre.trail[-1:]) for centre in panel.centres]
        return replace(panel, centres=centres), self.coefficient_chart()

    def choose_c(self) -> Step:
        squares = Quantity("squared memberships", "Σu²", self.fit.squares)
        count = Quantity("samples", "samples", len(self.samples))
        plain = Quantity.worked("PC", "PC", formulas.partition_coefficient(squares, count))
        stretched = formulas.normalised(plain, Quantity("c", "c", self.fit.c))
        normalised = Quantity.worked("normalised PC", "normalised PC", stretched)
        best = self.engine.suggested
        chosen = f" You chose {self.fit.c}." if best != self.fit.c else ""
        prose: Prose = (
            "The partition coefficient PC, here ",
            plain,
            ", is high when few samples are torn. It favours a small c, so we go by its normalised"
            " form, here ",
            normalised,
            f", which peaks at {counted(best, 'cluster')}.{chosen}",
        )
        return self.step("How many clusters?", prose, self.final_panels(), [plain, normalised])

    def result(self) -> Step:
        return self.result_step(self.final_panels(), "Move c to try another number.")
