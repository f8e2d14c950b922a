"""Farthest-first clustering by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, ClassVar, Self

import numpy as np

from phylostep.methods.farthest_first.lesson import FarthestFirstWalk
from phylostep.methods.mds.samples import MOST_SHOWN_WHOLE
from phylostep.stepping.panels import MatrixPanel, Option
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import (
    OPERANDS,
    WORKED,
    ChoiceQuestion,
    Mistake,
    NumberQuestion,
    Question,
    names_in,
)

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
        self.centres, self.d = walk.engine.centres, walk.samples.matrix.numbers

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

    def _sheet(
        self, title: str, centres: int, gaps: bool, sample: int | None = None
    ) -> Callable[[int], Step]:
        def shown(_hints: int) -> Step:
            table = self.walk.beside(centres, filled=gaps)
            assert isinstance(table, MatrixPanel)
            groups = None if sample is None else self._groups(sample)
            scatter = replace(self.walk.map_with(centres, groups), pick="")
            marked = self.centres[:centres] if sample is None else [sample]
            return self.walk.step(
                title, (), (scatter, replace(table, pickable=not centres)), chosen=marked
            )

        return shown

    def _reader(self, count: int, how: str) -> Callable[[object], list[int]]:
        def read(answer: object) -> list[int]:
            if count == 1 and str(answer).strip().casefold() in (STOP.casefold(), "stop", "none"):
                return []
            if len(samples := sorted(set(names_in(answer, self.names, how)))) != count:
                raise Unreadable(how)
            return samples

        return read

    def _say(self, samples: Sequence[int]) -> str:
        return "–".join(self.walk.names_of(samples)) or STOP.lower()

    def _options(self, samples: Sequence[int]) -> tuple[Option, ...]:
        return tuple(Option(name, [name]) for name in self.walk.names_of(samples))

    def ask(self) -> Iterator[Question]:
        if len(self.centres) < 2:
            return
        yield self._first_pair()
        yield NumberQuestion(
            name="threshold",
            kind="threshold",
            prompt=f"Work out the threshold: a = {self.walk.a:g} of the largest distance.",
            sheet=self._sheet("The threshold", 2, gaps=False),
            group=0,
            quantity=self.walk.threshold,
            style=self.walk.style,
            mistakes=[
                Mistake(
                    "forgets a", [self.d.max()], "gave the largest distance", "Multiply it by a."
                )
            ],
        )
        for centres in range(2, len(self.centres) + 1):
            others = [at for at in range(len(self.names)) if at not in self.centres[:centres]]
            yield from (self._gap(centres, sample) for sample in others)
            if others:
                yield self._next_centre(centres, others)
        yield from map(self._cluster, others)

    def _first_pair(self) -> Question:
        pairs = [list(pair) for pair in combinations(range(len(self.names)), 2)]
        least, distance = min(self.d[a, b] for a, b in pairs), self.walk.samples.distance
        rule, tied = "The first two centres are the samples farthest apart.", self.walk.tied(0)
        return ChoiceQuestion(
            name="first centres",
            kind="centre",
            prompt="Which two samples are the first centres? Click their distance.",
            sheet=self._sheet("The first centres", 0, gaps=False),
            group=0,
            read=self._reader(2, "Click a distance in the table, or type two samples' names."),
            names=self.names,
            right=tied,
            say=self._say,
            rule=rule,
            pointer="The largest distance in each row is marked. Compare just those.",
            lit={
                OPERANDS: [distance(at, row.argmax()).key for at, row in enumerate(self.d)],
                WORKED: [distance(*pair).key for pair in tied],
            },
            mistakes=[
                Mistake(
                    "closest pair",
                    [p for p in pairs if self.d[*p] == least],
                    "picked the closest pair",
                    rule,
                )
            ],
        )

    def _gap(self, centres: int, sample: int) -> Question:
        gap, to_centres = self.walk.gap(centres, sample), self.d[sample, self.centres[:centres]]
        remedy = "A gap is the distance to the nearest centre."
        return NumberQuestion(
            name=f"{centres} centres, gap, {self.names[sample]}",
            kind="gap",
            prompt=(
                f"Work out {gap.name}, the distance from {self.names[sample]} to its"
                " nearest centre."
            ),
            sheet=self._sheet("Measure the gaps", centres, gaps=True),
            group=centres,
            quantity=gap,
            style=self.walk.style,
            mistakes=[
                Mistake(
                    "another centre",
                    list(to_centres),
                    "measured to a centre that is not the nearest",
                    remedy,
                )
            ],
        )

    def _next_centre(self, centres: int, others: list[int]) -> Question:
        walk, widest = self.walk, self.walk.tied(centres)
        rule = (
            "The sample with the widest gap becomes a centre, but only if that gap is above"
            " the threshold."
        )
        return ChoiceQuestion(
            name=f"{centres} centres, next",
            kind="centre",
            prompt=(
                f"The threshold is {walk.threshold.written(walk.style)}. Which sample is the"
                " next centre, if any?"
            ),
            sheet=self._sheet("Another centre?", centres, gaps=True),
            group=centres,
            read=self._reader(1, f'Name one sample, or say "{STOP}".'),
            right=widest if centres < len(self.centres) else [[]],
            say=self._say,
            rule=rule,
            pointer="The widest gap is marked. Is it above the threshold?",
            lit={OPERANDS: [walk.gap(centres, sample).key for (sample,) in widest]},
            options=(*self._options(others), Option(STOP, STOP)),
            mistakes=[
                Mistake(
                    "ignores the threshold",
                    [*widest, []],
                    "did not compare the widest gap with the threshold",
                    rule,
                )
            ],
        )

    def _cluster(self, sample: int) -> Question:
        gap, noise = self.walk.engine.gaps(len(self.centres))[sample], self.walk.style.noise
        return ChoiceQuestion(
            name=f"cluster, {self.names[sample]}",
            kind="cluster",
            prompt=f"Which centre does {self.names[sample]} join?",
            sheet=self._sheet("Join the nearest centre", len(self.centres), True, sample),
            group=sample,
            read=self._reader(1, "Name one of the centres."),
            right=[[centre] for centre in self.centres if self.d[sample, centre] <= gap + noise],
            say=self._say,
            rule="Each sample joins the centre nearest to it, by the table rather than the map.",
            pointer="Its distances to the centres are marked.",
            lit={
                OPERANDS: [
                    self.walk.samples.distance(sample, centre).key for centre in self.centres
                ]
            },
            options=self._options(self.centres),
            mistakes=[
                Mistake(
                    "another centre",
                    [[each] for each in self.centres],
                    "chose a centre that is farther away",
                    "Compare its distances to the centres in the table.",
                )
            ],
        )

    def finish(self) -> Step:
        step = self._sheet(
            "The clusters", len(self.centres), len(self.centres) > 1, len(self.names)
        )(0)
        return replace(step, prose=("Every sample is in a cluster.",), node_marks={})
