"""Farthest-first clustering, and the Y-STR distances that lead to it, on paper."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from phylostep.calculation.expression import Quantity
from phylostep.exports.paper.blocks import (
    Block,
    Cell,
    Layout,
    beside,
    heads,
    section,
    sentence,
    table,
    text,
)
from phylostep.methods.farthest_first.exercise import FarthestFirstExercise
from phylostep.methods.ystr.exercise import PAIRS, YStrExercise
from phylostep.teaching.questions import ChoiceQuestion


class FarthestFirstLayout(Layout[FarthestFirstExercise]):
    def task(self) -> Iterator[Block]:
        yield text(
            "Cluster the samples. The two farthest apart are the first centres, and the threshold"
            f" is a = {self.exercise.walk.a:g} of their distance. A sample’s gap is its distance to"
            " the nearest centre. While the widest gap is above the threshold, its sample becomes"
            " a centre too. Then each sample joins its nearest centre. In a tie, take any."
        )

    def data(self) -> Iterator[Block]:
        yield beside(*self.matrix(self.exercise.walk.samples.matrix_panel(), self.given))

    def work(self) -> Iterator[Block]:
        exercise, walk, names = self.exercise, self.exercise.walk, self.exercise.names
        centres, counts = exercise.centres, range(2, len(names))
        first, second = (
            self.answer(name, "label") for name in [*walk.names_of(centres), "none"][:2]
        )
        yield section(
            "The first centres",
            sentence(
                "They are",
                first,
                "and",
                second,
                "and the threshold is",
                self.answer(walk.threshold),
            ),
        )
        yield from self._working(["first centres", "threshold"])

        def gap(count: int, sample: int) -> Cell:
            if count > len(centres):
                return self.answer("")
            if sample in centres[:count]:
                return self.answer("–")
            is_next = centres[count : count + 1] == [sample]
            return self.answer(walk.gap(count, sample), "chosen" if is_next else "answer")

        def joins(sample: int) -> Cell:
            return self.answer(names[self._centre_of(sample)], "label")

        rows = [
            [*heads(name), *(gap(count, sample) for count in counts), joins(sample)]
            for sample, name in enumerate(names)
        ]
        nexts = [*walk.names_of(centres[2:]), "none", *[""] * len(names)][: len(counts)]
        rows.append(
            [*heads("next centre"), *(self.answer(n, "label") for n in nexts), ("", "void")]
        )
        header = heads("gap with", *(f"{count} centres" for count in counts), "joins")
        advice = text("Use as many of the columns as you need.")
        yield section("Gaps and clusters", advice, beside(*table("", header, rows)))
        for count in counts:
            yield from self._working([f"{count} centres"])
        yield from self._working(["cluster"])

    def _centre_of(self, sample: int) -> int:
        exercise = self.exercise
        return exercise.joined.get(sample, exercise.centres[exercise.walk.clusters[sample] - 1])

    def _working(self, stages: Sequence[str]) -> Iterator[Block]:
        exercise = self.exercise
        asked = [each for each in exercise.questions if each.name.split(",")[0] in stages]
        yield from self.working(each.quantity for each in asked if each.quantity)
        for each in asked:
            if isinstance(each, ChoiceQuestion) and len(each.right) > 1:
                at = int(str(each.group))
                taken, where = sorted(exercise.centres[at : at + 1 if at else 2]), ""
                if each.kind == "cluster":
                    taken, where = [self._centre_of(at)], f" for {exercise.names[at]}"
                yield from self.tie(each.say(taken), list(map(each.say, each.right)), where)


class YStrLayout(Layout[YStrExercise]):
    @property
    def title(self) -> str:
        return "Y-STR distances and clusters"

    @property
    def notes(self) -> Sequence[str]:
        return self.exercise.numbers.matrix.notes

    @property
    def clustering(self) -> FarthestFirstLayout:
        return FarthestFirstLayout(self.exercise.clustering, self.solved)

    def task(self) -> Iterator[Block]:
        numbers = self.exercise.numbers
        conventions = {
            numbers.steps(a, b, marker).meaning
            for a, b in combinations(range(len(numbers.table)), 2)
            for marker in numbers.differing(a, b)
        }
        yield text(
            "Work out the distances among the first three samples. At each marker, each repeat of"
            " difference is a step. Multiply the steps by the marker’s weight w, and add up."
            + "".join(f" Where it applies: {each}." for each in sorted(conventions) if each)
            + " Leave out a marker that is blank (·), and scale the sum up to all the markers."
            * (not numbers.tested.all())
        )

    def data(self) -> Iterator[Block]:
        numbers, names = self.exercise.numbers, self.exercise.clustering.names
        rows = []
        for at, marker in enumerate(numbers.markers):
            calls = [numbers.call(sample, marker) for sample in range(len(names))]
            cells: list[Cell] = [
                (each, "given") if isinstance(each, str) else self.given(each) for each in calls
            ]
            # The screen's rounding would cost the answers their last digit.
            weight = self.given(replace(numbers.weight(at), places=5))
            rows.append([*heads(marker.name), *cells, weight])
        yield beside(*table("", heads("marker", *names, "w"), rows))

    def _clustering_task(self) -> list[Block]:
        samples = self.exercise.walk.samples
        asked = {samples.distance(*pair).key for pair in PAIRS}

        def cell(number: Quantity) -> Cell:
            return self.answer(number) if number.key in asked else self.given(number)

        return [*self.clustering.task(), beside(*self.matrix(samples.matrix_panel(), cell))]

    def work(self) -> Iterator[Block]:
        numbers, samples = self.exercise.numbers, self.exercise.walk.samples
        tables, working = [], []
        for a, b in PAIRS:
            compared = numbers.compared(a, b)
            rows = [
                [
                    *heads(numbers.markers[at].name),
                    self.answer(numbers.steps(a, b, at)),
                    self.answer(numbers.weighted(a, b, at)),
                ]
                for at in compared
            ]
            rows.append([*heads("distance"), ("", "void"), self.answer(samples.distance(a, b))])
            caption = f"{samples.names[a]} and {samples.names[b]}"
            tables += table(caption, heads("", "steps", "w × steps"), rows)
            working += [numbers.steps(a, b, at) for at in numbers.differing(a, b)]
            working.append(samples.distance(a, b))
        yield section("Marker by marker", beside(*tables))
        yield from self.working(working)
        yield section("Farthest first", *self._clustering_task())
        yield from self.clustering.work()
