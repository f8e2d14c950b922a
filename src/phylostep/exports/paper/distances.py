"""Distances from sequences on paper: a row for each pair."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from phylostep.calculation.expression import Quantity
from phylostep.exports.paper.blocks import (
    Block,
    Layout,
    about_characters,
    beside,
    formulas,
    heads,
    section,
    sequences,
    table,
    text,
)
from phylostep.methods.distances.exercise import DistancesExercise
from phylostep.teaching.formulas import about_states, formulas_of


class DistancesLayout(Layout[DistancesExercise]):
    def task(self) -> Iterator[Block]:
        walk, nouns = self.exercise.walk, self.exercise.walk.alignment.nouns
        yield text(
            f"Work out the {walk.model.title}, d, for each pair of {nouns.sequences}."
            f" {walk.about_model} Compare only the {nouns.site}s at which both have a definite"
            f" {nouns.letter}.{about_states(walk)}"
        )
        yield formulas(*formulas_of(walk).values())

    def data(self) -> Iterator[Block]:
        yield beside(*sequences(self.exercise.walk.alignment))
        yield from about_characters(self.exercise.walk.alignment, for_parsimony=False)

    def _numbers(self, a: int, b: int) -> list[Quantity]:
        walk = self.exercise.walk
        tally = walk.tally(a, b)
        counts = tally[2:4] if walk.model.counts_transversions else [tally.differences]
        return [tally.compared, *counts, *walk.working(a, b)]

    def work(self) -> Iterator[Block]:
        walk, labels = self.exercise.walk, self.exercise.walk.alignment.labels
        pairs = list(combinations(range(len(labels)), 2))
        header = heads("pair", *(each.name for each in self._numbers(0, 1)[:-1]), "d")
        rows = [
            [*heads(f"{labels[a]}–{labels[b]}"), *map(self.answer, self._numbers(a, b))]
            for a, b in pairs
        ]
        yield section("Pair by pair", beside(*table("", header, rows)))
        yield from self.working(each for pair in pairs for each in walk.working(*pair))
