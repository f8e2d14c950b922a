"""Y-STR distances by hand for a few pairs, and then farthest first on all of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, Self

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.methods.farthest_first.exercise import FarthestFirstExercise
from phylostep.methods.farthest_first.lesson import FarthestFirstSettings, FarthestFirstWalk
from phylostep.methods.mds.samples import Samples
from phylostep.methods.ystr.distance_lesson import DistanceWalk
from phylostep.methods.ystr.numbers import MarkerNumbers
from phylostep.stepping.step import Choice, Step
from phylostep.stepping.tables import TablePanel
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import Mistake, NumberQuestion, Question

PAIRS = ((0, 1), (0, 2), (1, 2))


class YStrExercise(Exercise):
    walk: DistanceWalk
    kinds: ClassVar = {
        "steps": "Steps at a marker",
        "weighted": "Weighted steps",
        "distance": "Distances",
        **FarthestFirstExercise.kinds,
    }

    def __init__(self, numbers: MarkerNumbers, clustering: FarthestFirstExercise) -> None:
        self.numbers, self.clustering = numbers, clustering
        self.walk = DistanceWalk(clustering.walk.samples, numbers=numbers)

    @classmethod
    def of(cls, numbers: MarkerNumbers, a: float) -> Self:
        return cls(
            numbers,
            FarthestFirstExercise(
                FarthestFirstWalk(Samples(numbers.described), settings=FarthestFirstSettings(a=a))
            ),
        )

    def after(self, question: Question, choice: Choice) -> Self:
        if question.kind not in self.clustering.kinds:
            return self
        return type(self)(self.numbers, self.clustering.after(question, choice))

    def ask(self) -> Iterator[Question]:
        for pair in PAIRS:
            yield from self._pair(*pair)
        yield from self.clustering.questions

    def _pair(self, a: int, b: int) -> Iterator[Question]:
        numbers, names = self.numbers, self.walk.samples.names
        both, differing = f"{names[a]} and {names[b]}", numbers.differing(a, b)

        def sheet(_hints: int) -> Step:
            step = replace(self.walk, picked=(a, b)).one_pair()
            (table,) = step.panels
            assert isinstance(table, TablePanel)
            rows = [replace(row, bar=None) for row in table.rows]
            return replace(step, title=both, panels=(replace(table, rows=rows),), marks={})

        def question(
            kind: str, name: str, prompt: str, number: Quantity, *slips: Mistake
        ) -> Question:
            return NumberQuestion(
                name=f"{both}, {kind}, {name}",
                kind=kind,
                prompt=prompt,
                sheet=sheet,
                group=(a, b),
                quantity=number,
                style=self.walk.style,
                mistakes=slips,
            )

        for at in differing:
            marker, steps = numbers.markers[at].name, numbers.steps(a, b, at)
            remedy = "Each repeat of difference is a step."
            slips = [
                Mistake("counts markers", [1], "counted the marker as one step", remedy),
                Mistake(
                    "signed steps", [-steps.value], "kept a minus sign", "Steps are never negative."
                ),
            ]
            yield question(
                "steps", marker, f"How many steps apart are {both} at {marker}?", steps, *slips
            )
        for at in differing:
            marker, steps = numbers.markers[at].name, numbers.steps(a, b, at)
            slip = Mistake(
                "ignores weights", [steps.value], "left out the weight", "Multiply by w."
            )
            prompt = f"Weight the steps at {marker}: work out w × steps."
            yield question(
                "weighted",
                marker,
                prompt,
                replace(numbers.weighted(a, b, at), name=f"w × steps at {marker}"),
                slip,
            )
        distance, weights = (
            self.walk.samples.distance(a, b),
            {numbers.weight(at).key for at in differing},
        )
        unweighted = evaluated(
            numbers.distance(a, b), lambda each: 1 if each.key in weights else each.value
        )
        slip = Mistake(
            "ignores weights", [unweighted], "added the plain steps", "Add up the last column."
        )
        blanks = len(numbers.compared(a, b)) < len(numbers.markers)
        prompt = f"Work out {distance.name}" + ", scaling the sum up for the blank markers" * blanks
        yield question("distance", "sum", f"{prompt}.", distance, slip)

    def finish(self) -> Step:
        return self.clustering.finish()
