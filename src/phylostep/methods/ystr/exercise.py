"""Y-STR distances by hand for a few pairs, and then farthest first on all of them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import ClassVar, Self

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.methods.farthest_first.exercise import FarthestFirstExercise
from phylostep.methods.ystr.distance_lesson import DistanceWalk
from phylostep.methods.ystr.numbers import MarkerNumbers
from phylostep.stepping.step import Choice, Step
from phylostep.stepping.tables import TablePanel
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import Mistake, NumberQuestion, Question
from phylostep.teaching.sheet import Blank, Given, Part, Section, SheetCell, SheetTable
from phylostep.teaching.sheet_parts import matrix_table

PAIRS = ((0, 1), (0, 2), (1, 2))


class YStrExercise(Exercise):
    walk: DistanceWalk
    kinds: ClassVar = {
        "steps": "Steps at a marker",
        "weighted": "Weighted steps",
        "distance": "Distances",
        **FarthestFirstExercise.kinds,
    }
    title = "Y-STR distances and clusters"

    def __init__(self, numbers: MarkerNumbers, clustering: FarthestFirstExercise) -> None:
        self.numbers, self.clustering = numbers, clustering
        self.walk = DistanceWalk(clustering.walk.samples, numbers=numbers)

    def after(self, question: Question, choice: Choice) -> Self:
        if question.kind not in self.clustering.kinds:
            return self
        return type(self)(self.numbers, self.clustering.after(question, choice))

    @property
    def task(self) -> str:
        numbers = self.numbers
        conventions = {
            numbers.steps(a, b, marker).meaning
            for a, b in combinations(range(len(numbers.table)), 2)
            for marker in numbers.differing(a, b)
        }
        sentences = [
            "Work out the distances among the first three samples. At each marker, each repeat of"
            " difference is a step. Multiply the steps by the marker’s weight w, and add up.",
            *(f"Where it applies: {each}." for each in sorted(conventions) if each),
        ]
        if not numbers.tested.all():
            sentences.append(
                "Leave out a marker that is blank (·), and scale the sum up to all the markers."
            )
        return " ".join(sentences)

    def data(self) -> Iterator[Part]:
        numbers, names = self.numbers, self.clustering.names
        rows: list[list[SheetCell]] = [["marker", *names, "w"]]
        for at, marker in enumerate(numbers.markers):
            calls = (Given(numbers.call(sample, marker)) for sample in range(len(names)))
            # The screen's rounding would cost the answers their last digit.
            weight = Given(replace(numbers.weight(at), places=5))
            rows.append([marker.name, *calls, weight])
        yield SheetTable("", rows)

    def ask(self) -> Iterator[Section]:
        yield Section("Marker by marker", [self._pair(*pair) for pair in PAIRS])
        asked = {self.walk.samples.distance(*pair).key for pair in PAIRS}
        distances = matrix_table(
            self.walk.samples.matrix_panel(),
            lambda number: Blank(number) if number.key in asked else Given(number),
        )
        yield Section("Farthest first", [self.clustering.task, distances], explained=())
        yield from self.clustering.sections

    def _pair(self, a: int, b: int) -> SheetTable:
        numbers, names = self.numbers, self.walk.samples.names
        both, differing = f"{names[a]} and {names[b]}", numbers.differing(a, b)

        def screen(_hints: int) -> Step:
            step = replace(self.walk, picked=(a, b)).one_pair()
            (table,) = step.panels
            assert isinstance(table, TablePanel)
            rows = [replace(row, bar=None) for row in table.rows]
            return replace(step, title=both, panels=(replace(table, rows=rows),), marks={})

        def blank(kind: str, name: str, prompt: str, number: Quantity, *slips: Mistake) -> Blank:
            question = NumberQuestion(
                name=f"{both}, {kind}, {name}",
                kind=kind,
                prompt=prompt,
                screen=screen,
                group=(a, b),
                quantity=number,
                style=self.walk.style,
                mistakes=slips,
            )
            return Blank.of(question)

        def row(at: int) -> list[SheetCell]:
            marker, steps = numbers.markers[at].name, numbers.steps(a, b, at)
            if at not in differing:
                return [marker, Blank("0"), Blank("0")]
            remedy = "Each repeat of difference is a step."
            one = Mistake("counts markers", [1], "counted the marker as one step", remedy)
            prompt = f"How many steps apart are {both} at {marker}?"
            counted = blank("steps", marker, prompt, steps, one)
            remedy = "Multiply by w."
            slip = Mistake("ignores weights", [steps.value], "left out the weight", remedy)
            weighted = replace(numbers.weighted(a, b, at), name=f"w × steps at {marker}")
            prompt = f"Weight the steps at {marker}: work out w × steps."
            return [marker, counted, blank("weighted", marker, prompt, weighted, slip)]

        distance, compared = self.walk.samples.distance(a, b), numbers.compared(a, b)
        weights = {numbers.weight(at).key for at in differing}
        unweighted = evaluated(
            numbers.distance(a, b), lambda each: 1 if each.key in weights else each.value
        )
        remedy = "Add up the last column."
        slip = Mistake("ignores weights", [unweighted], "added the plain steps", remedy)
        prompt = f"Work out {distance.name}."
        if len(compared) < len(numbers.markers):
            prompt = f"Work out {distance.name}, scaling the sum up for the blank markers."
        last = "distance", None, blank("distance", "sum", prompt, distance, slip)
        top = ["", "steps", "w × steps"]
        return SheetTable(both, [top, *map(row, compared), last], goes_down=True)

    def finish(self) -> Step:
        return self.clustering.finish()
