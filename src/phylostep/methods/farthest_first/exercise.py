"""Farthest-first clustering by hand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, ClassVar, Self

import numpy as np

from phylostep.methods.farthest_first.lesson import FarthestFirstWalk
from phylostep.methods.mds.samples import MOST_SHOWN_WHOLE
from phylostep.stepping.panels import Mark, MatrixPanel, Option
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import (
    OPERANDS,
    WORKED,
    ChoiceQuestion,
    Mistake,
    NumberQuestion,
    Question,
    Screen,
    so_many_names,
)
from phylostep.teaching.sheet import Blank, Part, Section, Sentence, SheetCell, SheetTable
from phylostep.teaching.sheet_parts import matrix_table

STOP = "No more centres"


class FarthestFirstExercise(Exercise):
    walk: FarthestFirstWalk
    kinds: ClassVar = {
        "centre": "Choosing centres",
        "threshold": "The threshold",
        "gap": "Gaps",
        "cluster": "Joining the nearest centre",
    }

    def __init__(self, walk: Any, joined: Mapping[int, int] | None = None) -> None:
        """`joined` has the centres that the student gave samples to."""
        check_by_hand(len(walk.samples), "samples", 3, MOST_SHOWN_WHOLE)
        self.walk, self.joined, self.names = walk, joined or {}, walk.samples.names
        self.centres, self.d, self.a = walk.engine.centres, walk.engine.distances, walk.settings.a

    @property
    def task(self) -> str:
        return (
            "Cluster the samples. The two farthest apart are the first centres, and the threshold"
            f" is a = {self.a:g} of their distance. A sample’s gap is its distance to"
            " the nearest centre. While the widest gap is above the threshold, its sample becomes"
            " a centre too. Then each sample joins its nearest centre. In a tie, take any."
        )

    def data(self) -> Iterator[Part]:
        yield matrix_table(self.walk.samples.matrix_panel())

    def after(self, question: Question, choice: Choice) -> Self:
        assert isinstance(question.group, int)
        if question.kind == "cluster":
            return type(self)(self.walk, {**self.joined, question.group: choice[0]})
        if question.kind == "centre" and choice:
            return type(self)(replace(self.walk, first=(*self.centres[: question.group], *choice)))
        return self

    def _groups(self, before: int) -> Any:
        """Each centre's cluster, and that of the other samples before this one."""
        groups = self.walk.clusters * (np.arange(len(self.names)) < before)
        for sample, centre in (*self.joined.items(), *zip(self.centres, self.centres, strict=True)):
            groups[sample] = self.centres.index(centre) + 1
        return groups

    def _screen(self, title: str, centres: int, gaps: bool, sample: int | None = None) -> Screen:
        def shown(_hints: int) -> Step:
            table = self.walk.beside(centres, filled=gaps)
            assert isinstance(table, MatrixPanel)
            groups = None if sample is None else self._groups(sample)
            scatter = replace(self.walk.map_with(centres, groups), pick="")
            marked = self.centres[:centres] if sample is None else [sample]
            panels = scatter, replace(table, pickable=not centres)
            return self.walk.step(title, (), panels, chosen=marked)

        return shown

    def _reader(self, count: int, how: str) -> Callable[[object], list[int]]:
        def read(answer: object) -> list[int]:
            if count == 1 and str(answer).strip().casefold() in (STOP.casefold(), "stop", "none"):
                return []
            return so_many_names(answer, count, self.names, how)

        return read

    def _say(self, samples: Sequence[int]) -> str:
        return "–".join(self.walk.names_of(samples)) or STOP.lower()

    def _options(self, samples: Sequence[int]) -> tuple[Option, ...]:
        return tuple(Option(name, [name]) for name in self.walk.names_of(samples))

    def ask(self) -> Iterator[Section]:
        """If all the samples are alike there is one centre, and nothing for the tutor to ask."""
        centres, has_pair = self.walk.names_of(self.centres), len(self.centres) > 1
        first = Blank.for_name(centres[0], self._first_pair() if has_pair else None)
        second = Blank.for_name(centres[1] if has_pair else "none")
        threshold = Blank.of(self._threshold()) if has_pair else Blank(self.walk.threshold)
        words = "They are", first, "and", second, "and the threshold is", threshold
        yield Section("The first centres", [Sentence(words)])
        columns: list[Sequence[SheetCell]] = [
            ["gap with", *self.names, "next centre"],
            *map(self._gaps, range(2, len(self.names))),
            ["joins", *map(self._joins, range(len(self.names))), None],
        ]
        widest = (self.walk.gap(count, self.centres[count]) for count in range(2, len(centres)))
        marks: dict[str, Mark] = {each.key: "chosen" for each in widest}
        table = SheetTable("", list(zip(*columns, strict=True)), marks=marks, goes_down=True)
        yield Section("Gaps and clusters", ["Use as many of the columns as you need.", table])

    def _gaps(self, count: int) -> list[SheetCell]:
        """The column for so many centres, which stays empty if there are never as many."""
        heading, samples = f"{count} centres", range(len(self.names))
        if count > len(self.centres):
            return [heading, *(Blank() for _ in samples), Blank.for_name("")]
        others = [sample for sample in samples if sample not in self.centres[:count]]
        gaps = (Blank.of(self._gap(count, at)) if at in others else Blank("–") for at in samples)
        name = self.names[self.centres[count]] if count < len(self.centres) else "none"
        return [heading, *gaps, Blank.for_name(name, self._next_centre(count, others))]

    def _centre_of(self, sample: int) -> int:
        return self.joined.get(sample, self.centres[self.walk.clusters[sample] - 1])

    def _joins(self, sample: int) -> Blank:
        is_asked = len(self.centres) > 1 and sample not in self.centres
        question = self._cluster(sample) if is_asked else None
        return Blank.for_name(self.names[self._centre_of(sample)], question, [self.names[sample]])

    def _threshold(self) -> Question:
        cause = "gave the largest distance"
        return NumberQuestion(
            name="threshold",
            kind="threshold",
            prompt=f"Work out the threshold: a = {self.a:g} of the largest distance.",
            screen=self._screen("The threshold", 2, gaps=False),
            group=0,
            quantity=self.walk.threshold,
            style=self.walk.style,
            mistakes=[Mistake("forgets a", [self.d.max()], cause, "Multiply it by a.")],
        )

    def _first_pair(self) -> Question:
        pairs = [list(pair) for pair in combinations(range(len(self.names)), 2)]
        least, distance = min(self.d[a, b] for a, b in pairs), self.walk.samples.distance
        closest = [pair for pair in pairs if self.d[*pair] == least]
        rule, tied = "The first two centres are the samples farthest apart.", self.walk.tied(0)
        return ChoiceQuestion(
            name="first centres",
            kind="centre",
            prompt="Which two samples are the first centres? Click their distance.",
            screen=self._screen("The first centres", 0, gaps=False),
            group=0,
            read=self._reader(2, "Click a distance in the table, or type two samples' names."),
            names=self.names,
            right=tied,
            taken=sorted(self.centres[:2]),
            say=self._say,
            rule=rule,
            pointer="The largest distance in each row is marked. Compare just those.",
            lit={
                OPERANDS: [distance(at, row.argmax()).key for at, row in enumerate(self.d)],
                WORKED: [distance(*pair).key for pair in tied],
            },
            mistakes=[Mistake("closest pair", closest, "picked the closest pair", rule)],
        )

    def _gap(self, centres: int, sample: int) -> Question:
        gap, to_centres = self.walk.gap(centres, sample), self.d[sample, self.centres[:centres]]
        name, cause = self.names[sample], "measured to a centre that is not the nearest"
        remedy = "A gap is the distance to the nearest centre."
        return NumberQuestion(
            name=f"{centres} centres, gap, {name}",
            kind="gap",
            prompt=f"Work out {gap.name}, the distance from {name} to its nearest centre.",
            screen=self._screen("Measure the gaps", centres, gaps=True),
            group=centres,
            quantity=gap,
            style=self.walk.style,
            mistakes=[Mistake("another centre", list(to_centres), cause, remedy)],
        )

    def _next_centre(self, centres: int, others: list[int]) -> Question:
        walk, widest = self.walk, self.walk.tied(centres)
        rule = (
            "The sample with the widest gap becomes a centre, but only if that gap is above"
            " the threshold."
        )
        threshold = walk.threshold.written(walk.style)
        cause = "did not compare the widest gap with the threshold"
        return ChoiceQuestion(
            name=f"{centres} centres, next",
            kind="centre",
            prompt=f"The threshold is {threshold}. Which sample is the next centre, if any?",
            screen=self._screen("Another centre?", centres, gaps=True),
            group=centres,
            read=self._reader(1, f'Name one sample, or say "{STOP}".'),
            right=widest if centres < len(self.centres) else [[]],
            taken=list(self.centres[centres : centres + 1]),
            say=self._say,
            rule=rule,
            pointer="The widest gap is marked. Is it above the threshold?",
            lit={OPERANDS: [walk.gap(centres, sample).key for (sample,) in widest]},
            options=(*self._options(others), Option(STOP, STOP)),
            mistakes=[Mistake("ignores the threshold", [*widest, []], cause, rule)],
        )

    def _cluster(self, sample: int) -> Question:
        distances = {centre: self.walk.samples.distance(sample, centre) for centre in self.centres}
        gap, noise = self.d[sample, self.centres].min(), self.walk.style.noise
        cause = "chose a centre that is farther away"
        remedy = "Compare its distances to the centres in the table."
        return ChoiceQuestion(
            name=f"cluster, {self.names[sample]}",
            kind="cluster",
            prompt=f"Which centre does {self.names[sample]} join?",
            screen=self._screen("Join the nearest centre", len(self.centres), True, sample),
            group=sample,
            read=self._reader(1, "Name one of the centres."),
            right=[[centre] for centre in self.centres if self.d[sample, centre] <= gap + noise],
            taken=[self._centre_of(sample)],
            say=self._say,
            rule="Each sample joins the centre nearest to it, by the table rather than the map.",
            pointer="Its distances to the centres are marked.",
            lit={OPERANDS: [each.key for each in distances.values()]},
            options=self._options(self.centres),
            mistakes=[Mistake("another centre", [[each] for each in distances], cause, remedy)],
        )

    def finish(self) -> Step:
        centres = len(self.centres)
        step = self._screen("The clusters", centres, centres > 1, len(self.names))(0)
        return replace(step, prose=("Every sample is in a cluster.",), node_marks={})
